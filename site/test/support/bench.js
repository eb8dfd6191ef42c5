// For scripts/bench: times the page in Chromium on each file named on standard input, and prints a line of JSON.
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { launch, Tab } from "./browser.js";

// The engine's Worker reports the size of its memory with each answer.
function watchMemory() {
  globalThis.memory = 0;
  globalThis.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", ({ data }) => {
        globalThis.memory = Math.max(globalThis.memory, data.memory ?? 0);
      });
    }
  };
}

const browser = await launch("chromium");
try {
  for await (const file of createInterface({ input: process.stdin })) {
    const tab = new Tab(await browser.newPage());
    await tab.page.evaluateOnNewDocument(watchMemory);
    await tab.open(pathToFileURL(resolve("dist/site/index.html")).href);
    await tab.page.evaluate(() => {
      globalThis.measured = new Promise((done) => {
        let [start, last, block] = [0, performance.now(), 0];
        document.querySelector("#files").addEventListener("change", (event) => {
          start = event.timeStamp;
        });
        setInterval(() => {
          const now = performance.now();
          [last, block] = [now, Math.max(block, now - last)];
          if (start && document.body.dataset.state !== "working") {
            done({
              state: document.body.dataset.state,
              seconds: (now - start) / 1000,
              block,
              memory: globalThis.memory,
            });
          }
        }, 5);
      });
    });
    await (await tab.page.$("#files")).uploadFile(file);
    const run = await tab.page.evaluate(() => globalThis.measured);
    if (run.state !== "done") throw new Error(await tab.text("#status"));
    await tab.page.close();
    await setTimeout(1000); // so that the tab's exit does not slow whatever is timed next
    console.log(JSON.stringify(run));
  }
} finally {
  await browser.close();
}
