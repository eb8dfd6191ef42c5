// The script of 404.html. A host serves that page at any depth, and the site may have been copied to any
// path. So its root is whichever folder has the style sheet: the one it was built for, or one above the address.
const { root = "/" } = document.body.dataset;
const style = document.querySelector("[rel=stylesheet]")?.getAttribute("href")?.slice(root.length);

/**
 * @param {string} folder
 * @returns {Promise<boolean>}
 */
function loadsStyle(folder) {
  const link = Object.assign(document.createElement("link"), {
    rel: "stylesheet",
    href: location.origin + folder + style,
  });
  document.head.append(link);
  return new Promise((resolve) => {
    link.onload = () => resolve(true);
    link.onerror = () => resolve(false);
  });
}

async function findRoot() {
  const path = location.pathname;
  const above = [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
  for (const folder of new Set([root, ...above])) {
    if (!(await loadsStyle(folder))) continue;
    for (const link of document.querySelectorAll("a")) {
      const href = link.getAttribute("href") ?? "";
      if (href.startsWith(root)) link.href = location.origin + folder + href.slice(root.length);
    }
    return;
  }
}

findRoot();

export {};
