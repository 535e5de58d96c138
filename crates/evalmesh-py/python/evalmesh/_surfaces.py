"""Bézier patches and NURBS surfaces."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import NUMBERS, Array, line, whole
from ._shape import Quantity, Shape
from ._spline import Spline

if TYPE_CHECKING:
    from ._parts import Face, Outline

Side = SupportsIndex | ArrayLike


class Surface(Shape):
    """The calls of `BezierPatch` and `NurbsSurface`.

    `u`, `v` and `batch_shape` broadcast together, and a result has one more axis, of `dimension` components. Outside
    the domain the surface is extrapolated. `out` takes the results in place of new arrays.
    """

    _SIDES = 2

    @property
    def degree(self) -> tuple[int, int]:
        """The degrees along u and along v."""
        along_u, along_v = self._degrees()
        return along_u, along_v

    @property
    def domain(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """The parameters at the two ends of u, and of v."""
        (u1, u2), (v1, v2) = self._native.domain()
        return (u1, u2), (v1, v2)

    def __call__(self, u: ArrayLike, v: ArrayLike, *, out: Array | None = None) -> Array:
        """The points at (u, v)."""
        return self.evaluate(u, v, "position", out=out)

    def normal(self, u: ArrayLike, v: ArrayLike, *, out: Array | None = None) -> Array:
        """The unit normals along du x dv. At a pole, it is the limit from inside.

        >>> tip = BezierPatch([[[0, 0, 0], [1, 2, 0]], [[2, 0, 0], [1, 2, 0]]])
        >>> tip.normal(0.5, 1) + 0
        array([0., 0., 1.])
        """
        return self.evaluate(u, v, "normal", out=out)

    def derivatives(self, u: ArrayLike, v: ArrayLike, *, out: Sequence[Array] | None = None) -> tuple[Array, ...]:
        """The first derivatives (du, dv)."""
        return self.evaluate(u, v, ("du", "dv"), out=out)

    @overload
    def evaluate(self, u: ArrayLike, v: ArrayLike, what: Quantity, *, out: Array | None = None) -> Array: ...  # type: ignore[overload-overlap]
    @overload
    def evaluate(
        self, u: ArrayLike, v: ArrayLike, what: Sequence[Quantity] = ..., *, out: Sequence[Array] | None = None
    ) -> tuple[Array, ...]: ...
    def evaluate(self, u: Any, v: Any, what: Any = ("position", "normal"), *, out: Any = None) -> Any:
        """An array for each of "position", "normal", "du" and "dv" that `what` names, in one pass."""
        if type(u) in NUMBERS and type(v) in NUMBERS and out is None and not self._batch:
            return self._native.point(u, v, what)
        return self._native.points(u, v, what, out)

    @overload
    def grid(self, u: Side, v: Side, what: Quantity, *, out: Array | None = None) -> Array: ...  # type: ignore[overload-overlap]
    @overload
    def grid(
        self, u: Side, v: Side, what: Sequence[Quantity] = ..., *, out: Sequence[Array] | None = None
    ) -> tuple[Array, ...]: ...
    def grid(self, u: Any, v: Any, what: Any = ("position", "normal"), *, out: Any = None) -> Any:
        """The positions and normals, or `what` else, at every pair of a u and a v. This is the fastest call.

        Each side is a number of equal segments across the domain, or an array of parameters. A result is indexed
        [..., u, v, component].

        >>> patch = BezierPatch([[[0, 0, 0], [0, 2, 0]], [[2, 0, 0], [2, 2, 0]]])
        >>> positions, normals = patch.grid(4, 8)
        >>> positions.shape, positions[1, 6]
        ((5, 9, 3), array([0.5, 1.5, 0. ]))
        """
        if type(u) in NUMBERS and type(v) in NUMBERS:
            return self._native.grid(whole(u, "segments"), whole(v, "segments"), what, out)
        return self._native.lines(self._side(u, 0), self._side(v, 1), what, out)

    def _side(self, given: Any, axis: int) -> Array:
        if np.ndim(given) == 0:
            return self._native.steps(axis, whole(given, "segments"))
        return line(given, "uv"[axis], self._dtype)

    def trim(self, outer: Outline | None = None, holes: Iterable[Outline] = ()) -> Face:
        """The face inside `outer`, or the whole domain, and outside the `holes`. Each is what a `Loop` takes.

        >>> patch = BezierPatch([[[0, 0, 0], [0, 2, 0]], [[2, 0, 0], [2, 2, 0]]])
        >>> frame = patch.trim(holes=[[(0.25, 0.25), (0.75, 0.25), (0.75, 0.75), (0.25, 0.75)]])
        >>> len(frame.mesh().triangles)
        8
        """
        from ._parts import Face, Loop  # It imports this module.

        loops = [] if outer is None else [Loop(outer)]
        return Face(self, loops + [Loop(hole, is_hole=True) for hole in holes])


class BezierPatch(Surface):
    """A Bézier patch whose control point (i, j) is `points[..., i, j, :]`, with i along u. Leading axes are a batch.

    It has up to 64 points each way, of 1 to 4 components. It is rational if it has positive `weights`, or if its
    points are `homogeneous`, as (wx, wy, wz, w). Its `domain` is ((0, 1), (0, 1)) unless given.

    >>> import numpy as np
    >>> BezierPatch(np.zeros((32, 4, 4, 3), np.float32))
    <BezierPatch: batch of 32, degree 3x3, 4x4 points in 3D, float32>
    """


class NurbsSurface(Surface, Spline):
    """A NURBS surface. `points`, `weights` and `homogeneous` are as for a `BezierPatch`.

    `knots`, `degree`, `periodic` and `domain` are pairs, for u and v, of what a `NurbsCurve` takes. One `degree` or
    `periodic` serves both.

    >>> import numpy as np
    >>> tube = NurbsSurface(np.zeros((6, 2, 3)), degree=(3, 1), periodic=(True, False))
    >>> tube.knots[1]
    array([0., 0., 1., 1.])
    """

    def __init__(
        self,
        points: ArrayLike,
        knots: Sequence[ArrayLike | None] | None = None,
        *,
        degree: int | Sequence[int | None] | None = None,
        weights: ArrayLike | None = None,
        homogeneous: bool = False,
        periodic: bool | Sequence[bool] = False,
        domain: ArrayLike | None = None,
    ) -> None:
        axes = list(zip(_pair(knots, "knots"), _pair(degree, "degree"), strict=True))
        self._build_spline(points, axes, _pair(periodic, "periodic"), weights, homogeneous, domain)

    @property
    def knots(self) -> tuple[Array, Array]:
        """The whole knot vectors along u and along v. Read-only."""
        along_u, along_v = self._knots
        return along_u, along_v


def _pair(value: Any, name: str) -> tuple[Any, ...]:
    if value is None or isinstance(value, int):
        return value, value
    pair = tuple(value) if np.iterable(value) else (value, value)
    if len(pair) != 2:
        raise ValueError(f"{name} must be a pair, for u and v, not {len(pair)} values")
    return pair
