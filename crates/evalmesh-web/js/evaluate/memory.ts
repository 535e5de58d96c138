import init from "../../generated/evaluate.js";
import { source } from "../common/source.js";

const { memory } = await init({ module_or_path: source(new URL("./evaluate.wasm", import.meta.url)) });

let view = new Float32Array(0);

/** All of the module's memory. The next call into the module may empty this view, so it is never handed out. */
export function floats(): Float32Array<ArrayBuffer> {
  if (view.length === 0) view = new Float32Array(memory.buffer);
  return view;
}
