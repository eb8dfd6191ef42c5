import { el } from "../dom.js";
import { count, number, some, span } from "../format.js";
import { table, tag } from "../widgets.js";
import { kindOf } from "./finding.js";

/** @param {Diagnosis} report */
export function hasSeveralCauses({ findings }) {
  return findings.filter(({ severity }) => severity !== "note").length > 1;
}

/**
 * How many jobs failed, and where all of them stand now.
 * @param {explain.Counts} counts
 */
export function totals({ jobs, failed_jobs: failed, done_jobs, running_jobs, idle_jobs, held_jobs, removed_jobs }) {
  if (jobs < 2) return;
  const byState = { done: done_jobs, running: running_jobs, idle: idle_jobs, held: held_jobs, removed: removed_jobs };
  const states = Object.entries(byState).flatMap(([state, n]) => (n > 0 ? [`${number(n)} ${state}`] : []));
  return el(
    "p",
    { id: "totals" },
    el("strong", {}, `${number(failed)} of ${count(jobs, "job")} failed.`),
    states.length > 0 && ` Now: ${states.join(", ")}.`,
  );
}

/**
 * A row for each cause, in rank order.
 * @param {Diagnosis} report
 */
export function overview({ findings }) {
  /** @type {import("../widgets.js").Column<Finding>[]} */
  const columns = [
    { title: "Cause", cell: (f) => el("a", { href: `#finding-${findings.indexOf(f) + 1}` }, f.title) },
    { title: "Now", cell: (f) => tag(kindOf(f), kindOf(f) === "problem" ? "Live" : undefined) },
    { title: "Jobs", cell: (f) => f.job_count > 0 && number(f.job_count), numeric: true },
    {
      title: "Got over it",
      cell: (f) => f.severity === "problem" && f.recovered_count > 0 && number(f.recovered_count),
      numeric: true,
    },
    { title: "Owners", cell: (f) => some(f.owners, f.owner_count) },
    { title: "Machines", cell: (f) => some(f.hosts, f.host_count) },
    { title: "When", cell: (f) => span(f.first, f.last) },
  ];
  return el("section", { id: "overview", "data-title": "Overview" }, table("Causes", findings, columns));
}
