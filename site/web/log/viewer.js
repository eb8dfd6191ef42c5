import { button, el, fill } from "../dom.js";
import { Cancelled, Engine } from "../engine.js";
import { count, number, reason, size } from "../format.js";
import { field, section, select } from "../widgets.js";
import { byLine, marksOf } from "./marks.js";
import { logRow } from "./row.js";
import { Scroller } from "./scroller.js";
import { LogText } from "./text.js";
import { jobId } from "./words.js";

/** @typedef {{settings: string[], offset: number}} Bookmark The controls' values, and how far the log is scrolled. */

/** Annotates what is on screen. */
const annotator = new Engine();
/** Passes over whole texts, which takes long enough to be worth cancelling. */
const scanner = new Engine();

/** The annotated log: one text of the input at a time. */
export class LogViewer {
  #status = el("p", { class: "muted log-status", role: "status" });
  #scroller = new Scroller("Lines of the log", (error) => this.#fail(error));
  #words = el("input", { type: "search", id: "log-search" });
  #job = el("input", { type: "text", id: "log-job", placeholder: "12.0", size: 7 });
  #line = el("input", { type: "number", id: "log-line", min: 1 });
  #show = select(
    [
      ["all", "Every line"],
      ["evidence", "Evidence"],
      ["alarming", "Faults and symptoms"],
    ],
    { id: "log-show" },
  );
  /** @type {LogText | undefined} */
  #text;
  /** @type {string[]} The values of the controls that the rows answer; none while they are being found. */
  #applied = [];
  /** @type {Place[]} The lines that were asked for, of texts that are held only in excerpts. */
  #asked = [];
  #turn = 0;
  #typing = 0;

  /**
   * @param {Diagnosis} report
   * @param {Input[]} inputs
   * @param {(place: Place) => void} visit Goes to a line, as a move that Back undoes.
   */
  constructor(report, inputs, visit) {
    this.visit = visit;
    this.report = report;
    this.inputs = inputs;
    const names = [...new Set(report.sources.map((source) => source.file))];
    this.file = select(
      names.map((name) => [name, name]),
      { id: "log-file" },
    );
    const controls = el(
      "div",
      { class: "controls" },
      names.length > 1 && field("File", this.file),
      field("Search", this.#words),
      field("Show", this.#show),
      field("Job", this.#job),
      field("Go to line", this.#line),
    );
    this.element = section("log", "Annotated log", controls, this.#status, this.#scroller.element);

    for (const box of [this.#words, this.#job]) {
      box.addEventListener("input", () => {
        clearTimeout(this.#typing);
        this.#typing = setTimeout(() => this.#update(), 250);
      });
    }
    for (const menu of [this.file, this.#show]) menu.addEventListener("change", () => this.#update());
    this.#line.addEventListener("change", () => {
      if (this.#line.value) this.#goTo({ file: this.file.value, line: Math.floor(Number(this.#line.value)) });
    });
  }

  get #controls() {
    return [this.file, this.#words, this.#job, this.#show];
  }

  /** @returns {Bookmark} */
  bookmark() {
    return { settings: this.#controls.map(({ value }) => value), offset: this.#scroller.offset };
  }

  /** @param {Bookmark} bookmark */
  async restore({ settings, offset }) {
    // A visit that was left before its analysis ended has the bookmark of another result.
    if (![...this.file.options].some(({ value }) => value === settings[0])) return;
    if (await this.#apply(settings)) await this.#scroller.scrollTo(offset);
  }

  /**
   * Sets the controls, and tells whether the rows now answer them.
   * @param {string[]} settings
   */
  async #apply(settings) {
    clearTimeout(this.#typing);
    for (const [i, control] of this.#controls.entries()) control.value = settings[i];
    return settings.every((value, i) => value === this.#applied[i]) || this.#update();
  }

  /** Opens the text that holds the first cause, at that line. */
  start() {
    const { findings, unexplained, sources } = this.report;
    const places = [...(findings[0]?.evidence ?? []), ...unexplained, ...sources];
    return this.#goTo(places.find(({ line }) => line > 0) ?? sources[0]);
  }

  stop() {
    this.#turn++;
    clearTimeout(this.#typing);
    scanner.cancel();
  }

  /**
   * Scrolls the page to a line and puts the focus on it.
   * @param {Place} place
   */
  async jump(place) {
    this.element.scrollIntoView();
    const row = await this.#goTo(place);
    if (!row) return;
    this.element.scrollIntoView();
    row.tabIndex = -1;
    row.focus({ preventScroll: true });
  }

  /** @param {Place} place */
  async #goTo({ file, line }) {
    if (!(await this.#apply([file, "", "", "all"]))) return;
    if (this.#text?.excerpts && line > 0 && !this.#text.has(line)) {
      this.#asked.push({ file, line });
      this.#text = undefined;
      if (!(await this.#update())) return;
    }
    const text = /** @type {LogText} */ (this.#text);
    fill(this.#status, !text.has(line) && `There is no line ${number(line)}. `, describe(text, undefined));
    return this.#scroller.reveal(text.has(line) ? text.rowOf(line) : undefined);
  }

  /** Shows what the controls ask for, and tells whether it got that far. */
  async #update() {
    this.stop();
    const turn = this.#turn;
    const name = this.file.value;
    const marks = marksOf(this.report, name);
    const { settings } = this.bookmark();
    this.#applied = [];
    this.element.setAttribute("aria-busy", "true");
    try {
      const text = name === this.#text?.input.name ? this.#text : await this.#open(name, marks);
      const passing = await this.#filter(text, marks);
      if (turn !== this.#turn) return false;
      [this.#text, this.#applied] = [text, settings];
      fill(this.#status, describe(text, passing));
      const [marked, words] = [byLine(marks), this.#words.value];
      await this.#scroller.show(passing?.length ?? text.count, async (row) => {
        const line = await text.line(annotator, passing ? passing[row] - 1 : row);
        const open = passing && (() => this.visit({ file: name, line: line.number }));
        return logRow(line, marked.get(line.number), words, open);
      });
      return turn === this.#turn;
    } catch (error) {
      this.#fail(error);
      return false;
    } finally {
      if (turn === this.#turn) this.element.removeAttribute("aria-busy");
    }
  }

  /**
   * @param {string} name
   * @param {import("./marks.js").Mark[]} marks
   */
  async #open(name, marks) {
    // A member of an archive is named ARCHIVE!PATH.
    const input = this.inputs.find((i) => i.name === name) ?? this.inputs.find((i) => name.startsWith(`${i.name}!`));
    if (!input) throw new Error(`${name} is no longer among the input`);
    const asked = this.#asked.filter(({ file }) => file === name).map(({ line }) => line);
    const text = await LogText.open(scanner, input, name, [1, ...byLine(marks).keys(), ...asked], this.#progress);
    text.version = this.report.sources.find(({ file, version }) => file === name && version)?.version ?? "";
    return text;
  }

  /**
   * @param {LogText} text
   * @param {import("./marks.js").Mark[]} marks
   */
  async #filter(text, marks) {
    const [words, job, alarming] = [this.#words.value, jobId(this.#job.value.trim()), this.#show.value === "alarming"];
    /** @type {(number[] | Uint32Array)[]} */
    const lists = [];
    /** @type {(method: string, args: object) => Promise<Answer<number[] | Uint32Array>>} */
    const scan = (method, args) => scanner.call(method, args, [text.input], this.#progress);
    if (this.#show.value === "evidence") {
      const lines = [...byLine(marks.filter((mark) => mark.text)).keys()];
      lists.push(Uint32Array.from(new Set(lines.map((line) => text.rowOf(line) + 1))).sort());
    }
    if (words) lists.push((await scan("find", { words })).result);
    if (job || alarming)
      lists.push(new Uint32Array(await (await scan("select", { job, alarming })).output.arrayBuffer()));
    return lists.length > 0 ? lists.reduce(intersect) : undefined;
  }

  /** @param {number} bytes */
  #progress = (bytes) => {
    const cancel = () => {
      this.stop();
      this.element.removeAttribute("aria-busy");
      fill(this.#status, "Cancelled.");
    };
    if (!this.#status.querySelector("button")) {
      fill(this.#status, el("span", { "aria-hidden": "true" }), button("Cancel", cancel, { class: "link" }));
    }
    fill(this.#status.children[0], `Reading: ${size(bytes)} so far. `);
  };

  /** @param {unknown} error */
  #fail(error) {
    if (!(error instanceof Cancelled)) fill(this.#status, `This log cannot be shown: ${reason(error)}.`);
  }
}

/**
 * @param {number[] | Uint32Array} a Ascending.
 * @param {number[] | Uint32Array} b Ascending.
 */
function intersect(a, b) {
  let i = 0;
  return a.filter((line) => {
    while (b[i] < line) i++;
    return b[i] === line;
  });
}

/**
 * @param {LogText} text
 * @param {ArrayLike<number> | undefined} passing
 */
function describe(text, passing) {
  const lines = `${passing ? `${number(passing.length)} of ` : ""}${count(text.count, "line")}.`;
  const hint = passing?.length ? " A line's number opens it in its context." : "";
  if (!text.excerpts) return lines + hint;
  return `${lines}${hint} This text is too large to unpack here, so only the evidence and the lines that you go to are shown and searched, with those around them. Add it as a plain file to read it all.`;
}
