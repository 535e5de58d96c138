"""OpenGL's calls."""

import pickle
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support import ROOT, SQUARE, random_shape, reference

from evalmesh import BezierCurve, BezierPatch, gl

PRECISIONS = [("f", np.float32), ("d", np.float64)]


def square(**options):
    context = gl.Context(**options)
    context.map2f(gl.MAP2_VERTEX_3, 0, 1, 6, 2, 0, 1, 3, 2, SQUARE)
    context.enable(gl.MAP2_VERTEX_3)
    return context


@pytest.mark.parametrize("points", [None, ["1"] * 6, np.full(6, 1j)])
@pytest.mark.parametrize("call", ["map1f", "map1d"])
def test_control_points_are_real_numbers(call, points):
    with pytest.raises(TypeError, match="points must be real numbers"):
        getattr(gl.Context(), call)(gl.MAP1_INDEX, 0, 1, 1, 1, points)


@pytest.mark.parametrize("limit", [-1, 2**32])
def test_the_limit_must_fit_an_index(limit):
    with pytest.raises(ValueError, match="max_vertices must be from 0 to 4294967295"):
        gl.Context(max_vertices=limit)


def test_the_enums_are_the_cores():
    pairs = re.findall(r"(\w+) = (0x\w+),", (ROOT / "crates/evalmesh/src/gl/enums.rs").read_text())
    ours = {name: value for name, value in vars(gl).items() if isinstance(value, int)}
    assert ours == {name: int(value, 16) for name, value in pairs}


@pytest.mark.parametrize(("suffix", "dtype"), PRECISIONS)
def test_a_surface_is_scipys_by_mesh_point_and_coordinate(suffix, dtype):
    patch, context = random_shape(BezierPatch, dtype=dtype), gl.Context(dtype=dtype)
    getattr(context, "map2" + suffix)(gl.MAP2_VERTEX_3, 0, 1, 12, 5, 0, 1, 3, 4, np.asfortranarray(patch.points))
    getattr(context, "map_grid2" + suffix)(4, 0, 1, 8, 0, 1)
    context.enable(gl.MAP2_VERTEX_3)
    context.enable(gl.AUTO_NORMAL)
    context.eval_mesh2(gl.FILL, 0, 4, 0, 8)
    context.begin(gl.LINES)
    context.eval_point2(1, 6)
    getattr(context, "eval_coord2" + suffix)(0.25, 0.75)
    context.end()
    arrays = context.take()

    expected, *_ = reference(patch, np.linspace(0, 1, 5)[:, None], np.linspace(0, 1, 9))
    assert (arrays.positions.dtype, context.vertex_count, len(arrays.colors)) == (dtype, 0, 0)
    assert_allclose(arrays.positions[:45], expected.reshape(-1, 3), rtol=0, atol=4 * 9 * np.finfo(dtype).eps)
    assert_array_equal(arrays.normals[[15, 45, 46]], [patch.normal(0.25, 0.75)] * 3)
    assert [(draw.mode, len(draw.indices)) for draw in arrays.draws] == [(gl.TRIANGLES, 192), (gl.LINES, 2)]


@pytest.mark.parametrize(("suffix", "dtype"), PRECISIONS)
def test_a_curve_by_mesh_point_and_coordinate(suffix, dtype):
    curve, context = random_shape(BezierCurve, dtype=dtype), gl.Context(dtype=dtype)
    getattr(context, "map1" + suffix)(gl.MAP1_VERTEX_3, 0, 1, 3, 5, curve.points.astype(">f8"))
    getattr(context, "map_grid1" + suffix)(4, 0, 1)
    context.enable(gl.MAP1_VERTEX_3)
    context.eval_mesh1(gl.LINE, 1, 2)
    context.begin(gl.POINTS)
    context.eval_point1(3)
    getattr(context, "eval_coord1" + suffix)(1)
    context.end()
    assert_array_equal(context.take().positions, curve.grid(4)[1:])


def test_plain_vertices_take_the_current_values():
    context = gl.Context()
    context.color(1, 0.5, 0)
    context.normal(1, 0, 0)
    context.tex_coord(0.25, 0.5)
    context.index(7)
    context.begin(gl.POINTS)
    context.vertex(2, 4, 6, 2)
    context.end()
    found = [array.tolist() for array in context.take()[:6]]
    assert found == [[[1, 2, 3]], [[1, 0, 0]], [[1, 0.5, 0, 1]], [[0.25, 0.5, 0, 1]], [7], [0]]


def test_state_is_read_saved_and_kept_by_clear():
    context = square()
    context.push_attrib(gl.EVAL_BIT)
    context.disable(gl.MAP2_VERTEX_3)
    context.map_grid2f(3, 0, 1, 5, 0, 1)
    assert (context.is_enabled(gl.MAP2_VERTEX_3), context.get(gl.MAP2_GRID_SEGMENTS)) == (False, [3, 5])
    context.pop_attrib()
    context.eval_mesh2(gl.POINT, 0, 1, 0, 1)
    assert context.vertex_count == 4
    context.clear()
    assert (context.vertex_count, context.get_map(gl.MAP2_VERTEX_3, gl.COEFF)) == (0, np.ravel(SQUARE).tolist())


@pytest.mark.parametrize(
    ("code", "call"),
    [
        (gl.INVALID_ENUM, lambda context: context.enable(gl.FILL)),
        (gl.INVALID_VALUE, lambda context: context.map2f(gl.MAP2_VERTEX_3, 0, 1, 2, 2, 0, 1, 6, 2, SQUARE)),
        (gl.INVALID_VALUE, lambda context: context.map2f(gl.MAP2_VERTEX_3, 0, 1, 3, 4, 0, 1, 12, 4, SQUARE)),
        (gl.INVALID_OPERATION, lambda context: context.end()),
        (gl.INVALID_OPERATION, lambda context: (context.begin(gl.POINTS), context.take())),
        (gl.STACK_UNDERFLOW, lambda context: context.pop_attrib()),
        (gl.OUT_OF_MEMORY, lambda context: context.eval_mesh2(gl.FILL, 0, 10, 0, 10)),
        (gl.OUT_OF_MEMORY, lambda context: context.eval_mesh2(gl.FILL, *[-(2**31), 2**31 - 1] * 2)),
    ],
)
def test_errors_have_opengls_codes(code, call):
    with pytest.raises(gl.Error) as caught:
        call(square(max_vertices=100))
    assert caught.value.code == pickle.loads(pickle.dumps(caught.value)).code == code
