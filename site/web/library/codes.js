// Reads a query as a code. The library's pages have no engine, so this is the twin of
// explain/lookup/codes.go, and explain/lookup/testdata/queries.json holds both to one answer.
import { pages } from "./library.js";

/**
 * @typedef {object} Reading
 * @property {LibraryPage[]} codes What the query names: a code, and perhaps its subcode.
 * @property {LibraryPage[]} others The same number in other tables, if it names none.
 * @property {string} [unknown] The number, or "code/subcode", that the table lacks.
 * @property {LibraryPage} [table]
 */

const MAX_LABEL = 6;
const NUMBER = /\b(?:0x[0-9a-f]+|c[0-9a-f]{7})\b|\B-\d+|\d+/gi;

/** @param {string} text */
function wordsOfLabel(text) {
  return (text.match(/[A-Z]?[a-z]+|[A-Z]+/g) ?? []).map((word) => word.toLowerCase());
}

/**
 * @param {string} name
 * @param {string[]} label
 */
function scoreName(name, label) {
  const places = wordsOfLabel(name).map((word) =>
    label.findIndex((typed) => [word, `${word}s`, `${word}ed`].includes(typed)),
  );
  return places.includes(-1) ? 0 : places.length * (MAX_LABEL + 1) - Math.min(...places);
}

/**
 * The tables whose names fit the words before the number best.
 * @param {string[]} label
 */
function tablesNamed(label) {
  /** @param {LibraryPage} page */
  const score = ({ names = [] }) => Math.max(0, ...names.map((name) => scoreName(name, label)));
  const best = Math.max(1, ...pages.map(score));
  return pages.filter((page) => score(page) === best);
}

/**
 * Windows' codes are printed in hexadecimal, unsigned and signed.
 * @param {string} typed
 */
function decimal(typed) {
  const value = Number(/^c/i.test(typed) ? `0x${typed}` : typed);
  return value >= 2 ** 32 || value < -(2 ** 31) ? typed : String(value | 0);
}

/**
 * @param {string} code
 * @param {string} [table] Else any.
 */
function rowsOf(code, table) {
  return pages.filter((page) => page.keys?.[0] === code && (!table || page.table === table));
}

/**
 * @param {LibraryPage} code
 * @param {string} number
 * @param {string} subcode
 * @returns {Reading}
 */
function withSubcode(code, number, subcode) {
  const errno = subcode !== "0" && rowsOf(`${number}/errno`, "subcode").length > 0 ? rowsOf(subcode, "errno") : [];
  const [found] = [...rowsOf(`${number}/${subcode}`, "subcode"), ...errno];
  if (found || subcode === "0") return { codes: found ? [code, found] : [code], others: [] };
  return { codes: [code], others: [], unknown: `${number}/${subcode}`, table: tablesNamed(["subcode"])[0] };
}

/**
 * Understands "Code 13 Subcode 2", "hold 13 2", "hold13", "shadow 108" and "0xC0000135".
 * @param {string} query
 * @returns {Reading}
 */
export function readCode(query) {
  const numbers = [...query.matchAll(NUMBER)];
  const label = wordsOfLabel(query.slice(0, numbers[0]?.index));
  if (numbers.length === 0 || numbers.length > 2 || label.length > MAX_LABEL) return { codes: [], others: [] };
  const [code, subcode] = numbers.map(([typed]) => decimal(typed));
  let tables = tablesNamed(label);
  if (subcode && (label.length === 0 || tables.some(({ table }) => table === "subcode"))) {
    tables = tablesNamed(["code"]);
  }
  const table = tables.find(({ table }) => rowsOf(code, table).length > 0);
  if (table) {
    const [row] = rowsOf(code, table.table);
    return subcode && table.names?.includes("code") ? withSubcode(row, code, subcode) : { codes: [row], others: [] };
  }
  const others = rowsOf(code);
  if (tables.length > 0) return { codes: [], others, unknown: code, table: tables[0] };
  if (label.length > 0) return { codes: [], others: label.length === 1 ? others : [] };
  return others.length === 1 ? { codes: others, others: [] } : { codes: [], others, unknown: code };
}
