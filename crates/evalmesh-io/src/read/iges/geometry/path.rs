//! Curves that remember how the file measures along them.

use std::f64::consts::FRAC_PI_2;

use evalmesh::nurbs::Error;

use super::frame::Frame;
use super::warp::Warp;
use super::{Curve, spline};
use crate::vector::{Point, between, minus, step};

#[derive(Clone, Debug)]
pub struct Path {
    pub curve: Curve,
    pub warp: Warp,
}

impl From<Curve> for Path {
    fn from(curve: Curve) -> Self {
        Self { curve, warp: Warp::NONE }
    }
}

impl Path {
    pub fn line(ends: [Point; 2], domain: [f64; 2]) -> Result<Self, Error> {
        Ok(Curve::new(spline::bezier_knots(1, &domain)?, &ends)?.into())
    }

    /// The image of an arc of the unit circle, of up to a turn, under a projective map. That takes (cos, sin, 1) to a
    /// point times its weight, and the weight.
    pub fn conic(angles: [f64; 2], map: impl Fn([f64; 3]) -> (Point, f64)) -> Result<Self, Error> {
        let count = ((angles[1] - angles[0]) / FRAC_PI_2 - 1e-4).ceil().clamp(1., 5.) as usize;
        let angle = |half_steps: usize| between(angles, half_steps as f64 / (2 * count) as f64);
        let control = |k: usize| {
            let (sin, cos) = angle(k).sin_cos();
            let (weighted, weight) =
                map([cos, sin, if k % 2 == 1 { (angle(1) - angle(0)).cos() } else { 1. }]);
            (weighted.map(|x| x / weight), weight)
        };
        let (points, weights): (Vec<_>, Vec<_>) = (0..=2 * count).map(control).unzip();
        let breaks = Vec::from_iter((0..=count).map(|k| angle(2 * k)));
        let arcs = breaks.windows(2).map(|arc| [arc[0], arc[1]]).collect();
        let curve = Curve::rational(spline::bezier_knots(2, &breaks)?, &points, &weights)?;
        Ok(Self { curve, warp: Warp { arcs, ..Warp::NONE } })
    }

    /// The points `centre + x cos t + y sin t`.
    pub fn ellipse(centre: Point, [x, y]: [Point; 2], angles: [f64; 2]) -> Result<Self, Error> {
        Self::conic(angles, |[cos, sin, w]| (step(step(centre.map(|c| c * w), cos, x), sin, y), w))
    }

    pub fn moved(self, frame: &Frame) -> Result<Self, Error> {
        if *frame == Frame::IDENTITY {
            return Ok(self);
        }
        Ok(Self { curve: spline::mapped(&self.curve, |p| frame.point(p))?, ..self })
    }

    pub fn reversed(&self) -> Result<Self, Error> {
        let arcs = self.warp.arcs.iter().rev().map(|&[start, end]| [-end, -start]).collect();
        Ok(Self { curve: spline::reversed(&self.curve)?, warp: Warp { arcs, ..Warp::NONE } })
    }

    /// The paths end to end as one. Its parameter starts at 0, and each of them keeps its length of it.
    pub fn joined(paths: &[Self]) -> Result<Self, Error> {
        let degree = paths.iter().map(|path| path.curve.order() - 1).fold(1, usize::max);
        let (mut breaks, mut arcs, mut net) = (vec![0.], Vec::new(), Vec::<[f64; 4]>::new());
        for Self { curve, warp } in paths {
            let shift = breaks[breaks.len() - 1] - curve.domain()[0];
            arcs.extend(warp.arcs.iter().map(|arc| arc.map(|t| t + shift)));
            breaks.extend(curve.knots().breaks()[1..].iter().map(|t| t + shift));
            for mut piece in beziers(curve) {
                while piece.len() <= degree {
                    piece = elevated(&piece);
                }
                // Scaling all of a piece's weights changes nothing, so it can share a point with the one before.
                let scale = net.last().map_or(1., |last| last[3] / piece[0][3]);
                net.extend(piece[usize::from(!net.is_empty())..].iter().map(|p| p.map(|x| x * scale)));
            }
        }
        let (points, weights): (Vec<_>, Vec<_>) =
            net.iter().map(|&[x, y, z, w]| ([x / w, y / w, z / w], w)).unzip();
        let curve = spline::curve(spline::bezier_knots(degree, &breaks)?, &points, &weights)?;
        Ok(Self { curve, warp: Warp { arcs, ..Warp::NONE } })
    }
}

/// The homogeneous Bézier points of each piece: the blossom at its start and, k times, its end.
fn beziers(curve: &Curve) -> impl Iterator<Item = Vec<[f64; 4]>> + '_ {
    let net = Vec::from_iter(curve.control_points().map(|([x, y, z], w)| [x * w, y * w, z * w, w]));
    let (degree, knots) = (curve.order() - 1, curve.knots().values());
    curve.knots().breaks().windows(2).map(move |ends| {
        let first =
            knots.partition_point(|&knot| knot <= (ends[0] + ends[1]) / 2.).min(net.len()) - 1 - degree;
        let blossom = |k: usize| {
            let mut row = net[first..=first + degree].to_vec();
            for round in 0..degree {
                for i in 0..degree - round {
                    let (low, high) = (knots[first + i + round + 1], knots[first + i + degree + 1]);
                    row[i] = mix(row[i], row[i + 1], (ends[usize::from(round < k)] - low) / (high - low));
                }
            }
            row[0]
        };
        (0..=degree).map(blossom).collect()
    })
}

/// The same Bézier curve, of one degree more.
fn elevated(points: &[[f64; 4]]) -> Vec<[f64; 4]> {
    let n = points.len();
    (0..=n).map(|k| mix(points[k.min(n - 1)], points[k.saturating_sub(1)], k as f64 / n as f64)).collect()
}

fn mix(a: [f64; 4], b: [f64; 4], t: f64) -> [f64; 4] {
    step(a, t, minus(b, a))
}
