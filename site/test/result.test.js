import assert from "node:assert/strict";
import { inEachBrowser } from "./support/browser.js";
import { commandLine, flat, lines, OVER_MEMORY, onDisk, recorded, twoAttempts } from "./support/logs.js";
import { ON_DISK, SERVED } from "./support/paths.js";

/** Opens a chart's second mark, and expects the line that it names. */
async function openMarkByKeys(tab, chart) {
  const second = await tab.page.$(`${chart} .mark + .mark`);
  const line = await second.evaluate((mark) => {
    mark.previousElementSibling.focus();
    return /line (\d+)$/.exec(mark.getAttribute("aria-label"))[1];
  });
  await tab.page.keyboard.press("ArrowRight");
  await tab.page.keyboard.press("Enter");
  await tab.page.waitForSelector(`.row[data-line="${line}"][aria-current]:focus`);
}

inEachBrowser((test) => {
  for (const name of ["busy", "lab/claim-lease-expired", "lab/two-faults-memory-and-network"]) {
    test(`the page and the command line agree on ${name}`, async (tab) => {
      const files = flat(recorded(name));
      const { findings } = JSON.parse(commandLine(["--format", "json", ...Object.keys(files)], onDisk(files).folder));
      assert.notEqual(findings.length, 0);
      await tab.open(ON_DISK);
      await tab.add(files);
      assert.deepEqual(
        await tab.verdicts(),
        findings.map(({ article }) => article),
      );
      assert.deepEqual(
        await tab.texts(".verdict"),
        findings.map(({ verdict }) => verdict.replaceAll("`", "")),
      );
    });
  }

  test("a verdict says what to do, with this log's job, and plots its memory", async (tab) => {
    await tab.open(SERVED);
    await tab.add(flat(recorded("lab/memory-cgroup-kill")));
    await tab.sees(".facts", /How sureCertain.*Who can fix itThe job's owner.*Job1\.0/);
    const shown = await tab.text(".steps .command code");
    assert.match((await tab.texts(".steps .command code")).join("\n"), /\b1\.0\b/);
    assert.equal(await tab.copy(".steps .copy"), shown);
    await tab.sees("#memory figcaption", /Job 1\.0 peaks at \d+ MB in these readings, against a request of \d+ MB/);
    const heights = await tab.page.$$eval("#memory .mark", (marks) => marks.map((mark) => -mark.offsetTop));
    assert.deepEqual(
      heights,
      heights.toSorted((a, b) => a - b),
      "the job's use only grew",
    );
    assert.ok((await tab.texts(".lane-name")).length > 1);
    assert.ok(await tab.page.$('.mark[data-kind="cause"]'));
  });

  test("the memory plot has each attempt's peak and request, dates, and points that lead to their lines", async (tab) => {
    await tab.open(SERVED);
    await tab.add({ "job.log": twoAttempts() });
    await tab.sees("#memory figcaption", /Attempt 1.* 1,000 MB.* 1,024 MB.*Attempt 2.* 3,000 MB.* 4,096 MB/);
    assert.deepEqual(await tab.texts("#memory text"), ["Requested: 1,024 MB", "4,096 MB"]);
    await tab.sees("#memory .axis", /^2026-03-04 .*2026-03-06 /);
    await tab.click('#memory .mark[aria-label*="3,000 MB"]');
    await tab.sees(".row[aria-current]:focus", /updated: 3072000/);
    await openMarkByKeys(tab, "#memory");
  });

  test("a timeline's mark leads to its line, by a click or by keys", async (tab) => {
    await tab.open(SERVED);
    await tab.add(flat(recorded("lab/memory-cgroup-kill")));
    await tab.click('#timeline .mark[data-kind="cause"]');
    await tab.page.waitForSelector('.row[data-kind="cause"][aria-current]:focus');
    await tab.back();
    await tab.page.waitForSelector('#timeline .mark[data-kind="cause"]:focus');
    await openMarkByKeys(tab, "#timeline");
  });

  test("a machine is not named as if it were at fault, and what nobody need fix is not red", async (tab) => {
    await tab.open(SERVED);
    await tab.add({ "job.log": recorded("lab/drain")["job/job.log"] });
    await tab.sees(".facts", /An administrator.*Ran onep1\.example\.org/);
    await tab.click("#clear");
    await tab.add({ NegotiatorLog: recorded("lab/concurrency-limit")["ap/NegotiatorLog"] });
    await tab.sees(".facts", /Nobody needs to/);
    assert.equal(await tab.text("[data-verdict][data-kind=setback] .eyebrow .tag"), "Setback");
  });

  test("the few alarming lines of a paste are answered beside its verdict", async (tab) => {
    await tab.open(SERVED);
    await tab.paste(OVER_MEMORY);
    await tab.sees("#harmless li", /^Connection to shadow may be lost.*That is normal/);
    assert.ok(await tab.onFirstScreen("#harmless li"));
  });

  test("at 360 px the steps begin on the first screen, and no table is cut", async (tab) => {
    await tab.page.setViewport({ width: 360, height: 640 });
    await tab.open(SERVED);
    await tab.paste(OVER_MEMORY);
    assert.ok(await tab.onFirstScreen(".to-do h3"));
    await tab.add({ "job.log": recorded("busy")["job/job.log"] });
    const hidden = await tab.page.$$eval(":is(#overview, #jobs) .table", (all) =>
      all.map((t) => t.scrollWidth - t.clientWidth),
    );
    assert.deepEqual(hidden, [0, 0, 0]);
  });

  test("in a whole log, what is safe to ignore is folded, with its reasons", async (tab) => {
    await tab.open(SERVED);
    await tab.paste(
      lines(200, () => "03/04/26 10:00:00 (pid:4100) File transfer completed successfully.") + OVER_MEMORY,
    );
    assert.doesNotMatch(await tab.text("[data-verdict]"), /Lost connection to shadow/);
    await tab.click("summary::-p-text(Safe to ignore)");
    await tab.sees("[data-verdict] details[open]", /Harmless .{20,}Lost connection to shadow/);
  });

  test("an open question asks for a log, and takes it there", async (tab) => {
    const logs = recorded("lab/claim-lease-expired");
    await tab.open(SERVED);
    await tab.paste(logs["ep1/StartLog"]);
    await tab.sees(".requests", /SchedLog/);
    assert.equal(await tab.set(".adder textarea", logs["ap/SchedLog"], "change"), "working");
    await tab.settled();
    await tab.sees(".summary", /in 2 logs/);
  });

  test("a job that has not started gets the command that would tell why, and no request for its own log", async (tab) => {
    await tab.open(SERVED);
    await tab.paste("000 (001.000.000) 2026-03-04 10:11:12 Job submitted from host: <192.0.2.1:9618>\n...\n");
    await tab.sees("#next .command", /condor_q -better-analyze 1\.0/);
    assert.doesNotMatch(await tab.text(".summary"), /event log/);
  });

  test("many jobs are tabled, and a click shows one alone", async (tab) => {
    await tab.open(SERVED);
    await tab.add({ "job.log": recorded("busy")["job/job.log"] });
    const job = await tab.text("#jobs [data-column=Job]");
    await tab.click("#jobs [data-column=Job] button");
    await tab.settled();
    assert.equal((await tab.verdicts()).length, 1);
    await tab.sees(".facts", new RegExp(`Job${job}(?!\\d)`));
    await tab.sees("#stories", new RegExp(`Job ${job} `));
  });

  test("a filter that makes no sense is refused in place", async (tab) => {
    await tab.open(SERVED);
    await tab.add({ "job.log": recorded("busy")["job/job.log"] });
    await tab.click("#filters summary");
    await tab.set("#filters [name=since]", "teatime");
    await tab.click("#filters [type=submit]");
    await tab.settled();
    await tab.sees("#filters [role=alert]", /teatime/);
    assert.notDeepEqual(await tab.verdicts(), []);
  });

  test("with no diagnosis, it offers the lines, the nearest articles and a question", async (tab) => {
    await tab.open(SERVED);
    await tab.paste(
      "03/04/26 10:11:12 (pid:7) ERROR: the frobnicator at <192.0.2.77:9618> failed to renew a claim lease\n",
    );
    await tab.sees(".summary", /do not show a cause/);
    await tab.sees("#unexplained pre", /frobnicator/);
    await tab.sees("#nearest", /lease/i);
    await tab.click("#question");
    await tab.sees("dialog .preview", /frobnicator/);
    assert.doesNotMatch(await tab.copy("#reply-copy"), /192\.0\.2\.77/);
  });

  test("markup and escapes in a log or a file name stay text", async (tab) => {
    const markup = "<img src=x onerror=alert(1)><script>alert(2)</script>[a](https://evil.example)";
    const name = "<b onclick=alert(3)>\u001b[31m\u202elog";
    await tab.open(SERVED);
    await tab.add({
      [name]: `${OVER_MEMORY}03/04/26 10:11:13 (pid:4100) ERROR: ${markup} \u0007\u001b]0;title\u0007\n`,
    });
    await tab.page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    await tab.sees("#unexplained", /<img src=x onerror/);
    await tab.sees("#log", /<script>alert\(2\)/);
    await tab.sees("#added", /<b onclick=alert\(3\)>␛\[31m/);
    await tab.click("#reply");
    await tab.sees("dialog .preview", /memory/);
    assert.equal(await tab.page.$("body :is(img, script, b, [onclick], [href*=evil])"), null);
    const text = await tab.text("body");
    for (const control of "\u001b\u0007\u202e") assert.ok(!text.includes(control));
  });
});
