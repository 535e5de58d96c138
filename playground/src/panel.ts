// The controls and the read-outs. Whatever comes from a file is set as text, never as HTML.

import type { Result, Settings } from "./worker/index.js";

/** The stops of the slider, in per cent of the model's diagonal. */
const TOLERANCES = [2, 1, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005, 0.002, 0.001];
const MOST_WARNINGS = 20;

export const element = <T extends HTMLElement = HTMLInputElement>(id: string) =>
  document.getElementById(id) as T;

function write(id: string, text: string): void {
  element(id).textContent = text;
}

/** Reads the controls, and brings their labels up to date. */
export function readSettings(): Settings {
  const form = new FormData(element<HTMLFormElement>("panel"));
  const isGrid = form.get("mode") === "grid";
  const grid = element("grid").valueAsNumber;
  const tolerance = `${TOLERANCES[element("tolerance").valueAsNumber]}%` as const;
  element("grid-row").hidden = !isGrid;
  element("tolerance-row").hidden = isGrid;
  write("grid-value", `${grid} × ${grid}`);
  write("tolerance-value", tolerance);
  const [net, wireframe, normals, rim] = ["net", "wireframe", "normals", "rim"].map(
    (id) => element(id).checked,
  );
  const up = form.get("up") === "y" ? "y" : "z";
  return { density: isGrid ? { grid } : { tolerance }, up, net, wireframe, normals, rim };
}

export function showResult(
  name: string,
  { drawing, about, openEdges, milliseconds, warnings }: Result,
): void {
  const facts = [
    about.format,
    counted(about.faces, "face"),
    counted(about.curves, "curve"),
    about.curvesLeftOut > 0 && `${counted(about.curvesLeftOut, "free curve")} left out`,
    about.unit,
  ];
  write("name", name);
  write("about", facts.filter(Boolean).join(" · "));
  write("triangles", (drawing.indices.length / 3).toLocaleString("en"));
  write("open-edges", openEdges.toLocaleString("en"));
  write("time", `${milliseconds.toFixed(milliseconds < 100 ? 1 : 0)} ms`);
  const more = counted(warnings.length - MOST_WARNINGS, "more warning");
  write("warnings", [...warnings.slice(0, MOST_WARNINGS), more].join("\n").trim());
}

/** Such as "3 faces", or nothing if there are none. */
function counted(count: number, noun: string): string {
  return count > 0 ? `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}` : "";
}

let tasks = 0;

/** Shows that the page is busy while `task` runs, and then its error if it has one. */
export async function report(task: () => Promise<void>): Promise<void> {
  write("error", "");
  document.body.ariaBusy = String(++tasks > 0);
  try {
    await task();
  } catch (error) {
    if ((error as Error).name !== "AbortError") write("error", (error as Error).message);
  } finally {
    document.body.ariaBusy = String(--tasks > 0);
  }
}
