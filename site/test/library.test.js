import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { inEachBrowser } from "./support/browser.js";
import { OVER_MEMORY, offlineCopies } from "./support/logs.js";
import { ROOT, SERVED, SITE_URL } from "./support/paths.js";

const { unzipped, alone } = offlineCopies();

async function firstResult(tab, query) {
  await tab.set("#search", query);
  return tab.page.$eval("#search-results a", (link) => /[ec]\/[\w-]+/.exec(link.getAttribute("href"))[0]);
}

/** Serves the site, with its headers, at a path that it was not built for. */
async function underSubPath(use) {
  const path = "/tools/condorwhy/";
  const server = createServer(async ({ url }, response) => {
    const answer = await fetch(SERVED + (url.startsWith(path) ? url.slice(path.length) : "elsewhere"));
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(Buffer.from(await answer.arrayBuffer()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    await use(`http://127.0.0.1:${server.address().port}${path}`);
  } finally {
    server.close().closeAllConnections();
  }
}

inEachBrowser((test) => {
  for (const [copy, url] of Object.entries({
    "the unzipped bundle": `${unzipped}index.html`,
    "the single file": alone,
  })) {
    test(`${copy} explains a log, has its article, and makes no request`, async (tab) => {
      await tab.open(url);
      tab.requests.length = 0;
      await tab.paste(OVER_MEMORY);
      const title = await tab.text(".eyebrow :last-child");
      await tab.click("[data-verdict=memory-limit-exceeded] .article-link");
      assert.equal(await tab.text("#reader h1"), title);
      await tab.sees("#reader .provenance", /htcondor/);
      await tab.click("#reader .back");
      await tab.page.waitForSelector("[data-verdict]", { visible: true });

      await tab.click(".site-head nav a::-p-text(Codes)");
      await tab.click("#reader a::-p-text(Hold codes)");
      await tab.click('#reader td a[href*="c/hold-13"]');
      await tab.sees("#reader h1", /hold code 13/);

      await tab.click(".site-foot a");
      await tab.sees("#reader", /This is condorwhy \S+, of \d{4}-\d\d-\d\d.*/);
      assert.match(await tab.text("#reader"), /Apache License.*The Go Authors.*participle.*Alec Thomas/s);

      await tab.page.evaluate(() => location.assign("#/e/scratch-full"));
      await tab.sees("#reader h1", /scratch quota ran out/);
      await tab.click("#reader .sample-label a");
      await tab.page.waitForSelector("[data-verdict=scratch-quota]", { visible: true });
      assert.deepEqual(
        tab.requests.filter((request) => !request.startsWith(`${url}#`)),
        [],
      );
    });
  }

  for (const [where, url] of Object.entries({
    hosted: `${SERVED}e/`,
    "in the bundle": `${unzipped}e/index.html`,
    "in the single file": `${alone}#/e`,
  })) {
    test(`${where}, the articles are listed by topic and found by words, a message or a code`, async (tab) => {
      await tab.page.goto(url);
      await tab.page.waitForSelector("#search");
      assert.ok((await tab.texts("[data-index] h2")).length > 3);
      assert.equal(await firstResult(tab, "scratch quota"), "e/scratch-quota");
      assert.equal(await firstResult(tab, OVER_MEMORY.split("\n")[0]), "e/memory-limit-exceeded");
      assert.equal(await firstResult(tab, "errno = 10054"), "c/errno-windows-10054");
      assert.equal(await firstResult(tab, "SIGSEGV"), "c/signal-11");
      assert.equal(await firstResult(tab, "hold 13"), "c/hold-13");
      await tab.click("#search-results a");
      await tab.sees("#reader h1, main > article h1", /hold code 13/);

      await tab.back();
      await tab.sees("#search-results a", /hold code 13/);
      assert.equal(await tab.value("#search"), "hold 13");
      for (const markup of ["href", "tabindex"]) {
        await tab.set("#search", markup);
        assert.deepEqual(await tab.texts("#search-results a"), []);
      }
    });
  }

  test("the search reads codes as the command line does, and a code leads to its articles", async (tab) => {
    await tab.page.goto(`${SERVED}e/`);
    await tab.page.waitForSelector("#search");
    const queries = JSON.parse(readFileSync(join(ROOT, "explain/lookup/testdata/queries.json"), "utf8"));
    for (const { query, codes, unknown } of queries) {
      await tab.set("#search", query);
      const links = await tab.page.$$eval("#search-results a", (all) => all.map((link) => link.getAttribute("href")));
      const ids = links.slice(0, codes.length).map((link) => /c\/([\w-]+)/.exec(link)?.[1]);
      assert.deepEqual(ids, codes, query);
      assert.equal(
        /(\S+) is an unknown code/.test(await tab.text("[data-search] [role=status]")),
        Boolean(unknown),
        query,
      );
    }
    await tab.set("#search", "Code 13 Subcode 2");
    assert.equal((await tab.texts("#search-results a"))[2], "An input file does not exist");
    await tab.click("#search-results a");
    await tab.page.waitForSelector('main a[href*="e/input-file-missing"]');
  });

  for (const [where, url] of Object.entries({ hosted: SERVED, unzipped: `${unzipped}index.html`, alone })) {
    test(`${where}, an unknown line leads to its place in the log's release of the source`, async (tab) => {
      await tab.open(url);
      await tab.paste(
        "03/04/26 10:11:12 ** $CondorVersion: 23.9.6 2024-08-08 $\n03/04/26 10:11:13 PROCD_ADDRESS not defined in configuration\n",
      );
      const link = 'a[href$="/blob/v23.9.6/src/condor_utils/procd_config.cpp#L50"]';
      await tab.page.waitForSelector(`.quotations ${link}`);
      await tab.page.waitForSelector(`.row ${link}`);
    });
  }

  test("an article's Copy link gives its public address", async (tab) => {
    for (const url of [`${SERVED}e/scratch-full/`, `${alone}#/e/scratch-full`]) {
      await tab.page.goto(url);
      assert.equal(await tab.copy(".permalink + button"), `${SITE_URL}e/scratch-quota/`);
    }
  });

  test("under any path, the 404 page has its style and leads to the articles", async (tab) => {
    await underSubPath(async (root) => {
      await tab.page.goto(`${root}e/cut-sho/rt`);
      await tab.until(() => getComputedStyle(document.body).display === "flex");
      await tab.click(`main a[href="${root}e/index.html"]`);
      await tab.page.waitForSelector("#search");
      // Firefox reports each folder that turns out not to hold the style sheet.
      tab.errors = tab.errors.filter((error) => !/style-\w+\.css.*MIME type/.test(error) || error.includes(root));
    });
  });

  for (const [where, url] of Object.entries({
    hosted: `${SERVED}e/scratch-full/`,
    offline: `${unzipped}e/scratch-full/index.html`,
  })) {
    test(`${where}, a renamed article keeps its address and its sample can be tried`, async (tab) => {
      await tab.page.goto(`${url}#what-to-do`);
      assert.equal(await tab.text(":target"), "What to do");
      assert.equal(await tab.page.$eval("[rel=canonical]", (link) => link.href), `${SITE_URL}e/scratch-quota/`);
      await tab.click(".sample-label a");
      await tab.sees("[data-verdict=scratch-quota]", /20 GB/);
    });
  }
});
