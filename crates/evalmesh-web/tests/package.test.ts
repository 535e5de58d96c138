import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { examples } from "./manual.js";

test("evaluation is a download of under 100 kB", (context) => {
  const files = ["evaluate.js", "evaluate.wasm"].map(
    (name) => new URL(name, import.meta.resolve("evalmesh")),
  );
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  context.diagnostic(`${bytes} bytes, gzipped`);
  assert(bytes < 100_000);
});

test("the manual's examples print what their comments say", () => {
  const cwd = import.meta.dirname;
  cpSync("samples/flange.json", `${cwd}/flange.json`);
  assert(examples("js").length > 0);
  for (const input of examples("js")) {
    const printed = execFileSync(process.execPath, ["--input-type=module"], { input, cwd, encoding: "utf8" });
    assert.equal(printed, [...input.matchAll(/console\.log.*\/\/ (.*\n)/g)].map((line) => line[1]).join(""));
  }
});
