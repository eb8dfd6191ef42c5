/** The files and further pastes that have been added, each under a name of its own. */
export class Inputs {
  /** @type {Map<string, Blob>} */
  #blobs = new Map();

  /** @param {string} reserved A name that no input may take. */
  constructor(reserved) {
    this.reserved = reserved;
  }

  /**
   * Nothing is ever replaced: two machines' logs may share a name, a size and a time.
   * @param {Input} input
   */
  add({ name, blob }) {
    let free = name;
    for (let n = 2; free === this.reserved || this.#blobs.has(free); n++) free = `${name} (${n})`;
    this.#blobs.set(free, blob);
  }

  /** @param {string} name */
  remove(name) {
    this.#blobs.delete(name);
  }

  clear() {
    this.#blobs.clear();
  }

  /** @returns {Input[]} */
  list() {
    return [...this.#blobs].map(([name, blob]) => ({ name, blob }));
  }
}
