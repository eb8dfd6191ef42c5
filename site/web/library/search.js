import { readCode } from "./codes.js";
import { pageAt, pages } from "./library.js";

/** @typedef {{page: LibraryPage, title: string, summary: string, body: string, messages: string[][]}} Entry */

const MAX_QUERY_WORDS = 40;
const MAX_CODE_WORDS = 6;
/** Tags and entities. The generator escapes every other angle bracket. */
const MARKUP = /<[^>]*>|&#?\w+;/g;
const FILLER = new Set("a an and are at be by for from i in is it my of on or the to was what why with".split(" "));

/** @type {Entry[] | undefined} */
let entries;

/** @param {string} text */
function wordsOf(text) {
  return (text.toLowerCase().match(/[\p{L}\d_]+/gu) ?? []).filter((word) => !FILLER.has(word));
}

/**
 * @param {LibraryPage} page
 * @returns {Entry}
 */
function entryOf(page) {
  return {
    page,
    title: page.title.toLowerCase(),
    summary: (page.summary ?? "").toLowerCase(),
    body: page.html.replace(MARKUP, " ").toLowerCase(),
    messages: (page.messages ?? []).map(wordsOf),
  };
}

/**
 * Tells whether a word of text starts with word, so that "evict" finds "evicted". A number must match whole.
 * @param {string} text
 * @param {string} word
 */
function holds(text, word) {
  const whole = /^\d+$/.test(word);
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    if (!/[a-z\d]/.test(text[at - 1] ?? "") && !(whole && /\d/.test(text[at + word.length] ?? ""))) return true;
  }
  return false;
}

/**
 * Scores the longest of an article's messages whose words nearly all occur in the query.
 * @param {Entry} entry
 * @param {Set<string>} words
 */
function messageScore({ messages }, words) {
  let best = 0;
  for (const message of messages) {
    const found = message.filter((word) => words.has(word)).length;
    if (found >= 2 && found >= 0.75 * message.length) best = Math.max(best, found * (found / message.length) ** 2);
  }
  return best;
}

/**
 * Finds pages by words, by a pasted message or by a code, the best first.
 * @param {string} query
 * @param {{loosely?: boolean}} [options] Loosely, a page may lack most of the words.
 */
export function search(query, { loosely = false } = {}) {
  entries ??= pages.filter((page) => page.summary).map(entryOf);
  const all = wordsOf(query.slice(0, 2000));
  const phrase = ` ${all.join(" ")} `;
  // In a pasted line, most numbers are times and process ids.
  const words = new Set(all.filter((word) => all.length <= 4 || !/^\d/.test(word)).slice(0, MAX_QUERY_WORDS));
  const scored = entries.map((entry) => ({ entry, score: 0, found: 0 }));

  for (const word of words) {
    const holders = scored.filter(({ entry }) => holds(entry.body, word));
    const rarity = Math.log(1 + scored.length / (1 + holders.length));
    for (const hit of holders) {
      hit.found++;
      hit.score += rarity * (holds(hit.entry.title, word) ? 3 : holds(hit.entry.summary, word) ? 1.7 : 1);
    }
  }
  for (const hit of scored) {
    const keys = hit.entry.page.keys?.map((key) => ` ${wordsOf(key).join(" ")} `);
    if (hit.found < (loosely ? 2 : words.size / 2)) hit.score = 0;
    hit.score *= (hit.found / Math.max(1, words.size)) ** 2 * (keys ? 0.6 : 1);
    hit.score += 10 * messageScore(hit.entry, words);
    if (hit.entry.page.keys?.includes(query))
      hit.score += 2000; // words have lost a minus sign
    else if (keys?.includes(phrase)) hit.score += 1000;
    else if (keys?.some((key) => /[a-z] \d/.test(key) && phrase.includes(key))) hit.score += 25;
  }
  return scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => entry.page);
}

/**
 * Answers the search box. A query that is little more than a code gives that code, then its articles.
 * @param {string} query
 * @returns {{found: LibraryPage[], note: string}}
 */
export function lookUp(query) {
  const byWords = search(query);
  const isName = byWords[0]?.keys
    ?.slice(0, 2)
    .some((key) => /[a-z]/i.test(key) && key.toLowerCase() === query.toLowerCase());
  const { codes, others, unknown, table } = isName ? { codes: [byWords[0]], others: [] } : readCode(query);
  const [leads = [], further = []] = codes.map(({ leads }) => leads);
  const articles = [...further.filter((path) => leads.includes(path)), ...leads].flatMap((path) => pageAt(path) ?? []);
  const byCode = [...codes, ...articles, ...(table ? [table] : []), ...others];
  if (query.split(/\s+/).length > MAX_CODE_WORDS) return { found: [...new Set([...byWords, ...byCode])], note: "" };
  let note = "";
  if (table) note = `${unknown} is an unknown code: it is not among the ${table.title}.`;
  else if (unknown && others.length === 0) note = `${query} is an unknown code: no table has it.`;
  // Words would also find the same number under another meaning.
  const rest = byCode.length > 0 ? byWords.filter(({ keys }) => !keys) : byWords;
  return { found: [...new Set([...byCode, ...rest])], note };
}

/**
 * Drops from a query whatever the library does not itself say, such as the names in a pasted line.
 * @param {string} query One that has been searched for.
 */
export function publicPart(query) {
  /** @param {string} word */
  const known = (word) => entries?.some(({ body }) => holds(body, word.toLowerCase()));
  const [code] = readCode(query).codes;
  if (code && !/\s/.test(query)) return `${code.table} ${code.keys?.[0]}`; // hold13 is no word of the library
  return query.split(/\s+/, MAX_QUERY_WORDS).filter(Boolean).filter(known).join(" ");
}
