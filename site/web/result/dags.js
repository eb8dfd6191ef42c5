import { command } from "../copy.js";
import { el } from "../dom.js";
import { count, number } from "../format.js";
import { pageLink } from "../library/links.js";
import { paged, section, table } from "../widgets.js";

/** @param {explain.DAG} d */
function nodeCounts(d) {
  const parts = [
    `${number(d.done)} done`,
    `${number(d.failed)} failed`,
    d.active > 0 && `${number(d.active)} unfinished`,
    d.never_run > 0 && `${number(d.never_run)} ${d.state === "unfinished" ? "not yet" : "never"} run`,
  ];
  return `${count(d.total, "node")}${d.counted ? "" : " in this log"}: ${parts.filter(Boolean).join(", ")}.`;
}

/** @param {explain.DAG} d */
function dag(d) {
  return el(
    "div",
    { "data-dag": d.name },
    el("h3", {}, d.name || "The DAG", d.state !== "unknown" && `: ${d.state}`, d.runs > 1 && `, in run ${d.runs}`),
    d.total > 0 && el("p", {}, nodeCounts(d)),
    d.failed_nodes.length > 0 &&
      table("Failed nodes", d.failed_nodes, [
        { title: "Node", cell: (node) => node.name },
        { title: "Job", cell: (node) => node.job },
        { title: "Cause", cell: (node) => [node.cause, " ", node.article && pageLink(`e/${node.article}`)] },
      ]),
    d.rescue_file && el("p", {}, "Rescue file: ", el("code", {}, d.rescue_file)),
    d.advice && el("p", {}, d.advice),
    d.resume && command(d.resume),
  );
}

/**
 * How each DAG stands, which of its nodes failed, and how to resume it.
 * @param {Diagnosis} report
 */
export function dagsSection({ dags }) {
  if (dags.length === 0) return;
  const list = el("div");
  return section("dags", dags.length > 1 ? "DAGs" : "The DAG", list, paged(list, dags, dag, 3));
}
