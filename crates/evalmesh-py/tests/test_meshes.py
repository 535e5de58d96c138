"""Reading, trimming, meshing and writing, against geometry, trimesh and the command."""

import dataclasses
import errno
import io
import json
import os
import pickle
import re
import struct

import numpy as np
import pytest
import trimesh
from numpy.testing import assert_allclose, assert_array_equal
from support import SAMPLES, SQUARE, area, sphere

import evalmesh
from evalmesh import BezierCurve, BezierPatch, Face, Loop, Model, ModelWarning, NurbsCurve, Wire

PATCH = BezierPatch(SQUARE)
ARCH = BezierCurve([[0, 0], [2, 4], [4, 0]])
HOLE = [(0.25, 0.25), (0.75, 0.25), (0.75, 0.75), (0.25, 0.75)]
BOW_TIE = [(0.1, 0.1), (0.9, 0.8), (0.9, 0.1), (0.1, 0.9)]


def solid(mesh):
    return trimesh.Trimesh(mesh.positions, mesh.welded[mesh.triangles], process=False)


@pytest.mark.parametrize(("tolerance", "distance"), [(0.01, 0.01), ("0.1%", 0.004 * 3**0.5), (None, 0.004 * 3**0.5)])
def test_a_sphere_is_closed_and_within_the_tolerance(tolerance, distance):
    mesh = sphere(2).mesh(tolerance)
    assert mesh.tolerance <= distance * (1 + 1e-9)
    assert mesh.open_edges == 0
    assert solid(mesh).is_volume
    assert 2 - np.linalg.norm(solid(mesh).triangles_center, axis=1).min() <= distance
    assert_allclose(mesh.normals, mesh.positions / 2, atol=1e-12)


def test_an_angle_limits_the_turn_of_the_normal():
    mesh = sphere().mesh(1, angle=10)
    a, b, _ = mesh.normals[mesh.triangles.T]
    assert 5 < np.degrees(np.arccos((a * b).sum(axis=1).min())) <= 10


@pytest.mark.parametrize("suffix", ["glb", "obj", "ply", "stl"])
def test_trimesh_loads_what_is_written(suffix, tmp_path):
    mesh, path = sphere(2).mesh(0.01), tmp_path / f"sphère.{suffix}"
    mesh.positions *= 3
    mesh.write(path)
    assert path.read_bytes() == mesh.to_bytes(suffix)
    loaded = trimesh.load_mesh(path, skip_materials=True)
    loaded = trimesh.Trimesh(loaded.vertices, loaded.faces)
    assert (len(loaded.faces), loaded.is_volume) == (len(mesh.triangles), True)
    assert 4 / 3 * np.pi * 5.97**3 < loaded.volume < 4 / 3 * np.pi * 6**3


@pytest.mark.parametrize("radius", [1e-9, 1, 1e9])
@pytest.mark.parametrize("away", [0, 100, 1e7])
def test_a_file_keeps_the_tolerance_at_any_size_and_place(radius, away):
    mesh = sphere(radius, radius * away).mesh()
    assert mesh.open_edges == 0
    for suffix in "glb", "obj", "ply", "stl":
        if suffix == "stl" and away > 100:
            with pytest.raises(evalmesh.FileError, match="32-bit"):
                mesh.to_bytes(suffix)
            continue
        loaded = trimesh.load_mesh(io.BytesIO(mesh.to_bytes(suffix, up="y")), suffix, process=False)
        depths = radius - np.linalg.norm(loaded.triangles_center - radius * away, axis=1)
        assert np.abs(depths).max() <= mesh.tolerance < 0.0035 * radius


def test_units_and_the_up_axis_are_converted():
    mesh = Model(PATCH, unit="in").mesh()

    def extents(suffix, **options):
        return trimesh.load_mesh(io.BytesIO(mesh.to_bytes(suffix, **options)), suffix).extents

    assert_allclose(extents("stl", units="mm"), [50.8, 50.8, 0], atol=1e-5)
    assert_allclose(extents("glb"), [0.0508, 0, 0.0508], atol=1e-8)
    assert_allclose(extents("glb", up="y"), [0.0508, 0.0508, 0], atol=1e-8)


