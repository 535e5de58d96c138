// Markdown, a row at a time.

export function row(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function heading(...titles: string[]): void {
  console.log();
  row(...titles);
  row(...titles.map((_, k) => (k === 0 ? "---" : "---:")));
}

export const rounded = (value: number) => Number(value.toPrecision(3));
export const withRatio = (value: number, ratio: number) => `${rounded(value)} (${ratio.toFixed(1)}×)`;
