import assert from "node:assert/strict";
import axe from "axe-core";
import { inEachBrowser } from "./support/browser.js";
import { OVER_MEMORY, recorded, twoAttempts } from "./support/logs.js";
import { SERVED } from "./support/paths.js";

const logs = recorded("lab/two-faults-memory-and-network");

async function audit(tab) {
  await tab.page.evaluate(axe.source);
  const violations = await tab.page.evaluate(async () => {
    const { violations } = await window.axe.run({ preload: false, resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  });
  assert.deepEqual(violations, []);
  assert.ok(
    await tab.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
    "the page scrolls sideways",
  );
}

for (const dark of [false, true]) {
  // Each theme takes one of the widths, which halves the time.
  const width = dark ? 360 : 1200;
  const define = (test) => {
    test(`${dark ? "dark" : "light"}, ${width} px: axe finds no violation`, async (tab) => {
      await tab.page.setViewport({ width, height: 800 });
      await tab.open(SERVED);
      assert.equal(await tab.page.evaluate(() => matchMedia("(prefers-color-scheme: dark)").matches), dark);
      await audit(tab);
      await tab.click("[data-example]");
      await tab.settled();
      await tab.set("#log-search", "job");
      await tab.page.waitForSelector(".row-number button");
      await audit(tab);
      await tab.paste(OVER_MEMORY);
      await audit(tab);
      await tab.add({ "retried.log": twoAttempts() });
      await tab.page.waitForSelector("#stories");
      await audit(tab);
      await tab.add({ "job.log": logs["job/job.log"], ShadowLog: logs["ap/ShadowLog"] });
      await tab.page.evaluate(() => dispatchEvent(new Event("beforeprint")));
      await tab.click("#filters summary");
      await tab.page.waitForSelector("#overview + #filters form");
      await audit(tab);
      await tab.click("#reply");
      await tab.page.waitForSelector("#reply-copy");
      await audit(tab);
      for (const path of ["e/memory-limit-exceeded/", "e/job-statuses/", "e/no-such-page/"]) {
        await tab.page.goto(SERVED + path);
        await audit(tab);
      }
    });
  };
  inEachBrowser(define, { dark });
}

inEachBrowser((test, browser) => {
  test("the keyboard alone gets from an example to its reply", async (tab) => {
    const tabTo = async (selector) => {
      for (let presses = 0; !(await tab.page.$(`${selector}:focus`)); presses++) {
        assert.ok(presses < 30, `Tab never reached ${selector}`);
        await tab.page.keyboard.press("Tab");
      }
      await tab.page.keyboard.press("Enter");
    };
    await tab.open(SERVED);
    await tabTo("[data-example]");
    await tab.settled();
    await tab.sees("[role=status]", /1 problem found/);
    await tabTo("#reply");
    await tab.page.waitForSelector("#reply-copy");
    assert.match(await tab.copy("#reply-copy", () => tabTo("#reply-copy")), /memory/);
    await tab.page.keyboard.press("Escape");
    await tab.page.waitForSelector("#reply:focus");
  });

  // Only Chromium's protocol can switch the medium.
  if (browser === "chromium") {
    test("print shows what was folded, and no controls", async (tab) => {
      await tab.open(SERVED);
      await tab.paste(OVER_MEMORY);
      await tab.page.pdf();
      await tab.page.emulateMediaType("print");
      // biome-ignore lint/performance/useDomNodeTextContent: only what is rendered gets printed
      const printed = await tab.page.evaluate(() => document.body.innerText);
      assert.match(printed, /Lost connection to shadow/);
      assert.doesNotMatch(printed, /Add files|Copy reply|Annotated log/);
    });
  }
});
