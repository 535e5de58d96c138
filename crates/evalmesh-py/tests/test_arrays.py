"""What goes in, what comes out, and what is refused."""

import copy
import pickle
import re
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from support import KINDS, SQUARE, random_shape, sides

from evalmesh import BezierCurve, BezierPatch, NurbsCurve, NurbsSurface

PATCH = BezierPatch(SQUARE)
LINE = BezierCurve([[0], [1]])
NET = np.arange(60.0).reshape(5, 4, 3) ** 2 % 11


def misaligned(array):
    shifted = np.zeros(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)
    shifted[...] = array
    return shifted


@pytest.mark.parametrize(
    ("convert", "dtype"),
    [
        (lambda a: a.tolist(), float),
        (lambda a: a.astype(np.uint8), float),
        (lambda a: a.astype(np.longdouble), float),
        (np.vectorize(Fraction), float),
        (np.asfortranarray, float),
        (lambda a: np.repeat(a[..., ::-1], 2, -1)[..., ::-2], float),
        (lambda a: np.broadcast_to(a, a.shape), float),
        (misaligned, float),
        (np.ma.array, float),
        (lambda a: a.astype(">f8"), float),
        (lambda a: a.astype(">f4"), np.float32),
        (lambda a: a.astype(np.float16), np.float32),
    ],
)
def test_any_real_array_is_taken(convert, dtype):
    weights, u, knots = NET[..., 0] + 1, np.array([0.0, 1, 2]), np.array([0.0, 0, 0, 1, 2, 3, 3, 3])
    found = NurbsSurface(convert(NET), (convert(knots), None), weights=convert(weights))(convert(u), 0.5)
    assert found.dtype == dtype
    assert_array_equal(found, NurbsSurface(NET.astype(dtype), (knots, None), weights=weights)(u, 0.5))


@pytest.mark.parametrize("one", [1, 1.0, True, np.float32(1), np.int8(1), np.array(1), Fraction(1)])
def test_any_number_is_a_parameter(one):
    assert_array_equal(PATCH(one, one), [2, 2, 0])


def test_a_shape_keeps_its_own_points():
    points, weights = NET.copy(), np.ones((5, 4))
    plain, rational = BezierPatch(points), BezierPatch(points, weights)
    points[:], weights[:] = 0, 9
    for patch in plain, rational:
        assert_array_equal(patch.points, NET)
        assert_array_equal(patch(1, 1), NET[-1, -1])
        assert not patch.points.flags.writeable
    assert plain.weights is None
    assert (rational.weights == 1).all()


@pytest.mark.parametrize("kind", KINDS)
def test_nan_and_infinity_pass_through(kind):
    found = random_shape(kind)(*[[np.nan, np.inf, 0.5]] * sides(kind))
    assert np.isfinite(found).all(axis=1).tolist() == [False, False, True]


@pytest.mark.parametrize(
    "make",
    [
        lambda: tuple(np.empty((2, 3, 4, 3))),
        lambda: np.split(np.empty((3, 4, 6)), 2, axis=-1),
        lambda: [np.empty((3, 4, 3), order="F"), misaligned(np.zeros((3, 4, 3)))],
    ],
)
def test_out_is_filled_and_returned(make):
    out, patch = make(), BezierPatch(NET)
    assert all(a is b for a, b in zip(patch.grid(2, 3, out=out), out, strict=True))
    assert_array_equal(out, patch.grid(2, 3))


def test_out_works_for_points_of_a_batch_and_for_one_point():
    batch, u, out = random_shape(BezierPatch, (2,)), np.array([[0.1], [0.2], [0.7]]), np.empty((3, 2, 3))
    assert batch(u, 0.5, out=out) is out
    assert_array_equal(out[:, 1], batch[1](u[:, 0], 0.5))
    assert_array_equal(PATCH(1, 1, out=out[0, 0]), [2, 2, 0])


GRID, BYTES, U = np.empty((2, 2, 3)), bytearray(200), np.zeros((4, 1))
MASKED = np.ma.masked_equal([1.0, 2.0], 2)
SINGLES = NET[0].astype(np.float32)
BAD_WEIGHT = [[[0, 1], [1, 1]], [[0, 1], [1, np.nan]]]


