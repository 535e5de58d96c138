import { execFileSync } from "node:child_process";

function bench(...words: string[]): string[] {
  const cargo = ["run", "--quiet", "--release", "-p", "evalmesh-bench", "--", ...words];
  return execFileSync("cargo", cargo, { encoding: "utf8" }).trim().split("\n");
}

/** Million vertices per second on one workload, with the best instruction set or with 128-bit vectors. */
export function nativeRate(workload: string, level: "best" | "baseline"): number {
  const lines = bench("kernel", "--only", workload, ...(level === "best" ? [] : ["--level", level]));
  return Number(lines.find((line) => line.startsWith(`${workload}\t`))!.split("\t")[1]);
}

export function nativeMesh(path: string, tolerance: number): { triangles: number; milliseconds: number } {
  const [, , , triangles, milliseconds] = bench("mesh", "--alone", path, `${tolerance}`).at(-1)!.split("|");
  return { triangles: Number(triangles), milliseconds: Number(milliseconds) };
}
