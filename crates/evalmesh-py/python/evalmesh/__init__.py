"""Bézier and NURBS curves and surfaces, to numpy arrays and watertight meshes.

>>> import evalmesh
>>> patch = evalmesh.BezierPatch([[[0, 0, 0], [0, 2, 0]], [[2, 0, 0], [2, 2, 0]]])
>>> patch(0.25, 0.75)
array([0.5, 1.5, 0. ])
>>> positions, normals = patch.grid(64, 64)
>>> patch.mesh(grid=2).triangles.shape
(8, 3)

`read` opens IGES, OBJ and other files, and `evalmesh.gl` has OpenGL's own calls.
"""

import os

from . import _native, gl
from ._curves import BezierCurve, Curve, NurbsCurve
from ._mesh import FaceRange, Mesh, ModelWarning, Polyline
from ._model import Model, parse, read
from ._native import FileError, MeshError
from ._parts import Face, Loop, Wire
from ._surfaces import BezierPatch, NurbsSurface, Surface

__version__ = _native.VERSION
__all__ = [
    "BezierCurve",
    "BezierPatch",
    "Curve",
    "Face",
    "FaceRange",
    "FileError",
    "Loop",
    "Mesh",
    "MeshError",
    "Model",
    "ModelWarning",
    "NurbsCurve",
    "NurbsSurface",
    "Polyline",
    "Surface",
    "Wire",
    "gl",
    "parse",
    "read",
]

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.after_fork)
