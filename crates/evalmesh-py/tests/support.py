"""Shapes to test with, and scipy's account of them."""

from pathlib import Path

import numpy as np
from scipy.interpolate import NdBSpline

import evalmesh

ROOT = Path(__file__).parents[3]
SAMPLES = ROOT / "samples"

SQUARE = [[[0, 0, 0], [0, 2, 0]], [[2, 0, 0], [2, 2, 0]]]
KINDS = [evalmesh.BezierCurve, evalmesh.BezierPatch, evalmesh.NurbsCurve, evalmesh.NurbsSurface]


def sides(kind):
    return 1 if issubclass(kind, evalmesh.Curve) else 2


def random_shape(kind, batch=(), dimension=3, rational=False, dtype=np.float64, **options):
    """It has uneven knots, a double knot and unequal degrees, over the domain from 0 to 1."""
    rng, counts = np.random.default_rng(1), (5, 4)[: sides(kind)]
    if kind in KINDS[2:]:
        knots = [[0, 0, 0, 0, 0.25, 0.5, 0.5, 1, 1, 1, 1], [-1, -0.5, 0, 0.375, 0.75, 1, 1.25, 3]]
        counts, options["knots"] = (7, 5)[: sides(kind)], knots if sides(kind) == 2 else knots[0]
    points = rng.uniform(-1, 1, (*batch, *counts, dimension)).astype(dtype)
    return kind(points, weights=rng.uniform(0.5, 2, (*batch, *counts)) if rational else None, **options)


def reference(shape, *parameters):
    """The position and each derivative of a lone shape, by scipy and the quotient rule."""
    points, count = shape.points.astype(float), len(parameters)
    weights = np.ones(points.shape[:-1]) if shape.weights is None else shape.weights.astype(float)
    degrees = tuple(np.atleast_1d(shape.degree).tolist())
    if hasattr(shape, "knots"):
        knots = [shape.knots] if count == 1 else shape.knots
    else:
        knots = [np.repeat([0, 1], degree + 1) for degree in degrees]
    net = np.concatenate([points * weights[..., None], weights[..., None]], -1)
    spline = NdBSpline(tuple(np.array(vector, float) for vector in knots), net, degrees)
    at = np.stack(np.broadcast_arrays(*parameters), -1).astype(float)
    value = spline(at)
    position = value[..., :-1] / value[..., -1:]
    slopes = [spline(at, nu=nu) for nu in np.eye(count, dtype=int)]
    return position, *((slope[..., :-1] - position * slope[..., -1:]) / value[..., -1:] for slope in slopes)


def sphere(radius=1.0, centre=(0, 0, 0)):
    """An exact one, with a pole at each end of v."""
    ring = np.array([[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1], [1, 0]])
    arc = np.array([[0, -1], [1, -1], [1, 0], [1, 1], [0, 1]])
    points = np.array([[[x * r, y * r, z] for r, z in arc] for x, y in ring])
    weights = np.outer(*(np.resize([1, 0.5**0.5], count) for count in (9, 5)))
    knots = [0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4], [0, 0, 0, 1, 1, 2, 2, 2]
    return evalmesh.NurbsSurface(points * radius + centre, knots, weights=weights)


def area(mesh):
    a, b, c = mesh.positions[mesh.triangles.T]
    return np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2
