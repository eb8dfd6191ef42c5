import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { inEachBrowser, PATIENCE } from "./support/browser.js";
import { lines, OVER_MEMORY, recorded } from "./support/logs.js";
import { ON_DISK, SERVED } from "./support/paths.js";

const filler = (count) =>
  lines(count, (i) => `03/04/26 09:00:00 (pid:17) ordinary business, item ${i + 1} of a long and quiet day`);
const LONG = filler(280_000) + OVER_MEMORY + filler(1000);

/** The numbers of the lines that lie wholly within the scroller's frame. */
function inView(tab) {
  return tab.page.$eval(".scroller", (scroller) => {
    const frame = scroller.getBoundingClientRect();
    const within = ({ top, bottom }) => top >= frame.top - 1 && bottom <= frame.bottom + 1;
    return [...scroller.querySelectorAll(".row")]
      .filter((row) => within(row.getBoundingClientRect()))
      .map((row) => +row.dataset.line);
  });
}

/** The same, once the first of them is another than before. */
async function inViewAfter(tab, first) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; ) {
    const shown = await inView(tab);
    if (shown[0] !== first) return shown;
  }
  assert.fail(`the log stays at line ${first}`);
}

inEachBrowser((test) => {
  test("lines keep their original text, and gain roles, decodings and glossary links", async (tab) => {
    const quoted = `Any idea?\n${OVER_MEMORY.replace(/^(?=.)/gm, "> ")}> 03/04/26 10:11:13 (pid:4100) connect errno = 113\n`;
    await tab.open(ON_DISK);
    await tab.paste(quoted);
    assert.deepEqual(await tab.texts(".row-text"), quoted.trimEnd().split("\n"));
    assert.deepEqual(await tab.texts('.row[data-kind="prose"] .row-text'), ["Any idea?"]);
    await tab.sees('.row[data-line="2"]', /^2Cause/);
    await tab.sees('.row[data-line="6"]', /Harmless/);
    assert.ok(await tab.page.$('.row[data-line="7"] .decoding a[href="c/errno-113/index.html"]'));
    await tab.click('.row a.term[href*="shadow"]');
    await tab.sees("#reader h1", /^shadow$/);
  });

  test("evidence jumps to its line, in whichever file it is", async (tab) => {
    const logs = recorded("lab/memory-cgroup-kill");
    await tab.open(SERVED);
    await tab.add({ "job.log": logs["job/job.log"], StarterLog: logs["ep1/StarterLog.slot1_1"] });
    for (const link of await tab.page.$$(".chain .place")) {
      const [, file, line] = /^(.*), line (\d+)$/.exec(await link.evaluate((element) => element.textContent));
      await link.click();
      await tab.page.waitForSelector(`.row[data-line="${line}"][aria-current]:focus`);
      assert.equal(await tab.page.$eval("#log-file", (menu) => menu.value), file);
      assert.ok((await inView(tab)).includes(Number(line)));
    }
  });

  test("search and filters narrow the log", async (tab) => {
    const text = recorded("busy")["job/job.log"];
    await tab.open(SERVED);
    await tab.add({ "job.log": text });
    await tab.set("#log-search", "JOB WAS HELD");
    await tab.sees(".log-status", new RegExp(`^${text.match(/job was held/gi).length} of `));
    await tab.sees(".row mark", /^Job was held$/);
    await tab.set("#log-search", "");
    await tab.set("#log-job", "1.7");
    await tab.sees(".row-text", /^000 \(001\.007\.000\)/);
    const headers = (await tab.texts(".row-text")).filter((line) => /^\d{3} \(/.test(line));
    assert.deepEqual(headers, text.match(/^\d{3} \(001\.007\.000\).*/gm));
    await tab.set("#log-job", "");
    await tab.page.select("#log-show", "evidence");
    await tab.page.waitForSelector('.rows:not(:has(.row[data-kind="routine"]))');
    await tab.settled();
    assert.match(await tab.text(".log-status"), /^\d+ of /);
    assert.ok((await tab.texts(".row-role")).includes("Cause"));
    await tab.page.select("#log-show", "alarming");
    await tab.settled();
    await tab.sees(".rows", /Job was (held|evicted)/);
    assert.doesNotMatch(await tab.text(".rows"), /Job submitted/);
  });

  test("a long plain file scrolls from end to end with few lines built", async (tab) => {
    await tab.open(ON_DISK);
    await tab.add({ StarterLog: LONG.replaceAll("\n", "\r\n") });
    await tab.sees(".log-status", /^281,005 lines\.$/);
    await tab.sees('.row[aria-current][data-line="280001"]', /OOM event/);
    for (const [top, line] of [
      [0, 1],
      [1e9, 281_005],
    ]) {
      await tab.page.$eval(".scroller", (scroller, top) => scroller.scrollTo(0, top), top);
      await tab.page.waitForSelector(`.row[data-line="${line}"]`);
      assert.ok((await inView(tab)).includes(line));
    }
    await tab.set("#log-line", "123456", "change");
    await tab.sees(".row[aria-current]", /item 123456 of/);
    assert.ok((await tab.texts(".row")).length < 60);

    const [before] = await inView(tab);
    await tab.page.focus(".scroller");
    await tab.page.keyboard.press("ArrowDown");
    assert.equal((await inViewAfter(tab, before))[0], before + 1);
  });

  test("paging by keys shows every line whole, however tall the lines are", async (tab) => {
    await tab.open(SERVED);
    await tab.add({
      SchedLog: lines(260, (i) => `03/04/26 09:00:00 (pid:17) item ${"and so on ".repeat((i * 7) % 30)}`),
    });
    await tab.page.focus(".scroller");
    for (const [keys, end] of [
      [["PageDown", " "], 260],
      [["PageUp"], 1],
    ]) {
      let shown = await inView(tab);
      const seen = new Set(shown);
      for (let presses = 0; !shown.includes(end); presses++) {
        assert.ok(presses < 40, "a page moves too little");
        await tab.page.keyboard.press(keys[presses % keys.length]);
        shown = await inViewAfter(tab, shown[0]);
        for (const line of shown) seen.add(line);
      }
      assert.equal(seen.size, 260);
    }
  });

  test("a job is found in both its spellings", async (tab) => {
    const text = [
      "000 (001.087.000) 2026-03-04 10:11:12 Job submitted from host: <192.0.2.1:9618>\n...",
      "000 (011.087.000) 2026-03-04 10:11:12 Job submitted from host: <192.0.2.1:9618>\n...",
      "03/04/26 10:11:13 (1.87) (4100): Request to run on slot1@ep1 was ACCEPTED",
    ].join("\n");
    await tab.open(SERVED);
    await tab.paste(text);
    for (const box of ["#log-search", "#log-job"]) {
      for (const id of ["1.87", "001.087.000"]) {
        await tab.set(box, id);
        await tab.sees(".log-status", / of 5 lines/);
        await tab.settled();
        const found = (await tab.texts(".row-text")).join("\n").match(/\(\d+\.[\d.]+\)/g);
        assert.deepEqual(found, ["(001.087.000)", "(1.87)"], `${box} ${id}`);
        await tab.set(box, "");
        await tab.sees(".log-status", /^5 lines/);
      }
    }
  });

  test("a hit opens in its context, and Back returns to the search", async (tab) => {
    await tab.open(SERVED);
    await tab.add({ SchedLog: filler(1000) });
    await tab.set("#log-search", "item 500 of");
    await tab.click('.row[data-line="500"] .row-number button');
    await tab.page.waitForSelector('.row[data-line="500"][aria-current]:focus');
    assert.ok((await inView(tab)).includes(499));
    await tab.back();
    await tab.sees(".log-status", /^1 of 1,000 lines/);
    assert.equal(await tab.value("#log-search"), "item 500 of");
  });

  test("a large compressed file shows its evidence with context", async (tab) => {
    await tab.open(SERVED);
    await tab.add({ "StarterLog.gz": gzipSync(LONG) });
    await tab.sees(".log-status", /only the evidence/);
    await tab.sees('.row[aria-current][data-line="280001"]', /OOM event/);
    await tab.sees('.row[data-line="279990"]', /item 279990 of/);

    await tab.set("#log-line", "123456", "change");
    await tab.sees(".row[aria-current]", /item 123456 of/);
    await tab.set("#log-line", "999999", "change");
    await tab.sees(".log-status", /no line 999,999/);
    assert.equal(await tab.page.$(".row[aria-current]"), null);
  });
});
