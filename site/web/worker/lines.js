// Physical lines of a plain text, for the annotated log. None of this needs the engine.
import { INDEX_STEP } from "../log/layout.js";
import { wordsPattern } from "../log/words.js";

/** @typedef {import("./files.js").Files} Files */

/** The parser reads no more of a line than this. */
const MAX_LINE = 64 << 10;

/**
 * Counts the lines, and notes the byte at which every INDEX_STEP-th one starts.
 * @param {Files} files
 */
export async function indexLines(files) {
  const starts = [0];
  let [count, offset, unfinished] = [0, 0, false];
  for await (const chunk of files.chunks()) {
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) {
      if (++count % INDEX_STEP === 0) starts.push(offset + at + 1);
    }
    offset += chunk.length;
    unfinished = chunk.at(-1) !== 10;
  }
  return { starts: Float64Array.from(starts), count: count + Number(unfinished) };
}

/**
 * @param {Files} files
 * @param {(line: string) => void} visit
 */
async function eachLine(files, visit) {
  const decoder = new TextDecoder();
  let rest = "";
  for await (const chunk of files.chunks()) {
    const lines = (rest + decoder.decode(chunk, { stream: true })).split("\n");
    rest = (lines.pop() ?? "").slice(0, MAX_LINE);
    for (const line of lines) visit(line.slice(0, MAX_LINE));
  }
  if (rest) visit(rest);
}

/** @param {Files} files */
export async function readLines(files) {
  /** @type {string[]} */
  const lines = [];
  await eachLine(files, (line) => lines.push(line.endsWith("\r") ? line.slice(0, -1) : line));
  return lines;
}

/**
 * Numbers, from 1, the lines that hold the words, in any case.
 * @param {Files} files
 * @param {string} words
 */
export async function findLines(files, words) {
  const wanted = new RegExp(wordsPattern(words), "i");
  /** @type {number[]} */
  const found = [];
  let number = 0;
  await eachLine(files, (line) => {
    number++;
    if (wanted.test(line)) found.push(number);
  });
  return Uint32Array.from(found);
}