def on_bytes(offset):
    return np.frombuffer(BYTES, float, 12, offset).reshape(2, 2, 3)


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "shape (..., m, n, d) with d from 1 to 4, not (4, 3)", lambda: BezierPatch(np.ones((4, 3)))),
        (ValueError, "d from 1 to 4, not (2, 5)", lambda: BezierCurve(np.ones((2, 5)))),
        (ValueError, "d from 1 to 3", lambda: BezierCurve(np.ones((2, 4)), [1, 1])),
        (ValueError, "d from 2 to 4", lambda: BezierCurve([[1]], homogeneous=True)),
        (ValueError, "not (0, 3)", lambda: BezierCurve(np.ones((0, 3)))),
        (ValueError, "not ()", lambda: BezierCurve(1)),
        (ValueError, "(..., n, d) with d from 1 to 4, not (3,)", lambda: NurbsCurve([1, 2, 3])),
        (ValueError, "order 65 is outside 1 to 64", lambda: BezierCurve(np.ones((65, 3)))),
        (ValueError, "order 65 is outside 1 to 64", lambda: BezierCurve(np.ones((0, 65, 3)))),
        (ValueError, "more than 16777216", lambda: BezierPatch(np.ones((0, 10**6, 10**6, 3)))),
        (ValueError, "more than 16777216", lambda: NurbsCurve(np.ones((0, 10**12, 3)), periodic=True)),
        (TypeError, "real numbers, not complex128", lambda: BezierCurve([[1j]])),
        (TypeError, "real numbers", lambda: PATCH("0.5", 0)),
        (TypeError, "real numbers", lambda: PATCH(None, 0)),
        (TypeError, "real numbers", lambda: PATCH(np.array(["0.5"], object), 0)),
        (ValueError, "weight 3 is not a finite", lambda: BezierCurve(BAD_WEIGHT, homogeneous=True)),
        (ValueError, "weight 3 is not a finite", lambda: NurbsCurve(BAD_WEIGHT, homogeneous=True)),
        (TypeError, "degree must be a whole number", lambda: NurbsCurve(NET[0], degree=2.0)),
        (ValueError, "more points than memory can hold", lambda: PATCH.grid(2**31, [0.5])),
        (AttributeError, "points", lambda: setattr(BezierPatch(SQUARE), "points", NET)),
        (ValueError, "weights must have shape (2, 2), not (3,)", lambda: BezierPatch(SQUARE, [1, 1, 1])),
        (ValueError, "weight 1 is not a positive", lambda: BezierCurve([[0], [1]], [1, 0])),
        (ValueError, "their weights in them already", lambda: BezierCurve([[0, 1]], [1], homogeneous=True)),
        (ValueError, "domain must have shape (2, 2)", lambda: BezierPatch(SQUARE, domain=(0, 1))),
        (ValueError, "two different, finite ends", lambda: BezierCurve([[0]], domain=(1, 1))),
        (ValueError, "range of parameters is empty", lambda: NurbsCurve(NET[0], domain=(2, 3))),
        (ValueError, "expected 5 to 8 knots", lambda: NurbsCurve(NET[0], [0, 1])),
        (ValueError, "expected 7 knots for 4 control points", lambda: NurbsCurve(NET[0], range(8), degree=2)),
        (ValueError, "expected 5 knots", lambda: NurbsCurve(NET[0], range(8), periodic=True)),
        (ValueError, "degree must be from 0 to 3", lambda: NurbsCurve(NET[0], degree=4)),
        (ValueError, "along v: knot 3 is less than", lambda: NurbsSurface(NET, (None, [0, 0, 2, 1, 3, 3]))),
        (ValueError, "knot 2 is not a finite", lambda: NurbsCurve(NET[0], [0, 0, np.nan, 1, 3, 3])),
        (ValueError, "knots must be a pair", lambda: NurbsSurface(NET, range(8))),
        (ValueError, "cannot broadcast parameters of shape (2,) and (3,)", lambda: PATCH([0, 1], [0, 1, 2])),
        (ValueError, "with a batch of shape (5,)", lambda: BezierCurve(NET)([0, 1])),
        (ValueError, "segments must be from 1", lambda: PATCH.grid(0, 4)),
        (ValueError, "segments must be from 1", lambda: LINE.grid(10**30)),
        (TypeError, "whole number, not float", lambda: PATCH.grid(4.0, 4)),
        (ValueError, "u must have one axis", lambda: PATCH.grid([[0]], 4)),
        (MemoryError, "allocate", lambda: PATCH.grid(10**8, 10**8)),
        (MemoryError, "allocate", lambda: PATCH(np.zeros((10**5, 1, 1)), np.broadcast_to(0.0, (10**5, 10**7)))),
        (ValueError, "not 'tangent'", lambda: PATCH.grid(1, 1, "tangent")),
        (ValueError, "a curve has 'position' and 'du'", lambda: LINE.evaluate(0, "normal")),
        (ValueError, "normals need 3 dimensions, not 2", lambda: BezierPatch(NET[..., :2]).grid(1, 1)),
        (ValueError, "twice", lambda: PATCH.grid(1, 1, ("du", "du"))),
        (TypeError, "an array for each of 2", lambda: PATCH.grid(1, 1, out=GRID)),
        (TypeError, "float64, not list", lambda: PATCH(0, 0, out=[0, 0, 0])),
        (TypeError, "float64, not float32", lambda: PATCH(0, 0, out=np.empty(3, np.float32))),
        (TypeError, "float64, not >f8", lambda: PATCH(0, 0, out=np.empty(3, ">f8"))),
        (ValueError, "shape (3, 2, 3), not (2, 2, 3)", lambda: PATCH.grid(2, 1, "du", out=GRID)),
        (ValueError, "read-only", lambda: PATCH(0, 0, out=np.frombuffer(bytes(24)))),
        (ValueError, "read-only", lambda: PATCH(0, 0, out=np.broadcast_to(0.0, 3))),
        (ValueError, "overlap", lambda: PATCH.grid(1, 1, out=(GRID, GRID))),
        (ValueError, "overlap", lambda: PATCH.grid(1, 1, out=(GRID, GRID[::-1]))),
        (ValueError, "overlap", lambda: PATCH.grid(1, 1, out=(on_bytes(0), on_bytes(88)))),
        (ValueError, "out overlaps the parameters", lambda: LINE(U[:, 0], out=U)),
        (ValueError, "points are masked", lambda: BezierPatch(np.ma.masked_equal(NET, 0))),
        (ValueError, "points are masked", lambda: BezierCurve(list(np.ma.masked_equal(NET[0], 0)))),
        (ValueError, "weights are masked", lambda: BezierCurve([[0], [1]], MASKED)),
        (ValueError, "knots are masked", lambda: NurbsCurve([[0]], MASKED)),
        (ValueError, "parameters are masked", lambda: LINE(MASKED)),
        (ValueError, "parameters are masked", lambda: LINE(np.ma.masked)),
        (ValueError, "v are masked", lambda: PATCH.grid(1, MASKED)),
        (ValueError, "float32 cannot hold the knots", lambda: NurbsCurve(SINGLES, 1.7e9 + 1e3 * np.arange(8))),
        (ValueError, "float32 cannot hold the ends", lambda: BezierCurve(SINGLES, domain=(1.7e9, 1.7e9 + 1e3))),
        (TypeError, "not a batch", lambda: list(PATCH)),
        (IndexError, "too many indices", lambda: BezierCurve(NET)[0, 0]),
    ],
)
def test_mistakes_are_named(error, message, call):
    with pytest.raises(error, match=re.escape(message)):
        call()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("again", [copy.copy, copy.deepcopy, lambda shape: pickle.loads(pickle.dumps(shape))])
def test_copies_are_the_same_shape(kind, again):
    shape = random_shape(kind, (2,), 2, True, np.float32, domain=np.squeeze([(0.3, 0.6)] * sides(kind)))
    other = again(shape)
    assert (type(other), repr(other), other.domain) == (kind, repr(shape), shape.domain)
    assert_array_equal(other.grid(*[5] * sides(kind), "du"), shape.grid(*[5] * sides(kind), "du"))


def test_a_batch_is_a_sequence():
    batch = BezierCurve(NET + 1, homogeneous=True)
    assert repr(batch) == "<BezierCurve: batch of 5, degree 3, 4 points in 2D, rational, float64>"
    assert_array_equal([curve.weights for curve in batch], NET[..., 2] + 1)
    assert_array_equal(batch[[4, 0]].points, (NET[[4, 0], :, :2] + 1) / (NET[[4, 0], :, 2:] + 1))
