import { el } from "../dom.js";

/** Up to this many rows are simply all there. */
const FEW = 200;
/** No row is lower than this, in pixels. */
const MIN_ROW = 20;
/** The scrolling distance that stands for one row. */
const ROW_PITCH = 32;
/** A page falls short by this many pixels, since rows are measured in whole ones. */
const PAGE_SLACK = 4;
/** Browsers cap an element's height, Firefox at 17 million pixels. */
const MAX_TRACK = 8e6;
/** @type {Record<string, number>} */
const KEY_ROWS = { ArrowDown: 1, ArrowUp: -1 };
/** @type {Record<string, number>} */
const KEY_PAGES = { PageDown: 1, PageUp: -1, " ": 1 };

/**
 * Scrolls through millions of rows of any height, building only those in view.
 * The scroll bar chooses a position, in rows, and the rows around it are laid out from there.
 */
export class Scroller {
  #list = el("div", { class: "rows", role: "list" });
  #track = el("div", { class: "track" }, el("div", { class: "viewport" }, this.#list));
  #count = 0;
  #position = 0;
  /** Where this class last put the scroll bar, to tell that from the reader's scrolling. */
  #placed = 0;
  /** @type {Map<number, HTMLElement>} */
  #shown = new Map();
  /** @type {(row: number) => Promise<HTMLElement>} */
  #render = async () => el("div");
  #drawn = Promise.resolve();
  #queued = false;

