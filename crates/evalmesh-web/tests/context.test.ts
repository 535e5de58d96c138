import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Context, GL, GLError, Surface } from "evalmesh";
import { forGL, Reference, seeded, sheet } from "./reference.js";

const SQUARE = [0, 0, 0, 2, 0, 0, 0, 2, 0, 2, 2, 0];

function square(points: ArrayLike<number> = SQUARE, gl = new Context()): Context {
  gl.map2f(GL.MAP2_VERTEX_3, 0, 1, 3, 2, 0, 1, 6, 2, points);
  gl.enable(GL.MAP2_VERTEX_3);
  gl.enable(GL.AUTO_NORMAL);
  return gl;
}

function mesh(gl: Context, segments: number, mode: number = GL.FILL) {
  gl.mapGrid2f(segments, 0, 1, segments, 0, 1);
  gl.evalMesh2(mode, 0, segments, 0, segments);
  return gl.arrays();
}

const fails = (code: number, message: RegExp) => (error: unknown) =>
  error instanceof GLError && error.code === code && message.test(error.message);

test("the enums are the library's", () => {
  const source = readFileSync("crates/evalmesh/src/gl/enums.rs", "utf8").replace(/(?<=0x\w+)_/g, "");
  const known = new Map(
    [...source.matchAll(/(\w+) = (0x\w+)/g)].map(([, name, value]) => [name, Number(value)]),
  );
  for (const [name, value] of Object.entries(GL)) assert.equal(value, known.get(name), name);
});

test("meshes match three.js, and have the bits of single points and of a Surface", () => {
  const random = seeded(1);
  for (const [m, n] of [
    [2, 2],
    [4, 4],
    [3, 7],
    [8, 8],
    [12, 9],
    [30, 2],
  ]) {
    for (const rational of [false, true]) {
      const net = sheet(random, [m, n], [m, n], rational);
      const [size, target] = rational ? [4, GL.MAP2_VERTEX_4] : [3, GL.MAP2_VERTEX_3];
      const gl = square();
      gl.map2f(target, 0, 1, size * n, m, 0, 1, size, n, forGL(net));
      gl.enable(target);
      const [arrays, reference] = [mesh(gl, 10, GL.POINT), new Reference(net)];
      gl.clear();
      gl.begin(GL.POINTS);
      for (let k = 0; k < 121; k++) {
        reference.check(Math.floor(k / 11) / 10, (k % 11) / 10, arrays, k);
        gl.evalPoint2(Math.floor(k / 11), k % 11);
      }
      gl.end();
      const { positions, normals } = gl.arrays();
      assert.deepEqual({ positions, normals }, { positions: arrays.positions, normals: arrays.normals });
      assert.deepEqual(new Surface(net).grid(10, 10), { positions, normals });
    }
  }
});

test("a curve of the highest order has its binomials", () => {
  const gl = new Context();
  const [order] = gl.get(GL.MAX_EVAL_ORDER);
  gl.map1d(GL.MAP1_VERTEX_3, 0, 1, 3, order, Array.from({ length: order }, (_, i) => [i, i * i, 1]).flat());
  gl.enable(GL.MAP1_VERTEX_3);
  gl.mapGrid1f(2, 0, 1);
  gl.evalMesh1(GL.LINE, 0, 2);
  // The first two moments of a binomial distribution.
  const expected = [63 / 2, 63 / 4 + (63 / 2) ** 2, 1];
  expected.forEach((value, c) => assert(Math.abs(gl.arrays().positions[3 + c] / value - 1) < 1e-5));
});

test("every kind of attribute map is evaluated", () => {
  const gl = square();
  const maps = [
    [GL.MAP2_COLOR_4, "colors", 4, [1.5, 2.5, 3.5, 4.5]],
    [GL.MAP2_INDEX, "colorIndices", 1, [1.5]],
    [GL.MAP2_TEXTURE_COORD_1, "texCoords", 1, [1.5, 0, 0, 1]],
    [GL.MAP2_TEXTURE_COORD_2, "texCoords", 2, [1.5, 2.5, 0, 1]],
    [GL.MAP2_TEXTURE_COORD_3, "texCoords", 3, [1.5, 2.5, 3.5, 1]],
  ] as const;
  for (const [target, name, size, centre] of maps) {
    const values = [0, 1, 2, 3].flatMap((corner) => Array.from({ length: size }, (_, c) => corner + c));
    gl.map2f(target, 0, 1, size, 2, 0, 1, 2 * size, 2, values);
    gl.enable(target);
    for (const segments of [2, 16]) {
      gl.clear();
      const array = mesh(gl, segments)[name];
      assert.deepEqual([...array.slice((array.length - centre.length) / 2).slice(0, centre.length)], centre);
    }
  }
});

