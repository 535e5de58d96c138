//! From the file's parameter to a NURBS's.
//!
//! IGES measures along an arc by its angle, which no NURBS can. A rational quadratic arc that spans angles from −h to
//! h is at angle θ when its own parameter, from −1 to 1, is tan(θ/2) / tan(h/2). The two agree at the arc's ends.

use evalmesh::nurbs::Error;

use super::fit::{self, Axis};
use super::{Curve, Knots, spline};
use crate::vector::{between, bounds, distance};

/// How closely a trimming curve is followed, as a fraction of the domain.
const TOLERANCE: f64 = 1e-7;

/// A change of one parameter: a scale and a shift, and then the bending of any arcs.
#[derive(Clone, Debug, PartialEq)]
pub struct Warp {
    pub scale: f64,
    pub shift: f64,
    /// The ranges of the NURBS's parameter that are arcs, in order. Each is as long as its angle.
    pub arcs: Vec<[f64; 2]>,
}

impl Warp {
    pub const NONE: Self = Self { scale: 1., shift: 0., arcs: Vec::new() };

    /// The same, for a file whose parameter runs from 0 to 1 over this domain.
    pub fn normalised(self, [start, end]: [f64; 2]) -> Self {
        Self { scale: end - start, shift: start, ..self }
    }

    pub fn linear(&self, t: f64) -> f64 {
        self.scale * t + self.shift
    }

    pub fn bend(&self, t: f64) -> f64 {
        match self.arcs.get(self.arcs.partition_point(|arc| arc[1] <= t)) {
            Some(&[start, end]) if start < t => {
                let (middle, half) = ((start + end) / 2., (end - start) / 2.);
                middle + half * ((t - middle) / 2.).tan() / (half / 2.).tan()
            }
            _ => t,
        }
    }
}

/// The image of a curve when both parameters are bent, over a domain of this size.
pub fn bend(curve: Curve<2>, warps: &[Warp; 2], size: [f64; 2]) -> Result<Option<Curve<2>>, Error> {
    if warps.iter().all(|warp| warp.arcs.is_empty()) {
        return Ok(Some(curve));
    }
    let image = |t: f64| {
        let [u, v] = curve.point(t);
        [warps[0].bend(u), warps[1].bend(v)]
    };
    let ranges = bounds(curve.control_points().map(|(point, _)| point));
    let is_fixed = [0, 1].map(|c| ranges[c][1] - ranges[c][0] <= TOLERANCE * size[c]);
    if is_fixed.contains(&true) {
        return Curve::polyline(&curve.domain().map(image)).map(Some);
    }

    let mut axis = Axis::like(curve.knots(), 0);
    for (c, warp) in warps.iter().enumerate() {
        crossings(&curve, c, warp).into_iter().for_each(|t| axis.add_break(t, 1));
    }
    let scaled = |[u, v]: [f64; 2]| [u / size[0], v / size[1]];
    let fitted = fit::curve(axis, image, |a, b| distance(scaled(a), scaled(b)) <= TOLERANCE)?;
    fitted.map(|(knots, points): (Knots, Vec<_>)| Curve::new(knots, &points)).transpose()
}

/// Where a coordinate passes from one arc to the next. The second derivative of the bending jumps there.
fn crossings(curve: &Curve<2>, c: usize, warp: &Warp) -> Vec<f64> {
    let arc_at = |t: f64| {
        let value = curve.point(t)[c];
        warp.arcs.partition_point(|arc| arc[1] <= value)
    };
    let mut found = Vec::new();
    let mut last = curve.domain()[0];
    for next in spline::parameters(curve.knots(), curve.order()) {
        // Each search moves on by an arc, unless the curve doubles back.
        for _ in 0..arc_at(last).abs_diff(arc_at(next)) {
            let (mut range, arc) = ([last, next], arc_at(last));
            for _ in 0..40 {
                let middle = between(range, 0.5);
                range[usize::from(arc_at(middle) != arc)] = middle;
            }
            last = range[1];
            found.push(last);
        }
        last = next;
    }
    found
}