def test_loops_trim():
    sides = BezierCurve(np.stack([HOLE, np.roll(HOLE, -1, axis=0)], axis=1))
    for hole in HOLE, HOLE[::-1], [*HOLE, HOLE[0]], np.array(HOLE), sides, list(sides):
        assert area(PATCH.trim(holes=[hole]).mesh()) == pytest.approx(3)
    assert area(PATCH.trim(HOLE).mesh()) == pytest.approx(1)
    ring = sphere(0.25, (0.5, 0.5, 0))
    circle = NurbsCurve(ring.points[:, 2, :2], ring.knots[0], weights=ring.weights[:, 2])
    assert area(PATCH.trim(circle).mesh(1e-4)) == pytest.approx(np.pi / 4, abs=np.pi * 1e-4)


def test_a_batch_is_sewn_and_has_its_attributes():
    pair = BezierPatch(np.array([SQUARE, np.add(SQUARE, (2, 0, 0))], np.float32))
    colors = BezierPatch([[[1, 0, 0, 1], [0, 0, 1, 1]], [[0, 1, 0, 1], [0, 0, 0, 1]]])
    mesh = Face(pair, name="floor", color=colors).mesh(grid=2)
    assert (len(mesh.triangles), mesh.open_edges, len(set(mesh.welded))) == (16, 12, 15)
    assert [(face.name, face.vertices.start) for face in mesh.faces] == [("floor", 0), ("floor", 9)]
    assert_array_equal(mesh.colors[(mesh.positions == (3, 1, 0)).all(axis=1)], [[0.25, 0.25, 0.25, 1]])


def test_curves_become_polylines():
    model = Model([PATCH, Wire(ARCH, name="arch")])
    mesh = model.mesh(0.02)
    x, y, z = mesh.positions[mesh.polylines[0].vertices].T
    assert_allclose([y, z], [x * (4 - x) / 2, 0 * x], atol=1e-14)
    assert repr(model.mesh(grid=1, curves=False)) == "<Mesh: 2 triangles, 4 open edges, 1 curve left out>"
    with pytest.warns(ModelWarning, match="STL cannot hold"):
        mesh.to_bytes("stl")


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.[bj]*")), ids=lambda path: path.name)
def test_a_file_gives_the_commands_mesh_and_so_does_a_copy_of_its_parts(path, tmp_path, command):
    output = tmp_path / "mesh.ply"
    summary = json.loads(command("mesh", path, "-o", output, "--tolerance", "1%", "--json").stdout)
    model = evalmesh.read(path)
    mesh = model.mesh("1%", threads=1)
    assert (len(mesh.triangles), mesh.open_edges) == (summary["triangles"], summary["open_edges"])
    assert pickle.loads(pickle.dumps(mesh)).to_bytes("ply") == output.read_bytes()
    assert evalmesh.parse(path.read_bytes()).mesh("1%").to_bytes("ply") == output.read_bytes()
    assert pickle.loads(pickle.dumps(model)).mesh("1%").to_bytes("ply") == output.read_bytes()


def test_a_files_face_evaluates_as_in_the_command(command):
    path, what = SAMPLES / "vase.bpt", ("position", "normal", "du", "dv")
    expected = json.loads(command("eval", path, "--face", 3, "--at", "0.3,0.6", "--json").stdout)
    surface = evalmesh.read(path).faces[3].surface
    assert isinstance(surface, BezierPatch)
    assert_array_equal(surface.evaluate(0.3, 0.6, what), [expected[name] for name in what])


def test_a_bad_file_carries_the_commands_message(tmp_path, command):
    path = tmp_path / "bad.bpt"
    for error in FileNotFoundError, evalmesh.FileError:
        with pytest.raises(error) as caught:
            evalmesh.read(path)
        assert command("info", path, status=1).stderr == f"error: {caught.value}\n"
        path.write_text("1\n1 1\n0 0 0\n2 x 0\n")


