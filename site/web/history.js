// Every move within the explainer is an entry of the browser's history. Browsers write history.state
// to disk, so it holds only a key: what the entry shows, which may come from a log, stays in memory.
import { NO_FILTER } from "./result/filters.js";

/**
 * @typedef {object} Visit One entry of the history.
 * @property {string} hash
 * @property {string} sample The #try= address of the sample that stands in for the reader's input, or "".
 * @property {import("./result/filters.js").Filter} filter
 * @property {Place} [place] The line of the log to start at.
 * @property {{title: string, content: Node}} [page] What the reader showed, with any search in it.
 * @property {{scroll: number, focus: Element | null, log?: import("./log/viewer.js").Bookmark}} [left] How it was left.
 */

/** @type {Map<string, Visit>} */
const visits = new Map();

/** @type {Visit} */
export let current = { hash: "", sample: "", filter: NO_FILTER };

/** @type {{leave(visit: Visit): void, arrive(visit: Visit): void} | undefined} */
let listener;

/**
 * Makes a new visit the current one, and returns its key. It keeps the input and filter of the last, unless
 * its address names a sample or is the bare one, which stands for the reader's own input.
 * @param {string} hash
 * @param {Partial<Visit>} [change]
 */
function begin(hash, change) {
  const sample = hash.length <= 1 ? "" : hash.startsWith("#try=") ? hash : current.sample;
  current = { hash, sample, filter: sample === current.sample ? current.filter : NO_FILTER, ...change };
  const key = `${performance.timeOrigin}/${visits.size}`; // the entries from before a reload match none
  visits.set(key, current);
  return key;
}

/**
 * @param {string} hash
 * @param {Partial<Visit>} [change]
 */
export function go(hash, change) {
  listener?.leave(current);
  const nowhereNew = !change && hash === (location.hash || "#");
  history[nowhereNew ? "replaceState" : "pushState"]({ key: begin(hash, change) }, "", hash);
  listener?.arrive(current);
}

/** Follows a move that the browser made: Back, Forward or an address that was typed. */
function follow() {
  const known = visits.get(history.state?.key);
  if (known) current = known;
  else history.replaceState({ ...history.state, key: begin(location.hash || "#") }, "");
  listener?.arrive(current);
}

/** Forgets the filters and lines of an input that has changed. */
export function forgetResults() {
  for (const visit of visits.values()) {
    if (visit.sample) continue;
    visit.filter = NO_FILTER;
    if (!visit.page) visit.place = visit.left = undefined;
  }
}

/** @param {NonNullable<typeof listener>} handlers */
export function startHistory(handlers) {
  listener = handlers;
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    handlers.leave(current);
    follow();
  });
  follow();
}
