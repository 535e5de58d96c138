import init, { __wbg_reset_state as restart } from "../../generated/mesh.js";
import { source } from "../common/source.js";

let started: Promise<unknown> | undefined;
/** An object made before the latest restart is gone. */
export let restarts = 0;

/** Fetches and starts the module, once. */
export async function start(): Promise<void> {
  started ??= init({ module_or_path: source(new URL("./mesh.wasm", import.meta.url)) });
  try {
    await started;
  } catch (error) {
    started = undefined;
    throw error;
  }
}

/**
 * Does some work in the module. Rust aborts when an allocation fails, which in 4 GB a large file can bring about, and
 * the module's state is then unsound. So it starts afresh.
 */
export function guarded<T>(work: () => T): T {
  try {
    return work();
  } catch (cause) {
    if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
    restart();
    restarts++;
    const message = "evalmesh ran out of WebAssembly's 4 GB of memory, or has a bug; read your models again";
    throw new Error(message, { cause });
  }
}

/** Frees an object after `work`. If that aborted the module, the object goes when the module restarts. */
export function using<R extends { free(): void }, T>(resource: R, work: (resource: R) => T): T {
  let aborted = false;
  try {
    return work(resource);
  } catch (error) {
    aborted = error instanceof WebAssembly.RuntimeError;
    throw error;
  } finally {
    if (!aborted) resource.free();
  }
}
