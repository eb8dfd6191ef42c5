/**
 * The packed catalogue of HTCondor's source, or "" if its script failed. That script is the page's last, so that the
 * page is ready without it. It is never fetched on demand: no request may depend on what was pasted.
 */
export async function packedCatalogue() {
  if (document.readyState !== "complete") await new Promise((loaded) => addEventListener("load", loaded));
  return globalThis.condorwhyCatalogue ?? "";
}