test("the normal on a collapsed edge is its limit", () => {
  const { normals } = mesh(square([0, 0, 0, 2, 0, 0, 1, 2, 0, 1, 2, 0]), 5);
  normals.forEach((value, k) => assert.equal(value + 0, k % 3 === 2 ? 1 : 0));
});

test("plain vertices take the current values, and draws divide the indices", () => {
  const gl = square();
  gl.color3f(1, 0.5, 0);
  gl.normal3f(1, 0, 0);
  gl.texCoord2f(3, 4);
  gl.begin(GL.LINE_STRIP);
  gl.vertex4f(2, 4, 6, 2);
  gl.evalCoord2f(0.25, 0.75);
  gl.end();
  const { positions, normals, colors, texCoords, indices, draws } = mesh(gl, 1);
  assert.deepEqual([...positions.slice(0, 6)], [1, 2, 3, 0.5, 1.5, 0]);
  assert.deepEqual([...normals.slice(0, 6)], [1, 0, 0, 0, 0, 1]);
  assert.deepEqual([...colors.slice(0, 4), ...texCoords.slice(0, 4)], [1, 0.5, 0, 1, 3, 4, 0, 1]);
  assert.equal(indices.length, 8);
  assert.deepEqual(draws, [
    { mode: GL.LINES, start: 0, count: 2 },
    { mode: GL.TRIANGLES, start: 2, count: 6 },
  ]);
});

test("state can be read, saved and restored", () => {
  const gl = square();
  gl.pushAttrib(GL.EVAL_BIT);
  gl.disable(GL.AUTO_NORMAL);
  gl.mapGrid2f(3, 0, 0.1, 5, 0, 1);
  assert.deepEqual(gl.get(GL.MAP2_GRID_DOMAIN), [0, Math.fround(0.1), 0, 1]);
  assert.equal(gl.isEnabled(GL.AUTO_NORMAL), false);
  gl.popAttrib();
  assert.deepEqual([gl.isEnabled(GL.AUTO_NORMAL), gl.get(GL.MAP2_GRID_SEGMENTS)], [true, [1, 1]]);
  assert.deepEqual(gl.getMap(GL.MAP2_VERTEX_3, GL.COEFF), [0, 0, 0, 0, 2, 0, 2, 0, 0, 2, 2, 0]);
});

test("arrays outlive the growth of memory, and are overwritten only when handed back", () => {
  const gl = square(Float64Array.of(...SQUARE, ...new Float64Array(5000)));
  const kept = mesh(gl, 1);
  const before = structuredClone(kept);
  mesh(square(), 1500);
  gl.clear();
  const raised = mesh(
    square(
      SQUARE.map((x) => x + 1),
      gl,
    ),
    1,
  );
  assert.deepEqual(kept, before);
  assert.equal(gl.arrays(kept).positions, kept.positions);
  assert.deepEqual(kept, raised);
});

test("a refused call throws GL's code and the cause, and changes nothing", () => {
  const gl = square(SQUARE, new Context({ maxVertices: 100 }));
  const map = (stride: number, order: number) => () =>
    gl.map2f(GL.MAP2_VERTEX_3, 0, 1, stride, order, 0, 1, 6, 2, SQUARE);
  assert.throws(map(2, 2), fails(GL.INVALID_VALUE, /stride 2/));
  assert.throws(map(3, 65), fails(GL.INVALID_VALUE, /order 65/));
  assert.throws(map(2 ** 31 - 1, 3), fails(GL.INVALID_VALUE, /reach past/));
  assert.throws(() => gl.enable(7), fails(GL.INVALID_ENUM, /0x0007/));
  assert.throws(() => gl.end(), fails(GL.INVALID_OPERATION, /no begin/));
  assert.throws(() => gl.popAttrib(), fails(GL.STACK_UNDERFLOW, /empty/));
  assert.throws(() => mesh(gl, 2 ** 31 - 1), fails(GL.OUT_OF_MEMORY, /no room/));
  assert.throws(() => square([[0, 0, 0]] as never, gl), /flat array/);
  assert.deepEqual(mesh(gl, 1), mesh(square(), 1));
  gl.free();
  gl.free();
  assert.throws(() => gl.clear(), /has been freed/);
});

