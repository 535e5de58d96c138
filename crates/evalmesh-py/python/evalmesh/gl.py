"""OpenGL's evaluator calls, with no GL behind them.

Each call `glFooBar(...)` is `Context.foo_bar(...)`, and each `GL_NAME` is `gl.NAME`. A call that OpenGL would refuse
raises `Error` and changes nothing.

>>> from evalmesh import gl
>>> context = gl.Context()
>>> context.map2f(gl.MAP2_VERTEX_3, 0, 1, 3, 2, 0, 1, 6, 2, [0, 0, 0, 2, 0, 0, 0, 2, 0, 2, 2, 1])
>>> context.enable(gl.MAP2_VERTEX_3)
>>> context.map_grid2f(16, 0, 1, 16, 0, 1)
>>> context.eval_mesh2(gl.FILL, 0, 16, 0, 16)
>>> context.take().positions.shape
(289, 3)
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._arrays import DOUBLE, SINGLE, Array, whole

Error = _native.Error


class Draw(NamedTuple):
    """A run of indices for one draw call, whose `mode` is `POINTS`, `LINES` or `TRIANGLES`."""

    mode: int
    indices: NDArray[np.uint32]


class Arrays(NamedTuple):
    """Vertex arrays, ready to upload. That of an attribute is empty if no vertex had it evaluated or set."""

    positions: Array
    normals: Array
    colors: Array
    texture_coordinates: Array
    color_indices: Array
    indices: NDArray[np.uint32]
    draws: list[Draw]


class Context(_native.Context):
    """The evaluator state of one GL context. It gathers up to `max_vertices` of `dtype` until you `take` them."""

    def __new__(cls, *, dtype: DTypeLike = np.float32, max_vertices: int = 100_000_000) -> Context:
        if np.dtype(dtype) not in (SINGLE, DOUBLE):
            raise TypeError(f"dtype must be float32 or float64, not {np.dtype(dtype)}")
        return super().__new__(cls, np.dtype(dtype) == DOUBLE, whole(max_vertices, "max_vertices", 0, 2**32 - 1))

    def take(self) -> Arrays:
        """Hands over all output so far, without copying it. Strips, fans and quads have become lists."""
        *arrays, runs = self._take()
        return Arrays._make([*arrays, [Draw(mode, arrays[-1][start:end]) for mode, start, end in runs]])

    def __repr__(self) -> str:
        return f"<gl.Context: {self.vertex_count:,} vertices gathered>"


# Targets of `map1f` and `map1d`.
MAP1_COLOR_4 = 0x0D90
MAP1_INDEX = 0x0D91
MAP1_NORMAL = 0x0D92
MAP1_TEXTURE_COORD_1 = 0x0D93
MAP1_TEXTURE_COORD_2 = 0x0D94
MAP1_TEXTURE_COORD_3 = 0x0D95
MAP1_TEXTURE_COORD_4 = 0x0D96
MAP1_VERTEX_3 = 0x0D97
MAP1_VERTEX_4 = 0x0D98

# Targets of `map2f` and `map2d`.
MAP2_COLOR_4 = 0x0DB0
MAP2_INDEX = 0x0DB1
MAP2_NORMAL = 0x0DB2
MAP2_TEXTURE_COORD_1 = 0x0DB3
MAP2_TEXTURE_COORD_2 = 0x0DB4
MAP2_TEXTURE_COORD_3 = 0x0DB5
MAP2_TEXTURE_COORD_4 = 0x0DB6
MAP2_VERTEX_3 = 0x0DB7
MAP2_VERTEX_4 = 0x0DB8

# For `enable`, beside the targets.
AUTO_NORMAL = 0x0D80

# For `get_map`.
COEFF = 0x0A00
ORDER = 0x0A01
DOMAIN = 0x0A02

# For `get`, beside what can be enabled.
MAX_EVAL_ORDER = 0x0D30
MAP1_GRID_DOMAIN = 0x0DD0
MAP1_GRID_SEGMENTS = 0x0DD1
MAP2_GRID_DOMAIN = 0x0DD2
MAP2_GRID_SEGMENTS = 0x0DD3

# For `eval_mesh1` and `eval_mesh2`.
POINT = 0x1B00
LINE = 0x1B01
FILL = 0x1B02

# For `begin`.
POINTS = 0x0000
LINES = 0x0001
LINE_LOOP = 0x0002
LINE_STRIP = 0x0003
TRIANGLES = 0x0004
TRIANGLE_STRIP = 0x0005
TRIANGLE_FAN = 0x0006
QUADS = 0x0007
QUAD_STRIP = 0x0008
POLYGON = 0x0009

# For `push_attrib`.
CURRENT_BIT = 0x0001
ENABLE_BIT = 0x2000
EVAL_BIT = 0x0001_0000
TEXTURE_BIT = 0x0004_0000
ALL_ATTRIB_BITS = 0xFFFF_FFFF

# Error codes.
INVALID_ENUM = 0x0500
INVALID_VALUE = 0x0501
INVALID_OPERATION = 0x0502
STACK_OVERFLOW = 0x0503
STACK_UNDERFLOW = 0x0504
OUT_OF_MEMORY = 0x0505
