import { button, el, fill } from "../dom.js";
import { count, number } from "../format.js";
import { pageLink } from "../library/links.js";
import { LogViewer } from "../log/viewer.js";
import { openReply } from "../reply/reply.js";
import { openSave } from "../reply/save.js";
import { openShare } from "../reply/share.js";
import { unfoldAll } from "../widgets.js";
import { filterBar, isFiltered, NO_FILTER, onHost } from "./filters.js";
import { findingCard } from "./finding.js";
import { jobsSection } from "./jobs.js";
import { memorySection } from "./memory.js";
import { sourcesSection, warnings } from "./sources.js";
import { timelineSection } from "./timeline.js";
import { harmlessFold, unexplainedSection } from "./unexplained.js";

/**
 * What the parts of a result may ask of the page.
 * @typedef {object} Actions
 * @property {(place: Place) => void} jump Shows a line in the annotated log.
 * @property {(finding: Finding) => void} share
 * @property {(format: string) => void} reply
 * @property {(filter: Partial<import("./filters.js").Filter>) => void} filter
 * @property {import("../input/form.js").InputForm} form
 */

/** @param {Finding} finding */
const isProblem = ({ severity }) => severity === "problem";

/** @param {Diagnosis} report */
export function headline({ status, findings }) {
  const problems = findings.filter(isProblem).length;
  return {
    problem: `${count(problems, "problem")} found`,
    recovered: "Something failed, then recovered",
    healthy: "Nothing in these logs is wrong",
    inconclusive: "These logs do not show a cause",
    "no-logs": "No HTCondor log was found in this input",
  }[status];
}

/** @type {Record<string, string>} */
const ADVICE = {
  healthy: "If a job still misbehaves, the cause is in another log or at another time.",
  inconclusive:
    "Add the job's event log, the ShadowLog of the access point or the StarterLog of the execute machine: they tell most together.",
  "no-logs": "Paste a job event log, a daemon's log, a hold reason, or a mail that quotes one.",
};

/** Lays out a report: the verdicts, then the story, then every line. */
export class ResultView {
  /** @type {LogViewer | undefined} */
  #viewer;
  /** @type {Diagnosis | undefined} The last report without filters, whose hosts the filters offer. */
  #whole;

  /**
   * @param {HTMLElement} root
   * @param {import("../input/form.js").InputForm} form
   * @param {(filter: import("./filters.js").Filter) => void} analyse
   */
  constructor(root, form, analyse) {
    this.root = root;
    this.form = form;
    this.analyse = analyse;
    addEventListener("beforeprint", () => unfoldAll(root));
  }

  clear() {
    this.#viewer?.stop();
    fill(this.root);
  }

  /**
   * Keeps the result, and says why the filter was not applied.
   * @param {string} why
   */
  refuseFilter(why) {
    this.root.querySelector("#filters [role=alert]")?.remove();
    this.root.querySelector("#filters")?.append(el("p", { class: "notice", role: "alert" }, `Not applied: ${why}.`));
  }

  /**
   * Builds the result, and returns what puts it on the page. For a large one, each step takes a while.
   * @param {Diagnosis} analysed
   * @param {Input[]} inputs
   * @param {import("./filters.js").Filter} filter
   */
  prepare(analysed, inputs, filter) {
    const report = onHost(analysed, filter.host);
    const viewer = report.sources.length > 0 ? new LogViewer(report, inputs) : undefined;
    /** @type {Actions} */
    const actions = {
      jump: (place) => viewer?.jump(place),
      share: (finding) => openShare(report, inputs, finding),
      reply: (format) => openReply(report, inputs, format),
      filter: (change) => this.analyse({ ...filter, ...change }),
      form: this.form,
    };
    const whole = (isFiltered(filter) && this.#whole) || report;
    const summary = summaryOf(report, filter, actions);
    const body = el(
      "div",
      { class: "result-body" },
      summary,
      (whole.counts.jobs > 1 || isFiltered(filter)) && filterBar(whole, filter, actions),
      warnings(report, () => openSave(inputs)),
      report.findings.map((finding, i) =>
        findingCard(finding, i, report.findings.filter(isProblem).length > 2, actions),
      ),
      unexplainedSection(report, actions),
      harmlessFold(report, actions),
      jobsSection(report, actions),
      timelineSection(report, actions),
      memorySection(report),
      viewer?.element,
      sourcesSection(report, actions, () => openSave(inputs)),
    );
    return () => {
      const hadFocus = this.root.contains(document.activeElement);
      this.#viewer?.stop();
      this.#viewer = viewer;
      if (!isFiltered(filter)) this.#whole = report;
      fill(this.root, body, contents(body));
      viewer?.start();
      if (hadFocus) summary.focus();
    };
  }
}

/**
 * @param {Diagnosis} report
 * @param {import("./filters.js").Filter} filter
 * @param {Actions} actions
 */
function summaryOf(report, filter, actions) {
  const { status, counts, sources } = report;
  const read = `${count(counts.records, "record")} in ${count(sources.length, "log")}`;
  const jobs = counts.jobs > 0 ? `, ${count(counts.jobs, "job")}` : "";
  const unknown = counts.records - counts.recognised;
  const filtered = isFiltered(filter);
  const empty = filtered && (status === "no-logs" || status === "healthy");
  const lookUp = status === "no-logs" && [" To look up a word or a code, ", pageLink("e", "search the articles"), "."];
  const [label, format] = status === "inconclusive" ? ["Copy a question…", "question"] : ["Copy reply…", "mail"];
  return el(
    "header",
    { class: ADVICE[status] ? "summary summary-alone" : "summary", "data-status": status, tabindex: -1 },
    el(
      "div",
      {},
      el("h2", {}, empty ? "No problem passes these filters" : headline(report)),
      ADVICE[status] && !empty && el("p", {}, ADVICE[status], lookUp),
      el(
        "p",
        { class: "muted" },
        sources.length > 0 && `${read}${jobs}. `,
        status === "healthy" && unknown > 0 && `${number(unknown)} not recognised, none of them alarming. `,
        filtered && ["Filtered. ", button("Show everything", () => actions.filter(NO_FILTER), { class: "link" })],
      ),
    ),
    status !== "no-logs" && !empty && button(label, () => actions.reply(format), { id: "reply" }),
  );
}

/** @param {Element} body */
function contents(body) {
  const parts = [...body.querySelectorAll("[data-title]")];
  const items = parts.map((part) => el("li", {}, el("a", { href: `#${part.id}` }, part.getAttribute("data-title"))));
  return parts.length > 1 && el("nav", { class: "contents", "aria-label": "This result" }, el("ul", {}, items));
}
