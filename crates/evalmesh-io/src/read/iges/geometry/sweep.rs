//! Surfaces that are made from curves, or from other surfaces.

use evalmesh::nurbs::Error;

use super::fit::{self, Axis};
use super::frame::Frame;
use super::path::Path;
use super::spline::{self, places};
use super::warp::Warp;
use super::{Knots, Surface};
use crate::vector::{Point, between, diagonal, distance, length, minus, plus, step};

/// How closely a surface that is no NURBS is followed, as a fraction of its size.
const TOLERANCE: f64 = 1e-7;

/// A surface that remembers how the file measures across it.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub surface: Surface,
    pub warps: [Warp; 2],
}

impl From<Surface> for Sheet {
    fn from(surface: Surface) -> Self {
        Self { surface, warps: [Warp::NONE; 2] }
    }
}

impl Sheet {
    /// The profile turned about the frame's z axis. Its own parameter is u, and the angle is v.
    pub fn revolved(profile: Path, frame: &Frame, angles: [f64; 2]) -> Result<Self, Error> {
        let turn = Path::ellipse([0.; 3], [[1., 0., 0.], [0., 1., 0.]], angles)?;
        let circle = Vec::from_iter(turn.curve.control_points());
        let net = profile.curve.control_points().flat_map(|(point, weight)| {
            let [x, y, z] = frame.local(point);
            let turned = move |[cos, sin, _]: Point| frame.point([x * cos - y * sin, x * sin + y * cos, z]);
            circle.iter().map(move |&(direction, w)| (turned(direction), weight * w))
        });
        let surface = spline::surface([profile.curve.knots().clone(), turn.curve.knots().clone()], net)?;
        Ok(Self { surface, warps: [profile.warp, turn.warp] })
    }

    /// The profile moved until it starts at `end`. Both parameters run from 0 to 1.
    pub fn extruded(profile: &Path, end: Point) -> Result<Self, Error> {
        let offset = minus(end, profile.curve.point(profile.curve.domain()[0]));
        Self::between(profile, profile.curve.control_points().map(|(point, _)| plus(point, offset)))
    }

    /// Lines from a path to another that differs only in its control points.
    fn between(path: &Path, others: impl Iterator<Item = Point>) -> Result<Self, Error> {
        let net = path.curve.control_points().zip(others).flat_map(|((a, w), b)| [(a, w), (b, w)]);
        let surface = spline::surface([path.curve.knots().clone(), Knots::clamped(2, 2)?], net)?;
        Ok(Self { surface, warps: [path.warp.clone().normalised(path.curve.domain()), Warp::NONE] })
    }

    /// Lines between the points that are equal fractions along two paths, by length or else by parameter.
    pub fn ruled(paths: &[Path; 2], by_length: bool) -> Result<Option<Self>, Error> {
        let rails = paths.each_ref().map(|path| Rail::new(path, by_length));
        let size =
            diagonal(paths.iter().flat_map(|path| path.curve.control_points()).map(|(point, _)| point));
        let is_close = |a: Point, b: Point| distance(a, b) <= TOLERANCE * size;

        // Two lines, two like arcs or two splines over like knots need no fitting.
        let [first, second] = paths.each_ref().map(|path| &path.curve);
        if first.knots().count() == second.knots().count() {
            let exact = Self::between(&paths[0], second.control_points().map(|(point, _)| point))?;
            let (probe, warp, count) = (exact.surface.clone(), &exact.warps[0], 7 * first.knots().count());
            let agrees = |u: f64, side: usize| {
                is_close(probe.point(warp.bend(warp.linear(u)), side as f64), rails[side].point(u))
            };
            if places(count + 1, 2).all(|(k, side)| agrees(k as f64 / count as f64, side)) {
                return Ok(Some(exact));
            }
        }

        let mut axis = Axis::new([0., 1.]);
        for rail in &rails {
            fit::breaks(rail.path.curve.knots())
                .for_each(|(t, smooth)| axis.add_break(rail.fraction(t), smooth));
        }
        let halves = |both: [f64; 6]| [0, 3].map(|at| [both[at], both[at + 1], both[at + 2]]);
        let ends = |u: f64| {
            let ([a, b, c], [d, e, f]) = (rails[0].point(u), rails[1].point(u));
            [a, b, c, d, e, f]
        };
        let fitted =
            fit::curve(axis, ends, |a, b| (0..2).all(|side| is_close(halves(a)[side], halves(b)[side])))?;
        let Some((knots, net)) = fitted else { return Ok(None) };
        let net = Vec::from_iter(net.into_iter().flat_map(halves));
        Ok(Some(Surface::new([knots, Knots::clamped(2, 2)?], &net)?.into()))
    }

