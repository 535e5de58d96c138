import { readFileSync } from "node:fs";
import { timeDragging } from "./drag.js";
import { compareEvaluation } from "./evaluation.js";
import { compareMeshing } from "./meshing.js";

const files = process.argv.slice(2);
/** The first 32 patches of the vase, each of 17 lines. */
const vase = () =>
  [
    "32",
    ...readFileSync("samples/vase.bpt", "utf8")
      .split("\n")
      .slice(1, 1 + 32 * 17),
  ].join("\n");

console.log(`Node ${process.version}`);
compareEvaluation();
await compareMeshing(files.length > 0 ? files : ["samples/vase.bpt", "samples/flange.json"]);
await timeDragging(files.length > 0 ? readFileSync(files[0], "utf8") : vase());
