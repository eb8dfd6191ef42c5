import { copyButton } from "../copy.js";
import { el } from "../dom.js";
import { addresses, pageLink } from "../library/links.js";
import { aliasFold, openDialog, preview } from "./dialog.js";

/** Longer addresses are cut by some mail and chat programs. */
const MAX_LINK = 2000;

/** The address that a link starts with. */
const base = addresses.explainer;

/** @param {Answer<{fragment: string, stored: Shared, aliases: Alias[]}>} answer */
function present({ result }) {
  const link = `${base}#${result.fragment}`;
  if (link.length >= MAX_LINK) throw new Error("with this site's address it would pass 2,000 characters");
  const { verdict, evidence } = result.stored.finding;
  return [
    preview([verdict, ...evidence.map(({ text }) => text)].join("\n\n")),
    aliasFold(result.aliases),
    el("input", { type: "text", id: "share-link", readonly: true, value: link, "aria-label": "The link" }),
    !base && el("p", {}, "This copy has no public address. To open the link, add it to the address of any copy."),
    el(
      "p",
      {},
      copyButton("Copy link", () => link, { class: "primary" }),
    ),
  ];
}

/**
 * Offers a link that carries one finding, redacted, in its fragment.
 * @param {Diagnosis} report
 * @param {Input[]} inputs
 * @param {Finding} finding
 */
export function openShare(report, inputs, finding) {
  return openDialog({
    title: "Share this diagnosis",
    about: "The link holds this finding, as shown here, after its # sign. Browsers never send that part to a server.",
    call: { method: "share", args: { report, index: report.findings.indexOf(finding) }, inputs },
    passes: 1,
    present,
    refusal: (why) => [
      `No link was made: ${why}. `,
      pageLink(`e/${finding.article}`, "Link to the article"),
      " instead.",
    ],
  });
}
