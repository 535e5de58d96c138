import { readFileSync } from "node:fs";

/** The code blocks of one language on the manual's page. */
export function examples(language: string): string[] {
  const blocks = readFileSync("docs/javascript.md", "utf8").matchAll(/^```(\w+)\n(.*?)^```/gms);
  return [...blocks].filter((block) => block[1] === language).map((block) => block[2]);
}
