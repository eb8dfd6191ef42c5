// A page of the library has an address, e/ID/index.html, and within the
// explainer a route, #/e/ID, which shows it without losing the input.
import { el } from "../dom.js";
import { publicAddresses } from "./address.js";
import { pageAt } from "./library.js";

const { root = "", singleFile } = document.body.dataset;

export const addresses = publicAddresses(location.href, document.body.dataset.siteUrl ?? "", singleFile !== undefined);

/** The site's public address, ending in a slash, or "" if it has none. */
export const siteURL = addresses.site;

/**
 * The route for an address that is relative to the site's root, if it has one.
 * @param {string} address
 */
export function routeOf(address) {
  const match = /^(?:([\w./-]+)\/)?index\.html(?:#(.*))?$/.exec(address);
  if (!match) return undefined;
  const [, path, anchor] = match;
  return path ? `#/${path}${anchor ? `?${anchor}` : ""}` : `#${anchor ?? ""}`;
}

/**
 * What to put in a link to an address that is relative to the site's root.
 * @param {string} address
 */
export function hrefOf(address) {
  return singleFile === undefined ? root + address : (routeOf(address) ?? address);
}

/**
 * Links to a page of the library. For a page that it lacks, the label stands alone.
 * @param {string} path
 * @param {import("../dom.js").Child} [label] The page's title by default.
 * @param {import("../dom.js").Attributes} [attributes]
 */
export function pageLink(path, label, attributes = {}) {
  const page = pageAt(path);
  if (!page) return el("span", {}, label ?? path);
  return el("a", { href: hrefOf(`${page.path}/index.html`), ...attributes }, label ?? page.title);
}
