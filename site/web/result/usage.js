import { command } from "../copy.js";
import { el } from "../dom.js";
import { count, duration, number } from "../format.js";
import { paged, section, table } from "../widgets.js";

/** @param {number} kb */
function amount(kb) {
  const units = ["KB", "MB", "GB", "TB"];
  const power = Math.min(Math.floor(Math.log2(Math.max(kb, 1)) / 10), units.length - 1);
  return `${Number((kb / 1024 ** power).toFixed(1))} ${units[power]}`;
}

/**
 * The resources whose use is known, each with its request, median and peak written out.
 * @param {explain.Usage} u
 */
function rows(u) {
  /** @param {number} x */
  const plain = (x) => String(Number(x.toFixed(2)));
  return [
    {
      name: "Memory",
      write: amount,
      all: [u.memory_request_mb, u.memory_median_mb, u.memory_max_mb].map((mb) => mb * 1024),
    },
    { name: "Disk", write: amount, all: [u.disk_request_kb, u.disk_median_kb, u.disk_max_kb] },
    { name: "CPUs", write: plain, all: [u.cpus_request, u.cpus_median, u.cpus_max] },
    { name: "GPUs", write: plain, all: [u.gpus_request, u.gpus_median, u.gpus_max], measured: u.gpus_measured },
  ].flatMap(({ name, write, all, measured = all[2] > 0 }) =>
    measured ? [{ name, cells: all.map((x, i) => (x > 0 || i > 0 ? write(x) : "?")) }] : [],
  );
}

/** @param {explain.Usage} u */
function cluster(u) {
  const figures = ["Requested", "Median", "Peak"].map((title, i) => ({
    title,
    cell: (/** @type {{cells: string[]}} */ row) => row.cells[i],
    numeric: true,
  }));
  return el(
    "div",
    { "data-cluster": u.cluster },
    table(`Cluster ${u.cluster}${u.access_point && ` of ${u.access_point}`}`, rows(u), [
      { title: "Resource", cell: (row) => row.name },
      ...figures,
    ]),
    el(
      "p",
      {},
      `${number(u.finished_jobs)} of ${count(u.jobs, "job")} succeeded.`,
      u.run_seconds > 0 && ` Run time: ${duration(u.run_seconds)}.`,
      u.lost_seconds > 0 && ` Lost: ${duration(u.lost_seconds)}.`,
      u.requests.length === 0 && " These runs do not show the whole need, so no request is advised.",
    ),
    u.requests.length > 0 && command(u.requests.join("\n")),
  );
}

/**
 * Each cluster's requests against its use, with lines for its submit description.
 * @param {Diagnosis} report
 */
export function usageSection({ usage, counts }) {
  const measured = usage.filter((u) => rows(u).length > 0);
  if (measured.length === 0) return;
  const list = el("div");
  return section(
    "usage",
    "What to request",
    usage.length < counts.clusters &&
      el("p", { class: "muted" }, `Of ${count(counts.clusters, "cluster")}, these ran longest.`),
    list,
    paged(list, measured, cluster, 2),
  );
}
