"""Times evalmesh beside its peers on one thread. Every result is compared with scipy's before it is timed."""

import timeit
from functools import partial

# It comes before numpy, as it limits BLAS to one thread.
import numpy_eval
from numpy_eval import rate

# isort: split
import numpy as np
import peers
from scipy.interpolate import BSpline, NdBSpline

import evalmesh

rng = np.random.default_rng(1)


def random(*shape, dtype=np.float32):
    return rng.uniform(0.5, 2, shape).astype(dtype)


def check(found, expected):
    """A random net has folds, where the normal is ill-conditioned in f32, so a thousandth of those may stray."""
    np.testing.assert_allclose(found[0], expected[0], rtol=0, atol=2e-5)
    assert np.mean(np.abs(found[1] - expected[1]).max(-1) > 1e-3) <= 1e-3, "the normals differ"


def geomdl_rate(surface):
    uv = rng.random((200, 2))
    run = peers.geomdl_points(surface, uv)
    check(run(), peers.scipy_points(surface, uv)())
    return rate(len(uv), run)


def workload(make, call, scipy, numpy):
    """The rates with and without `out`, and the peers'. Each repeat makes the surface from its arrays again."""
    expected = scipy()
    count, surface = expected[0].size // 3, make()
    out = tuple(np.full(expected[0].shape, np.nan, np.float32) for _ in range(2))
    check(call(surface, out), expected)
    check(call(surface, None), expected)
    # Taking turns spreads any noise over both sides.
    contenders = [partial(rate, count, lambda out=given: call(make(), out)) for given in (out, None)] + [numpy]
    best = np.max([[contender() for contender in contenders] for _ in range(3)], axis=0)
    return *best, rate(count, scipy), geomdl_rate(surface[0] if surface.batch_shape else surface)


def grid(make, n, numpy):
    return workload(make, lambda surface, out: surface.grid(n, n, out=out), peers.scipy_grid(make(), n), numpy)


def workloads():
    nets = random(32, 4, 4, 3)
    for n in 4, 8, 16, 64, 256:

        def numpy(n=n):
            return max(numpy_eval.separable(32, 4, 4, 3, n), numpy_eval.tensor(32, n) if n <= 64 else 0)

        yield f"grid-{n}", grid(lambda: evalmesh.BezierPatch(nets), n, numpy)

    u, v = rng.random((2, 1_000_000), np.float32)
    scipy = peers.scipy_points(evalmesh.BezierPatch(nets[0]), np.stack([u, v], -1).astype(float))
    patch, call = lambda: evalmesh.BezierPatch(nets[0]), lambda surface, out: surface.evaluate(u, v, out=out)
    yield "scattered", workload(patch, call, scipy, numpy_eval.scattered)

    net, weights = random(8, 8, 3), random(8, 8)
    yield "order-8", grid(lambda: evalmesh.BezierPatch(net, weights), 64, lambda: numpy_eval.separable(1, 8, 8, 4, 64))

    net, weights = random(32, 32, 3), random(32, 32)
    numpy = partial(numpy_eval.separable, 1, 32, 4, 4, 512)
    yield "nurbs", grid(lambda: evalmesh.NurbsSurface(net, weights=weights), 512, numpy)


def microseconds(call):
    timer = timeit.Timer(call)
    number = max(1, int(0.02 / min(timer.repeat(2, 1))))
    return min(timer.repeat(7, number)) / number * 1e6


def calls():
    """Everyday calls in f64, with no `out`: ours, scipy's, and geomdl's if it is quick enough to wait for."""
    patch = evalmesh.BezierPatch(random(4, 4, 3, dtype=float))
    for name, surface in ("patch", patch), ("NURBS surface", evalmesh.NurbsSurface(random(32, 32, 3, dtype=float))):
        spline, slow, uv = peers.scipy_spline(surface), peers.geomdl_surface(surface), np.array([0.3, 0.6])
        yield (
            f"One point of a {name}",
            lambda surface=surface: surface(0.3, 0.6),
            lambda spline=spline, uv=uv: spline(uv),
            lambda slow=slow: slow.evaluate_single((0.3, 0.6)),
        )
        with_normal = peers.scipy_points(surface, uv), peers.geomdl_points(surface, uv[None])
        yield "The same, with its normal", lambda surface=surface: surface.evaluate(0.3, 0.6), *with_normal
    for count in 10, 100_000:
        uv = rng.random((count, 2))
        yield f"{count:,} points of it", lambda uv=uv: surface(uv[:, 0], uv[:, 1]), lambda uv=uv: spline(uv), None

    curve = evalmesh.NurbsCurve(random(100, 3, dtype=float))
    peer = BSpline(curve.knots, curve.points, 3)
    for name, t in [
        ("One point of a NURBS curve", 0.3),
        ("100 points along it", np.linspace(0, 1, 100)),
        ("A million along it", np.linspace(0, 1, 10**6)),
        ("A million at random", rng.random(10**6)),
    ]:
        yield name, lambda t=t: curve(t), lambda t=t: peer(t), None

    knots, points, t = curve.knots, curve.points, np.linspace(0, 1, 100)
    yield (
        "Making it, and 100 points",
        lambda: evalmesh.NurbsCurve(points, knots)(t),
        lambda: BSpline(knots, points, 3)(t),
        None,
    )

    splines = random(100, 100, 3, dtype=float)
    yield (
        "Making 100 of them, and 100 points on each",
        lambda: evalmesh.NurbsCurve(splines, knots).grid(99),
        lambda t=t: BSpline(knots, splines, 3, axis=1)(t),
        None,
    )

    net, pair = surface.points, surface.knots
    for count in 10, 1000:
        uv = rng.random((count, 2))
        yield (
            f"Making the surface, and {count:,} points",
            lambda uv=uv: evalmesh.NurbsSurface(net, pair)(*uv.T),
            lambda uv=uv: NdBSpline(pair, net, 3)(uv),
            None,
        )

    cubics, t = random(10_000, 4, 2, dtype=float), np.linspace(0, 1, 17)
    bezier = np.repeat([0.0, 1.0], 4)
    yield (
        "10,000 plane cubics, 16 segments each",
        lambda: evalmesh.BezierCurve(cubics).grid(16),
        lambda: BSpline(bezier, cubics, 3, axis=1)(t),
        None,
    )


def main():
    print(
        "| Workload | With `out=` | New arrays | numpy | scipy | geomdl |\n| --- | ---: | ---: | ---: | ---: | ---: |"
    )
    for name, (ours, fresh, numpy, scipy, geomdl) in workloads():
        others = f"{numpy:.1f} ({ours / numpy:.1f}×) | {scipy:.1f} ({ours / scipy:.0f}×) | {geomdl:.3f}"
        print(f"| {name} | {ours:.0f} | {fresh:.0f} | {others} |", flush=True)

    print("\n| Call, in µs | evalmesh | scipy | geomdl |\n| --- | ---: | ---: | ---: |")
    for name, ours, *others in calls():
        for other in filter(None, others):
            np.testing.assert_allclose(ours(), np.squeeze(other()), rtol=0, atol=1e-11)
        time, times = microseconds(ours), [other and microseconds(other) for other in others]
        cells = [f"{other:,.1f} ({other / time:.1f}×)" if other else "" for other in times]
        print(f"| {name} | {time:,.2f} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
