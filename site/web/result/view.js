import { button, el, fill } from "../dom.js";
import { count, number } from "../format.js";
import { current, go } from "../history.js";
import { pageLink } from "../library/links.js";
import { LogViewer } from "../log/viewer.js";
import { openReply } from "../reply/reply.js";
import { openSave } from "../reply/save.js";
import { openShare } from "../reply/share.js";
import { section, unfoldAll } from "../widgets.js";
import { dagsSection } from "./dags.js";
import { filterBar, isFiltered, NO_FILTER } from "./filters.js";
import { findingCard, isProblem } from "./finding.js";
import { harmlessAnswers, harmlessFold } from "./harmless.js";
import { jobsSection } from "./jobs.js";
import { memorySection } from "./memory.js";
import { hasSeveralCauses, overview, totals } from "./overview.js";
import { requests } from "./requests.js";
import { sourcesSection, warnings } from "./sources.js";
import { storiesSection } from "./stories.js";
import { timelineSection } from "./timeline.js";
import { unexplainedSection } from "./unexplained.js";
import { usageSection } from "./usage.js";

/**
 * What the parts of a result may ask of the page.
 * @typedef {object} Actions
 * @property {(place: Place) => void} jump Shows a line in the annotated log.
 * @property {(finding: Finding) => void} share
 * @property {(format: string) => void} reply
 * @property {(filter: Partial<import("./filters.js").Filter>) => void} filter
 * @property {import("../input/form.js").InputForm} form
 */

/** @param {Diagnosis} report */
export function headline({ status, findings, counts }) {
  const problems = findings.filter(isProblem).length;
  return {
    problem: `${count(problems, "problem")} found`,
    recovered: "Something failed, then recovered",
    healthy: findings.some((f) => f.advice)
      ? "Nothing failed, but something could be better"
      : "Nothing in these logs is wrong",
    inconclusive:
      counts.statements > 0 && counts.statements === counts.records
        ? "No mistake was found in these lines"
        : "These logs do not show a cause",
    "no-logs": "No HTCondor log was found in this input",
  }[status];
}

/** The logs that tell most, by the report's name for each. */
const BEST_LOGS = {
  "job event log": "the job's event log",
  ShadowLog: "the ShadowLog of the access point",
  StarterLog: "the StarterLog of the execute machine",
};

/**
 * What to do where there is no verdict. It never asks for a log that is there.
 * @param {Diagnosis} report
 */
function advice({ status, sources, next, warnings }) {
  const lacking = Object.entries(BEST_LOGS).flatMap(([log, name]) =>
    sources.some((s) => s.log === log) ? [] : [name],
  );
  const elsewhere = "the cause is in another log or at another time.";
  if (status === "healthy") return `If a job still misbehaves, ${elsewhere}`;
  if (status === "no-logs")
    return "Paste a job event log, a daemon's log, a hold reason, a submit file, or a mail that quotes one.";
  if (status !== "inconclusive") return "";
  if (next.length > 0) return "That is no all-clear: a job in them has not finished.";
  if (warnings.some(({ kind }) => kind === "input")) return "That is no all-clear: part of the input went unread.";
  if (lacking.length === 0) return `Perhaps ${elsewhere}`;
  return `Add ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(lacking)}.`;
}

/** Lays out a report: the verdicts, then the story, then every line. */
export class ResultView {
  /** @type {LogViewer | undefined} */
  viewer;
  /** @type {Diagnosis | undefined} The last report without filters, whose names the filters offer. */
  #whole;

  /**
   * @param {HTMLElement} root
   * @param {import("../input/form.js").InputForm} form
   */
  constructor(root, form) {
    this.root = root;
    this.form = form;
    addEventListener("beforeprint", () => unfoldAll(root));
  }

  clear() {
    this.viewer?.stop();
    this.viewer = undefined;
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
   * @param {Diagnosis} report
   * @param {Input[]} inputs
   * @param {import("./filters.js").Filter} filter
   */
  prepare(report, inputs, filter) {
    /** @type {Actions} */
    const actions = {
      jump: (place) => go("#log", { place }),
      share: (finding) => openShare(report, inputs, finding),
      reply: (format) => openReply(report, inputs, format),
      filter: (change) => go(current.sample || "#", { filter: { ...filter, ...change } }),
      form: this.form,
    };
    const viewer = report.sources.length > 0 ? new LogViewer(report, inputs, actions.jump) : undefined;
    const answers = harmlessAnswers(report, actions);
    const whole = (isFiltered(filter) && this.#whole) || report;
    const summary = summaryOf(report, filter, actions);
    const body = el(
      "div",
      { class: "result-body" },
      summary,
      hasSeveralCauses(report) && overview(report),
      (isFiltered(filter) || offersChoice(whole)) && filterBar(whole, filter, actions),
      warnings(report, () => openSave(inputs)),
      report.findings.map((_, rank) => findingCard(report, rank, actions, rank === 0 ? answers : undefined)),
      report.findings.length === 0 && answers,
      dagsSection(report),
      report.next.length > 0 && section("next", "What would tell more", ...requests(report.next, actions)),
      storiesSection(report),
      unexplainedSection(report, actions),
      !answers && harmlessFold(report, actions),
      jobsSection(report, actions),
      usageSection(report),
      timelineSection(report, actions),
      memorySection(report, actions),
      viewer?.element,
      sourcesSection(report, actions, () => openSave(inputs)),
    );
    return () => {
      const hadFocus = this.root.contains(document.activeElement);
      this.viewer?.stop();
      this.viewer = viewer;
      if (!isFiltered(filter)) this.#whole = report;
      fill(this.root, body, contents(body));
      viewer?.start();
      if (hadFocus) summary.focus();
    };
  }
}

/** @param {Diagnosis} report */
function offersChoice(report) {
  return report.counts.jobs > 1 || hasSeveralCauses(report) || report.findings.some((f) => f.episode_count > 1);
}

/**
 * @param {Diagnosis} report
 * @param {import("./filters.js").Filter} filter
 * @param {Actions} actions
 */
function summaryOf(report, filter, actions) {
  const { status, counts, sources } = report;
  const read = `${count(counts.records, "record")} in ${count(sources.length, "log")}`;
  const unknown = counts.records - counts.recognised;
  const hint = advice(report);
  const filtered = isFiltered(filter);
  const nothingChosen = counts.jobs + report.findings.length + report.unexplained.length === 0;
  const empty = filtered && (status === "no-logs" || status === "healthy" || nothingChosen);
  const lookUp = status === "no-logs" && [" To look up a word or a code, ", pageLink("e", "search the articles"), "."];
  const [label, format] = status === "inconclusive" ? ["Copy a question…", "question"] : ["Copy reply…", "mail"];
  return el(
    "header",
    { class: hint ? "summary summary-alone" : "summary", "data-status": status, tabindex: -1 },
    el(
      "div",
      {},
      el("h2", {}, empty ? "No problem passes these filters" : headline(report)),
      hint && !empty && el("p", {}, hint, lookUp),
      totals(counts),
      el(
        "p",
        { class: "muted" },
        sources.length > 0 && `${read}. `,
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