    /// The surface that lies `by` along this one's normals, with the same parameters.
    pub fn offset(self, by: f64) -> Result<Option<Self>, Error> {
        let size = diagonal(self.surface.control_points().map(|(point, _)| point)) + by.abs();
        let axes = self.surface.knots().each_ref().map(|knots| Axis::like(knots, 1));
        let point = |u: f64, v: f64| {
            let sample = self.surface.sample(u, v);
            step(sample.position, by, sample.normal)
        };
        Ok(fit::surface(axes, point, TOLERANCE * size)?.map(|surface| Self { surface, warps: self.warps }))
    }

    pub fn transposed(self) -> Result<Self, Error> {
        let [u, v] = self.warps;
        Ok(Self { surface: spline::transposed(&self.surface)?, warps: [v, u] })
    }
}

/// One side of a ruled surface, measured from 0 to 1.
struct Rail<'a> {
    path: &'a Path,
    /// If it is measured by length: parameters close together, each with the length up to it.
    lengths: Option<Vec<(f64, f64)>>,
}

impl<'a> Rail<'a> {
    fn new(path: &'a Path, by_length: bool) -> Self {
        let mut rail = Self { path, lengths: None };
        let start = (path.curve.domain()[0], 0.);
        let lengths = spline::parameters(path.curve.knots(), 16).scan(start, |last, t| {
            *last = (t, last.1 + rail.length([last.0, t]));
            Some(*last)
        });
        // A rail that is only a point has no length to measure by.
        rail.lengths = by_length.then(|| Vec::from_iter(lengths)).filter(|all| all[all.len() - 1].1 > 0.);
        rail
    }

    fn speed(&self, t: f64) -> f64 {
        length(self.path.curve.derivative(t))
    }

    /// The length over a short range, by Gauss's rule of three points.
    fn length(&self, range: [f64; 2]) -> f64 {
        let rule = [(0.5 - 0.15f64.sqrt(), 5.), (0.5, 8.), (0.5 + 0.15f64.sqrt(), 5.)];
        rule.map(|(at, weight)| weight * self.speed(between(range, at))).iter().sum::<f64>()
            * (range[1] - range[0])
            / 18.
    }

    /// How far along it a break is.
    fn fraction(&self, t: f64) -> f64 {
        let [start, end] = self.path.curve.domain();
        match &self.lengths {
            Some(all) => all[all.partition_point(|entry| entry.0 < t)].1 / all[all.len() - 1].1,
            None => (t - start) / (end - start),
        }
    }

    fn point(&self, fraction: f64) -> Point {
        let Path { curve, warp } = self.path;
        let Some(all) = &self.lengths else {
            return curve.point(warp.bend(between(curve.domain(), fraction)));
        };
        let wanted = fraction * all[all.len() - 1].1;
        let next = all.partition_point(|entry| entry.1 < wanted).clamp(1, all.len() - 1);
        let ((start, before), (end, _)) = (all[next - 1], all[next]);
        let newton = |t: f64, _| {
            let change = (before + self.length([start, t]) - wanted) / self.speed(t);
            if change.is_finite() { (t - change).max(start).min(end) } else { t }
        };
        curve.point((0..6).fold(between([start, end], 0.5), newton))
    }
}
