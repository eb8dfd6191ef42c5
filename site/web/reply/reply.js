import { copyButton } from "../copy.js";
import { el, fill } from "../dom.js";
import { addresses } from "../library/links.js";
import { field, select } from "../widgets.js";
import { aliasFold, openDialog, preview } from "./dialog.js";

/** @typedef {{plain: Record<string, string>, redacted: Record<string, string>, aliases: Alias[]}} Replies By format. */

/** @type {[string, string][]} */
const FORMATS = [
  ["mail", "A reply, as plain text for mail"],
  ["markdown", "A reply, as Markdown for a ticket"],
  ["question", "A question for the mailing list"],
];

const ALIASED =
  "The names that were found are replaced by aliases, so a command that holds one will not run as it stands. " +
  "For a private answer, untick the box.";
const NO_LINK =
  "This reply has no link, because this copy of condorwhy has no public address. It names the article instead. " +
  "To get a link, use a copy that is published on the web, or build one with --site-url.";

/**
 * Offers the report as text to send: a reply, or a question for the mailing list.
 * @param {Diagnosis} report
 * @param {Input[]} inputs
 * @param {string} first The format to start with.
 */
export function openReply(report, inputs, first) {
  const findings = report.findings.map((finding) => ({ ...finding, url: addresses.article(finding.article) }));
  /** @param {Answer<Replies>} answer */
  function present({ result }) {
    const shown = el("div");
    const text = () => (redact.checked ? result.redacted : result.plain)[format.value];
    /** @param {string} words */
    const note = (words) => el("p", { class: "notice quiet" }, words);
    const change = () =>
      fill(
        shown,
        redact.checked && result.aliases.length > 0 && note(ALIASED),
        format.value !== "question" && findings.length > 0 && !findings[0].url && note(NO_LINK),
        preview(text()),
        redact.checked && aliasFold(result.aliases),
      );
    const format = select(FORMATS, { id: "reply-format", change });
    const redact = el("input", { type: "checkbox", id: "reply-redact", checked: true, change });
    const redactLabel = el("label", { class: "check" }, redact, "Replace names and leave out arguments");
    format.value = first;
    change();
    const copier = copyButton("Copy", text, { class: "primary", id: "reply-copy" });
    return [el("div", { class: "controls" }, field("Write", format), redactLabel), shown, el("p", {}, copier)];
  }
  return openDialog({
    title: first === "question" ? "Copy a question" : "Copy reply",
    about: "The secrets that condorwhy finds are always left out. It can miss a secret or a name, so read this first.",
    call: { method: "reply", args: { report: { ...report, findings } }, inputs },
    passes: 1,
    present,
    refusal: (why) => `The text could not be written: ${why}.`,
  });
}
