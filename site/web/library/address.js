const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/**
 * Works out the addresses that others can open. A file's path is of no use to them, and may name its owner.
 * @param {string} here The page's own address.
 * @param {string} built The site's address as the build was given it, or "".
 * @param {boolean} isSingleFile Served alone, it has no page for each article, only its routes.
 */
export function publicAddresses(here, built, isSingleFile) {
  const { protocol, hostname, origin, pathname } = new URL(here);
  const page = /^https?:$/.test(protocol) && !LOOPBACK.test(hostname) ? origin + pathname : "";
  const site = built || (page && !isSingleFile ? new URL(".", page).href : "");
  return {
    /** The site's root, ending in a slash, or "". */
    site,
    /** The explainer, or "". */
    explainer: site || page,
    /** @param {string} id */
    article: (id) => (site ? `${site}e/${id}/` : page && `${page}#/e/${id}`),
  };
}