  /**
   * @param {string} label
   * @param {(error: unknown) => void} onError
   */
  constructor(label, onError) {
    this.onError = onError;
    this.element = el("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": label }, this.#track);
    this.element.addEventListener("scroll", () => this.#scrolled());
    this.element.addEventListener("wheel", (e) => this.#nudge(e, e.deltaMode ? e.deltaY : e.deltaY / ROW_PITCH));
    this.element.addEventListener("keydown", (e) => this.#pressed(e));
    new ResizeObserver(() => this.#virtual && this.#moveTo(this.#position)).observe(this.element);
  }

  get #virtual() {
    return this.#count > FEW;
  }

  get #range() {
    return Math.max(1, this.element.scrollHeight - this.element.clientHeight);
  }

  /** How far it is scrolled, in a unit that only scrollTo needs to know. */
  get offset() {
    return this.#virtual ? this.#position : this.element.scrollTop;
  }

  /** @param {number} offset */
  async scrollTo(offset) {
    await (this.#virtual ? this.#moveTo(Math.min(offset, this.#count)) : this.#drawn);
    if (!this.#virtual) this.element.scrollTop = offset;
  }

  /**
   * @param {number} count
   * @param {(row: number) => Promise<HTMLElement>} render
   */
  show(count, render) {
    this.#count = count;
    this.#render = render;
    this.#shown = new Map();
    this.element.classList.toggle("virtual", this.#virtual);
    this.#track.style.height = this.#virtual ? `${Math.min(count * ROW_PITCH, MAX_TRACK)}px` : "";
    return this.#moveTo(0);
  }

  /**
   * Brings a row into view and marks it, or marks none.
   * @param {number | undefined} row
   */
  async reveal(row) {
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    if (row === undefined) return;
    await this.#moveTo(row + row / this.#count);
    const target = this.#shown.get(row);
    target?.setAttribute("aria-current", "true");
    if (target && !this.#virtual) this.element.scrollTop = target.offsetTop - this.element.clientHeight / 3;
    return target;
  }

  #scrolled() {
    if (!this.#virtual || this.element.scrollTop === this.#placed) return;
    this.#placed = this.element.scrollTop;
    this.#position = Math.max(0, Math.min(1, this.#placed / this.#range)) * this.#count;
    this.#redraw();
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
    const pages = this.#virtual && !pressesButton && !event.ctrlKey && KEY_PAGES[event.key];
    if (!pages) return this.#nudge(event, KEY_ROWS[event.key] ?? 0);
    event.preventDefault();
    this.element.focus({ preventScroll: true }); // a row that has the focus is about to go
    const direction = event.key === " " && event.shiftKey ? -1 : pages;
    this.#drawn = this.#drawn.then(() => this.#turnPage(direction)).catch(this.onError);
  }

  /**
   * Moves the row that one edge cuts to the other edge. Rows differ in height, so they are laid out and measured.
   * @param {number} direction 1 for down, -1 for up.
   */
  async #turnPage(direction) {
    const height = this.element.clientHeight;
    await this.#draw(Math.ceil((2 * height) / MIN_ROW));
    const [rows, numbers] = [[...this.#shown.values()], [...this.#shown.keys()]];
    if (rows.length === 0) return;
    const top = this.#topOf(this.#position);
    const edge = direction > 0 ? top + height : top;
    const cut = rows.find((row) => row.offsetTop + row.offsetHeight > edge);
    const overlap = cut ? (direction > 0 ? edge - cut.offsetTop : cut.offsetTop + cut.offsetHeight - edge) : 0;
    const wanted = top + direction * (height - Math.min(overlap + PAGE_SLACK, 0.8 * height));

    let [low, high] = [numbers[0], numbers[0] + numbers.length];
    while (high - low > 0.001) {
      const middle = (low + high) / 2;
      if (this.#topOf(middle) < wanted) low = middle;
      else high = middle;
    }
    this.#setPosition(direction > 0 ? high : low);
    await this.#draw();
  }

  /**
   * The height, within the rows that are laid out, of the view's top edge at a position.
   * @param {number} position
   */
  #topOf(position) {
    const anchor = Math.min(this.#count - 1, Math.floor(position));
    const { offsetTop = 0, offsetHeight = 0 } = this.#shown.get(anchor) ?? {};
    const level = screenLevel(position, this.#count);
    return offsetTop + (position - anchor) * offsetHeight - level * this.element.clientHeight;
  }

  /**
   * On a capped track one pixel is many rows, so the wheel and the keys move by rows instead.
   * @param {Event} event
   * @param {number} rows
   */
  #nudge(event, rows) {
    const position = Math.max(0, Math.min(this.#count, this.#position + rows));
    if (this.#count * ROW_PITCH <= MAX_TRACK || position === this.#position) return;
    event.preventDefault();
    this.#moveTo(position);
  }

  /** @param {number} position */
  #moveTo(position) {
    this.#setPosition(position);
    return this.#redraw();
  }

  /** @param {number} position */
  #setPosition(position) {
    this.#position = position;
    this.element.scrollTop = position && (position / this.#count) * this.#range;
    this.#placed = this.element.scrollTop;
  }

  /** Draws once more after the drawing in progress, however far the reader has scrolled meanwhile. */
  #redraw() {
    if (!this.#queued) this.#drawn = this.#drawn.then(() => this.#draw()).catch(this.onError);
    this.#queued = true;
    return this.#drawn;
  }

  /** @param {number} [margin] How many rows to lay out beyond the view, on either side. */
  async #draw(margin = 0) {
    this.#queued = false;
    const [count, position, shown] = [this.#count, this.#position, this.#shown];
    const height = this.element.clientHeight;
    const level = screenLevel(position, count);
    const anchor = Math.min(count - 1, Math.floor(position));
    const first = this.#virtual ? Math.max(0, anchor - margin - Math.ceil((level * height) / MIN_ROW)) : 0;
    const end = this.#virtual
      ? Math.min(count, anchor + margin + 2 + Math.ceil(((1 - level) * height) / MIN_ROW))
      : count;
    const wanted = Array.from({ length: end - first }, (_, i) => shown.get(first + i) ?? this.#render(first + i));
    const rows = await Promise.all(wanted);
    if (shown !== this.#shown) return;

    this.#shown = new Map(rows.map((row, i) => [first + i, row]));
    this.#place(rows);
    const shift = this.#virtual ? -this.#topOf(position) : 0;
    this.#list.style.transform = `translateY(${Math.round(shift)}px)`;
  }

  /**
   * Leaves in place the rows that stay, so that they keep their focus and selection.
   * @param {Element[]} rows
   */
  #place(rows) {
    for (const old of [...this.#list.children]) if (!rows.includes(old)) old.remove();
    rows.forEach((row, i) => {
      if (this.#list.children[i] !== row) this.#list.insertBefore(row, this.#list.children[i] ?? null);
    });
  }
}

/**
 * How far down the view the current position lies: a third of the way, sliding
 * to the edges at either end so that the first and last rows meet them.
 * @param {number} position
 * @param {number} count
 */
function screenLevel(position, count) {
  const ramp = 40;
  return (Math.min(1, position / ramp) + 2 * Math.max(0, 1 - (count - position) / ramp)) / 3;
}
