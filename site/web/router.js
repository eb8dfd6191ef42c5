// The fragment chooses what the explainer shows: #/PATH a page of the library, #share=… a shared
// diagnosis, and anything else the input and its result. For #try=ID/N, the input is an article's sample.
import { byId, el, fill } from "./dom.js";
import { current, go, startHistory } from "./history.js";
import { routeOf } from "./library/links.js";
import { anchorId, readPage } from "./library/reader.js";
import { sharedView } from "./reply/shared.js";

/** @typedef {import("./history.js").Visit} Visit */

/**
 * @typedef {object} Parts
 * @property {import("./engine.js").Engine} engine
 * @property {import("./result/view.js").ResultView} result
 * @property {(visit: Visit) => Promise<void> | undefined} explain Analyses a visit's input, unless it is shown already.
 */

const explainer = byId("explainer", HTMLElement);
const reader = byId("reader", HTMLElement);
const homeTitle = document.title;
/** @type {Visit | undefined} The last visit to the input and its result. */
let home;

/**
 * Tells a share link even if it was wrapped or cut within its first word.
 * @param {string} hash
 */
function isShared(hash) {
  const letters = hash.replace(/%..|[^\w/]/g, "");
  return letters !== "" && "share".startsWith(letters.slice(0, 5));
}

/**
 * Returns the page to where a visit was left, or else to an element or the top.
 * @param {Visit} visit
 * @param {string} id
 */
function position({ left }, id) {
  if (left?.focus instanceof HTMLElement) left.focus.focus({ preventScroll: true });
  const target = !left && document.getElementById(id);
  if (!target) return scrollTo(0, left?.scroll ?? 0);
  target.scrollIntoView();
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/** @param {Visit} visit */
function backLink(visit) {
  /** @param {Event} event */
  const click = (event) => {
    event.preventDefault();
    go(visit.hash, visit);
  };
  return el(
    "a",
    { href: visit.hash, class: "back", click },
    `← Back to ${visit.sample ? "the sample's" : "your"} result`,
  );
}

/**
 * @param {Visit} visit
 * @param {{title: string, content: Node}} page
 */
function showReader(visit, page, anchor = "") {
  visit.page = page;
  fill(reader, document.body.dataset.state === "done" && home && backLink(home), page.content);
  [explainer.hidden, reader.hidden, document.title] = [true, false, `${page.title} · condorwhy`];
  reader.focus({ preventScroll: true });
  position(visit, anchorId(anchor));
}

/**
 * @param {Visit} visit
 * @param {Parts} parts
 */
async function showExplainer(visit, { result, explain }) {
  home = visit;
  if (explainer.hidden) {
    [explainer.hidden, reader.hidden, document.title] = [false, true, homeTitle];
    fill(reader);
    explainer.focus({ preventScroll: true });
  }
  const analysis = explain(visit);
  position(visit, visit.hash.slice(1));
  await analysis;
  if (visit !== current) return;
  if (visit.left?.log) {
    const before = scrollY;
    await result.viewer?.restore(visit.left.log);
    // The page may have been too short until now.
    if (visit === current && scrollY === before) scrollTo(0, visit.left?.scroll ?? before);
  } else if (visit.place) {
    result.viewer?.jump(visit.place);
  }
}

/**
 * @param {Visit} visit
 * @param {Parts} parts
 */
async function arrive(visit, parts) {
  document.querySelector("dialog")?.close();
  const [, path, anchor] = /^#\/([^?]+?)\/?(?:\?(.*))?$/.exec(visit.hash) ?? [];
  if (path) {
    showReader(visit, visit.page ?? readPage(path), anchor);
  } else if (isShared(visit.hash)) {
    const page = visit.page ?? { title: "A shared diagnosis", content: await sharedView(parts.engine, visit.hash) };
    if (visit === current) showReader(visit, page);
  } else {
    showExplainer(visit, parts);
  }
}

/**
 * A link keeps its real address, for copying and for new tabs, but a plain click stays here.
 * @param {MouseEvent} event
 */
function clicked(event) {
  const href = (event.target instanceof Element && event.target.closest("a")?.getAttribute("href")) || "";
  const target = href.startsWith("#") ? href : routeOf(href);
  if (!target || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  if (target === "#main") (explainer.hidden ? reader : explainer).focus();
  else go(target);
}

/** @param {Parts} parts */
export function startRouter(parts) {
  document.addEventListener("click", clicked);
  startHistory({
    leave(visit) {
      const log = explainer.hidden ? undefined : parts.result.viewer?.bookmark();
      visit.left = { scroll: scrollY, focus: document.activeElement, log };
    },
    arrive: (visit) => arrive(visit, parts),
  });
}