def test_a_fault_of_the_system_has_its_number(tmp_path):
    for call in evalmesh.read, PATCH.mesh().write:
        with pytest.raises(FileNotFoundError) as caught:
            call(tmp_path / "missing/mesh.obj")
        assert caught.value.errno == errno.ENOENT


def test_a_path_may_be_bytes(tmp_path):
    PATCH.mesh().write(path := os.fsencode(tmp_path / "mesh.obj"))
    assert area(evalmesh.read(path).mesh()) == 4


def test_a_pickled_model_still_knows_its_file(tmp_path):
    path = tmp_path / "model.obj"
    path.write_text(
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\ncstype bezier\n"
        "deg 1 1\nsurf 0 1 0 1 1 2 3 4\nparm u 0 1\nparm v 0 1\nend\n"
        + "".join(f"deg {degree}\ncurv 0 1 1 4\nparm u 0 1\nend\n" for degree in (1, 5))
    )
    with pytest.warns(ModelWarning, match="skipped"):
        model = evalmesh.read(path, skip_bad_faces=True)
    mesh = pickle.loads(pickle.dumps(model)).mesh()
    assert (mesh.curves_left_out, len(mesh.skipped), mesh.source) == (1, 1, str(path))


def test_any_truth_value_is_a_flag():
    mesh = Model([PATCH, ARCH]).mesh(curves=0, skip_bad_faces=1)
    assert mesh.curves_left_out == 1
    assert mesh.render(size=(9, 9), wireframe=1) == mesh.render(size=(9, 9), wireframe=True)
    path = SAMPLES / "wave.bpt"
    assert repr(evalmesh.read(path, skip_bad_faces=1)) == repr(evalmesh.parse(path.read_text(), skip_bad_faces=0))


def test_a_meshs_arrays_may_be_replaced_by_any_that_are_equal():
    mesh = changed()
    other = changed(
        positions=np.asfortranarray(mesh.positions, np.float32),
        triangles=mesh.triangles.astype(">i8"),
        welded=mesh.welded.tolist(),
    )
    assert other.to_bytes("obj") == mesh.to_bytes("obj")


def test_what_cannot_be_read_is_an_error_or_is_listed():
    text = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\ncstype bezier\ndeg 5\ncurv 0 1 1 2 3\nparm u 0 1\nend\n"
    with pytest.raises(evalmesh.FileError) as caught:
        evalmesh.parse(text)
    with pytest.warns(ModelWarning, match=re.escape(f"skipped: {caught.value}")) as warnings:
        model = evalmesh.parse(text, skip_bad_faces=True)
    assert warnings[0].filename == __file__
    assert (model.mesh().skipped, area(model.mesh())) == ([str(caught.value)], 0.5)


def test_what_cannot_be_meshed_is_an_error_or_is_listed():
    model = Model([PATCH, Face(BezierPatch(np.add(SQUARE, 5)), [Loop(BOW_TIE)], name="tie")])
    with pytest.raises(evalmesh.MeshError, match=re.escape('face 1 ("tie"): its trim loops cross')):
        model.mesh()
    with pytest.warns(ModelWarning, match="skipped: face 1"):
        assert len(model.mesh(skip_bad_faces=True).skipped) == 1
    with pytest.warns(ModelWarning, match="no area, and so no triangles: face 1"):
        Model([PATCH, BezierPatch(np.zeros((2, 2, 3)))]).mesh()


