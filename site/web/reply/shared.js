import { el } from "../dom.js";
import { capitalised, count, reason } from "../format.js";
import { pageAt } from "../library/library.js";
import { hrefOf, pageLink } from "../library/links.js";
import { articleBody } from "../library/reader.js";
import { story } from "../result/evidence.js";
import { kindOf, verdictOf } from "../result/finding.js";

/**
 * Shows what a link stored, without deriving it again. Anyone can write a link,
 * so it supplies only text: the title, commands and links are our article's.
 * @param {import("../engine.js").Engine} engine
 * @param {string} fragment
 */
export async function sharedView(engine, fragment) {
  const own = el("a", { href: hrefOf("index.html") }, "Explain your own logs");
  /** @type {Shared} */
  let shared;
  try {
    /** @type {Answer<Shared>} */
    const answer = await engine.call("openShared", { fragment });
    shared = answer.result;
  } catch (error) {
    const why = el("p", { class: "notice", role: "alert" }, `${capitalised(reason(error))}.`);
    return el("div", { class: "prose" }, el("h1", {}, "This link cannot be opened"), why, el("p", {}, own));
  }
  const { finding, omitted } = shared;
  const page = pageAt(`e/${finding.article}`);
  const caution =
    "Someone else made this link. The verdict and the lines are as the link stored them: this page has not seen the logs or checked them. ";
  return el(
    "div",
    { class: "shared", "data-shared": finding.article },
    el("h1", {}, "A shared diagnosis"),
    el("p", { class: "notice" }, caution, own, "."),
    el(
      "article",
      { class: "finding", "data-kind": kindOf(finding) },
      verdictOf(finding, page?.title ?? ""),
      story(finding.evidence, undefined),
      omitted > 0 && el("p", { class: "muted" }, `The link had no room for ${count(omitted, "more line")}.`),
    ),
    page
      ? [el("h2", {}, "From our article: ", pageLink(page.path)), articleBody(finding.article)]
      : el("p", {}, "This copy of condorwhy lacks the article that the link names."),
  );
}
