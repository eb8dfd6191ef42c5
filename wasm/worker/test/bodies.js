// Bodies that need much memory for their size.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

export const MAX_BODY = 10 << 20;
const MAX_UNPACKED = 5 * MAX_BODY;
const STAMP = "03/04/26 10:11:12 ";

/** @typedef {(n: number) => string} Part */

/**
 * As many parts as fit in a size, up to a count.
 * @param {Part} part
 */
function repeat(part, { size = MAX_BODY, count = Infinity } = {}) {
  const body = Buffer.alloc(size);
  let length = 0;
  for (let n = 1; n <= count; n++) {
    const text = part(n);
    if (length + text.length > size) break;
    length += body.write(text, length);
  }
  return body.subarray(0, length);
}

/** @type {Part} A word of letters that no other number gives. */
const word = (n) => (n * 7919 + 1e6).toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[Number(digit)]);
/** @type {Part} */
const address = (n) => `<10.${(n >> 16) & 255}.${(n >> 8) & 255}.${n & 255}:9618>`;
/** @type {(code: string, n: number, text: string) => string} */
const event = (code, n, text) => `${code} (${String(n).padStart(3, "0")}.000.000) 2026-03-04 10:11:12 ${text}\n...\n`;

/** @type {Part} */
const held = (n) =>
  event(
    "012",
    n,
    `Job was held.\n\tError from slot1@node${n % 500}.example.org: Job has gone over memory limit of 128 megabytes.\n\tCode 34 Subcode 0`,
  );
/** @type {Part} */
const heldForItsOwnFile = (n) =>
  event(
    "012",
    n,
    `Job was held.\n\tError from slot1@${word(n)}.example.org: Failed to execute '/home/${word(n)}/run.sh': (errno=2: 'No such file or directory')\n\tCode 6 Subcode 2`,
  );
/** @type {Part} */
const submitted = (n) => event("000", n, "Job submitted from host: <192.0.2.1:9618>");
/** @type {Part} */
const unreachable = (n) =>
  `${STAMP}attempt to connect to ${address(n)} failed: No route to host (connect errno = 113).\n`;
/** @type {Part} */
const unknownError = (n) => `${STAMP}Failed to ${word(n)} the ${word(n + 1)} of ${word(n + 2)}\n`;

/**
 * A log of the lab's busy run, with a cluster, a day and pids of its own for each copy.
 * @param {string} name
 * @returns {Part}
 */
function busy(name) {
  const archive = readFileSync(new URL("../../../explain/testdata/busy.txtar", import.meta.url), "utf8");
  const log = archive.split(`-- ${name} --\n`)[1].split(/^-- /m)[0];
  return (n) =>
    log
      .replaceAll("12/25/26", `01/${String((n % 28) + 1).padStart(2, "0")}/${27 + Math.floor(n / 28)}`)
      .replace(/(?<=[ (])1(?=\.\d{1,3}\b[^.])/g, String(n))
      .replace(/(?<=\) \(|pid )\d+/g, (pid) => String(Number(pid) + 30011 * n));
}

/** @type {(start: string, part: Part, size?: number) => Buffer} */
const packed = (start, part, size = MAX_UNPACKED) => gzipSync(repeat((n) => (n > 1 ? part(n) : start), { size }));
/** @type {(type: string) => string} */
const mailOf = (type) => `From: a@example.org\nMime-Version: 1.0\nContent-Type: ${type}\n\n`;
/** @type {Part} */
const routine = () => `${STAMP}Number of Active Workers 0\n`;

/** What people really send, which must be accepted. */
export const ORDINARY = {
  "15,000 held jobs": () => repeat(held, { count: 15_000 }),
  "a full ShadowLog": () => repeat(busy("ap/ShadowLog")),
  "a full SchedLog": () => repeat(busy("ap/SchedLog")),
};

/** These may be refused. */
export const AWKWARD = {
  "held jobs": () => repeat(held),
  "tiny events": () => repeat(submitted),
  "jobs that all differ": () => repeat(heldForItsOwnFile),
  "2,900 jobs that all differ": () => repeat(heldForItsOwnFile, { count: 2900 }),
  "runs of one job": () =>
    repeat((n) => `${1772619072 + n} (1.0) (${n}): Can no longer talk to condor_starter ${address(1)}\n`),
  "small logs": () => repeat((n) => `==> ${word(n)}/StarterLog.slot1 <==\n${unreachable(n)}${unknownError(n)}`),
  "known errors that all differ": () => repeat(unreachable),
  "unknown errors that all differ": () => repeat(unknownError),
  "names that all differ": () => repeat((n) => `${STAMP}Asking ${word(n)}@${word(n)}.example.org at ${address(n)}\n`),
  "job ads": () =>
    repeat((n) => `ClusterId = ${n}\nProcId = 0\nJobStatus = 5\nOwner = "${word(n)}"\nHoldReasonCode = 34\n\n`),
  "a DAG": () => repeat((n) => `JOB n${n} n.sub\nPARENT n${n} CHILD n${n + 1}\n`, { size: 1 << 20 }),
  "a submit file": () => repeat((n) => `executable = ${word(n)}\nrequest_memory = 2\nqueue\n`, { size: 1 << 20 }),
  "one line": () => repeat(() => 'ERROR "condor_read() failed: recv( <1:2?a '),
  "a ShadowLog that expands to the limit": () => packed("", busy("ap/ShadowLog")),
  "a zip archive that expands to the limit": () => packed("PK\x03\x04", routine),
  "an HTML mail that expands to the limit": () => packed(`${mailOf("text/html")}<pre>`, routine),
  "an HTML mail of 10 MB": () => packed(`${mailOf("text/html")}<pre>`, routine, MAX_BODY),
  "a flowed mail of one line": () => packed(mailOf("text/plain; format=flowed"), () => "words and ".repeat(100)),
};
