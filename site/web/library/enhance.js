// What scripts add to a page of the library, which is complete without them.
import { command, copyButton } from "../copy.js";
import { el, fill } from "../dom.js";
import { count } from "../format.js";
import { listing } from "./listing.js";
import { lookUp, publicPart } from "./search.js";

/** @param {ParentNode} content */
export function enhance(content) {
  for (const code of content.querySelectorAll("pre:not([data-sample]) > code")) {
    code.parentElement?.replaceWith(command((code.textContent ?? "").trimEnd()));
  }
  for (const link of content.querySelectorAll("a.permalink")) {
    const address = link.getAttribute("href") ?? "";
    link.after(copyButton("Copy link", () => address, { class: "link" }));
  }
  const slot = content.querySelector("[data-search]");
  const index = content.querySelector("[data-index]");
  if (slot && index instanceof HTMLElement) fill(slot, searchBox(index));
}

/** @param {HTMLElement} index Makes way for the results. */
function searchBox(index) {
  const status = el("p", { class: "muted", role: "status" });
  // Back may load this page afresh. Browsers write history.state to disk, so it gets no word of a log's own.
  const remember = () => history.replaceState({ ...history.state, query: publicPart(box.value) }, "");
  const results = el("div", { id: "search-results", click: remember });
  const input = () => {
    const query = box.value.trim();
    const { found, note } = query ? lookUp(query) : { found: [], note: "" };
    index.hidden = query !== "";
    const tally = found.length > 0 ? count(found.length, "result") : "Nothing found. Try fewer words.";
    fill(status, query && (note || tally));
    fill(results, found.length > 0 && listing(found));
  };
  const box = el("input", { type: "search", id: "search", placeholder: "lease expired, hold 13, errno 10054…", input });
  box.value = history.state?.query ?? "";
  input();
  return [el("label", { for: "search" }, "Search by words, a pasted message or a code"), box, status, results];
}