def test_the_input_is_not_overwritten(tmp_path):
    path = tmp_path / "triangle.obj"
    path.write_text(text := "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    with pytest.raises(evalmesh.FileError, match="overwrite the input"):
        evalmesh.read(path).mesh().write(path)
    assert path.read_text() == text


def changed(**fields):
    return dataclasses.replace(PATCH.mesh(grid=1), **fields)


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "tolerance=-1: expected a positive distance", lambda: PATCH.mesh(-1)),
        (ValueError, "angle=nan: expected a positive number", lambda: PATCH.mesh(angle=np.nan)),
        (ValueError, "sew_gap=wide", lambda: PATCH.mesh(sew_gap="wide")),
        (ValueError, "not both", lambda: PATCH.mesh(0.1, grid=4)),
        (ValueError, "threads must be from 1", lambda: PATCH.mesh(threads=0)),
        (evalmesh.MeshError, "raise max_triangles", lambda: PATCH.mesh(grid=10**9)),
        (evalmesh.MeshError, "the limit is 7", lambda: PATCH.mesh(grid=2, max_triangles=7)),
        (evalmesh.MeshError, "not a finite number", lambda: BezierPatch(np.full((2, 2, 3), np.nan)).mesh()),
        (ValueError, "surface must have 3 dimensions, not 4", lambda: BezierPatch(np.ones((2, 2, 4))).mesh()),
        (ValueError, "color must have 4 dimensions", lambda: Face(PATCH, color=PATCH)),
        (ValueError, "a polygon must have shape (n, 2)", lambda: PATCH.trim(holes=HOLE)),
        (TypeError, "a trim curve must be a Curve", lambda: PATCH.trim(PATCH)),
        (TypeError, "not int", lambda: Model([3])),
        (TypeError, "name must be a str, not int", lambda: Face(PATCH, name=7)),
        (TypeError, "name must be a str, not bytes", lambda: Wire(ARCH, name=b"arch")),
        (ValueError, "part must be from 0", lambda: Face(PATCH, part=-1)),
        (ValueError, "tint must have shape (4,)", lambda: Face(PATCH, tint=(1, 0, 0))),
        (AttributeError, "faces", lambda: setattr(Model(PATCH), "faces", ())),
        (AttributeError, "curves", lambda: setattr(Model(PATCH), "curves", ())),
        (ValueError, "not 4294967299", lambda: changed(triangles=np.array([[0, 1, 2], [1, 2, 2**32 + 3]])).render()),
        (ValueError, "welded must be from 0", lambda: changed(welded=np.arange(4) - 2**32).to_bytes("obj")),
        (TypeError, "whole numbers", lambda: changed(triangles=np.array([[0, 1, 2], [1, 2, 2.7]])).to_bytes("obj")),
        (TypeError, "positions must be real", lambda: changed(positions=np.full((4, 3), 1j)).to_bytes("obj")),
        (ValueError, "a unit must be one of mm, m, in", lambda: Model(PATCH, unit="ell")),
        (evalmesh.FileError, "states no unit", lambda: changed().to_bytes("stl", units="m")),
        (evalmesh.FileError, "must end in .glb", lambda: changed().write("mesh.txt")),
        (evalmesh.FileError, "nothing to write", lambda: Model([]).mesh().to_bytes("obj")),
        (evalmesh.FileError, "do not agree", lambda: changed(triangles=[[0, 1, 2], [1, 2, 9]]).to_bytes("glb")),
        (ValueError, "does not have", lambda: changed(triangles=[[0, 1, 2], [1, 2, 9]]).render()),
        (ValueError, "normals must have shape (n, 3)", lambda: changed(normals=np.ones(4)).to_bytes("ply")),
        (ValueError, "from 1 to 8192 pixels", lambda: changed().render(size=(10**5, 10**5))),
    ],
)
def test_mistakes_are_named(error, message, call):
    with pytest.raises(error, match=re.escape(message)):
        call()


def test_a_picture_is_the_commands(tmp_path, command):
    path, output = SAMPLES / "wave.bpt", tmp_path / "wave.png"
    command("render", path, "-o", output, "--size", "90x60", "--view", "10,40", "--wireframe", "--control-net")
    model = evalmesh.read(path)
    assert model.mesh().render(size=(90, 60), view=(10, 40), wireframe=True, control_net=model) == output.read_bytes()


def test_notebooks_get_a_picture_of_whatever_has_one():
    for thing in ARCH, PATCH.trim(HOLE), Model([PATCH, ARCH]), PATCH.mesh():
        assert struct.unpack(">4s12xII", thing._repr_png_()[:24]) == (b"\x89PNG", 512, 384)
    heap = BezierPatch([SQUARE] * 129)
    for thing in BezierCurve(np.ones((2, 4))), PATCH.trim(BOW_TIE), heap, Model([]), Model([]).mesh():
        assert thing._repr_png_() is None
