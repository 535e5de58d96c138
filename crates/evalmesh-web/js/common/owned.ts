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
    if (this.#value) release(this.#value);
    this.#value = undefined;
  }
}

export function release(value: { free(): void }): void {
  try {
    value.free();
  } catch {
    // A call ran out of memory while it held the object, and has said so. Nothing can free it now.
  }
}
