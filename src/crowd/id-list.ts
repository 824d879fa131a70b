/** Ids that users read. They lie outside kernel memory, so a loop over them may call into the library. */
export class IdList {
  #ids = new Int32Array(16);
  #view = this.#ids.subarray(0, 0);
  #length = 0;

  get view(): Int32Array {
    if (this.#view.length !== this.#length || this.#view.buffer !== this.#ids.buffer)
      this.#view = this.#ids.subarray(0, this.#length);
    return this.#view;
  }

  clear(): void {
    this.#length = 0;
  }

  push(id: number): void {
    if (this.#length === this.#ids.length) {
      const larger = new Int32Array(2 * this.#length + 16);
      larger.set(this.#ids);
      this.#ids = larger;
    }
    this.#ids[this.#length++] = id;
  }
}
