import { wrap } from "comlink";
import type { Format } from "evalmesh/mesh";
import type { Moves, Result, Service, Settings } from "./worker/index.js";

/** One file and its worker. Closing it stops any work and returns all its memory. */
export class Session {
  name = "";
  readonly #worker = new Worker(new URL("./worker/index.ts", import.meta.url), { type: "module" });
  readonly #service = wrap<Service>(this.#worker);
  /** How to end each call that is under way. */
  readonly #calls = new Set<(reason: Error) => void>();
  #failure?: Error;
  #moves: Moves = new Map();

  constructor() {
    this.#worker.onerror = () => this.#fail(new Error("the mesher could not be started; reload the page"));
  }

  async open(file: File): Promise<void> {
    this.name = file.name;
    await this.#call(this.#service.open(file));
  }

  /** Moves a control point before the next `mesh` or `write`. */
  move(point: number, to: number[]): void {
    this.#moves.set(point, to);
  }

  mesh(settings: Settings): Promise<Result> {
    return this.#call(this.#service.mesh(settings, this.#takeMoves()));
  }

  write(format: Format, settings: Settings): Promise<Blob> {
    return this.#call(this.#service.write(format, settings, this.#takeMoves()));
  }

  /** Calls that are under way end in an `AbortError`. */
  close(): void {
    this.#worker.terminate();
    this.#fail(new DOMException("another file was opened", "AbortError"));
  }

  #takeMoves(): Moves {
    const moves = this.#moves;
    this.#moves = new Map();
    return moves;
  }

  #fail(reason: Error): void {
    this.#failure = reason;
    for (const reject of this.#calls) reject(reason);
  }

  #call<T>(answer: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      this.#calls.add(reject);
      answer.then(resolve, reject).finally(() => this.#calls.delete(reject));
    });
  }
}
