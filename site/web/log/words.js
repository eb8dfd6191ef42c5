import { literally } from "../format.js";

/** A job's id as a daemon writes it, 1.87, or as an event does, 001.087.000. */
const JOB_ID = /(?<![\d.])0*(\d+)\.0*(\d+)(?:\.000)?(?!\.?\d)/;

/**
 * Writes a job or a cluster as a report does.
 * @param {string} typed
 */
export function jobId(typed) {
  const [, cluster, proc] = /^\(?0*(\d+)(?:\.0*(\d+)(?:\.0+)?)?\)?$/.exec(typed) ?? [];
  return cluster ? [cluster, proc].filter(Boolean).join(".") : typed;
}

/**
 * The source of a regular expression that finds the words, and any job among them in both its spellings.
 * @param {string} words
 * @returns {string}
 */
export function wordsPattern(words) {
  const id = JOB_ID.exec(words);
  if (!id) return literally(words);
  const [typed, cluster, proc] = id;
  const event = `${cluster.padStart(3, "0")}\\.${proc.padStart(3, "0")}\\.\\d{3}`;
  const either = `(?:(?<![\\d.])(?:${event}|${cluster}\\.${proc})(?!\\.?\\d)|${literally(typed)})`;
  return literally(words.slice(0, id.index)) + either + wordsPattern(words.slice(id.index + typed.length));
}
