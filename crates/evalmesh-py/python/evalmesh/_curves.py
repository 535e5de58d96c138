"""Bézier and NURBS curves."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, SupportsIndex, overload

from numpy.typing import ArrayLike

from ._arrays import NUMBERS, Array, whole
from ._shape import Quantity, Shape
from ._spline import Spline


class Curve(Shape):
    """The calls of `BezierCurve` and `NurbsCurve`.

    Parameters broadcast against `batch_shape`, and a result has one more axis, of `dimension` components. Outside
    the domain the curve is extrapolated. `out` takes the result in place of a new array.
    """

    _SIDES = 1

    @property
    def degree(self) -> int:
        """The degree of its polynomials."""
        return self._degrees()[0]

    @property
    def domain(self) -> tuple[float, float]:
        """The parameters at its two ends."""
        start, end = self._native.domain()[0]
        return start, end

    def __call__(self, u: ArrayLike, *, out: Array | None = None) -> Array:
        """The points at `u`.

        >>> BezierCurve([[0, 0], [1, 2], [2, 0]])([0, 0.5])
        array([[0., 0.],
               [1., 1.]])
        """
        return self.evaluate(u, "position", out=out)

    def derivative(self, u: ArrayLike, *, out: Array | None = None) -> Array:
        """The first derivatives at `u`."""
        return self.evaluate(u, "du", out=out)

    @overload
    def evaluate(self, u: ArrayLike, what: Quantity, *, out: Array | None = None) -> Array: ...  # type: ignore[overload-overlap]
    @overload
    def evaluate(
        self, u: ArrayLike, what: Sequence[Quantity] = ..., *, out: Sequence[Array] | None = None
    ) -> tuple[Array, ...]: ...
    def evaluate(self, u: Any, what: Any = ("position", "du"), *, out: Any = None) -> Any:
        """An array for each of "position" and "du" that `what` names, in one pass."""
        if type(u) in NUMBERS and out is None and not self._batch:
            return self._native.point(u, 0.0, what)
        return self._native.points(u, None, what, out)

    @overload
    def grid(self, segments: SupportsIndex, what: Quantity = ..., *, out: Array | None = None) -> Array: ...  # type: ignore[overload-overlap]
    @overload
    def grid(
        self, segments: SupportsIndex, what: Sequence[Quantity], *, out: Sequence[Array] | None = None
    ) -> tuple[Array, ...]: ...
    def grid(self, segments: Any, what: Any = "position", *, out: Any = None) -> Any:
        """The points at the ends of equal steps across the domain, of shape (..., segments + 1, dimension).

        >>> BezierCurve([[0, 0], [1, 2], [2, 0]]).grid(2).tolist()
        [[0.0, 0.0], [1.0, 1.0], [2.0, 0.0]]
        """
        return self._native.grid(whole(segments, "segments"), 1, what, out)


class BezierCurve(Curve):
    """A Bézier curve whose control point i is `points[..., i, :]`. Leading axes are a batch.

    It has up to 64 points, of 1 to 4 components. It is rational if it has positive `weights`, or if its points are
    `homogeneous`, as (wx, wy, w). Its `domain` is (0, 1) unless given.

    >>> arc = BezierCurve([[5, 0], [5, 5], [0, 5]], weights=[1, 1, 2])
    >>> arc(0.5)
    array([3., 4.])
    """


class NurbsCurve(Curve, Spline):
    """A NURBS curve. `points`, `weights` and `homogeneous` are as for a `BezierCurve`.

    There are `degree + 1` more `knots` than points, as in scipy, so either gives the other. Without knots they are
    even and clamped from 0 to 1, and the degree is 3. A `periodic` curve closes smoothly; its knots are those of one
    period, one more than the points, and its `points` then end with the first `degree` again. `domain` narrows the
    range of parameters.

    >>> curve = NurbsCurve([[1, 1], [2, 4], [5, 4], [6, 2]], knots=[0, 0, 0, 2, 7, 7, 7])
    >>> curve.degree, curve(7)
    (2, array([6., 2.]))
    """

    def __init__(
        self,
        points: ArrayLike,
        knots: ArrayLike | None = None,
        *,
        degree: int | None = None,
        weights: ArrayLike | None = None,
        homogeneous: bool = False,
        periodic: bool = False,
        domain: ArrayLike | None = None,
    ) -> None:
        self._build_spline(points, [(knots, degree)], [periodic], weights, homogeneous, domain)

    @property
    def knots(self) -> Array:
        """The whole knot vector. Read-only."""
        return self._knots[0]
