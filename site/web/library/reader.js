// Shows pages of the library within the explainer.
import { el } from "../dom.js";
import { enhance } from "./enhance.js";
import { contentOf, pageAt } from "./library.js";
import { hrefOf, pageLink, routeOf } from "./links.js";

/**
 * A page's content, with links that work from the explainer and ids that cannot clash with its own.
 * @param {LibraryPage} page
 */
function adopt(page) {
  const content = contentOf(page);
  for (const link of content.querySelectorAll("a[href]")) {
    const href = link.getAttribute("href") ?? "";
    const address = href.startsWith("#") ? `${page.path}/index.html${href}` : href;
    if (routeOf(address)) link.setAttribute("href", hrefOf(address));
  }
  for (const element of content.querySelectorAll("[id]")) element.id = anchorId(element.id);
  enhance(content);
  return content;
}

/** @param {string} anchor */
export function anchorId(anchor) {
  return `reader-${anchor}`;
}

/**
 * @param {string} path
 * @returns {{title: string, content: Node}}
 */
export function readPage(path) {
  const page = pageAt(path);
  if (page) return { title: page.title, content: el("div", { class: "page" }, adopt(page)) };
  const title = "This copy has no such page";
  const advice = el("p", {}, "It may be newer than this copy. ", pageLink("e", "Search the articles"), ".");
  return { title, content: el("div", { class: "prose" }, el("h1", {}, title), advice) };
}

/**
 * An article's body, to be set beneath a verdict.
 * @param {string} id
 */
export function articleBody(id) {
  const page = pageAt(`e/${id}`);
  const body = page && adopt(page).querySelector(".article-body");
  for (const element of body?.querySelectorAll("[id]") ?? []) element.removeAttribute("id");
  for (const heading of body?.querySelectorAll("h2, h3") ?? []) {
    heading.replaceWith(el(heading.tagName === "H2" ? "h3" : "h4", {}, heading.textContent));
  }
  return el("div", { class: "prose" }, body);
}
