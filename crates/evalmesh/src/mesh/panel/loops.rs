//! Turning trim loops into closed chains of smooth paths, with the face on their left.

use super::path::Path;
use crate::mesh::vector::{Uv, Vector, add, between, bounds, dot, length, near, peak, scale, sub, turn};
use crate::mesh::{Face, Fault, Loop};
use crate::nurbs::Surface;

/// A gap narrower than this share of its loop is closed by moving both ends, and a wider one by a line.
const NARROW_GAP: f64 = 1e-4;
/// A gap wider than this share of its loop is no accident of rounding, unless it lies along a pole.
const WIDE_GAP: f64 = 0.02;
/// A curve has a corner where it turns by more than the angle with this cosine: 15°.
const CORNER: f64 = 0.966;

pub fn signed_area(trim: &Loop) -> f64 {
    area(&outline(&Vec::from_iter(trim.curves.iter().map(Path::along))))
}

fn outline(paths: &[Path<'_>]) -> Vec<Uv> {
    let mut points = Vec::with_capacity(32);
    for path in paths {
        let first = points.len();
        path.marks().for_each(|t| points.push([t, 0.]));
        path.place(&mut points[first..]);
    }
    points
}

fn area(points: &[Uv]) -> f64 {
    points.windows(2).map(|pair| turn(points[0], pair[0], pair[1]) / 2.).sum()
}

/// A face's loops, and whether the largest is a hole. `surface` is the face's over the unit square, and so is the result.
pub fn boundary<'a>(face: &'a Face, surface: &Surface<f64>) -> Result<(Vec<Path<'a>>, bool), Fault> {
    let ([u, v], mut boundary, mut largest) = (face.surface.domain(), Vec::new(), (0., false));
    for (index, trim) in face.loops.iter().enumerate() {
        let mut paths = Vec::from_iter(trim.curves.iter().map(Path::along));
        paths.iter_mut().for_each(|path| path.reframe([[u[0], v[0]], [u[1], v[1]]]));
        align(&mut paths);
        let mut paths = Vec::from_iter(paths.iter().flat_map(|path| smooth_parts(path, surface)));
        let points = outline(&paths);
        let [low, high] = bounds(points.iter().copied());
        let (area, size) = (area(&points), peak(sub(high, low)));
        paths = closed(paths, surface, size).ok_or(Fault::OpenLoop(index))?;
        if paths.is_empty() || area.abs() <= 64. * f64::EPSILON * size * size.max(peak(high)) {
            return Err(Fault::EmptyLoop(index));
        }
        // Of two equal loops, the outer one counts as the larger.
        let weight = area.abs() * if trim.is_hole { 1. - 1e-9 } else { 1. };
        if weight > largest.0 {
            largest = (weight, trim.is_hole);
        }
        let is_backward = (area < 0.) != trim.is_hole;
        boundary.extend(paths.into_iter().map(|path| if is_backward { path.part(1., 0.) } else { path }));
    }
    Ok((boundary, largest.1))
}

/// Turns round each curve whose end is clearly nearer to the one before than its start is.
fn align(paths: &mut [Path<'_>]) {
    let distances = |from: Uv, path: &Path<'_>| path.ends.map(|end| length(sub(end, from)));
    if let [first, second, _, ..] = paths {
        let [start, end] =
            first.ends.map(|end| distances(end, second).into_iter().fold(f64::INFINITY, f64::min));
        if start < end * WIDE_GAP {
            *first = first.part(1., 0.);
        }
    }
    for k in 1..paths.len() {
        let [start, end] = distances(paths[k - 1].ends[1], &paths[k]);
        if end < start * WIDE_GAP {
            paths[k] = paths[k].part(1., 0.);
        }
    }
}

/// Splits a path at its corners.
fn smooth_parts<'a>(path: &Path<'a>, surface: &Surface<f64>) -> Vec<Path<'a>> {
    let joints = [&[(0., false)], &path.joints()[..], &[(1., false)]].concat();
    let is_corner = |around: &&[(f64, bool)]| {
        let (t, at) = (around[1].0, path.at(around[1].0));
        let [du, dv] = surface.derivatives(at[0].clamp(0., 1.), at[1].clamp(0., 1.));
        let steps = [around[0].0, around[2].0].map(|end| sub(path.at(t + (end - t) / 1024.), at));
        let [back, on] = steps.map(|[u, v]| add(scale(du, u), scale(dv, v)));
        -dot(back, on) <= CORNER * length(back) * length(on)
    };
    let corners = joints.windows(3).filter(|around| around[1].1).filter(is_corner).map(|around| around[1].0);
    let cuts = Vec::from_iter([0.].into_iter().chain(corners).chain([1.]));
    let mut parts = Vec::from_iter(cuts.windows(2).map(|ends| path.part(ends[0], ends[1])));
    parts.iter_mut().for_each(Path::straighten);
    parts
}

/// Shortens whichever of two paths runs on past the other's end, by no more than `most`.
fn cut_overshoot(paths: &mut [Path<'_>], [before, after]: [usize; 2], most: f64) {
    let (from, to) = (paths[before].ends[1], paths[after].ends[0]);
    let gap = peak(sub(to, from));
    if gap < 1e-6 * most || gap > most {
        return;
    }
    for (path, end, corner) in [(before, 1., to), (after, 0., from)] {
        let polygon = paths[path].polygon();
        let half =
            if end == 1. { &polygon[(polygon.len() - 1) / 2..] } else { &polygon[..=polygon.len() / 2] };
        let found = paths[path]
            .nearest(corner, half)
            .filter(|&t| (t - end).abs() < 0.5 && near(paths[path].at(t), corner, gap / 2.));
        if let Some(t) = found {
            paths[path] = if end == 1. { paths[path].part(0., t) } else { paths[path].part(t, 1.) };
            return;
        }
    }
}

/// Closes the gaps of a loop that is `size` across in (u, v), unless one is too wide.
fn closed<'a>(mut paths: Vec<Path<'a>>, surface: &Surface<f64>, size: f64) -> Option<Vec<Path<'a>>> {
    paths.retain(|path| path.marks().any(|t| !near(path.at(t), path.ends[0], 1e-9 * size)));
    let place = |[u, v]: Uv| -> Vector { surface.point(u.clamp(0., 1.), v.clamp(0., 1.)) };
    let mut bridges = Vec::new();
    for k in 0..paths.len() {
        let next = (k + 1) % paths.len();
        cut_overshoot(&mut paths, [k, next], WIDE_GAP * size);
        let (from, to) = (paths[k].ends[1], paths[next].ends[0]);
        let gap = peak(sub(to, from));
        if gap <= NARROW_GAP * size {
            // A line along u or v stays so.
            let holds = |path: usize, axis| paths[path].constant_axis() == Some(axis);
            let corner = [0, 1].map(|axis| match (holds(k, axis), holds(next, axis)) {
                (true, _) => from[axis],
                (_, true) => to[axis],
                _ => from[axis].midpoint(to[axis]),
            });
            let start = paths[k].ends[0];
            paths[k].move_ends([start, corner]);
            let end = paths[next].ends[1];
            paths[next].move_ends([corner, end]);
            continue;
        }
        if gap > WIDE_GAP * size {
            let extent = |[low, high]: [Vector; 2]| peak(sub(high, low));
            let across = bounds((0..=4).map(|k| place(between(from, to, f64::from(k) / 4.))));
            if extent(across) > WIDE_GAP * extent(bounds(outline(&paths).into_iter().map(place))) {
                return None;
            }
        }
        bridges.push(Path::straight([from, to]));
    }
    paths.append(&mut bridges);
    Some(paths)
}
