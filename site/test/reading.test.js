// How the Worker gets at the bytes of files that are larger than one read.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { zipSync } from "fflate";
import { inEachBrowser } from "./support/browser.js";
import { lines, OVER_MEMORY, onDisk } from "./support/logs.js";
import { SERVED } from "./support/paths.js";

const ROUTINE = lines(80_000, () => "03/04/26 10:00:00 (pid:4100) File transfer completed successfully.");

inEachBrowser((test, browser) => {
  test("every line of a large zip file is read once", async (tab) => {
    await tab.open(SERVED);
    const members = { "z/StarterLog": Buffer.from(ROUTINE), "a/StarterLog": Buffer.from(ROUTINE + OVER_MEMORY) };
    await tab.add({ "logs.zip": zipSync(members, { level: 0 }) });
    await tab.sees(".chain .place", /^logs\.zip!a\/StarterLog, line 80,?001$/);
    await tab.sees("#result", /160,?005 records/);
    await tab.sees("#log [aria-current]", /OOM event/);
  });

  // It takes long, and only Chromium has been seen to lose a read.
  if (browser === "chromium") {
    test("20 searches in a row of a 100 MB log all end", async (tab) => {
      await tab.open(SERVED);
      const marked = lines(20, (i) => `03/04/26 10:00:01 (pid:4100) needle ${"x".repeat(i + 1)}`);
      await tab.add({ StarterLog: ROUTINE.repeat(19) + marked });
      await tab.sees("#added", /10\d\.\d MB/);
      for (let length = 1; length <= 20; length++) {
        await tab.set("#log-search", `needle ${"x".repeat(length)}`);
        await tab.sees(".log-status", new RegExp(`^${21 - length} of 1,520,020 lines`));
      }
    });
  }

  test("a file that has gone since it was added is reported", async (tab) => {
    await tab.open(SERVED);
    const { paths } = onDisk({ StarterLog: ROUTINE });
    await (await tab.page.$("#files")).uploadFile(...paths);
    await tab.sees("#added", /StarterLog/);
    await tab.settled();
    rmSync(paths[0]);
    await tab.paste(OVER_MEMORY);
    await tab.sees("#warnings", /StarterLog.*can no longer read it/);
    assert.deepEqual(await tab.verdicts(), ["memory-limit-exceeded"]);
  });
});
