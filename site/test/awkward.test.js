// A deep recursion kills a WebAssembly instance although the native tests pass, so these run in browsers too.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { inEachBrowser } from "./support/browser.js";
import { lines, OVER_MEMORY } from "./support/logs.js";
import { ON_DISK } from "./support/paths.js";

/** FULL_SIZE=1 gives the sizes that take too long for every run. */
const MANY = process.env.FULL_SIZE ? 1_000_000 : 20_000;
const HEADER = "03/04/26 10:11:12 (pid:4100) ";

/** A word for each number, since lines that differ only in their digits count as alike. */
const word = (n) => n.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);
const nested = (open, close) => open.repeat(100_000) + close.repeat(100_000);

/** Each ends in the same failure, which must still be found. */
const INPUTS = {
  "one 20 MB line": () => `${HEADER}ERROR: ${"failed to open x ".repeat(1_200_000)}\n${OVER_MEMORY}`,
  "100,000 nested brackets": () =>
    lines(12, (i) => [`${HEADER}ERROR `, "Requirements = ", ""][i % 3] + nested("([{<"[i % 4], ")]}>"[i % 4])) +
    OVER_MEMORY,
  "lines that all differ": () =>
    lines(MANY, (i) => `${HEADER}ERROR: ${word(i)} failed in ${word(i * 7919)}`) + OVER_MEMORY,
  "a great many jobs": () =>
    lines(MANY, (i) => `000 (${i + 1}.000.000) 2026-03-04 10:11:12 Job submitted from host: <192.0.2.1:9618>\n...`) +
    OVER_MEMORY,
  "copies of one error": () => `${OVER_MEMORY.split("\n")[0]}\n`.repeat(MANY),
  "10,000 levels of quoting": () => OVER_MEMORY.replace(/^(?=.)/gm, "> ".repeat(10_000)),
};

inEachBrowser((test) => {
  for (const [name, make] of Object.entries(INPUTS)) {
    test(`${name}: the verdict is found`, async (tab) => {
      await tab.open(ON_DISK);
      await tab.add({ "awkward.log": make() });
      assert.deepEqual(await tab.verdicts(), ["memory-limit-exceeded"]);
      assert.match(await tab.text(".verdict"), /2,?311/);
      await tab.page.waitForSelector('#log .row[data-kind="cause"][aria-current]');
    });
  }

  test("a DAG that is one long chain is checked to its end", async (tab) => {
    await tab.open(ON_DISK);
    await tab.add({ "ring.dag": lines(20_000, (i) => `JOB n${i} n.sub\nPARENT n${i} CHILD n${(i + 1) % 20_000}`) });
    assert.match((await tab.verdicts()).join(), /cycle/);
  });

  if (process.env.FULL_SIZE) {
    test("input that needs too much memory is refused, and the page goes on", async (tab) => {
      await tab.open(ON_DISK);
      await tab.choose({ many: lines(MANY, (i) => `==> ${word(i)}/StarterLog <==\n${OVER_MEMORY.split("\n")[0]}`) });
      await tab.settled("failed");
      await tab.sees("#status", /more than 768 MB of memory.*use the command line/);
      await tab.click("#clear");
      await tab.paste(OVER_MEMORY);
    });
  }

  test("a small archive that expands past the limit is refused, and the page goes on", async (tab) => {
    await tab.open(ON_DISK);
    await tab.choose({ "bomb.gz": Buffer.concat(Array(130).fill(gzipSync(Buffer.alloc(16 << 20)))) });
    await tab.settled("failed");
    await tab.sees("#status", /not analysed: bomb\.gz.*too large/);
    await tab.click("#clear");
    await tab.paste(OVER_MEMORY);
    assert.deepEqual(await tab.verdicts(), ["memory-limit-exceeded"]);
  });
});
