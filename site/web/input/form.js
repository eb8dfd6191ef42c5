import { button, byId, el, fill } from "../dom.js";
import { count, reason, size } from "../format.js";
import { paged } from "../widgets.js";
import { droppedFiles } from "./drop.js";
import { Inputs } from "./inputs.js";

const PASTE_NAME = "pasted text";
const SAMPLE_NAME = "sample";
/** A text box takes about half a second to lay out each megabyte, so a larger paste becomes a file. */
const LARGE_PASTE = 50_000;
const TYPING_PAUSE = 250;

/** @param {string} text */
const pasted = (text) => ({ name: PASTE_NAME, blob: new Blob([text]) });

/** @param {BeforeUnloadEvent} event */
function askBeforeLeaving(event) {
  event.preventDefault();
  event.returnValue = true; // for Chrome before 119
}

/**
 * The paste box, the file choosers and the list of what has been added. An article's sample
 * may stand in for all of that, and gives way to it again at the reader's next change.
 */
export class InputForm {
  #paste = byId("paste", HTMLTextAreaElement);
  #files = byId("files", HTMLInputElement);
  #choosers = [this.#files, byId("folder", HTMLInputElement)];
  #added = new Inputs(PASTE_NAME);
  #invitation = this.#paste.placeholder;
  #announced = "";
  #sample = "";
  /** What the box held before the sample. */
  #setAside = "";

