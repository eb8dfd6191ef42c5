import assert from "node:assert/strict";
import { it } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { publicAddresses } from "../web/library/address.js";
import { inEachBrowser } from "./support/browser.js";
import { commandLine, OVER_MEMORY, onDisk, recorded } from "./support/logs.js";
import { SERVED, SINGLE_FILE, SITE_URL } from "./support/paths.js";

const HELD = recorded("lab/memory-cgroup-kill")["job/job.log"];
const SECRET = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822c";
const LEAKY = `${OVER_MEMORY}03/04/26 10:11:13 (pid:4100) ERROR: failed to use <192.0.2.10:9618>#1772618000#7#[Encryption="YES";]${SECRET}\n`;

async function shareLink(tab) {
  await tab.click(".share");
  return (await tab.page.waitForSelector("#share-link")).evaluate((box) => box.value);
}

async function saved(tab) {
  await tab.page.evaluate(() => {
    // The page's policy forbids fetching the link, so take the file on its way to it.
    const { createObjectURL } = URL;
    URL.createObjectURL = (blob) => {
      window.saved = blob;
      return createObjectURL(blob);
    };
  });
  await tab.click("#save");
  await tab.page.waitForSelector("dialog a[download][href^='blob:']");
  const bytes = await tab.page.evaluate(async () => [...new Uint8Array(await window.saved.arrayBuffer())]);
  await tab.page.keyboard.press("Escape");
  return Uint8Array.from(bytes);
}

it("a page links to itself only from an address that others can open", () => {
  for (const [here, built, isSingleFile, link] of [
    ["https://pool.example.org/why/index.html?a#b", "", false, "https://pool.example.org/why/e/x/"],
    ["https://pool.example.org/condorwhy.html", "", true, "https://pool.example.org/condorwhy.html#/e/x"],
    ["https://pool.example.org/", SITE_URL, false, `${SITE_URL}e/x/`],
    ["http://127.0.0.1:8080/", "", false, ""],
    ["http://[::1]:8080/", "", false, ""],
    ["http://localhost/", "", false, ""],
    ["file:///home/jo/condorwhy.html", "", true, ""],
  ]) {
    assert.equal(publicAddresses(here, built, isSingleFile).article("x"), link);
  }
});

inEachBrowser((test) => {
  test("the reply is the command line's, previewed, redacted by default, and leads back to its article", async (tab) => {
    await tab.open(SINGLE_FILE);
    await tab.add({ "job.log": HELD });
    await tab.click("#reply");
    const mail = await tab.copy("#reply-copy");
    assert.equal(await tab.text("dialog .preview"), mail);
    assert.equal(mail, commandLine(["--format", "mail", "job.log"], onDisk({ "job.log": HELD }).folder));
    assert.ok(mail.includes(`${SITE_URL}e/memory-limit-exceeded/`));
    assert.doesNotMatch(mail, /ep1\.example\.org/);
    await tab.sees("dialog .notice", /will not run as it stands/);
    await tab.click("dialog summary");
    await tab.sees("dialog table", /ep1\.example\.org/);

    await tab.click("#reply-redact");
    await tab.sees("dialog .preview", /ep1\.example\.org/);
    await tab.page.select("#reply-format", "markdown");
    await tab.sees("dialog .preview", /```/);

    await tab.page.keyboard.press("Escape");
    await tab.click("#clear");
    await tab.paste(mail);
    assert.equal((await tab.verdicts())[0], "memory-limit-exceeded");
  });

  test("a shared link shows what it stored, as someone else's", async (tab) => {
    await tab.open(SERVED);
    await tab.add({ "job.log": HELD });
    const link = await shareLink(tab);
    assert.ok(link.startsWith(`${SITE_URL}#share=1.`) && link.length < 2000);
    const [verdict] = (await tab.text("dialog .preview")).split("\n");

    await tab.open(SINGLE_FILE + new URL(link).hash);
    await tab.sees("[data-shared=memory-limit-exceeded] .notice", /Someone else made this link/);
    assert.equal(await tab.text("[data-shared] .verdict"), verdict.replaceAll("`", ""));
    assert.doesNotMatch(await tab.text("[data-shared] .finding"), /ep1\.example\.org/);
    assert.equal(await tab.page.$("[data-shared] .finding :is(.command, a:not(.term))"), null);
    assert.deepEqual(await tab.verdicts(), []);

    const broken = {
      [new URL(link).hash.slice(0, -40)]: /cut short/,
      [`#share=1.${"A".repeat(9000)}z`]: /holds more than/,
      "#share=99.z": /newer/,
    };
    for (const [hash, message] of Object.entries(broken)) {
      await tab.page.evaluate((hash) => location.assign(hash), hash);
      await tab.sees("#reader [role=alert]", message);
    }
  });

  test("a secret gets a warning, and is in no result, reply or saved copy", async (tab) => {
    await tab.open(SERVED);
    await tab.paste(LEAKY);
    await tab.sees("#secrets", /holds a secret/);
    await tab.page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    await tab.sees("#log", /failed to use/);
    assert.ok(!(await tab.text("#result")).includes(SECRET));
    await tab.click("#reply");
    await tab.click("#reply-redact");
    await tab.page.select("#reply-format", "question");
    await tab.sees("dialog .preview", /failed to use <192\.0\.2\.10/);
    assert.ok(!(await tab.copy("#reply-copy")).includes(SECRET));
    await tab.page.keyboard.press("Escape");

    const redacted = strFromU8(await saved(tab));
    assert.match(redacted, /failed to use/);
    assert.ok(!redacted.includes(SECRET) && !redacted.includes("192.0.2.10:"));
  });

  test("several logs are saved as one archive, which gives the same verdicts", async (tab) => {
    await tab.open(SERVED);
    await tab.add({ "job.log": HELD, StarterLog: OVER_MEMORY });
    const verdicts = await tab.verdicts();
    const archive = await saved(tab);
    const members = unzipSync(archive);
    assert.deepEqual(Object.keys(members).sort(), ["StarterLog", "job.log"]);
    assert.doesNotMatch(strFromU8(members["job.log"]), /ep1\.example\.org/);
    await tab.click("#clear");
    await tab.add({ "redacted.zip": archive });
    assert.deepEqual(await tab.verdicts(), verdicts);
  });
});
