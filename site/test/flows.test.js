// The main flows, from each copy of the page, in WebKit too.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { inEachBrowser } from "./support/browser.js";
import { lines, OVER_MEMORY, offlineCopies, recorded } from "./support/logs.js";
import { SERVED, SITE_URL } from "./support/paths.js";

const { unzipped, alone } = offlineCopies();
const COPIES = { hosted: SERVED, "the unzipped bundle": `${unzipped}index.html`, "the single file": alone };

const NO_INPUT = recorded("lab/input-missing")["job/job.log"];
/** Larger than one read. */
const ROUTINE = lines(50_000, () => "03/04/26 10:00:00 (pid:4100) File transfer completed successfully.");

function define(test) {
  for (const [copy, url] of Object.entries(COPIES)) {
    test(`${copy}: a paste, its reply, its article and the way back`, async (tab) => {
      await tab.open(url);
      await tab.click("#paste");
      await tab.pasteByKeys(OVER_MEMORY);
      await tab.sees("[data-verdict=memory-limit-exceeded] .verdict", /2,?311/);
      await tab.sees("#log [aria-current]", /OOM event/);

      await tab.click("#reply");
      assert.ok((await tab.copy("#reply-copy")).includes(`${SITE_URL}e/memory-limit-exceeded/`));
      await tab.page.keyboard.press("Escape");

      await tab.click(".article-link");
      await tab.sees("#reader h1", /memory/);
      await tab.back();
      await tab.page.waitForSelector("[data-verdict]", { visible: true });
      assert.equal(await tab.value("#paste"), OVER_MEMORY);
    });

    test(`${copy}: a file and an archive, and their lines`, async (tab) => {
      await tab.open(url);
      await tab.add({
        "job.log": NO_INPUT,
        "node.zip": zipSync({ "log/StarterLog.gz": gzipSync(ROUTINE + OVER_MEMORY, { level: 0 }) }, { level: 0 }),
      });
      assert.equal((await tab.verdicts()).length, 2);
      assert.ok((await tab.verdicts()).includes("memory-limit-exceeded"));

      await tab.set("#log-file", "job.log", "change");
      await tab.sees(".rows", /Job submitted/);
      await tab.set(
        "#log-file",
        (await tab.texts("#log-file option")).find((name) => name.includes("!")),
        "change",
      );
      await tab.sees(".log-status", /^50,005 lines/);
      await tab.set("#log-search", "oom event");
      await tab.sees('.row[data-line="50001"] mark', /OOM event/);
    });
  }
}

inEachBrowser(define, { browsers: ["chromium", "firefox", "webkit"] });
