import assert from "node:assert/strict";
import { test } from "node:test";
import { Curve, gridIndices, Patches, Surface } from "evalmesh";
import { Triangle, Vector3 } from "three";
import { Reference, seeded, sheet } from "./reference.js";

function everything(count: number) {
  const array = () => new Float32Array(3 * count);
  return { positions: array(), normals: array(), du: array(), dv: array() };
}

test("surfaces match three.js on grids, in batches and at single points", () => {
  const random = seeded(3);
  const upTo = (most: number) => Math.floor(random() * (most + 1));
  for (let round = 0; round < 60; round++) {
    const orders: [number, number] = round % 3 ? [2 + upTo(4), 2 + upTo(4)] : [4, 4];
    const net = sheet(random, [orders[0] + upTo(4), orders[1] + upTo(4)], orders, round % 2 === 0);
    const surface = new Surface(round % 4 < 2 ? net : { ...net, knots: undefined, orders });
    const reference = new Reference(net);

    // Prime numbers of segments keep the points off the creases.
    const grid = surface.grid(7, 11, everything(96));
    for (let k = 0; k < 96; k++) reference.check(Math.floor(k / 12) / 7, (k % 12) / 11, grid, k);

    const pairs = Float32Array.from({ length: 40 }, random);
    const batch = surface.points(pairs, everything(20));
    for (let k = 0; k < 20; k++) {
      reference.check(pairs[2 * k], pairs[2 * k + 1], batch, k);
      const entries = Object.values(batch).map((values) => [...values.subarray(3 * k, 3 * k + 3)]);
      assert.deepEqual(Object.values(surface.sample(pairs[2 * k], pairs[2 * k + 1])), entries);
    }
  }
});

test("a batch of several blocks has every point in its place", () => {
  const random = seeded(4);
  const surface = new Surface(sheet(random, [6, 5], [4, 4], true));
  const pairs = Array.from({ length: 2 * 40_001 }, random);
  const { positions } = surface.points(pairs);
  const single = (_: unknown, k: number) => surface.sample(pairs[2 * k], pairs[2 * k + 1]).position;
  assert.deepEqual(positions, new Float32Array(Array.from({ length: 40_001 }, single).flat()));
  const both = new Float32Array(positions.length);
  both.set(pairs);
  assert.deepEqual(surface.points(both.subarray(0, pairs.length), { positions: both }).positions, positions);
  assert.equal(surface.points([]).positions.length, 0);
});

test("patches in a batch have the bits that they have alone, before and after they move", () => {
  const random = seeded(5);
  for (const rational of [false, true]) {
    const nets = Array.from({ length: 9 }, () => sheet(random, [4, 3], [4, 3], rational));
    const join = (arrays: (Float32Array | undefined)[]) =>
      new Float32Array(arrays.flatMap((a) => [...(a ?? [])]));
    const weights = rational ? join(nets.map((net) => net.weights)) : undefined;
    const patches = new Patches({ orders: [4, 3], points: join(nets.map((net) => net.points)), weights });
    const surfaces = nets.map((net) => new Surface(net));
    for (const segments of [3, 70]) {
      const alone = surfaces.map((surface) => surface.grid(segments, 60).normals);
      assert.deepEqual(patches.grid(segments, 60).normals, join(alone));
      const moved = nets.map((net) => net.points.map((x) => x + random() / 20));
      patches.setPoints(join(moved));
      surfaces.forEach((surface, k) => surface.setPoints(moved[k]));
    }
  }
});

test("a grid's triangles cover it, and wind as its normals say", () => {
  const points = [0, 0, 0, 0, 2, 0, 2, 0, 0, 2, 2, 0];
  const { positions, normals } = new Patches({ orders: [2, 2], points: [...points, ...points] }).grid(4, 2);
  const indices = gridIndices(4, 2, 2);
  let area = 0;
  for (let k = 0; k < indices.length; k += 3) {
    const triangle = new Triangle(
      ...[0, 1, 2].map((c) => new Vector3().fromArray(positions, 3 * indices[k + c])),
    );
    assert.equal(triangle.getNormal(new Vector3()).dot(new Vector3().fromArray(normals, 3 * indices[k])), 1);
    area += triangle.getArea();
  }
  assert.deepEqual([area, new Set(indices).size], [8, 30]);
});

