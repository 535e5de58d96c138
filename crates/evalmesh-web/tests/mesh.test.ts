import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { type Mesh, read } from "evalmesh/mesh";
import { Box3, Triangle, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { PLYLoader } from "three/addons/loaders/PLYLoader.js";
import { STLLoader } from "three/addons/loaders/STLLoader.js";
import { squares } from "./files.js";
import { seeded } from "./reference.js";

const sample = (name: string) => readFileSync(`samples/${name}`);

function triangles({ positions, indices }: Mesh): Triangle[] {
  const corner = (k: number) => new Vector3().fromArray(positions, 3 * indices[k]);
  return Array.from(
    { length: indices.length / 3 },
    (_, k) => new Triangle(...[0, 1, 2].map((c) => corner(3 * k + c))),
  );
}

test("every format is read, from every kind of content", async () => {
  for (const [format, text] of Object.entries(squares)) {
    const bytes = new TextEncoder().encode(text);
    for (const content of [text, bytes, bytes.buffer, Buffer.from(text), new Blob([text])]) {
      const model = await read(content);
      const area = triangles(model.mesh()).reduce((sum, triangle) => sum + triangle.getArea(), 0);
      assert.deepEqual([model.format, model.faces, area], [format, 1, 9]);
    }
  }
});

test("every sample meshes, and lists as many open edges as it counts", async () => {
  for (const name of readdirSync("samples").filter((name) => !name.endsWith(".md"))) {
    const model = await read(sample(name));
    for (const density of [{}, { grid: 4 }]) {
      const mesh = model.mesh({ ...density, listOpenEdges: true });
      assert.deepEqual(
        [mesh.faces.length, mesh.polylines.length, mesh.warnings],
        [model.faces, model.curves, []],
      );
      assert.equal(mesh.openEdgeIndices?.length, 2 * mesh.openEdges);
    }
  }
});

test("a torus is closed, within its tolerance, and faces out", async () => {
  const model = await read(sample("ring.json"));
  const fromCore = (p: Vector3) => p.clone().sub(new Vector3(p.x, p.y, 0).setLength(30));
  for (const tolerance of [0.5, 0.01]) {
    const mesh = model.mesh({ tolerance });
    assert.deepEqual([mesh.openEdges, mesh.tolerance], [0, tolerance]);
    for (const triangle of triangles(mesh)) {
      const out = fromCore(triangle.getMidpoint(new Vector3()));
      assert(Math.abs(out.length() - 12) <= tolerance && out.dot(triangle.getNormal(new Vector3())) > 0);
    }
    for (let k = 0; k < mesh.positions.length; k += 3) {
      const normal = fromCore(new Vector3().fromArray(mesh.positions, k)).divideScalar(12);
      assert(normal.distanceTo(new Vector3().fromArray(mesh.normals, k)) < 1e-6);
    }
  }
  const diagonal = Math.hypot(84, 84, 24);
  assert(Math.abs(model.mesh({ tolerance: "1%" }).tolerance! / diagonal - 0.01) < 1e-4);
  assert(
    model.mesh({ tolerance: 5, angle: 10 }).indices.length > 10 * model.mesh({ tolerance: 5 }).indices.length,
  );
});

test("three.js loads what is written, in the unit and with the axis asked for", async () => {
  const model = await read(sample("ring.json"));
  const size = (box: Box3) =>
    box
      .getSize(new Vector3())
      .toArray()
      .map((x) => Number(x.toPrecision(5)));
  const glb = async (up?: "y") =>
    (await new GLTFLoader().parseAsync(model.write("glb", { grid: 4, up }).buffer, "")).scene;
  assert.deepEqual(size(new Box3().setFromObject(await glb())), [0.084, 0.024, 0.084]);
  assert.deepEqual(size(new Box3().setFromObject(await glb("y"))), [0.084, 0.084, 0.024]);
  const obj = new OBJLoader().parse(new TextDecoder().decode(model.write("obj", { grid: 4, unit: "cm" })));
  assert.deepEqual(size(new Box3().setFromObject(obj)), [8.4, 8.4, 2.4]);
  assert.equal(new PLYLoader().parse(model.write("ply", { grid: 4 }).buffer).index?.count, 16 * 32 * 3);
  assert.equal(
    new STLLoader().parse(model.write("stl", { grid: 4 }).buffer).attributes.position.count,
    16 * 32 * 3,
  );
});

test("moving any control point keeps a closed model closed", async () => {
  const random = seeded(7);
  // Rational patches that share edges, and one spline that wraps round both ways.
  for (const name of ["ring.json", "twist.json"]) {
    const model = await read(sample(name));
    const { points } = model.controlNet();
    for (let k = 0; k < points.length; k += 3) {
      const before = model.mesh({ grid: 2 });
      points.set(
        points.slice(k, k + 3).map((x) => x * (1.01 + random() / 20) + 0.01),
        k,
      );
      model.movePoint(k / 3, points.subarray(k, k + 3));
      const after = model.mesh({ grid: 2, sewGap: 0 });
      assert.equal(after.openEdges, 0);
      assert.notDeepEqual(after.positions, before.positions);
    }
    assert.deepEqual([model.controlNet().points, model.mesh().openEdges], [points, 0]);
  }
});

test("a mesh outlives the growth of memory, and its model", async () => {
  const model = await read(sample("knot.json"));
  const [mesh, net, file] = [model.mesh(), model.controlNet(), model.write("glb")];
  const before = structuredClone([mesh, net, file]);
  model.mesh({ grid: 60 });
  model.free();
  assert.deepEqual([mesh, net, file], before);
  assert.throws(() => model.mesh(), /has been freed/);
});

test("a model far from the origin comes in doubles or not at all", async () => {
  const model = await read("1\n1 1\n1e9 0 0\n1000000001 0 0\n1e9 1 0\n1000000001 1 0");
  assert.throws(() => model.mesh(), /doubles: true/);
  assert(model.mesh({ doubles: true }).positions.includes(1e9 + 1));
});

test("a sphere of any size, in any place, keeps the tolerance in floats or is refused", async () => {
  const ring = [0, 1, 2, 3, 4, 5, 6, 7, 0].map((k) =>
    [Math.cos, Math.sin].map((f) => Math.round(f((k * Math.PI) / 4))),
  );
  const arc = [6, 7, 0, 1, 2].map((k) => ring[k]);
  const weight = (k: number) => (k % 2 ? Math.SQRT1_2 : 1);
  const knots = [
    [0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4],
    [0, 0, 0, 1, 1, 2, 2, 2],
  ];
  for (const radius of [1e-9, 1, 1e9]) {
    for (const away of [0, 100, 1e4, 1e7]) {
      const place = (x: number) => radius * (x + away);
      const points = ring.flatMap(([x, y], i) =>
        arc.map(([r, z], j) => `v ${[x * r, y * r, z].map(place).join(" ")} ${weight(i) * weight(j)}`),
      );
      const surface = `cstype rat bspline\ndeg 2 2\nsurf 0 2 0 4 ${points.map((_, k) => k + 1).join(" ")}`;
      const parameters = `parm u ${knots[1].join(" ")}\nparm v ${knots[0].join(" ")}`;
      const model = await read([...points, surface, parameters, "end"].join("\n"));
      const doubles = away > 100;
      if (doubles) assert.throws(() => model.mesh(), /doubles: true/);
      const { positions, indices, tolerance, openEdges } = model.mesh({ doubles });
      const centre = (k: number, c: number) =>
        [0, 1, 2].reduce((sum, i) => sum + positions[3 * indices[k + i] + c], 0) / 3;
      for (let k = 0; k < indices.length; k += 3) {
        assert(Math.abs(Math.hypot(...[0, 1, 2].map((c) => centre(k, c) - place(0))) - radius) <= tolerance!);
      }
      assert(openEdges === 0 && tolerance! < 0.0035 * radius);
    }
  }
});

test("a bad face is named, or else skipped with a warning", async () => {
  const points = [
    [
      [0, 0, 0],
      [0, 1, 0],
    ],
    [
      [1, 0, 0],
      [1, 1, 0],
    ],
  ];
  const away = { name: "lid", vertex: { points }, loops: [{ outer: { center: [9, 9], radius: 1 } }] };
  const text = JSON.stringify({ evalmesh: 1, faces: [{ vertex: { points } }, away] });
  const strict = await read(new File([text], "box.json"));
  assert.throws(() => strict.mesh(), /^Error: box.json: face 1 \("lid"\): its trim loops leave nothing/);
  assert.match((await read(text, { skipBadFaces: true })).mesh().warnings.join(), /^skipped: model: face 1/);
});

test("bad files and options are named", async () => {
  await assert.rejects(read("1\n1 1\n0 0 0\n0 x 0\n", { name: "a.bpt" }), /^Error: a.bpt:4: .*`x`/);
  await assert.rejects(read(null as never), /a file's content/);
  await assert.rejects(read(new Uint8Array(2 ** 30 + 1)), /limit of 1 GiB/);
  const unreadable = Object.assign(new File([], "parts"), { arrayBuffer: () => Promise.reject(new Error()) });
  await assert.rejects(read(unreadable), /^Error: parts: it cannot be read/);
  await assert.rejects(read(Object.defineProperty(unreadable, "size", { value: 2 ** 33 })), /limit of 1 GiB/);
  const model = await read(sample("wave.bpt"));
  const cases: [() => unknown, RegExp][] = [
    [() => model.mesh({ grid: 2 ** 32 - 1 }), /the limit is 10000000/],
    [() => model.mesh({ tolerance: 1e-9 }), /the limit is 10000000/],
    [() => model.mesh({ grid: 2.5 }), /grid must be a whole number/],
    [() => model.mesh({ grid: 2, tolerance: 1 }), /not both/],
    [() => model.mesh({ tolerance: NaN }), /positive number/],
    [() => model.mesh({ tolerance: "fine" as never }), /such as "0.1%"/],
    [() => model.mesh(0.001 as never), /options must be an object/],
    [() => model.write("stl", "0.001%" as never), /options must be an object/],
    [() => model.write("fbx" as never), /glb, obj, ply or stl/],
    [() => model.write("stl", { unit: "mm" }), /states no unit/],
    [() => model.movePoint(20, [0, 0, 0]), /no control point 20/],
    [() => model.movePoint(0, [0, NaN, 0]), /finite/],
  ];
  for (const [call, message] of cases) assert.throws(call, message);
  assert.equal(model.mesh({ grid: 1 }).indices.length, 6);
});

test("damaged files give a mesh or a message, and never abort the module", async () => {
  const random = seeded(8);
  const pick = <T>(values: T[]) => values[Math.floor(random() * values.length)];
  // Counts that overflow 32 bits are what a 64-bit build would not catch.
  const words = [
    "0",
    "-1",
    "65",
    "65536",
    "2147483648",
    "4294967295",
    "4294967297",
    "1e308",
    "1e-308",
    "nan",
    "",
  ];
  const texts = [...Object.values(squares), `${sample("twist.json")}`, `${sample("flange.json")}`];
  for (let round = 0; round < 600; round++) {
    const parts = pick(texts).split(/(\d[\d.]*)/);
    parts[1 + 2 * Math.floor((random() * (parts.length - 1)) / 2)] = pick(words);
    try {
      const model = await read(parts.join(""));
      model.controlNet();
      model.mesh({ tolerance: "1%", maxTriangles: 20_000, doubles: true });
      model.free();
    } catch (error) {
      assert.match(`${error}`, /^Error: model\b/, `round ${round}`);
    }
  }
});
