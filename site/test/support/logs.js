import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { CLI, ROOT, SCRATCH, SITE, SITE_URL } from "./paths.js";

export const OVER_MEMORY = `03/04/26 10:11:12 (pid:4100) Job was held due to OOM event: Job has gone over memory limit of 2048 megabytes. Peak usage: 2311 megabytes.
03/04/26 10:11:12 (pid:4100) Got SIGQUIT.  Performing fast shutdown.
03/04/26 10:11:12 (pid:4100) Connection to shadow may be lost, will test by sending whoami request.
03/04/26 10:11:12 (pid:4100) condor_write(): Socket closed when trying to write 37 bytes to <192.0.2.10:9618>, fd is 12
03/04/26 10:11:12 (pid:4100) Lost connection to shadow, waiting 2400 secs for reconnect
`;

/** The logs of a recorded case, such as "busy" or "lab/healthy-plain", by name. */
export function recorded(name) {
  const [, ...parts] = readFileSync(join(ROOT, "explain/testdata", `${name}.txtar`), "utf8").split(/^-- (\S+) --\n/m);
  return Object.fromEntries(parts.flatMap((part, i) => (i % 2 ? [] : [[part, parts[i + 1]]])));
}

/** A file chooser drops folders, so this keeps two machines' logs apart by name. */
export function flat(files) {
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [name.replaceAll("/", "-"), text]));
}

/** Writes files to a new folder. */
export function onDisk(files) {
  mkdirSync(SCRATCH, { recursive: true });
  const folder = mkdtempSync(join(SCRATCH, "logs-"));
  const paths = Object.entries(files).map(([name, content]) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  });
  return { folder, paths };
}

/** The addresses of the two offline copies, each saved far from the rest of the build. */
export function offlineCopies() {
  const { folder } = onDisk(unzipSync(readFileSync(join(SITE, "condorwhy-offline.zip"))));
  const { paths } = onDisk({ "condorwhy.html": readFileSync(join(SITE, "condorwhy.html")) });
  return { unzipped: `${pathToFileURL(folder)}/condorwhy/`, alone: pathToFileURL(paths[0]).href };
}

export function commandLine(args, cwd) {
  return spawnSync(CLI, ["--site-url", SITE_URL, ...args], { cwd, encoding: "utf8", maxBuffer: 1 << 28 }).stdout;
}

export function lines(count, line) {
  return `${Array.from({ length: count }, (_, i) => line(i)).join("\n")}\n`;
}

/** Job 7.0, held for its memory and then run with more. Each attempt has 100 readings, and peaks in their midst. */
export function twoAttempts() {
  const event = (code, day, minute, text) => {
    const time = new Date(Date.UTC(2026, 2, day, 8, minute)).toISOString().slice(0, 19).replace("T", " ");
    return `${code} (007.000.000) ${time} ${text}\n...`;
  };
  const attempt = (day, request, peak) =>
    `${event("001", day, 0, `Job executing on host: <192.0.2.7:9618>\n\tSlotName: slot1_1@ep1.example.org`)}\n` +
    lines(100, (i) => {
      const mb = i === 61 ? peak : 300 + i + (i % 3);
      return event("006", day, i + 1, `Image size of job updated: ${mb * 1024}\n\t${mb}  -  MemoryUsage of job (MB)`);
    }) +
    `${event("004", day, 101, `Job was evicted.\n\tPartitionable Resources :    Usage  Request Allocated\n\t   Memory (MB)          :     ${peak}     ${request}      ${request}`)}\n`;
  const between = [
    event(
      "012",
      4,
      101,
      "Job was held.\n\tJob has gone over cgroup memory limit of 1024 megabytes.\n\tCode 34 Subcode 102",
    ),
    event("013", 6, -1, "Job was released.\n\tvia condor_release (by user alice)"),
  ];
  return `${attempt(4, 1024, 1000)}${between.join("\n")}\n${attempt(6, 4096, 3000)}`;
}
