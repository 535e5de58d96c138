/** An object in WebAssembly's memory, which may be freed any number of times, and says so if it is then used. */
export class Owned<T extends { free(): void }> {
  #value: T | undefined;

  constructor(value: T) {
    this.#value = value;
  }

  get(): T {
    if (!this.#value) throw new Error("this object has been freed");
    return this.#value;
  }

  free(): void {
    const value = this.#value;
    this.#value = undefined;
    value?.free();
  }
}
