import assert from "node:assert/strict";
import { inEachBrowser } from "./support/browser.js";
import { OVER_MEMORY, recorded } from "./support/logs.js";
import { SERVED, SINGLE_FILE, SITE_URL } from "./support/paths.js";

inEachBrowser((test, browser) => {
  test("Back and Forward undo and redo an example", async (tab) => {
    await tab.open(SINGLE_FILE);
    await tab.click("[data-example]");
    await tab.settled();
    await tab.back();
    await tab.page.waitForSelector("[data-example]", { visible: true });
    assert.deepEqual([await tab.value("#paste"), await tab.verdicts()], ["", []]);
    await tab.page.evaluate(() => history.forward());
    await tab.sees("[data-verdict=memory-limit-exceeded]", /memory/);
  });

  test("Back undoes a jump to the log, and then a filter", async (tab) => {
    await tab.open(SERVED);
    await tab.add({ "job.log": recorded("busy")["job/job.log"] });
    const all = await tab.verdicts();
    await tab.click("#jobs > :last-child td button");
    await tab.settled();
    await tab.page.focus(".chain .place");
    const scrolled = await tab.page.evaluate(() => scrollY);
    await tab.page.keyboard.press("Enter");
    await tab.page.waitForSelector(".row[aria-current]:focus");

    await tab.back();
    await tab.page.waitForSelector(".chain .place:focus");
    assert.equal(await tab.page.evaluate(() => scrollY), scrolled);
    await tab.back();
    await tab.until((count) => document.querySelectorAll("[data-verdict]").length === count, all.length);
    assert.deepEqual(await tab.verdicts(), all);
  });

  test("nothing of a log is stored, not even from a search for one of its lines", async (tab) => {
    const line = `${OVER_MEMORY.split("\n")[0]} On secret-node.example.net`;
    const stored = () =>
      tab.page.evaluate(() => JSON.stringify([location.href, history.state, localStorage, sessionStorage]));
    await tab.open(SERVED);
    await tab.add({ "secret.log": line });
    await tab.click(".chain .place");
    assert.doesNotMatch(await stored(), /secret/);

    await tab.click(".site-head nav a::-p-text(Articles)");
    await tab.page.waitForSelector("#search");
    await tab.set("#search", line);
    await tab.click("#search-results a");
    await tab.back();
    await tab.page.waitForSelector("#search");
    assert.equal(await tab.value("#search"), line);
    assert.doesNotMatch(await stored(), /secret/);
  });

  // Firefox answers this question itself when it is driven.
  if (browser === "chromium") {
    test("a reload asks first if it would lose the reader's own input", async (tab) => {
      await tab.open(SERVED);
      await tab.click("[data-example]");
      await tab.page.reload();
      await tab.sees("[data-verdict]", /memory/);
      assert.deepEqual(tab.questions, []);
      await tab.click("#paste");
      await tab.paste(OVER_MEMORY);
      await tab.page.reload();
      assert.deepEqual(tab.questions, ["beforeunload"]);
    });
  }

  test("a share link opens although it was quoted or wrapped, and a cut one says so", async (tab) => {
    await tab.open(SERVED);
    await tab.paste(OVER_MEMORY);
    await tab.click(".share");
    await tab.page.waitForSelector("#share-link");
    const link = await tab.copy("dialog .primary");
    assert.ok(link.startsWith(`${SITE_URL}#share=`));
    const { hash } = new URL(link);
    const visit = async (hash, selector, pattern) => {
      await tab.page.evaluate((hash) => location.assign(hash), hash);
      await tab.sees(selector, pattern);
      await tab.back();
      await tab.page.waitForSelector("#reader:empty");
    };
    for (const mangled of [
      `${hash}"`,
      `${hash}’.`,
      `${hash.slice(0, 4)}%0A${hash.slice(4, 60)}%0D%0A${hash.slice(60)}`,
    ])
      await visit(mangled, "[data-shared] .verdict", /2,?311/);
    for (const cut of ["#s", "#shar", "#share", "#share=", "#share=1"])
      await visit(cut, "#reader [role=alert]", /cut short/);
  });
});
