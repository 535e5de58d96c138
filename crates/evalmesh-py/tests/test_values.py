"""Evaluation, against scipy and against mathematics."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support import KINDS, SQUARE, random_shape, reference, sides, sphere

from evalmesh import BezierCurve, BezierPatch, NurbsCurve, NurbsSurface

every_kind = pytest.mark.parametrize("kind", KINDS)
every_precision = pytest.mark.parametrize("dtype", [np.float32, np.float64])


def quantities(kind):
    return ("position", "du", "dv")[: 1 + sides(kind)]


@every_kind
@every_precision
@pytest.mark.parametrize(("dimension", "rational"), [(d, r) for d in (1, 2, 3, 4) for r in (False, True) if d + r < 5])
def test_points_and_derivatives_are_scipys(kind, dtype, dimension, rational):
    shape = random_shape(kind, (), dimension, rational, dtype)
    parameters = np.random.default_rng(2).random((sides(kind), 5000)).astype(dtype)
    parameters[:, :3] = [0, 0.5, 1]
    for found, expected in zip(
        shape.evaluate(*parameters, quantities(kind)), reference(shape, *parameters), strict=True
    ):
        assert found.dtype == dtype
        # The kernel's bound, 4 (uorder + vorder) epsilon, times the ratio of the weights.
        assert_allclose(found, expected, rtol=0, atol=4 * 9 * 4 * np.finfo(dtype).eps * np.abs(expected).max())


@pytest.mark.parametrize("kind", [BezierPatch, NurbsSurface])
def test_normals_are_the_unit_cross_product(kind):
    shape, (u, v) = random_shape(kind, rational=True), np.random.default_rng(3).random((2, 100))
    _, du, dv = reference(shape, u, v)
    cross = np.cross(du, dv)
    assert_allclose(shape.normal(u, v), cross / np.linalg.norm(cross, axis=1, keepdims=True), atol=1e-11)
    assert_allclose(shape.derivatives(u, v), [du, dv], atol=1e-12)


@every_kind
@every_precision
@pytest.mark.parametrize("rational", [False, True])
def test_every_call_gives_the_same_bits(kind, dtype, rational):
    batch = random_shape(kind, (70,), 3, rational, dtype, domain=np.squeeze([(0.125, 0.875)] * sides(kind)))
    what = quantities(kind) + ("normal",) * (sides(kind) - 1)
    steps = np.linspace(0.125, 0.875, 7)
    parameters = np.meshgrid(*[steps] * sides(kind), indexing="ij")
    grids = np.array(batch.grid(*[6] * sides(kind), what))
    assert_array_equal(batch[(..., *[None] * sides(kind))].evaluate(*parameters, what), grids)
    for k in 0, 1, 69:
        assert_array_equal(batch[k].grid(*[6] * sides(kind), what), grids[:, k])
        assert_array_equal(
            batch[k].evaluate(*[0.25, 0.75][: sides(kind)], what),
            grids[:, k, 1][:, 5] if sides(kind) == 2 else grids[:, k, 1],
        )
    if sides(kind) == 2:
        assert_array_equal(batch.grid(steps, 6, what), grids)
        assert_array_equal(batch.grid(steps[::-2], steps[:2], what), grids[:, :, ::-2, :2])


@every_kind
@pytest.mark.parametrize(
    ("batch", "shape"),
    [
        ((), (2, 3)),
        ((3,), ()),
        ((3,), (3,)),
        ((3,), (4, 1)),
        ((3,), (4, 3)),
        ((3, 1), (4,)),
        ((3, 1), (3, 4)),
        ((2, 1, 3), (5, 1, 4, 1)),
        ((1,), (4,)),
        ((0,), ()),
        ((0, 1), (4,)),
        ((3, 1), (0,)),
    ],
)
def test_parameters_broadcast_against_the_batch(kind, batch, shape):
    shapes, rng = random_shape(kind, batch, rational=True), np.random.default_rng(4)
    parameters = [rng.random(shape), rng.random(shape[-1:])][: sides(kind)]
    found, whole = shapes(*parameters), np.broadcast_shapes(batch, shape)
    assert found.shape == (*whole, 3)
    assert found.flags.c_contiguous
    members = np.broadcast_to(np.arange(np.prod(batch, dtype=int)).reshape(batch), whole)
    for index in np.ndindex(whole):
        member = shapes[np.unravel_index(members[index], batch)]
        expected, *_ = reference(member, *(np.broadcast_to(array, whole)[index] for array in parameters))
        assert_allclose(found[index], expected, atol=1e-13)


@every_kind
def test_jobs_that_threads_share_have_every_entry_in_its_place(kind):
    parameters = np.random.default_rng(5).random((sides(kind), 300_001))
    shape = random_shape(kind)
    assert_allclose(shape(*parameters)[::997], reference(shape, *parameters[:, ::997])[0], atol=1e-13)
    batch, segments = random_shape(kind, (3001,)), [(80,), (8, 8)][sides(kind) - 1]
    grids = batch.grid(*segments, "position")
    for k in range(0, 3001, 250):
        assert_array_equal(grids[k], batch[k].grid(*segments, "position"))


@pytest.mark.parametrize("degree", range(8))
def test_a_curve_is_scipys_and_has_the_bits_of_a_surface_along_it(degree):
    rng = np.random.default_rng(degree)
    points, knots, u = rng.uniform(-1, 1, (20, 3)), np.cumsum(rng.uniform(0.1, 1, 21 + degree)), rng.random(200)
    curve = NurbsCurve(points, knots)
    u = np.interp(u, (0, 1), curve.domain)
    assert_allclose(curve(u), reference(curve, u)[0], rtol=0, atol=4 * (degree + 2) * np.finfo(float).eps)
    assert_array_equal(curve(u), NurbsSurface(np.stack([points, -points], 1), (knots, None))(u, 0))


@pytest.mark.parametrize("kind", [NurbsCurve, NurbsSurface])
@every_precision
def test_the_first_few_points_of_a_large_spline_have_the_bits_of_later_ones(kind, dtype):
    rng, counts = np.random.default_rng(8), [(900,), (40, 30)][sides(kind) - 1]
    domain = np.squeeze([(0.01, 0.9)] * sides(kind))
    spline = kind(rng.random((*counts, 3), dtype), weights=rng.uniform(1, 2, counts), domain=domain)
    knot = (spline.knots if sides(kind) == 1 else spline.knots[0])[9]
    parameters = [rng.permutation([-0.1, 0.01, knot, 0.5, 0.9, 1.1, np.nan]) for _ in counts]
    what = quantities(kind) + ("normal",) * (sides(kind) - 1)
    first = spline.evaluate(*parameters, what)
    spline(*rng.random((sides(kind), 10_000)))
    assert_array_equal(first, spline.evaluate(*parameters, what))


@pytest.mark.parametrize("batch", [(), (3,)])
@pytest.mark.parametrize("line", [[0.25, 0.5, 1], [0.25], np.zeros((0, 1))])
def test_a_number_goes_with_every_other_parameter(batch, line):
    surface, same = random_shape(NurbsSurface, batch), np.full(np.shape(line), 0.75)
    assert_array_equal(surface(line, 0.75), surface(line, same))
    assert_array_equal(surface(0.75, line), surface(same, line))


def test_known_values():
    assert_array_equal(BezierPatch(SQUARE)(0.25, 0.75), [0.5, 1.5, 0])
    assert_array_equal(BezierCurve([[5, 0], [5, 5], [0, 5]], [1, 1, 2])(0.5), [3, 4])
    assert_array_equal(BezierCurve([[5, 0, 1], [5, 5, 1], [0, 10, 2]], homogeneous=True)([0.5, 1]), [[3, 4], [0, 5]])
    assert_allclose(BezierCurve([[i, i * i] for i in range(12)])(0.5), [5.5, 33], rtol=1e-15)
    spline = NurbsCurve([[1, 1], [2, 4], [5, 4], [6, 2]], [0, 0, 0, 2, 7, 7, 7])
    assert_allclose(spline([2, 7]), [[20 / 7, 4], [6, 2]], rtol=1e-15)


def test_a_domain_scales_derivatives_and_may_descend():
    patch = BezierPatch(SQUARE, domain=[(4, 0), (1, 3)])
    found = patch.evaluate(3, 5, ["position", "du", "dv", "normal"])
    assert_array_equal(found, [[0.5, 4, 0], [-0.5, 0, 0], [0, 1, 0], [0, 0, 1]])


def test_a_sphere_has_normals_at_its_poles():
    positions, normals = sphere(2, (3, 5, 7)).grid(12, 9)
    assert_allclose(normals, (positions - (3, 5, 7)) / 2, atol=1e-13)


@pytest.mark.parametrize("knots", [None, [0, 0.1, 0.4, 0.5, 0.9, 1]])
def test_a_periodic_curve_closes_smoothly(knots):
    rng = np.random.default_rng(6)
    curve = NurbsCurve(rng.random((5, 2)), knots, weights=rng.uniform(1, 2, 5), periodic=True)
    assert (curve.degree, curve.domain) == (3, (0, 1))
    assert_allclose(curve.evaluate(0), curve.evaluate(1), atol=1e-13)


def test_a_surface_closes_only_where_asked():
    tube = NurbsSurface(np.random.default_rng(7).random((5, 6, 3)), degree=2, periodic=(False, True))
    positions, normals = tube.grid(4, 4)
    assert_allclose([positions[:, 0], normals[:, 0]], [positions[:, -1], normals[:, -1]], atol=1e-12)
    assert_array_equal(tube.knots[0], [0, 0, 0, 1 / 3, 2 / 3, 1, 1, 1])
