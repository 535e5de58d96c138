import js from "@eslint/js";
import { defineConfig, includeIgnoreFile } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(includeIgnoreFile(`${import.meta.dirname}/.gitignore`), {
  files: ["**/*.ts"],
  extends: [js.configs.recommended, typescript.configs.recommended],
  rules: {
    // Files bring their own names and messages, which must stay text.
    "no-restricted-properties": [
      "error",
      ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
    ],
  },
});
