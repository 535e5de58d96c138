//! Loops in (u, v): into the NURBS's parameters, and whether to believe them.
//!
//! The checks evaluate copies, because a spline that has been evaluated takes far more memory.

use std::cell::LazyCell;
use std::f64::consts::TAU;

use evalmesh::mesh::Loop;

use crate::read::iges::fault::{Fault, Result};
use crate::read::iges::geometry::sweep::Sheet;
use crate::read::iges::geometry::{Curve, Surface, spline, warp};
use crate::vector::{Point, between, bounds, diagonal, distance, dot, minus, step};

/// How far a loop may stray, as a fraction of its size or the domain's, before its (u, v) curves are doubted.
const STRAY: f64 = 0.02;

/// A loop with more than this is not searched for pairs among them.
const MAX_LOOSE_ENDS: usize = 1000;

/// A loop in the file's parameters, as one in those of the NURBS.
pub fn remapped(curves: &[Curve], Sheet { surface, warps }: &Sheet) -> Result<Vec<Curve<2>>> {
    let domain = surface.domain();
    // An angle may be given any number of turns away.
    let turns = [0, 1].map(|c| {
        if warps[c].arcs.is_empty() || domain[c][1] - domain[c][0] > TAU * (1. + STRAY) {
            return 0.;
        }
        let [reach] =
            bounds(curves.iter().flat_map(spline::outline).map(|point| [warps[c].linear(point[c])]));
        ((between(domain[c], 0.5) - between(reach, 0.5)) / TAU).round()
    });
    let remap = |curve: &Curve| {
        let linear =
            spline::mapped(curve, |point| [0, 1].map(|c| warps[c].linear(point[c]) + TAU * turns[c]))?;
        let bent = warp::bend(linear, warps, domain.map(|[start, end]| end - start))?;
        bent.ok_or_else(|| Fault::invalid("a curve is too rough to follow"))
    };
    curves.iter().map(remap).collect()
}

pub fn is_in_domain(curves: &[Curve<2>], surface: &Surface) -> bool {
    let reach = hull(curves);
    let holds = |domain: [f64; 2], [low, high]: [f64; 2]| {
        between(domain, -STRAY) <= low && high <= between(domain, 1. + STRAY)
    };
    (0..2).all(|c| holds(surface.domain()[c], reach[c]))
}

/// Whether some points of a loop in (u, v) lie along the same loop in model space.
pub fn agree(flat: &[Curve<2>], surface: &Surface, spatial: &[Curve]) -> bool {
    let (surface, outline) = (surface.clone(), Vec::from_iter(spatial.iter().flat_map(spline::outline)));
    let near = STRAY * diagonal(outline.iter().copied());
    let is_on_loop = |point: Point| {
        outline.windows(2).any(|ends| {
            let chord = minus(ends[1], ends[0]);
            let along = dot(minus(point, ends[0]), chord) / dot(chord, chord).max(f64::MIN_POSITIVE);
            distance(point, step(ends[0], along.clamp(0., 1.), chord)) <= near
        })
    };
    flat.iter().step_by(flat.len() / 8 + 1).all(|curve| {
        let (point, domain) = (curve.clone().point(between(curve.domain(), 0.4)), surface.domain());
        let [u, v] = [0, 1].map(|c| point[c].clamp(domain[c][0], domain[c][1]));
        is_on_loop(surface.point(u, v))
    })
}

/// The box of some curves' control points.
fn hull(curves: &[Curve<2>]) -> [[f64; 2]; 2] {
    bounds(curves.iter().flat_map(Curve::control_points).map(|(point, _)| point))
}

/// Whether a loop's only wide gaps are along poles. One that crosses a seam jumps from side to side.
pub fn is_closed(curves: &[Curve<2>], surface: &Surface) -> bool {
    let ends = |curve: &Curve<2>| {
        let (knots, mut points) = (curve.knots().values(), curve.control_points().map(|(point, _)| point));
        let is_clamped = curve.domain() == [knots[1], knots[knots.len() - 2]];
        match (points.next(), points.next_back()) {
            (Some(first), Some(last)) if is_clamped => [first, last],
            _ => curve.domain().map(|t| curve.clone().point(t)),
        }
    };
    let (ends, reach) = (Vec::from_iter(curves.iter().map(ends)), hull(curves));
    let size =
        reach.iter().zip(surface.domain()).map(|(a, b)| (a[1] - a[0]) / (b[1] - b[0])).fold(0., f64::max);
    let near = surface.domain().map(|[start, end]| STRAY * size * (end - start));
    let copy = LazyCell::new(|| surface.clone());
    let span = LazyCell::new(|| diagonal(surface.control_points().map(|(point, _)| point)));
    let is_near = |a: [f64; 2], b: [f64; 2]| (0..2).all(|c| (a[c] - b[c]).abs() <= near[c]);
    let is_pole = |from: [f64; 2], to: [f64; 2]| {
        let gap = [0., 0.5, 1.].map(|t| step(from, t, minus(to, from))).map(|[u, v]| copy.point(u, v));
        diagonal(gap) <= STRAY * size * *span
    };
    let joints = ends.iter().zip(ends.iter().cycle().skip(1)).map(|(before, after)| [before[1], after[0]]);
    let loose =
        Vec::from_iter(joints.filter(|&[from, to]| !is_near(from, to) && !is_pole(from, to)).flatten());
    // Curves that are only backwards, or out of order, leave their loose ends in pairs.
    loose.len() <= MAX_LOOSE_ENDS
        && loose.iter().all(|&a| loose.iter().filter(|&&b| is_near(a, b)).count() > 1)
}

/// Makes the largest loop the outer one, and those within it holes, unless the file has said so already. On a closed
/// surface, some writers call whichever loop comes first the outer one.
pub fn settle_roles(loops: &mut [Loop], is_outer_known: bool) {
    if loops.len() < 2 || loops.iter().all(|one| one.is_hole) {
        return;
    }
    let hulls = Vec::from_iter(loops.iter().map(|one| hull(&one.curves)));
    let largest = |size: &dyn Fn(usize) -> f64| {
        (0..loops.len()).map(|k| (size(k), k)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, k)| k)
    };
    let widest = largest(&|k| hulls[k].iter().map(|[low, high]| high - low).product());
    if is_outer_known && widest.is_some_and(|k| !loops[k].is_hole) {
        return;
    }
    let Some(outer) = largest(&|k| loops[k].clone().signed_area().abs()) else { return };
    for (k, one) in loops.iter_mut().enumerate() {
        let is_inside =
            (0..2).all(|c| (hulls[outer][c][0]..hulls[outer][c][1]).contains(&between(hulls[k][c], 0.5)));
        one.is_hole = k != outer && (is_inside || (is_outer_known && one.is_hole));
    }
}