test("curves multiply their weights in, and reach their last knot", () => {
  const arc = new Curve({ points: [5, 0, 0, 5, 5, 0, 0, 5, 0], weights: [1, 1, 2] });
  assert.deepEqual([...arc.grid(2).positions], [5, 0, 0, 3, 4, 0, 0, 5, 0]);
  assert.deepEqual(arc.sample(0), { position: [5, 0, 0], du: [0, 10, 0] });

  const spline = new Curve({ points: [1, 1, 0, 2, 4, 0, 5, 4, 0, 6, 2, 0], knots: [0, 0, 0, 2, 7, 7, 7] });
  assert.deepEqual(new Curve({ points: [0, 0, 0, 1, 2, 0] }).sample(2).position, [2, 4, 0]);
  assert.deepEqual(spline.domain, [0, 7]);
  const { positions } = spline.points([7, 2]);
  [6, 2, 0, 20 / 7, 4, 0].forEach((value, k) => assert(Math.abs(positions[k] - value) < 1e-6));
});

test("a surface of any size has its points in proportion, and the same normals", () => {
  const net = sheet(seeded(7), [5, 4], [4, 4], true);
  const unit = new Surface(net).grid(5, 5);
  for (const scale of [1e-9, 1e9]) {
    const scaled = new Surface({ ...net, points: Array.from(net.points, (x) => x * scale) }).grid(5, 5);
    assert(scaled.positions.every((x, k) => Math.abs(x / scale - unit.positions[k]) < 1e-5));
    assert(scaled.normals.every((x, k) => Math.abs(x - unit.normals[k]) < 1e-4));
  }
});

test("bad arguments are named", () => {
  const net = sheet(seeded(6), [3, 3]);
  const surface = new Surface(net);
  const cases: [() => unknown, RegExp][] = [
    [() => new Surface({ ...net, points: [1, 2, 3] }), /points must have 27 numbers, not 3/],
    [() => new Surface({ ...net, counts: [1.5, 6] }), /a count must be a whole number/],
    [() => new Surface({ ...net, counts: [1e6, 1e6] }), /number of control points/],
    [() => new Surface({ ...net, weights: new Float32Array(9) }), /weight 0 is not a positive/],
    [() => new Surface({ ...net, orders: [2, 2] }), /knots must have 5 numbers, not 6/],
    [() => new Surface({ ...net, knots: [[0, 1], undefined] }), /number of knots/],
    [() => new Surface({ ...net, knots: [[0, 0, 2, 1, 3, 3], undefined] }), /knot 3 is less/],
    [() => new Curve({ points: new Float32Array(300) }), /order 100 is outside 1 to 64/],
    [() => new Patches({ orders: [2, 2], points: net.points }), /multiple of 12/],
    [() => new Patches({ orders: [2, 2], points: [] }), /number of control points/],
    [() => new Surface({ ...net, counts: 9 as never }), /counts must be a pair/],
    [() => new Surface({ ...net, orders: 2 as never }), /orders must be a pair/],
    [() => new Surface({ ...net, knots: [0, 0, 0, 2, 2, 2] as never }), /knots must be a pair/],
    [() => new Surface({ ...net, knots: [0, 0] as never }), /knots must be a flat array/],
    [() => new Patches({ orders: [3, 3, 3] as never, points: net.points }), /orders must be a pair/],
    [() => new Surface({ ...net, points: net.points.with(4, NaN) }), /control point 1 is not finite/],
    [() => new Patches({ orders: [3, 3], points: net.points.with(8, Infinity) }), /control point 2 is not/],
    [() => new Curve({ points: [0, 0, 0, 1e39, 0, 0] }), /point 1 .* too large/],
    [() => new Curve({ points: [1e30, 0, 0], weights: [1e30] }), /point 0 .* too large/],
    [() => new Curve({ points: new Array(3) }), /control point 0 is not finite/],
    [() => surface.setPoints(net.points.with(26, NaN)), /control point 8 is not finite/],
    [() => new Curve({ points: [1e9, 0, 0, 1e9 + 1, 1, 0] }), /floats cannot hold the points/],
    [() => new Patches({ orders: [2, 1], points: [0, 0, 0, 1e-50, 0, 0] }), /floats cannot hold the points/],
    [() => surface.setPoints(Array.from(net.points, (x) => x + 1e9)), /floats cannot hold the points/],
    [() => new Curve({ points: [0, 0, 0], knots: [1e9, 1e9 + 100] }), /floats cannot hold the knots/],
    [() => surface.points(new DataView(new ArrayBuffer(8)) as never), /flat array/],
    [() => surface.points(new BigInt64Array(2) as never), /flat array/],
    [() => surface.grid(0, 1), /number of segments/],
    [() => surface.grid(65535, 65535), /number of points/],
    [() => surface.grid(1, 1, everything(3)), /positions must have 12 numbers/],
    [() => surface.grid(1, 1, {}), /Float32Array/],
    [() => surface.points([1, 2, 3]), /multiple of 2/],
  ];
  for (const [call, message] of cases) assert.throws(call, message);
  assert(surface.points([NaN, Infinity]).positions.every(Number.isNaN));
  new Reference(net).check(1, 1, surface.grid(1, 1), 3);
});
