import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { drop, findPoint, idle, launch, serve } from "../../playground/tests/browser.js";
import { heading, rounded, row } from "./table.js";

const FRAMES = 200;
const SETTINGS = [
  ["0.1%, the default", "tolerance", "4"],
  ["0.01%", "tolerance", "7"],
  ["Grid 16", "grid", "16"],
  ["Grid 32", "grid", "32"],
];

/** Drags in the real page. A frame runs from the request to the worker until the new geometry is ready to draw. */
export async function timeDragging(model: string): Promise<void> {
  heading("Drag", "Triangles", "Median, ms", "95th percentile", "Worst");
  const [browser, server] = await Promise.all([launch(), serve("playground/dist")]);
  try {
    for (const [name, mode, value] of SETTINGS) {
      const page = await browser.newPage();
      // Drawing is set aside, as without a GPU it would take every core.
      await page.addInitScript(() => (window.requestAnimationFrame = () => 0));
      await page.goto(server.url);
      await page.locator(`[value=${mode}]`).check();
      await page.locator(`#${mode}`).fill(value);
      await idle(page);
      await drop(page, "model", model);
      const state = () => page.locator("#triangles, #open-edges, #error").allTextContents();
      const [triangles, openEdges] = await state();

      const times = (await drag(page)).sort((a, b) => a - b);
      const [, openAfter, error] = await state();
      // To a tolerance, a rim that has moved may be cut differently.
      assert(error === "" && (mode === "tolerance" || openAfter === openEdges));
      row(name, triangles, ...[0.5, 0.95, 1].map((share) => rounded(times[Math.ceil(share * FRAMES) - 1])));
      await page.close();
    }
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}

/** Takes a control point round a circle, and gives the milliseconds of each frame from the first on. */
async function drag(page: Page): Promise<number[]> {
  const { x, y } = await findPoint(page);
  await page.mouse.move(x, y);
  await page.mouse.down();
  return page.evaluate(
    async ([x, y, frames]) => {
      const times = [];
      for (let k = 1; k <= frames; k++) {
        const entry = new Promise<PerformanceEntry>((resolve) =>
          new PerformanceObserver((list, observer) => {
            observer.disconnect();
            resolve(list.getEntries()[0]);
          }).observe({ type: "measure" }),
        );
        const place = { clientX: x + 30 * Math.sin(k / 10), clientY: y + 30 * (Math.cos(k / 10) - 1) };
        document
          .querySelector("canvas")!
          .dispatchEvent(new PointerEvent("pointermove", { ...place, isPrimary: true }));
        times.push((await entry).duration);
      }
      return times;
    },
    [x, y, FRAMES],
  );
}
