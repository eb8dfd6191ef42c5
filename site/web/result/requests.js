import { command } from "../copy.js";
import { button, el } from "../dom.js";
import { capitalised } from "../format.js";
import { prose } from "../library/terms.js";

/**
 * Asks for logs that the input lacks, and takes them on the spot.
 * @param {explain.Request[]} next
 * @param {import("./view.js").Actions} actions
 */
export function requests(next, { form }) {
  const items = next.map(({ machine, log, command: text, why }) =>
    el(
      "li",
      {},
      el("p", {}, el("strong", {}, capitalised(log)), machine && ` on ${machine}`, ". ", prose(why)),
      text && command(text),
    ),
  );
  // A paste here is taken by the form, as anywhere on the page. This catches text that arrives otherwise.
  const box = el("textarea", {
    rows: 1,
    spellcheck: "false",
    "aria-label": "Paste that log here",
    placeholder: "Paste that log here",
  });
  box.addEventListener("change", () => box.value && form.addText(box.value));
  const adder = el(
    "div",
    { class: "adder" },
    box,
    button("Choose its file…", () => form.chooseFiles()),
  );
  return [el("ul", { class: "requests" }, items), adder];
}
