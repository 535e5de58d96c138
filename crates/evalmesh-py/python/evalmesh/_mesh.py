"""Meshes, and the calls of everything that can become one."""

from __future__ import annotations

import inspect
import os
import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import whole

if TYPE_CHECKING:
    from ._model import Model, Part

Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]
Up = Literal["y", "z"]

NOTEBOOK_SIZE = (512, 384)
# A picture that nobody asked for must come quickly. A large batch may be a heap of patches, which is slow to sew.
NOTEBOOK_FACES = 128
NOTEBOOK_TRIANGLES = 5_000_000


class ModelWarning(UserWarning):
    """Something in a file or a model was odd, or was left out."""


def warn(*messages: str | None) -> None:
    """Issues warnings from the line that called into the package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    for message in filter(None, messages):
        warnings.warn(message, ModelWarning, stacklevel=level)


def counted(count: int, noun: str) -> str:
    """Such as "1 face" or "1,024 faces"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


class FaceRange(NamedTuple):
    """The part of a mesh that came from one face. It is `flipped` if its normals oppose du x dv."""

    name: str | None
    vertices: slice
    triangles: slice
    closed: bool
    flipped: bool
    part: int
    tint: tuple[float, float, float, float] | None


class Polyline(NamedTuple):
    """The part of a mesh that came from one curve."""

    name: str | None
    vertices: slice
    has_normals: bool


@dataclass(eq=False, repr=False)
class Mesh:
    """Triangles and polylines over one list of vertices. The arrays are yours, and changes to them are written.

    Each face has its own vertices. `welded` gives each vertex the first that is the same point of the model, so
    `welded[triangles]` are the triangles of one connected surface. If you add or remove rows, the slices in `faces`
    and `polylines` must follow.
    """

    positions: NDArray[np.float64]
    normals: NDArray[np.float64]
    texture_coordinates: NDArray[np.float64]
    colors: NDArray[np.float64] | None
    welded: NDArray[np.uint32]
    triangles: NDArray[np.uint32]
    faces: list[FaceRange]
    polylines: list[Polyline]
    open_edges: int
    tolerance: float | None
    closing_tolerance: float | None
    skipped: list[str]
    curves_left_out: int
    unit: str | None
    source: str | None

    def write(self, path: Path, *, up: Up = "z", units: str | None = None) -> None:
        """Writes a .glb, .obj, .ply or .stl file, whole or not at all.

        GLB is turned from `up` to y-up, and is in metres if the unit is known. The others can convert to `units`.
        """
        name = os.fsdecode(path)
        if self.source and all(map(os.path.isfile, (name, self.source))) and os.path.samefile(name, self.source):
            raise _native.FileError(f"{name}: the output would overwrite the input")
        warn(_native.write(self, name, up, units))

    def to_bytes(self, format: Literal["glb", "obj", "ply", "stl"], *, up: Up = "z", units: str | None = None) -> bytes:
        """What `write` would put in a file."""
        content, warning = _native.encode(self, format, up, units)
        warn(warning)
        return content

    def render(
        self,
        *,
        size: tuple[int, int] = (1024, 768),
        view: tuple[float, float] = (30, 25),
        up: Up = "z",
        wireframe: bool = False,
        control_net: Meshable | None = None,
    ) -> bytes:
        """A PNG picture. `view` is the azimuth and elevation in degrees, and `control_net` is drawn over the mesh."""
        net = None if control_net is None else control_net._model()._native
        return _native.render(self, [whole(side, "size") for side in size], view, up, bool(wireframe), net)

    def _repr_png_(self) -> bytes | None:
        return self.render(size=NOTEBOOK_SIZE) if len(self.positions) else None

    def __repr__(self) -> str:
        facts = [counted(len(self.triangles), "triangle")]
        if len(self.triangles):
            facts.append(counted(self.open_edges, "open edge") if self.open_edges else "closed")
        others = [(len(self.polylines), "polyline", ""), (len(self.skipped), "bad shape", " skipped")]
        others.append((self.curves_left_out, "curve", " left out"))
        facts += [counted(count, noun) + fate for count, noun, fate in others if count]
        if self.tolerance is not None:
            facts.append(f"within {self.tolerance:.3g} {self.unit or ''}".rstrip())
        return f"<Mesh: {', '.join(facts)}>"


class Meshable:
    """A model, or something that can be all of one."""

    def _model(self) -> Model:
        from ._model import Model  # It imports this module.

        return Model(cast("Part", self))

    def mesh(
        self,
        tolerance: float | str | None = None,
        *,
        grid: int | None = None,
        angle: float | None = None,
        sew_gap: float | str | None = None,
        curves: bool | None = None,
        skip_bad_faces: bool = False,
        threads: int | None = None,
        max_triangles: int | None = None,
    ) -> Mesh:
        """Sews the faces together and meshes them, or raises `MeshError`.

        Args:
            tolerance: The furthest the mesh may be from the model: in its units, or a share of its diagonal such as
                "0.1%", which is the default.
            grid: Instead of a tolerance, the segments each way on every Bézier piece.
            angle: The most that the normal may turn across a triangle, in degrees.
            sew_gap: Edges this close are sewn together. It is written as a tolerance is, and is "0.01%" by default.
            curves: Whether to include free curves beside faces. By default, those of a file are left out.
            skip_bad_faces: Leave out a face that cannot be meshed, with a `ModelWarning`.
            threads: Use at most this many. The default is one for each core.
            max_triangles: Refuse a larger mesh. The default is 100 million.
        """
        lengths = {"tolerance": tolerance, "grid": grid, "angle": angle, "sew_gap": sew_gap}
        limits = {"threads": threads, "max_triangles": max_triangles}
        return self._model()._mesh({**lengths, **limits, "curves": curves, "skip_bad_faces": bool(skip_bad_faces)})

    def _repr_png_(self) -> bytes | None:
        """A picture for notebooks, which show the text alone if there is none."""
        try:
            model = self._model()
            faces, curves, _ = model._native.counts
            if model.format is None and faces > NOTEBOOK_FACES:
                return None
            mesh = model.mesh(curves=True, max_triangles=NOTEBOOK_TRIANGLES)
            is_planar = not mesh.positions[:, 2].any()
            return mesh.render(
                size=NOTEBOOK_SIZE,
                view=(0, 90) if is_planar else (30, 25),
                control_net=model if faces + curves == 1 else None,
            )
        except ValueError:
            return None
