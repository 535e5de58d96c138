//! Faces as *panels*: smooth regions of a surface, each with parameters of its own from 0 to 1.
//!
//! Most faces are one panel. One with creases is cut along them, so that each side of a crease has its own normals.

mod builder;
mod clip;
mod crease;
mod loops;
mod path;
mod stock;
mod thin;
mod ticks;

use core::array::from_fn;

pub use self::builder::{Builder, square};
pub use self::loops::signed_area;
pub use self::path::{Path, clamped};
use self::stock::Stocked;
pub use self::stock::is_single;
pub use self::thin::Thinner;
pub use self::ticks::{Ticks, inside, locate};
use super::Face;
use super::vector::{Uv, Vector, lerp};
use crate::bezier::Output;

pub const FITS: &str = "there is one output for each parameter";

/// A smooth part of a face, which is finite and has area.
pub struct Panel<'a> {
    /// The place of its face in the model.
    pub face: usize,
    /// That face's part.
    pub part: usize,
    /// Over the unit square. In any other domain, parameters are rounded differently from one face to the next.
    pub surface: Stocked<'a>,
    /// Where its corners (0, 0) and (1, 1) are in the face's own unit square.
    pub window: [Uv; 2],
    /// Whether its boundary is that of its unit square.
    pub is_rectangle: bool,
    pub ticks: Ticks,
    /// What stands in for the surface's knots, if the ticks have been thinned.
    joints: Option<Box<[Vec<f64>; 2]>>,
    /// The distance that must be kept in hand for errors that no check sees.
    pub slack: f64,
    /// Of some of its points, and so a little too small.
    pub bounds: [Vector; 2],
    /// Roughly its longest extent along an axis.
    pub size: f64,
    /// Roughly the spacing of the floats where it lies.
    pub resolution: f64,
    /// Points that are no further apart than this differ by rounding alone.
    pub rounding: f64,
}

/// A panel and its boundary.
pub type Bounded<'a> = (Panel<'a>, Vec<Path<'a>>);

impl Panel<'_> {
    /// The parameters from 0 to 1 at which the curvature may jump along an axis.
    #[inline]
    pub fn joints(&self, axis: usize) -> &[f64] {
        self.joints
            .as_ref()
            .map_or_else(|| self.surface.definition().knots()[axis].breaks(), |joints| &joints[axis])
    }

    /// A point's place in the face's unit square.
    #[inline]
    pub fn in_face(&self, point: Uv) -> Uv {
        from_fn(|c| self.window[0][c] * (1. - point[c]) + self.window[1][c] * point[c])
    }

    /// A point's parameters on its face's surface.
    pub fn in_domain(&self, face: &Face, point: Uv) -> Uv {
        let (domain, place) = (face.surface.domain(), self.in_face(point));
        from_fn(|c| lerp(domain[c][0], domain[c][1], place[c]))
    }

    /// The point of its own unit square that is nearest to a place in the face's.
    pub fn nearest_to(&self, place: Uv) -> Uv {
        let [low, high] = self.window;
        from_fn(|c| ((place[c] - low[c]) / (high[c] - low[c])).clamp(0., 1.))
    }

    /// The points of a path at some parameters.
    pub fn trace(&self, path: &Path<'_>, ts: &[f64], points: &mut [Vector]) {
        let mut parameters = [[0.; 2]; 32];
        for (ts, points) in ts.chunks(parameters.len()).zip(points.chunks_mut(parameters.len())) {
            let parameters = &mut parameters[..ts.len()];
            parameters.iter_mut().zip(ts).for_each(|(uv, &t)| uv[0] = t);
            path.place(parameters);
            parameters.iter_mut().for_each(|uv| *uv = clamped(*uv));
            self.surface.get().eval_points(parameters, Output::new().positions(points)).expect(FITS);
        }
    }

    /// Lists parameters from 0 to 1 between which a path is nearly a cubic in space.
    pub fn stations(&self, path: &Path<'_>, stations: &mut Vec<f64>) {
        stations.clear();
        if let Some(axis) = path.constant_axis() {
            let [from, to] = path.ends.map(|end| end[1 - axis]);
            let crossed = inside(&self.ticks.0[1 - axis], from, to).iter().map(|x| (x - from) / (to - from));
            stations.push(0.);
            if from < to {
                stations.extend(crossed)
            } else {
                stations.extend(crossed.rev())
            }
            stations.retain(|&t| t == 0. || (1e-12..1. - 1e-12).contains(&t));
            return stations.push(1.);
        }
        let mut pending = path.polygon_of(if path.order() > 2 { path.order() } else { 1 });
        pending.reverse();
        // A piece crosses a tick no more often than it has segments here. Only rounding noise could ask for more.
        let most = 8 * pending.len() * (self.ticks.0[0].len() + self.ticks.0[1].len());
        let is_long = |from, to| self.ticks.apart(clamped(from), clamped(to)) > 0.75;
        while let Some((t, at)) = pending.pop() {
            match pending.last() {
                Some(&(next, there)) if next - t > 1e-12 && stations.len() < most && is_long(at, there) => {
                    pending.extend([(t.midpoint(next), path.at(t.midpoint(next))), (t, at)]);
                }
                _ => stations.push(t),
            }
        }
    }
}
