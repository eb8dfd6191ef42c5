import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { inEachBrowser } from "./support/browser.js";
import { lines, OVER_MEMORY, onDisk, recorded } from "./support/logs.js";
import { ON_DISK, SERVED } from "./support/paths.js";

const HEALTHY = recorded("lab/healthy-plain")["job/job.log"];

inEachBrowser((test, browser) => {
  for (const [how, url] of Object.entries({ "over HTTP": SERVED, "by file://": ON_DISK })) {
    test(`${how}, a pasted log gets its verdict and causes no request`, async (tab) => {
      await tab.open(url);
      assert.equal(await tab.state(), "ready");
      tab.requests.length = 0;
      await tab.paste(OVER_MEMORY);
      assert.deepEqual(await tab.verdicts(), ["memory-limit-exceeded"]);
      assert.match(await tab.text(".verdict"), /2,?311.*2,?048|2,?048.*2,?311/);
      assert.deepEqual(tab.requests, []);

      assert.equal(await tab.set("#paste", HEALTHY, "change"), "working");
      await tab.settled();
      assert.deepEqual(await tab.verdicts(), []);
      await tab.sees(".summary", /Nothing in these logs is wrong/);
    });

    test(`${how}, files and archives are added to what is there, and removed`, async (tab) => {
      await tab.open(url);
      await tab.add({ "job.log": HEALTHY });
      await tab.add({ "node.zip": zipSync({ "log/StarterLog.gz": gzipSync(OVER_MEMORY) }) });
      assert.deepEqual(await tab.verdicts(), ["memory-limit-exceeded"]);
      await tab.sees(".chain .place", /^node\.zip!log\/StarterLog/);
      await tab.sees("#log [aria-current]", /OOM event/);
      await tab.click('[aria-label="Remove node.zip"]');
      await tab.settled();
      assert.deepEqual(await tab.verdicts(), []);
      await tab.click("#clear");
      await tab.settled("ready");
      assert.equal(await tab.text("#result"), "");
    });
  }

  test("each example gives its own article first", async (tab) => {
    await tab.open(SERVED);
    const ids = await tab.page.$$eval("[data-example]", (all) => all.map((button) => button.dataset.example));
    assert.equal(ids.length, 4);
    for (const id of ids) {
      await tab.click(`[data-example="${id}"]`);
      await tab.settled();
      assert.equal((await tab.verdicts())[0], id);
      await tab.click("#clear");
    }
  });

  test("two files of one name, size and time are both read", async (tab) => {
    await tab.open(SERVED);
    await tab.page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      for (const content of [text, text.replaceAll("03/04", "03/05")])
        dataTransfer.items.add(new File([content], "StarterLog", { lastModified: 1 }));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, OVER_MEMORY);
    await tab.sees(".summary", /10 records in 2 logs/);
    assert.deepEqual(await tab.texts("#added li > :first-child"), ["StarterLog", "StarterLog (2)"]);
  });

  test("a file and its own archive are counted once, and the page says so", async (tab) => {
    await tab.open(SERVED);
    await tab.add({ StarterLog: OVER_MEMORY, "logs.zip": zipSync({ StarterLog: Buffer.from(OVER_MEMORY) }) });
    await tab.sees(".summary", /^1 problem found5 records in 1 log/);
    await tab.sees("#notices", /once/);
  });

  test("each paste is an input of its own, unless it replaces a selection", async (tab) => {
    await tab.open(SERVED);
    await tab.click("#paste");
    await tab.pasteByKeys(HEALTHY.trimEnd());
    await tab.sees(".summary", /Nothing in these logs is wrong/);
    await tab.pasteByKeys(OVER_MEMORY);
    await tab.sees(".chain .place", /^pasted text \(2\), line 1$/);
    assert.equal(await tab.value("#paste"), HEALTHY.trimEnd());

    await tab.control("a");
    await tab.pasteByKeys("Any idea?");
    await tab.sees(".summary", /5 records in 1 log/);
    assert.equal(await tab.value("#paste"), "Any idea?");
  });

  const additions = {
    "a file": (tab) => tab.add({ "job.log": HEALTHY }),
    "a paste in the box": (tab) => tab.click("#paste").then(() => tab.pasteByKeys(HEALTHY)),
    "a paste elsewhere": (tab) => tab.click(".summary h2").then(() => tab.pasteByKeys(HEALTHY)),
    "text added by a script": async (tab) => tab.paste((await tab.value("#paste")) + HEALTHY),
  };
  test("an example gives way to the reader's own log, however that comes", async (tab) => {
    await tab.open(SERVED);
    for (const [how, add] of Object.entries(additions)) {
      await tab.click("[data-example]");
      await tab.settled();
      await tab.page.waitForSelector("#sample-note", { visible: true });
      await add(tab);
      await tab.sees(".summary", /Nothing in these logs is wrong/);
      assert.ok(await tab.page.$("#sample-note[hidden]"), how);
      await tab.click("#clear");
    }
  });

  test("a sample sets the reader's paste and files aside, and each way back returns them", async (tab) => {
    await tab.open(SERVED);
    await tab.paste(OVER_MEMORY);
    await tab.add({ "job.log": HEALTHY });
    const own = await tab.text(".summary");
    for (const leave of [
      () => tab.click("#own-input"),
      () => tab.click("#clear"),
      () => tab.page.evaluate(() => history.go(-2)),
    ]) {
      await tab.page.evaluate(() => location.assign("#/e/scratch-quota"));
      await tab.click("#reader .sample-label a");
      await tab.settled();
      assert.deepEqual(await tab.verdicts(), ["scratch-quota"]);
      await leave();
      await tab.sees("#added", /job\.log/);
      await tab.settled();
      assert.equal(await tab.value("#paste"), OVER_MEMORY);
      assert.equal(await tab.text(".summary"), own);
    }
  });

  test("the first screen welcomes the files that go with a log", async (tab) => {
    await tab.open(SERVED);
    await tab.sees(".lede", /Submit, DAG and configuration files and a job's stderr/);
  });

  test("a dropped file is read", async (tab) => {
    await tab.open(SERVED);
    await tab.page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "StarterLog.slot1"));
      document.querySelector("#paste").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, OVER_MEMORY);
    await tab.sees(".chain .place", /^StarterLog\.slot1, line 1$/);
  });

  // Only Chromium's protocol can drag a real folder in.
  if (browser === "chromium") {
    test("a dropped folder is read to its depth", async (tab) => {
      await tab.open(SERVED);
      const { folder } = onDisk({ "ep1/log/StarterLog": OVER_MEMORY, "job.log": HEALTHY });
      const session = await tab.page.createCDPSession();
      const data = { items: [], files: [folder], dragOperationsMask: 1 };
      for (const type of ["dragEnter", "dragOver", "drop"])
        await session.send("Input.dispatchDragEvent", { type, x: 600, y: 350, data });
      await tab.sees(".chain .place", /\/ep1\/log\/StarterLog, line 1$/);
      assert.equal((await tab.texts("#added li")).length, 2);
    });
  }

  test("a small paste goes in the box, and a large one beside it", async (tab) => {
    await tab.open(SERVED);
    await tab.click("#paste");
    await tab.pasteByKeys(HEALTHY);
    await tab.sees(".summary", /Nothing in these logs is wrong/);
    await tab.pasteByKeys(OVER_MEMORY.repeat(1000));
    await tab.sees("#added", /pasted text \(2\)/);
    await tab.settled();
    assert.equal(await tab.page.$eval("#paste", (box) => box.value), HEALTHY);
    assert.deepEqual(await tab.verdicts(), ["memory-limit-exceeded"]);

    // Leaving the box must not start over.
    const verdict = await tab.page.$("[data-verdict]");
    await tab.click(".verdict");
    assert.equal(await tab.state(), "done");
    assert.ok(await verdict.evaluate((element) => element.isConnected));
  });

  test("prose, an empty file and a binary file each get a clear message", async (tab) => {
    await tab.open(SERVED);
    await tab.paste("My job will not start. Can anyone help?");
    await tab.sees(".summary", /No HTCondor log was found/);
    await tab.add({ "core.1": Buffer.from(Array.from({ length: 4000 }, (_, i) => (i * i) % 251)), empty: "" });
    await tab.sees("#warnings", /core\.1.*binary/);
  });

  test("long work shows progress and can be cancelled, keeping the input", async (tab) => {
    await tab.open(SERVED);
    await tab.page.evaluate(() => {
      // A slow disk, which never delivers the file's end.
      const { slice } = Blob.prototype;
      File.prototype.slice = function (start, end) {
        const bytes = slice.call(this, start, end).arrayBuffer();
        return { arrayBuffer: () => new Promise((resolve) => end < this.size && setTimeout(resolve, 200, bytes)) };
      };
    });
    await tab.choose({
      "long.log": lines(1e5, (i) => `03/04/26 10:11:12 (pid:${i}) something new, number ${i * 7919}`),
    });
    await tab.sees("#progress-amount", /MB of [\d.]+ MB/);
    await tab.click("#cancel");
    await tab.settled("ready");
    await tab.sees("#status", /Cancelled/);
    await tab.click('[aria-label="Remove long.log"]');
    await tab.paste(OVER_MEMORY);
    assert.deepEqual(await tab.verdicts(), ["memory-limit-exceeded"]);
  });

  test("when the engine dies, the page says so and keeps the input for a new one", async (tab) => {
    await tab.open(SERVED);
    await tab.page.evaluate(() => {
      // An input without its content makes the Go program panic and exit.
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (call) {
        Worker.prototype.postMessage = postMessage;
        this.postMessage({ ...call, inputs: [{ name: "hollow" }] });
      };
    });
    await tab.set("#paste", OVER_MEMORY);
    await tab.settled("failed");
    await tab.sees("#status", /The engine stopped.*restarted/);
    await tab.click("#status button");
    await tab.settled();
    assert.deepEqual(await tab.verdicts(), ["memory-limit-exceeded"]);
  });
});
