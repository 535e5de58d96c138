"""What NURBS curves and surfaces share: knots, degrees and closing."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import Array, line, read_only, real, whole
from ._shape import Shape, fit_weights

DEFAULT_DEGREE = 3
MAX_DEGREE = 63

# The knots, the degree and whether it is periodic.
Axis = tuple[ArrayLike | None, int | None, bool]


class Spline(Shape):
    """A shape with a knot vector for each parameter."""

    def _build_spline(
        self,
        points: ArrayLike,
        axes: Sequence[Axis],
        weights: ArrayLike | None,
        homogeneous: bool,
        domain: ArrayLike | None,
    ) -> None:
        net = real(points, "points")
        if net.ndim <= len(axes):
            raise ValueError(f"points must have shape (..., {'m, n' if axes[1:] else 'n'}, d), not {net.shape}")
        vectors = []
        for side, axis in enumerate(axes):
            place = net.ndim - 1 - len(axes) + side
            count = net.shape[place]
            try:
                knots, order = _knots(count, axis, net.dtype)
            except ValueError as error:
                raise ValueError(f"along {'uv'[side]}: {error}" if axes[1:] else str(error)) from None
            if len(knots) - order > count:
                around = np.arange(len(knots) - order) % count
                weights = None if weights is None else fit_weights(weights, net).take(around, place)
                net = net.take(around, place)
            vectors.append(knots)
        self._knots = vectors
        self._build(net, weights, homogeneous, domain, vectors)

    def _degrees(self) -> tuple[int, ...]:
        return tuple(len(knots) - count - 1 for knots, count in zip(self._knots, self._counts(), strict=True))

    def _arguments(self) -> dict[str, Any]:
        return {**super()._arguments(), "knots": self._knots if self._SIDES == 2 else self._knots[0]}


def _knots(count: int, axis: Axis, dtype: np.dtype[Any]) -> tuple[Array, int]:
    """The whole knot vector for `count` control points, and the order."""
    given, degree, periodic = axis
    knots = None if given is None else line(given, "knots", dtype)
    if count == 0:
        raise ValueError("expected at least one control point")
    most = MAX_DEGREE if periodic else min(count - 1, MAX_DEGREE)
    if degree is not None:
        degree = whole(degree, "the degree", 0)
        if degree > most:
            raise ValueError(f"the degree must be from 0 to {most} with {count} control points, not {degree}")
    elif knots is None or periodic:
        degree = min(DEFAULT_DEGREE, most)
    elif not 0 <= (degree := len(knots) - count - 1) <= most:
        expected = f"{count + 1} to {count + 1 + most} knots (points + degree + 1)"
        raise ValueError(f"expected {expected} for {count} control points, found {len(knots)}")

    needed = count + 1 if periodic else count + degree + 1
    if knots is not None and len(knots) != needed:
        spline = f"{count} control points " + ("in a period" if periodic else f"of degree {degree}")
        raise ValueError(f"expected {needed} knots for {spline}, found {len(knots)}")
    return read_only(_native.knots(degree + 1, count, knots, bool(periodic)).astype(dtype, copy=False)), degree + 1
