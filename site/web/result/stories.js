import { el } from "../dom.js";
import { count, duration, number } from "../format.js";
import { pageLink } from "../library/links.js";
import { section, table, tag } from "../widgets.js";

/** With more jobs than this there is a table, from which one can be chosen. */
const MAX_STORIES = 3;

/**
 * Where each of a few jobs stands, and how its attempts went.
 * @param {Diagnosis} report
 */
export function storiesSection({ jobs, counts }) {
  const told = jobs.filter(({ state, attempts }) => state !== "unknown" || attempts.length > 1);
  if (counts.jobs > MAX_STORIES || told.length === 0) return;
  return section("stories", told.length > 1 ? "Where the jobs stand" : "Where the job stands", told.map(storyOf));
}

/** @param {Job} job */
function storyOf(job) {
  const { id, attempts, runs } = job;
  const caption = `${attempts.length < runs ? `${attempts.length} of ` : ""}${count(runs, "attempt")} of job ${id}`;
  return el(
    "div",
    { "data-job": id },
    el("p", {}, whereItStands(job)),
    attempts.length > 0 && table(caption, attempts, ATTEMPT_COLUMNS),
  );
}

/** @param {Job} job */
function whereItStands({ id, owner, state, since, runs }) {
  const job = `Job ${id}${owner && ` of ${owner}`}`;
  if (state === "unknown") return `${job} made ${count(runs, "attempt")}.`;
  if (state === "done") return `${job} is done: it left the queue${since && ` at ${since}`}.`;
  if (state === "removed") return `${job} was removed${since && ` at ${since}`}.`;
  return `${job} is ${state}${since && `, since ${since}`}.`;
}

/** @type {import("../widgets.js").Column<explain.Attempt>[]} */
const ATTEMPT_COLUMNS = [
  { title: "Attempt", cell: (a) => `${a.number}. ${a.start}` },
  { title: "Machine", cell: (a) => a.machine },
  { title: "Ran for", cell: (a) => a.end && duration(a.seconds) },
  { title: "Outcome", cell: (a) => tag(a.outcome === "unknown" && a.end ? "ended" : a.outcome) },
  { title: "Cause", cell: (a) => a.outcome !== "succeeded" && a.article && pageLink(`e/${a.article}`) },
  { title: "Requested", cell: requested },
  { title: "Peak memory", cell: (a) => a.memory_peak_mb > 0 && `${number(a.memory_peak_mb)} MB`, numeric: true },
];

/** @param {explain.Attempt} attempt */
function requested({ memory_request_mb: mb, cpus_request: cpus, gpus_request: gpus, disk_request_kb: kb }) {
  const parts = [
    mb > 0 && `${number(mb)} MB memory`,
    cpus > 0 && count(cpus, "CPU"),
    gpus > 0 && count(gpus, "GPU"),
    kb > 0 && `${number(Math.ceil(kb / 1024))} MB disk`,
  ];
  return parts.filter(Boolean).join(", ");
}
