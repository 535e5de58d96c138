"""What a model is made of: faces, their trim loops, and free curves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import DOUBLE, real, whole
from ._curves import BezierCurve, Curve, NurbsCurve
from ._mesh import Meshable
from ._shape import Shape
from ._surfaces import BezierPatch, NurbsSurface, Surface

Outline = Curve | Sequence[Curve] | ArrayLike

# The attribute maps, and the components of each.
MAPS = {"normal": 3, "texture": 2, "color": 4}


@dataclass(frozen=True, init=False)
class Loop:
    """A closed chain in a surface's (u, v): a 2D curve, several end to end, or the corners of a polygon.

    It may run either way round, and touch but not cross another. The face lies outside it if it `is_hole`.
    """

    curves: tuple[Curve, ...]
    is_hole: bool

    def __init__(self, curves: Outline, is_hole: bool = False) -> None:
        given: Any = [curves] if isinstance(curves, Shape) else curves
        if not (isinstance(given, Sequence) and given and all(isinstance(curve, Shape) for curve in given)):
            corners = real(given, "the corners of a loop", DOUBLE)
            if corners.shape[1:] != (2,) or len(corners) < 3:
                raise ValueError(f"a polygon must have shape (n, 2) with n of 3 or more, not {corners.shape}")
            is_closed = np.array_equal(corners[0], corners[-1])
            given = [NurbsCurve(corners if is_closed else np.vstack([corners, corners[0]]), degree=1)]
        for curve in given:
            _check(curve, "a trim curve", Curve, 2)
        vars(self).update(curves=tuple(given), is_hole=bool(is_hole))


@dataclass(frozen=True)
class Face(Meshable):
    """A surface to be meshed, with the `loops` that trim it. A batch of surfaces makes as many faces.

    `normal`, `texture` and `color` are surfaces of 3, 2 and 4 components over the same (u, v), which give each vertex
    that attribute. `tint` is one sRGB colour and alpha for all of it. Faces are sewn to those of their `part` first.
    """

    surface: Surface
    loops: Sequence[Loop] = ()
    _: KW_ONLY
    name: str | None = None
    part: int = 0
    tint: tuple[float, float, float, float] | None = None
    normal: Surface | None = None
    texture: Surface | None = None
    color: Surface | None = None

    def __post_init__(self) -> None:
        vars(self).update(surface=_in_space(self, "surface", Surface), loops=tuple(self.loops))
        if not all(isinstance(loop, Loop) for loop in self.loops):
            raise TypeError("each of the loops must be a Loop")
        vars(self).update(part=whole(self.part, "part", 0))
        if self.tint is not None:
            tint = real(self.tint, "tint", DOUBLE)
            if tint.shape != (4,):
                raise ValueError(f"tint must have shape (4,), for red, green, blue and alpha, not {tint.shape}")
            vars(self).update(tint=tuple(tint.tolist()))


@dataclass(frozen=True)
class Wire(Meshable):
    """A free curve to be meshed as a polyline. Its attribute maps are curves, and mean what they do on a `Face`."""

    curve: Curve
    _: KW_ONLY
    name: str | None = None
    normal: Curve | None = None
    texture: Curve | None = None
    color: Curve | None = None

    def __post_init__(self) -> None:
        vars(self).update(curve=_in_space(self, "curve", Curve))


def _check(shape: object, name: str, kind: type[Shape], *dimensions: int) -> None:
    if not isinstance(shape, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {type(shape).__name__}")
    if shape.dimension not in dimensions:
        raise ValueError(f"{name} must have {dimensions[-1]} dimensions, not {shape.dimension}")


def _in_space(part: Face | Wire, field: str, kind: type[Shape]) -> Shape:
    """Checks a part's name and maps, and returns that of its positions in three dimensions."""
    if not isinstance(part.name, str | None):
        raise TypeError(f"name must be a str, not {type(part.name).__name__}")
    for name, dimension in MAPS.items():
        if (attribute := getattr(part, name)) is not None:
            _check(attribute, name, kind, dimension)
            if attribute.batch_shape:
                raise ValueError(f"{name} cannot be a batch")
    shape: Shape = getattr(part, field)
    _check(shape, field, kind, 1, 2, 3)
    return shape._in_space()


def imported(fields: dict[str, Any]) -> dict[str, Any]:
    """The fields of a face or a wire of the native module, with their splines made into shapes."""
    for name in ("surface", "curve", *MAPS):
        if fields.get(name) is not None:
            fields[name] = _shape(fields[name])
    if "loops" in fields:
        fields["loops"] = [Loop([_shape(curve) for curve in curves], hole) for curves, hole in fields["loops"]]
    return fields


def _shape(spline: _native._Spline) -> Any:
    points, homogeneous, knots, domain = spline
    # One piece has each end of its domain as a knot for each control point.
    sides = zip(knots, domain, points.shape, strict=False)
    is_bezier = all(vector == [start] * count + [end] * count for vector, (start, end), count in sides)
    if len(knots) == 1:
        options: dict[str, Any] = {"homogeneous": homogeneous, "domain": domain[0]}
        return BezierCurve(points, **options) if is_bezier else NurbsCurve(points, knots[0], **options)
    options = {"homogeneous": homogeneous, "domain": domain}
    return BezierPatch(points, **options) if is_bezier else NurbsSurface(points, knots, **options)
