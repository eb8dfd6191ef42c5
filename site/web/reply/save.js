import { el } from "../dom.js";
import { size } from "../format.js";
import { aliasFold, openDialog, preview } from "./dialog.js";

const PREVIEW_BYTES = 4000;

/**
 * @param {Answer<{zip: boolean, skipped: string[], aliases: Alias[]}>} answer
 * @param {HTMLDialogElement} dialog
 */
async function present({ result, output }, dialog) {
  const href = URL.createObjectURL(output);
  dialog.addEventListener("close", () => URL.revokeObjectURL(href));
  const download = result.zip ? "redacted-logs.zip" : "redacted-log.txt";
  return [
    !result.zip && preview(await output.slice(0, PREVIEW_BYTES).text()),
    result.skipped.length > 0 && el("p", { class: "notice quiet" }, `Left out or cut: ${result.skipped.join("; ")}`),
    aliasFold(result.aliases),
    el("p", {}, el("a", { class: "button primary", href, download }, `Save ${download} (${size(output.size)})`)),
  ];
}

/**
 * Offers the whole input with its secrets removed and its names replaced.
 * @param {Input[]} inputs
 */
export function openSave(inputs) {
  return openDialog({
    title: "Save the input redacted",
    about: "The secrets and arguments that condorwhy finds are left out, and names get aliases. Look it over first.",
    call: { method: "redact", args: {}, inputs },
    passes: 2,
    present,
    refusal: (why) => `The input could not be redacted: ${why}.`,
  });
}
