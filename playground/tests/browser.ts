// The built page in Chromium, for the tests and the benchmark.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import { preview } from "vite";

/** The browser is the one that `CHROMIUM` names, or else `chromium` on the path. */
export function launch(flags: string[] = []): Promise<Browser> {
  const onPath = process.env.PATH?.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath?.find(existsSync);
  if (!executablePath) throw new Error("install chromium, or set CHROMIUM to a browser's path");
  return chromium.launch({
    executablePath,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", ...flags],
  });
}

/** Serves a folder of static files on a free port. */
export async function serve(folder: string): Promise<{ url: string; close(): Promise<void> }> {
  const options = { host: "127.0.0.1", port: 0 };
  const server = await preview({
    configFile: false,
    appType: "mpa",
    build: { outDir: folder },
    preview: options,
  });
  return { url: server.resolvedUrls!.local[0], close: () => server.close() };
}

/** Waits until the page has nothing left to do. */
export async function idle(page: Page): Promise<void> {
  await page.locator("body[aria-busy=false]").waitFor({ state: "attached" });
}

export async function drop(page: Page, name: string, text: string): Promise<void> {
  await page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.querySelector("canvas")!.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [name, text],
  );
  await idle(page);
}

/** Sweeps the pointer down the middle of the canvas, as a user would, until it is offered a control point. */
export function findPoint(page: Page): Promise<{ x: number; y: number }> {
  return page.locator("canvas").evaluate((canvas) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    for (let y = top + height / 4; y < top + height; y += 6) {
      for (let x = left + width / 3; x < left + (2 * width) / 3; x += 6) {
        canvas.dispatchEvent(new PointerEvent("pointermove", { clientX: x, clientY: y, isPrimary: true }));
        if (canvas.style.cursor === "grab") return { x, y };
      }
    }
    throw new Error("no control point is in sight");
  });
}
