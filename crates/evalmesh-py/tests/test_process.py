"""The wheel, its command, memory, threads and forks."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata

import pytest
from numpy.testing import assert_array_equal
from support import KINDS, ROOT, random_shape, sides

import evalmesh


def run_python(program):
    """The time limit only turns a hang into a failure."""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=120)


def test_the_command_has_its_version_and_statuses(command):
    assert command("--version").stdout == f"evalmesh {evalmesh.__version__}\n"
    assert "Usage: evalmesh mesh" in command("mesh", status=2).stderr


def test_the_command_does_not_import_numpy(command, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imports = command("--version").stderr
    assert "signal" in imports
    assert "numpy" not in imports


def test_the_package_runs_as_the_command(command):
    found = subprocess.check_output([sys.executable, "-m", "evalmesh", "--version"], text=True, timeout=120)
    assert found == command("--version").stdout


@pytest.mark.parametrize("name", ["LICENSE-APACHE", "LICENSE-MIT"])
def test_the_wheel_has_the_licences(name):
    assert metadata.distribution("evalmesh").read_text(f"licenses/{name}") == (ROOT / name).read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_batch_that_cannot_be_copied_is_a_memory_error():
    run_python("""
import evalmesh, numpy, pathlib, pytest, resource
points, weights = numpy.zeros((2**22, 2, 3)), numpy.ones((2**22, 2))
batch = evalmesh.BezierCurve(points)
used = int(pathlib.Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + points.nbytes // 2,) * 2)
pytest.raises(MemoryError, evalmesh.BezierCurve, points)
pytest.raises(MemoryError, lambda: batch.points)
pytest.raises(MemoryError, batch.mesh)
frame = evalmesh.BezierPatch(numpy.zeros((2**12, 2, 2, 3))).trim(numpy.zeros((2**12, 2)))
pytest.raises(MemoryError, evalmesh.Model, frame)
del batch
pytest.raises(MemoryError, evalmesh.BezierCurve, points, weights)
""")


def test_ctrl_c_ends_the_command(launcher, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    process = subprocess.Popen(
        [launcher, "info", pipe], preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    # Opening returns once the command is reading, which it then does for as long as the pipe is open.
    with process, open(pipe, "wb"):
        process.send_signal(signal.SIGINT)
        assert process.wait(120) == -signal.SIGINT


@pytest.mark.parametrize(
    "job",
    ["evalmesh.read(pipe)", "patch.mesh(1e-7)"],
)
def test_ctrl_c_interrupts_a_call(job, tmp_path):
    # Nothing has the pipe's other end, so reading it would never return.
    os.mkfifo(pipe := tmp_path / "pipe.obj")
    run_python(f"""
import evalmesh, pytest, signal
pipe, patch = {str(pipe)!r}, evalmesh.BezierPatch([[[0, 0, 0], [0, 2, 0]], [[2, 0, 0], [2, 2, 1]]])
signal.signal(signal.SIGALRM, signal.default_int_handler)
with pytest.raises(KeyboardInterrupt):
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    while True:
        {job}
assert len(patch.mesh(grid=1).triangles) == 2
""")


def test_reading_releases_the_gil(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    run_python(f"""
import evalmesh, pathlib, threading
writer = threading.Thread(target=pathlib.Path({str(pipe)!r}).write_text, args=["1 \\n0 1\\n0 0 0\\n1 1 1\\n"])
writer.start()
evalmesh.read({str(pipe)!r})
""")


def test_evaluation_and_meshing_release_the_gil():
    # With so long an interval, the main thread runs again only when the other lets go by itself.
    run_python("""
import evalmesh, numpy, sys, threading
sys.setswitchinterval(1e5)
patch = evalmesh.BezierPatch([[[0, 0, 0], [0, 2, 0]], [[2, 0, 0], [2, 2, 1]]])
out = patch.grid(300, 300)
for job in lambda: patch.grid(300, 300, out=out), lambda: patch.mesh(grid=4):
    stop = []
    def work():
        while not stop:
            job()
    thread = threading.Thread(target=work)
    thread.start()
    stop.append(True)
    thread.join()
""")


def test_threads_may_share_shapes():
    jobs = [(random_shape(kind, (9,)), [n] * sides(kind)) for kind in KINDS for n in (3, 40, 41)] * 4
    with ThreadPoolExecutor(4) as pool:
        for (shape, segments), found in zip(jobs, pool.map(lambda job: job[0].grid(*job[1]), jobs), strict=True):
            assert_array_equal(found, shape.grid(*segments))


def test_a_forked_child_does_not_wait_for_its_parents_threads():
    run_python("""
import os
os.environ["RAYON_NUM_THREADS"] = "2"
import concurrent.futures, evalmesh, multiprocessing, numpy
patches = evalmesh.BezierPatch(numpy.random.default_rng(1).random((8, 4, 4, 3)))
def job():
    mesh = patches.mesh(grid=100)
    return patches.grid(300, 300)[0].sum(), len(mesh.to_bytes("stl")), len(patches.mesh(grid=3, threads=2).triangles)
def in_a_thread():
    return concurrent.futures.ThreadPoolExecutor().submit(job).result()
expected = job()
with multiprocessing.get_context("fork").Pool(1) as pool:
    assert pool.apply_async(job).get(100) == pool.apply_async(in_a_thread).get(100) == expected
""")
