import type { Format } from "evalmesh/mesh";
import { save, showInMenu } from "./files.js";
import { readSettings, showResult } from "./panel.js";
import { Session } from "./session.js";
import type { View } from "./view/index.js";
import type { Result } from "./worker/index.js";

/** What the user can do, from the request to the worker to the change on the screen. */
export class App {
  readonly #view: View;
  #shown?: Session;
  #opening?: Session;
  #isMeshing = false;
  #isStale = false;

  constructor(view: View) {
    this.#view = view;
  }

  /** The model on show is replaced only once the new one has a mesh. */
  async open(file: File | Promise<File>): Promise<void> {
    this.#opening?.close();
    const session = (this.#opening = new Session());
    try {
      await session.open(await file);
      const settings = readSettings();
      const result = await session.mesh(settings);
      this.#shown?.close();
      this.#shown = session;
      this.#view.reset(result);
      this.#show(session, result);
      this.#isStale = JSON.stringify(settings) !== JSON.stringify(readSettings());
    } finally {
      if (this.#shown !== session) session.close();
      if (this.#opening === session) {
        this.#opening = undefined;
        showInMenu(this.#shown?.name ?? "");
      }
    }
    if (this.#isStale) await this.update();
  }

  move(point: number, to: number[]): Promise<void> {
    this.#shown?.move(point, to);
    return this.update();
  }

  /** For settings that need no new mesh. */
  restyle(): void {
    this.#view.apply(readSettings());
  }

  /** Meshes again. Changes that come meanwhile are taken together next, so a drag never falls behind. */
  async update(): Promise<void> {
    this.restyle();
    this.#isStale = true;
    if (this.#isMeshing) return;
    this.#isMeshing = true;
    try {
      while (this.#isStale && this.#shown) await this.#meshOnce(this.#shown);
    } finally {
      this.#isMeshing = false;
    }
  }

  async download(format: Format): Promise<void> {
    if (!this.#shown) return;
    const stem = this.#shown.name.replace(/(?<=.)\.[^.]*$/, "");
    save(await this.#shown.write(format, readSettings()), `${stem}.${format}`);
  }

  async #meshOnce(session: Session): Promise<void> {
    const start = performance.now();
    this.#isStale = false;
    try {
      this.#show(session, await session.mesh(readSettings()));
    } catch (error) {
      // A failure is no news if the user has already asked for something else.
      if (!this.#isStale) throw error;
    }
    // For the browser's profiler and the benchmark.
    performance.measure("update", { start });
    performance.clearMeasures();
  }

  #show(session: Session, result: Result): void {
    this.#view.show(result);
    showResult(session.name, result);
  }
}