  /**
   * @param {(delay: number) => void} onChange Told how long to wait for more typing, in milliseconds.
   * @param {(message: string) => void} onProblem
   */
  constructor(onChange, onProblem) {
    this.onChange = onChange;
    this.#paste.addEventListener("input", (event) => {
      const typed = event instanceof InputEvent && event.isTrusted && event.inputType !== "insertFromPaste";
      this.#edited(event, typed ? TYPING_PAUSE : 0);
    });
    // Text that is dragged in, or that a phone's keyboard inserts, is a paste without the event.
    this.#paste.addEventListener("beforeinput", (event) => {
      if (event.data?.trim().includes("\n")) this.#takeText(event, event.data);
    });
    // Leaving the box fires change too, and must not take away the result that is being clicked.
    this.#paste.addEventListener("change", (event) => {
      if (!event.isTrusted || this.#paste.value !== this.#announced) this.#edited(event);
    });
    document.addEventListener("paste", (event) => this.#pasted(event));
    for (const chooser of this.#choosers) chooser.addEventListener("change", () => this.#takeChosen());
    byId("clear", HTMLButtonElement).addEventListener("click", () => {
      if (!this.showSample("")) {
        this.#added.clear();
        this.#paste.value = "";
      }
      this.#changed();
      this.#paste.focus();
    });
    this.#acceptDrops(onProblem);
  }

  /** @returns {Input[]} */
  list() {
    if (this.#sample) return [{ name: SAMPLE_NAME, blob: new Blob([this.#sample]) }];
    return [...(this.#paste.value ? [pasted(this.#paste.value)] : []), ...this.#added.list()];
  }

  /** @param {Input[]} inputs */
  add(inputs) {
    this.showSample("");
    for (const input of inputs) this.#added.add(input);
    this.#changed();
  }

  /**
   * Adds a text as an input of its own: in the box if that is free, or else beside it.
   * @param {string} text
   */
  addText(text) {
    this.showSample("");
    const fits = !this.#paste.value.trim() && text.length < LARGE_PASTE;
    if (fits) this.#paste.value = text;
    this.add(fits ? [] : [pasted(text)]);
  }

  /**
   * Shows a sample in place of the reader's input, or for "" that input again. It does not call onChange.
   * @param {string} text
   * @returns {boolean} Whether that changed anything.
   */
  showSample(text) {
    if (text === this.#sample) return false;
    if (!this.#sample) this.#setAside = this.#paste.value;
    this.#sample = text;
    this.#paste.value = text || this.#setAside;
    this.#show();
    return true;
  }

  chooseFiles() {
    this.#files.click();
  }

  /** Takes what was pasted or chosen before this script ran. */
  takeEarlyInput() {
    if (this.#paste.value || this.#choosers.some((chooser) => chooser.value)) this.#takeChosen();
  }

  #takeChosen() {
    const files = this.#choosers.flatMap((chooser) => [...(chooser.files ?? [])]);
    for (const chooser of this.#choosers) chooser.value = ""; // or choosing the same file again would do nothing
    this.add(files.map((blob) => ({ name: blob.webkitRelativePath || blob.name, blob })));
  }

  /** @param {ClipboardEvent} event */
  #pasted(event) {
    const { target, clipboardData } = event;
    const elsewhere =
      target instanceof HTMLInputElement || !this.#paste.offsetParent || document.querySelector("dialog");
    if (!clipboardData || elsewhere) return;
    const text = clipboardData.getData("text/plain");
    if (text) return this.#takeText(event, text);
    event.preventDefault();
    if (clipboardData.files.length > 0) this.add([...clipboardData.files].map((blob) => ({ name: blob.name, blob })));
  }

  /**
   * Keeps a paste from running into the text before it. Only over a selection is it an edit, and left to the browser.
   * @param {Event} event
   * @param {string} text
   */
  #takeText(event, text) {
    const box = this.#paste;
    const selected = box.selectionEnd - box.selectionStart;
    if (event.target === box && !this.#sample && (selected > 0 || !box.value)) {
      if (text.length < LARGE_PASTE) return;
      box.setRangeText("");
    }
    event.preventDefault();
    this.addText(text);
  }

  /**
   * Takes a change to the box. Of a sample there, only what the reader put in is kept.
   * @param {Event} event
   */
  #edited(event, delay = 0) {
    if (this.#sample) {
      const { value } = this.#paste;
      const within = event instanceof InputEvent && event.isTrusted && !value.includes(this.#sample);
      const own = within ? (event.data ?? "") : value.replace(this.#sample, "") || value;
      this.showSample("");
      if (own.trim()) {
        if (this.#setAside) this.#added.add(pasted(this.#setAside));
        this.#paste.value = own;
      }
    }
    this.#changed(delay);
  }

  /** @param {(message: string) => void} onProblem */
  #acceptDrops(onProblem) {
    document.addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.add("dropping");
    });
    document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
    document.addEventListener("drop", (event) => {
      document.body.classList.remove("dropping");
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      droppedFiles(event.dataTransfer).then(
        (inputs) => this.add(inputs),
        (error) => onProblem(`Nothing was added, because part of the folder could not be read: ${reason(error)}`),
      );
    });
  }

  #changed(delay = 0) {
    this.#show();
    this.onChange(delay);
  }

  #show() {
    this.#announced = this.#paste.value;
    const hasOwn = this.#added.list().length > 0 || (this.#sample ? this.#setAside : this.#announced) !== "";
    // The input is stored nowhere, so a reload would lose it.
    if (hasOwn) addEventListener("beforeunload", askBeforeLeaving);
    else removeEventListener("beforeunload", askBeforeLeaving);
    byId("sample-note", HTMLElement).hidden = !this.#sample;
    byId("own-input", HTMLElement).hidden = !hasOwn;

    const inputs = this.#sample ? [] : this.#added.list();
    const list = el("ul", { "aria-label": count(inputs.length, "added file") });
    const more = paged(list, inputs, (input) => this.#chip(input), 4);
    fill(byId("added", HTMLElement), inputs.length > 0 && [list, more]);
    this.#paste.placeholder = inputs.length > 0 ? "Paste another log here" : this.#invitation;
    document.body.classList.toggle("has-input", inputs.length > 0 || this.#announced !== "");
  }

  /** @param {Input} input */
  #chip({ name, blob }) {
    const remove = () => {
      this.#added.remove(name);
      this.#changed();
      this.#files.focus();
    };
    const remover = button("×", remove, { "aria-label": `Remove ${name}` });
    return el("li", {}, el("span", {}, name), el("span", { class: "muted" }, size(blob.size)), remover);
  }
}
