import { button } from "../dom.js";
import { count, number, some } from "../format.js";
import { pageLink } from "../library/links.js";
import { section, table, tag } from "../widgets.js";

/**
 * What became of each machine's runs and of each job.
 * @param {Diagnosis} report
 * @param {import("./view.js").Actions} actions
 */
export function jobsSection({ hosts, jobs, counts }, { filter }) {
  if (jobs.length < 2) return;
  /** @type {(kind: "jobs" | "users" | "hosts", name: string) => HTMLElement} */
  const only = (kind, name) =>
    button(name, () => filter({ [kind]: [name] }), { class: "link", title: `Show only ${name}` });
  return section(
    "jobs",
    "Jobs and machines",
    hosts.length > 0 &&
      table("Runs on each machine", hosts, [
        { title: "Machine", cell: (host) => only("hosts", host.name) },
        { title: "Succeeded", cell: (host) => number(host.succeeded), numeric: true },
        { title: "Failed", cell: (host) => number(host.failed), numeric: true },
      ]),
    table(
      `${jobs.length < counts.jobs ? `${number(jobs.length)} of ` : ""}${count(counts.jobs, "job")}, failed ones first`,
      jobs,
      [
        { title: "Job", cell: (job) => only("jobs", job.id) },
        { title: "Owner", cell: (job) => job.owner && only("users", job.owner) },
        { title: "State", cell: (job) => job.state !== "unknown" && job.state },
        { title: "Outcome", cell: (job) => tag(job.outcome) },
        { title: "Cause", cell: (job) => job.article && pageLink(`e/${job.article}`) },
        { title: "Machines", cell: (job) => some(job.hosts) },
        { title: "Runs", cell: (job) => number(job.runs), numeric: true },
      ],
    ),
  );
}
