"""What NURBS curves and surfaces share: knots, degrees and closing."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import Array, read_only, real
from ._shape import Shape, fit_weights


class Spline(Shape):
    """A shape with a knot vector for each parameter."""

    def _build_spline(
        self,
        points: ArrayLike,
        axes: list[_native._Axis],
        periodic: Sequence[bool],
        weights: ArrayLike | None,
        homogeneous: bool,
        domain: ArrayLike | None,
    ) -> None:
        net, sides = real(points, "points"), self._SIDES
        # A net of too few axes is refused below.
        for side in range(sides) if any(periodic) and net.ndim > sides else ():
            if periodic[side]:
                place = side - sides - 1
                knots, count = _native.periodic_knots(axes[side], net.shape[place], side, sides)
                around = np.arange(count) % net.shape[place]
                weights = None if weights is None else fit_weights(weights, net).take(around, place + 1)
                net, axes[side] = net.take(around, place), (knots, None)
        self._build(net, weights, homogeneous, domain, axes)

    @cached_property
    def _knots(self) -> list[Array]:
        return [read_only(knots) for knots in self._native.knots()]

    def _degrees(self) -> tuple[int, ...]:
        return tuple(len(knots) - count - 1 for knots, count in zip(self._knots, self._counts(), strict=True))

    def _arguments(self) -> dict[str, Any]:
        return {**super()._arguments(), "knots": self._knots if self._SIDES == 2 else self._knots[0]}
