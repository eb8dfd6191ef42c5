import { el } from "../dom.js";
import { jobId } from "../log/words.js";
import { field, fold } from "../widgets.js";

/**
 * The engine's options of the same names. It does all the choosing.
 * @typedef {{jobs: string[], users: string[], hosts: string[], since: string, until: string}} Filter
 */

/** @type {Filter} */
export const NO_FILTER = { jobs: [], users: [], hosts: [], since: "", until: "" };

/** @param {Filter} filter */
export function isFiltered(filter) {
  return Object.values(filter).some(({ length }) => length > 0);
}

/**
 * @param {Diagnosis} whole The report without filters.
 * @param {Filter} filter
 * @param {import("./view.js").Actions} actions
 */
export function filterBar(whole, filter, actions) {
  const bar = fold("Filter by job, user, machine or time", () => filterForm(whole, filter, actions));
  bar.id = "filters";
  bar.dataset.optional = "";
  bar.open = isFiltered(filter);
  return bar;
}

/**
 * A report's lists are capped, so its names are only offered: any other may be typed.
 * @param {HTMLInputElement} box
 * @param {string[]} names
 */
function offer(box, names) {
  const id = `known-${box.name}`;
  box.setAttribute("list", id);
  const options = [...new Set(names)].filter(Boolean).sort();
  return el("datalist", { id }, ...options.map((value) => el("option", { value })));
}

/** @param {HTMLInputElement} box */
function wordsIn({ value }) {
  return value.split(/[\s,]+/).filter(Boolean);
}

/**
 * @param {Diagnosis} whole
 * @param {Filter} filter
 * @param {import("./view.js").Actions} actions
 */
function filterForm(whole, filter, actions) {
  const times = whole.sources.flatMap(({ first, last }) => (first ? [first, last] : [])).sort();
  /** @type {(name: keyof Filter, placeholder?: string) => HTMLInputElement} */
  const box = (name, placeholder) =>
    el("input", { type: "text", name, value: [filter[name]].flat().join(" "), placeholder, autocomplete: "off" });
  const [jobs, users, hosts] = [box("jobs", whole.jobs[0]?.id), box("users"), box("hosts")];
  const [since, until] = [box("since", times[0]), box("until", times.at(-1))];
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    actions.filter({
      jobs: wordsIn(jobs).map(jobId),
      users: wordsIn(users),
      hosts: wordsIn(hosts),
      since: since.value.trim(),
      until: until.value.trim(),
    });
  };
  return el(
    "form",
    { class: "controls", submit },
    [field("Jobs", jobs), field("Users", users), field("Machines", hosts), field("From", since), field("Until", until)],
    offer(users, [...whole.jobs.map(({ owner }) => owner), ...whole.findings.flatMap(({ owners }) => owners)]),
    offer(hosts, [...whole.hosts.map(({ name }) => name), ...whole.findings.flatMap(({ hosts }) => hosts)]),
    el("button", { type: "submit" }, "Apply"),
    el("p", { class: "muted" }, "A time may also be a date, 10:11 on the logs' last day, or 24h before now."),
  );
}
