"""Models: read from a file or put together, and then meshed."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cached_property, partial
from typing import Any

from . import _native
from ._arrays import whole
from ._curves import Curve
from ._mesh import FaceRange, Mesh, Meshable, Path, Polyline, counted, warn
from ._parts import Face, Wire, imported
from ._surfaces import Surface

Part = Surface | Face | Curve | Wire


class Model(Meshable):
    """Faces and free curves that are sewn and meshed together. `unit` is a symbol such as "mm", "m" or "in".

    >>> import evalmesh
    >>> lid = evalmesh.BezierPatch([[[0, 0, 0], [0, 2, 0]], [[2, 0, 0], [2, 2, 0]]])
    >>> Model([Face(lid, name="lid")], unit="mm")
    <Model: 1 face, mm>
    """

    # What is known of the file that it came from. A pickle keeps these.
    _source: str | None = None
    _format: str | None = None
    _unreadable: tuple[str, ...] = ()

    def __init__(self, parts: Part | Iterable[Part], *, unit: str | None = None) -> None:
        faces, curves = [], []
        for part in [parts] if isinstance(parts, Meshable) else parts:
            if isinstance(part, Face | Surface):
                faces.append(part if isinstance(part, Face) else Face(part))
            elif isinstance(part, Wire | Curve):
                curves.append(part if isinstance(part, Wire) else Wire(part))
            else:
                raise TypeError(f"a model is made of surfaces, faces, curves and wires, not {type(part).__name__}")
        self._native = _native.Model(faces, curves, unit)

    @classmethod
    def _loaded(cls, native: _native.Model, source: str | None = None) -> Model:
        model = cls.__new__(cls)
        model._native, model._source = native, source
        model._format, model._unreadable = native.format, tuple(native.unreadable)
        warn(*native.warnings, *(f"skipped: {reason}" for reason in native.unreadable))
        return model

    @property
    def faces(self) -> tuple[Face, ...]:
        """Each face, in float64. A file's polygons are not among them, but are in its mesh."""
        return self._faces

    @property
    def curves(self) -> tuple[Wire, ...]:
        """Each curve that bounds no face, in float64."""
        return self._curves

    @cached_property
    def _faces(self) -> tuple[Face, ...]:
        return tuple(Face(**imported(fields)) for fields in self._native.faces())

    @cached_property
    def _curves(self) -> tuple[Wire, ...]:
        return tuple(Wire(**imported(fields)) for fields in self._native.curves())

    @property
    def unit(self) -> str | None:
        """The symbol of its unit of length, if one is known."""
        return self._native.unit

    @property
    def format(self) -> str | None:
        """The format of the file that it was read from."""
        return self._format

    def _model(self) -> Model:
        return self

    def _mesh(self, request: dict[str, Any]) -> Mesh:
        if request["tolerance"] is not None and request["grid"] is not None:
            raise ValueError("give a tolerance or a grid, not both")
        for name in ("tolerance", "angle", "sew_gap"):
            request[name] = None if request[name] is None else str(request[name])
        for name in ("grid", "threads", "max_triangles"):
            request[name] = None if request[name] is None else whole(request[name], name)
        request["curves"] = self.format is None if request["curves"] is None else bool(request["curves"])
        fields, warnings = self._native.mesh(request)
        warn(*warnings)
        fields["skipped"][:0] = self._unreadable
        fields["faces"] = list(map(FaceRange._make, fields["faces"]))
        fields["polylines"] = list(map(Polyline._make, fields["polylines"]))
        return Mesh(**fields, unit=self.unit, source=self._source)

    def __reduce__(self) -> tuple[Any, ...]:
        if self._native.counts[2]:
            raise TypeError("a model with polygons cannot be pickled, but its mesh can")
        file = {"_source": self._source, "_format": self._format, "_unreadable": self._unreadable}
        return partial(Model, unit=self.unit), (self.faces + self.curves,), file

    def __repr__(self) -> str:
        nouns = zip(self._native.counts, ["face", "curve", "ready-made triangle"], strict=True)
        facts = [counted(count, noun) for count, noun in nouns if count] or ["empty"]
        return f"<Model: {', '.join(filter(None, [*facts, self.unit, self.format]))}>"


def read(path: Path, *, skip_bad_faces: bool = False) -> Model:
    """Reads an IGES, OBJ, Newell, BPT, CS184 or evalmesh JSON file, which is recognised by its content.

    A bad file raises `FileError`, and one that cannot be opened `OSError`. With `skip_bad_faces`, a shape that cannot
    be read is left out with a `ModelWarning`.
    """
    name = os.fsdecode(path)
    return Model._loaded(_native.Model.read(name, bool(skip_bad_faces)), os.path.abspath(name))


def parse(content: bytes | bytearray | memoryview | str, *, skip_bad_faces: bool = False) -> Model:
    r"""As `read`, from what a file holds.

    >>> parse("1\n1 1\n0 0 0\n2 0 0\n0 2 0\n2 2 0\n")
    <Model: 1 face, BPT>
    """
    if not isinstance(content, bytes):
        content = content.encode() if isinstance(content, str) else memoryview(content).tobytes()
    return Model._loaded(_native.Model.parse(content, bool(skip_bad_faces)))
