import { command } from "../copy.js";
import { button, el } from "../dom.js";
import { capitalised, count, number, several, some, span } from "../format.js";
import { pageAt } from "../library/library.js";
import { pageLink } from "../library/links.js";
import { articleBody } from "../library/reader.js";
import { prose } from "../library/terms.js";
import { fold, paged, table, tag } from "../widgets.js";
import { story } from "./evidence.js";
import { requests } from "./requests.js";

/** @typedef {import("./view.js").Actions} Actions */

/** @type {Record<string, string>} */
const WHO = {
  user: "The job's owner",
  admin: "An administrator",
  nobody: "Nobody needs to",
};

/** @param {Finding} finding */
export const isProblem = ({ severity }) => severity === "problem";

/**
 * A problem that nobody needs to fix, such as a wait for a concurrency limit, is no cause for alarm.
 * @param {Finding} finding
 */
export function kindOf({ severity, who }) {
  return severity === "problem" && who === "nobody" ? "setback" : severity;
}

/**
 * The verdict, how sure it is and whom it concerns.
 * @param {Finding} finding
 * @param {string} title
 * @param {Set<string>} [linked] The glossary terms that are linked already.
 * @param {Job[]} [known] The report's jobs.
 */
export function verdictOf(finding, title, linked, known = []) {
  const {
    severity,
    confidence,
    who,
    owners,
    hosts,
    jobs,
    recovered_jobs: recovered,
    probable_jobs: probable,
  } = finding;
  /** @type {(name: string, value: string | undefined) => HTMLElement | undefined} */
  const fact = (name, value) => (value ? el("div", {}, el("dt", {}, name), el("dd", {}, value)) : undefined);
  const mended = severity === "problem" ? recovered : [];
  const sure = jobs.filter((job) => !probable.includes(job) && !mended.includes(job));
  // The parts of a list that was capped cannot be counted.
  const [total, named] = finding.job_count > jobs.length ? [finding.job_count, several] : [sure.length, some];
  const ids = new Set(jobs);
  const ranOn = new Set(known.flatMap((job) => (ids.has(job.id) ? job.hosts : [])));
  return [
    el("p", { class: "eyebrow" }, tag(kindOf(finding)), el("span", {}, title)),
    el("h2", { class: "verdict" }, prose(finding.verdict, linked)),
    el(
      "dl",
      { class: "facts" },
      fact("How sure", capitalised(confidence)),
      fact("Who can fix it", WHO[who]),
      fact(total === 1 ? "Job" : "Jobs", some(sure, total)),
      fact("Probably also", named(probable)),
      fact("Recovered", named(mended)),
      fact(owners.length === 1 ? "Owner" : "Owners", some(owners, finding.owner_count)),
      // These machines need not be at fault. The verdict says if they are.
      fact(hosts.every((host) => ranOn.has(host)) ? "Ran on" : "Seen on", some(hosts, finding.host_count)),
      fact("When", span(finding.first, finding.last)),
      fact("Mended", finding.mended),
    ),
  ];
}

/**
 * The verdicts of the jobs that have a limit or a file of their own.
 * @param {Finding} finding
 */
function variantsOf({ variants, verdict }) {
  const others = variants.filter((variant) => variant.verdict !== verdict);
  if (others.length === 0) return;
  const list = el("ul");
  const more = paged(
    list,
    others,
    ({ jobs, verdict }) => el("li", {}, el("b", {}, `${several(jobs)}: `), prose(verdict)),
    3,
  );
  return el("div", { class: "variants" }, el("h3", {}, "Jobs that differ"), list, more);
}

/**
 * The separate outages that one verdict stands for, the latest first.
 * @param {Finding} finding
 */
function episodesOf({ episodes, episode_count: total }) {
  if (total < 2) return;
  const caption = `${episodes.length < total ? `The latest ${number(episodes.length)} of ` : ""}${count(total, "episode")}`;
  const rows = table(caption, [...episodes].reverse(), [
    { title: "When", cell: ({ first, last }) => span(first, last) },
    { title: "Mended", cell: ({ mended }) => mended },
    { title: "Machines", cell: ({ hosts }) => some(hosts) },
    { title: "Jobs", cell: ({ jobs }) => several(jobs) },
  ]);
  return el("div", { class: "episodes" }, rows);
}

/**
 * @param {Diagnosis} report
 * @param {number} rank
 * @param {Actions} actions
 * @param {import("../dom.js").Child} [answers] To the harmless lines. They stand beside the verdict, and leave its story.
 */
export function findingCard({ findings, jobs }, rank, actions, answers) {
  const finding = findings[rank];
  // A long story would push the verdicts that follow out of sight.
  const crowded = rank === 0 && findings.filter(isProblem).length > 2;
  const path = `e/${finding.article}`;
  const linked = new Set();
  const told = finding.evidence.filter(({ role }) => !answers || role !== "harmless");
  const evidence = () => story(told, actions.jump, linked);
  const details = () => {
    const article = fold("Read the whole article here", () => articleBody(finding.article));
    article.dataset.optional = "";
    return [
      el("p", { class: "gist" }, prose(pageAt(path)?.summary ?? "", linked)),
      steps(finding, linked),
      crowded ? fold("The evidence", evidence) : evidence(),
      finding.next.length > 0 && [el("h3", {}, "What would settle it"), ...requests(finding.next, actions)],
      article,
    ].flat();
  };
  return el(
    "article",
    {
      id: `finding-${rank + 1}`,
      class: "finding",
      "data-verdict": finding.article,
      "data-kind": kindOf(finding),
      "data-title": finding.title,
    },
    verdictOf(finding, finding.title, linked, jobs),
    answers,
    variantsOf(finding),
    rank === 0 && finding.severity !== "note" ? details() : fold("What to do, and the evidence", details),
    episodesOf(finding),
    el(
      "footer",
      {},
      pageLink(path, "Open the article", { class: "article-link" }),
      button("Share this diagnosis…", () => actions.share(finding), { class: "link share" }),
    ),
  );
}

/**
 * @param {Finding} finding
 * @param {Set<string>} linked
 */
function steps({ fix }, linked) {
  const items = fix.map((step) =>
    el(
      "li",
      {},
      el(
        "p",
        {},
        prose(step.do, linked),
        " ",
        step.machine && !step.do.includes(step.machine) && el("span", { class: "where" }, `On ${step.machine}.`),
      ),
      step.command && command(step.command),
    ),
  );
  return fix.length > 0
    ? el("div", { class: "to-do" }, el("h3", {}, "What to do"), el("ol", { class: "steps" }, items))
    : [];
}
