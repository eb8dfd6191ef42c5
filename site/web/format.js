/** @param {number} n */
export function number(n) {
  return String(n).replace(/\B(?=(\d{3})+$)/g, ",");
}

/**
 * @param {number} n
 * @param {string} noun
 */
export function count(n, noun) {
  return `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
}

/** @param {number} bytes */
export function size(bytes) {
  if (bytes < 1e3) return count(bytes, "byte");
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 120) return count(seconds, "second");
  if (seconds < 7200) return count(Math.round(seconds / 60), "minute");
  return seconds < 172800 ? count(Math.round(seconds / 3600), "hour") : count(Math.round(seconds / 86400), "day");
}

/**
 * Writes two of a report's times as a range, naming a shared day once.
 * @param {string} first
 * @param {string} last
 */
export function span(first, last) {
  if (!last || first === last) return first;
  return `${first} to ${day(first) === day(last) ? clock(last) : last}`;
}

/** @param {string} time */
export function day(time) {
  return time.slice(0, time.indexOf(" ") + 1).trim();
}

/** @param {string} time */
export function clock(time) {
  return time.slice(time.indexOf(" ") + 1);
}

/**
 * Names the first few of total things.
 * @param {string[]} names
 * @param {number} [total]
 */
export function some(names, total = names.length) {
  const named = names.slice(0, total > 6 ? 4 : 6);
  return named.join(", ") + (total > named.length ? ` and ${number(total - named.length)} more` : "");
}

/**
 * Names the first few of a list that may have been capped.
 * @param {string[]} names
 */
export function several(names) {
  return names.length > 6 ? `${names.slice(0, 4).join(", ")} and others` : names.join(", ");
}

/**
 * Leaves alone a first word that is a name in code, such as condor_q or job.err.
 * @param {string} text
 */
export function capitalised(text) {
  return /^\w*(_|\.\w)/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Writes text as a regular expression that matches it.
 * @param {string} text
 */
export function literally(text) {
  return text.replace(/[^\w\s]/g, "\\$&");
}

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}
