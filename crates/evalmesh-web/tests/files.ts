// Small models in the formats that samples/ lacks. Each is the square from (0, 0, 0) to (3, 3, 0).

const corners = ["0 0 0", "3 0 0", "0 3 0", "3 3 0"];
const rows = [0, 1, 2, 3].map((y) => [0, 1, 2, 3].map((x) => `${x} ${y} 0`));

function iges(): string {
  const section = (letter: string, lines: string[]) =>
    lines.map((line, k) => `${line.padEnd(72)}${letter}${`${k + 1}`.padStart(7)}\n`).join("");
  const fields = (...values: (number | string)[]) => values.map((value) => `${value}`.padStart(8)).join("");
  const surface = [
    "128,1,1,1,1,0,0,1,0,0,0,0,1,1,0,0,1,1,1,1,1,1,",
    `${corners.join(" ").replaceAll(" ", ",")},0,1,0,1;`,
  ];
  return [
    section("S", ["A square"]),
    section("G", [",,,,,,32,38,6,308,15,,1.,2,2HMM,1,1.,,0.001,3.,,,11,0;"]),
    section("D", [fields(128, 1, 0, 0, 0, 0, 0, 0, "00000000"), fields(128, 0, 3, 2, 0, "", "", "", 0)]),
    section(
      "P",
      surface.map((line) => line.padEnd(64) + fields(1)),
    ),
    section("T", ["S      1G      1D      2P      2"]),
  ].join("");
}

export const squares = {
  IGES: iges(),
  BPT: ["1", "1 1", ...corners].join("\n"),
  "CS184 .bez": ["1", ...rows.map((row) => row.join("  "))].join("\n"),
  Newell: ["1", rows.flat().map((_, k) => k + 1), "16", ...rows.flat().map((p) => p.split(" "))].join("\n"),
  "Wavefront OBJ": [
    ...corners.map((corner) => `v ${corner}`),
    "cstype bezier\ndeg 1 1\nsurf 0 1 0 1 1 2 3 4\nparm u 0 1\nparm v 0 1\nend\n",
  ].join("\n"),
};
