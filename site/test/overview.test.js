import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { inEachBrowser } from "./support/browser.js";
import { commandLine, flat, lines, onDisk, recorded, twoAttempts } from "./support/logs.js";
import { SERVED } from "./support/paths.js";

const busy = { "job.log": recorded("busy")["job/job.log"] };

const reportOf = (files, ...flags) =>
  JSON.parse(commandLine(["--format", "json", ...flags, ...Object.keys(files)], onDisk(files).folder));

const column = (tab, part, title) => tab.texts(`${part} [data-column="${title}"]`);

async function filter(tab, values) {
  if (!(await tab.page.$("#filters[open]"))) await tab.click("#filters summary");
  for (const name of ["jobs", "users", "hosts", "since", "until"]) {
    await tab.set(`#filters [name=${name}]`, values[name] ?? "");
  }
  await tab.click("#filters [type=submit]");
  await tab.settled();
}

const overLimit = (mb) => `Error from slot1@ep1.example.org: Job has gone over cgroup memory limit of ${mb} megabytes.`;
/** Too many different limits for each to get a finding. */
const HOLDS = `-- Schedd: ap.example.org : <192.0.2.1:9618?... @ 03/04/26 10:20:00
 ID       OWNER          HELD_SINCE  HOLD_REASON
${lines(5, (i) => `   ${i + 1}.0    ${i < 4 ? "alice" : "bob  "}           3/4  10:11 ${overLimit(256 << i)}`)}`;

inEachBrowser((test) => {
  for (const [width, height] of [
    [1200, 800],
    [360, 640],
  ]) {
    test(`at ${width} px several causes begin with totals and a row for each`, async (tab) => {
      const { findings, counts } = reportOf(busy);
      await tab.page.setViewport({ width, height });
      await tab.open(SERVED);
      await tab.add(busy);
      await tab.sees("#totals", new RegExp(`^20 of 400 jobs failed\\. Now: ${counts.done_jobs} done`));
      const expected = { Cause: (f) => f.title, Jobs: (f) => String(f.job_count), Now: () => "Live" };
      for (const [title, cell] of Object.entries(expected)) {
        assert.deepEqual(await column(tab, "#overview", title), findings.map(cell));
      }
      assert.equal((await column(tab, "#overview", "Machines"))[0], findings[0].hosts.join(", "));
      assert.ok((await column(tab, "#overview", "When"))[0].startsWith(findings[0].first));
      assert.ok(await tab.onFirstScreen(width > 360 ? "#overview" : "#overview tbody tr:nth-child(2)"));
      await tab.click("#overview tr:last-child a");
      await tab.until((id) => document.getElementById(id).getBoundingClientRect().top < innerHeight, "finding-5");
    });
  }

  test("each filter gives what the command line's flag gives", async (tab) => {
    const files = flat(recorded("busy"));
    await tab.open(SERVED);
    await tab.add(files);
    for (const [values, flags] of [
      [{ jobs: "001.187.000" }, ["--job", "1.187"]],
      [{ since: "04:54:15", until: "04:54:25" }, ["--since", "04:54:15", "--until", "04:54:25"]],
      [{ hosts: "ep1" }, ["--host", "ep1"]],
    ]) {
      const { findings, counts } = reportOf(files, ...flags);
      assert.notEqual(findings.length, 0);
      await filter(tab, values);
      assert.deepEqual(
        await tab.texts(".verdict"),
        findings.map(({ verdict }) => verdict.replaceAll("`", "")),
      );
      if (counts.jobs > 1) await tab.sees("#totals", new RegExp(`^${counts.failed_jobs} of ${counts.jobs} jobs`));
    }
    assert.doesNotMatch((await tab.texts("#overview, .verdict, .facts, .steps, #jobs")).join(), /ep2/);
  });

  test("jobs that differ keep their own verdicts, and a user's filter holds for the reply too", async (tab) => {
    await tab.open(SERVED);
    await tab.paste(HOLDS);
    assert.equal(await tab.page.$("#overview"), null);
    await tab.sees(".facts", /Ownersalice, bob/);
    await tab.sees(".variants", /3\.0.*1,?024 MB/);
    await tab.click("#jobs tr:last-child [data-column=Owner] button");
    await tab.settled();
    await tab.sees("#stories", /Job 5\.0 of bob is held/);
    assert.doesNotMatch(await tab.text("[data-verdict]"), /alice|4\.0|256/);
    await tab.click("#reply");
    await tab.sees("dialog .preview", /5\.0/);
    assert.doesNotMatch(await tab.text("dialog .preview"), /4\.0|256/);
  });

  test("a filter that leaves nothing says so", async (tab) => {
    await tab.open(SERVED);
    await tab.paste(HOLDS);
    await filter(tab, { users: "carol" });
    await tab.sees("#warnings", /None of the chosen jobs/);
    await filter(tab, { until: "3650d" });
    await tab.sees(".summary", /No problem passes these filters/);
    await tab.click(".summary .link");
    await tab.settled();
    assert.deepEqual(await tab.verdicts(), ["memory-limit-exceeded"]);
  });

  test("a job's story gives its state, and each attempt's machine, outcome and request", async (tab) => {
    await tab.open(SERVED);
    await tab.add({ "job.log": twoAttempts() });
    await tab.sees("#stories p", /^Job 7\.0 .*is idle, since 2026-03-06 09:41:00/);
    assert.deepEqual(await column(tab, "#stories", "Machine"), ["ep1.example.org", "ep1.example.org"]);
    assert.deepEqual(await column(tab, "#stories", "Requested"), ["1,024 MB memory", "4,096 MB memory"]);
    assert.equal((await column(tab, "#stories", "Outcome"))[0], "Failed");
    assert.match((await column(tab, "#stories", "Cause"))[0], /memory/);
  });

  test("outages on different days are listed apart", async (tab) => {
    const crash = (day) =>
      `03/1${day}/26 10:00:00 The SCHEDD (pid 100${day}) died due to signal 11 (Segmentation fault)\n` +
      `03/1${day}/26 10:00:10 Started DaemonCore process "/usr/sbin/condor_schedd", pid and pgroup = 100${day + 1}`;
    await tab.open(SERVED);
    await tab.add({ MasterLog: lines(6, crash) });
    await tab.sees("[data-verdict]:has(.episodes) .facts", /Mended2026-03-1\d 10:00:10/);
    const mended = await column(tab, ".episodes", "Mended");
    assert.ok(mended.length > 4);
    assert.deepEqual(mended, [...new Set(mended)].sort().reverse());
  });

  test("what went unread rules out an all-clear, and a mere notice does not", async (tab) => {
    const log = recorded("lab/healthy-plain")["job/job.log"];
    await tab.open(SERVED);
    await tab.add({ "job.log": log, "copy.log": log });
    await tab.sees(".summary", /Nothing in these logs is wrong/);
    await tab.sees("#notices", /is a copy of/);
    await tab.add({ "ShadowLog.gz": gzipSync(log).subarray(0, 12) });
    await tab.sees("#warnings", /ShadowLog\.gz: cut short/);
    await tab.sees(".summary", /no all-clear: part of the input went unread/);
  });
});
