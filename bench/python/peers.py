"""scipy and geomdl, each given the same work as evalmesh and asked in its own quickest way."""

import numpy as np
from geomdl import NURBS, BSpline
from scipy import interpolate


def homogeneous(shape):
    if shape.weights is None:
        return shape.points.astype(float)
    weights = shape.weights[..., None].astype(float)
    return np.concatenate([shape.points * weights, weights], -1)


def knots(surface):
    bezier = [np.repeat([0.0, 1.0], degree + 1) for degree in surface.degree]
    return tuple(vector.astype(float) for vector in getattr(surface, "knots", bezier))


def project(value, du, dv):
    """Positions and unit normals, from a value that may be homogeneous and its derivatives."""
    if value.shape[-1] == 4:
        value = value[..., :3] / value[..., 3:]
        du, dv = (d[..., :3] - value * d[..., 3:] for d in (du, dv))
    normal = np.cross(du, dv)
    return value, normal / np.sqrt(np.einsum("...c,...c", normal, normal))[..., None]


def scipy_spline(surface):
    return interpolate.NdBSpline(knots(surface), homogeneous(surface), surface.degree)


def scipy_points(surface, uv):
    spline = scipy_spline(surface)
    return lambda: project(*(spline(uv, nu=nu) for nu in [(0, 0), (1, 0), (0, 1)]))


def scipy_grid(surface, segments):
    """One axis at a time, with the batch among the coefficients, which is far quicker than `NdBSpline`."""
    (tu, tv), (p, q), net = knots(surface), surface.degree, homogeneous(surface)
    t, axis = np.linspace(0, 1, segments + 1), net.ndim - 3

    def run():
        down = interpolate.BSpline(tu, net, p, axis=axis)
        across, slope = (interpolate.BSpline(tv, down(t, nu), q, axis=axis + 1) for nu in (0, 1))
        return project(across(t), slope(t), across(t, 1))

    return run


def geomdl_surface(surface):
    peer = BSpline.Surface() if surface.weights is None else NURBS.Surface()
    peer.degree_u, peer.degree_v = surface.degree
    peer.ctrlpts2d = homogeneous(surface).tolist()
    peer.knotvector_u, peer.knotvector_v = (vector.tolist() for vector in knots(surface))
    return peer


def geomdl_points(surface, uv):
    """It has no batch call for derivatives, and takes as long for a point of a grid as for any other."""
    peer, pairs = geomdl_surface(surface), uv.tolist()

    def run():
        jets = np.array([peer.derivatives(u, v, 1) for u, v in pairs])
        return project(jets[:, 0, 0], jets[:, 1, 0], jets[:, 0, 1])

    return run
