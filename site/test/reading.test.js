// How the Worker gets at the bytes of files that are larger than one read.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { zipSync } from "fflate";
import { inEachBrowser } from "./support/browser.js";
import { lines, OVER_MEMORY, onDisk } from "./support/logs.js";
import { SERVED } from "./support/paths.js";

const ROUTINE = lines(80_000, () => "03/04/26 10:00:00 (pid:4100) File transfer completed successfully.");

/** Makes the page's Workers like those of a browser whose blobs are not byte streams. */
function withoutByteStreams() {
  const patch = `{
    const { getReader } = ReadableStream.prototype;
    ReadableStream.prototype.getReader = function (options) {
      if (options) throw new TypeError("not a byte stream");
      return getReader.call(this);
    };
  }`;
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => {
    globalThis.patched = true;
    return createObjectURL(new Blob([patch, blob], { type: blob.type }));
  };
}

inEachBrowser((test) => {
  for (const byteStreams of [true, false]) {
    test(`${byteStreams ? "with" : "without"} byte streams, every line of a large zip file is read once`, async (tab) => {
      if (!byteStreams) await tab.page.evaluateOnNewDocument(withoutByteStreams);
      await tab.open(SERVED);
      const members = { "z/StarterLog": Buffer.from(ROUTINE), "a/StarterLog": Buffer.from(ROUTINE + OVER_MEMORY) };
      await tab.add({ "logs.zip": zipSync(members, { level: 0 }) });
      await tab.sees(".chain .place", /^logs\.zip!a\/StarterLog, line 80,?001$/);
      await tab.sees("#result", /160,?005 records/);
      await tab.sees("#log [aria-current]", /OOM event/);
      assert.equal(await tab.page.evaluate(() => globalThis.patched ?? false), !byteStreams);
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