test("integers and enums are never wrapped or truncated", () => {
  const gl = square();
  // With the places of their integers and enums.
  const calls: [keyof Context, unknown[], number[]][] = [
    ["map1f", [GL.MAP1_VERTEX_3, 0, 1, 3, 2, SQUARE], [0, 3, 4]],
    ["map2f", [GL.MAP2_VERTEX_3, 0, 1, 3, 2, 0, 1, 6, 2, SQUARE], [0, 3, 4, 7, 8]],
    ["mapGrid1f", [2, 0, 1], [0]],
    ["mapGrid2f", [2, 0, 1, 2, 0, 1], [0, 3]],
    ["evalMesh1", [GL.LINE, 0, 1], [0, 1, 2]],
    ["evalMesh2", [GL.FILL, 0, 1, 0, 1], [0, 1, 2, 3, 4]],
    ["disable", [GL.AUTO_NORMAL], [0]],
    ["enable", [GL.AUTO_NORMAL], [0]],
    ["isEnabled", [GL.AUTO_NORMAL], [0]],
    ["get", [GL.MAX_EVAL_ORDER], [0]],
    ["getMap", [GL.MAP2_VERTEX_3, GL.ORDER], [0, 1]],
    ["pushAttrib", [GL.ALL_ATTRIB_BITS], [0]],
    ["pushAttrib", [~GL.CURRENT_BIT], [0]],
    ["begin", [GL.POINTS], [0]],
    ["evalPoint1", [1], [0]],
    ["evalPoint2", [1, 1], [0, 1]],
  ];
  for (const [name, values, places] of calls) {
    for (const k of places) {
      const good = values[k] as number;
      for (const bad of [good + 0.5, good + 2 ** 33, NaN, undefined]) {
        const call = () =>
          Reflect.apply(
            gl[name],
            gl,
            values.map((value, at) => (at === k ? bad : value)),
          );
        assert.throws(call, /^GLError: .* is not (an enum|a 32-bit integer)$/, `${name}, ${k}, ${bad}`);
      }
    }
    Reflect.apply(gl[name], gl, values);
  }
});

test("arrays that were transferred away can still be handed back", () => {
  const gl = square();
  const sent = mesh(gl, 1);
  const received = structuredClone(sent, { transfer: [sent.positions.buffer, sent.colors.buffer] });
  assert.deepEqual(gl.arrays(sent), received);
});

test("random calls give whole arrays or a GLError", () => {
  const random = seeded(2);
  const pick = <T>(values: readonly T[]) => values[Math.floor(random() * values.length)];
  const odd = [-1, 0.5, 64, 65, NaN, Infinity, 1e30, 2 ** 31 - 1, -(2 ** 31)];
  const number = () => (random() < 0.1 ? pick(odd) : Math.floor(random() * 6));
  const gl = square(SQUARE, new Context({ maxVertices: 5000 }));
  const names = Object.getOwnPropertyNames(Context.prototype).filter(
    (name) => !/constructor|free|arrays/.test(name),
  );
  for (let step = 0; step < 50_000; step++) {
    const name = pick(names);
    const values: unknown[] = Array.from({ length: 9 }, number);
    if (/^(map\d|.*able|get|begin)/.test(name)) values[0] = pick(Object.values(GL));
    if (/^evalMesh/.test(name)) values[0] = pick([GL.POINT, GL.LINE, GL.FILL]);
    if (/^map\d/.test(name)) values[name[3] === "1" ? 5 : 9] = Array.from({ length: 60 }, number);
    try {
      Reflect.apply(Reflect.get(gl, name), gl, values);
    } catch (error) {
      assert(error instanceof GLError, `${name}(${values}): ${error}`);
    }
    if (step % 50 > 0) continue;
    const { positions, indices } = gl.arrays();
    assert(indices.every((index) => 3 * index < positions.length));
  }
});
