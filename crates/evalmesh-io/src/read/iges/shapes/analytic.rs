//! Planes (108, 190), cylinders (192), cones (194), spheres (196) and tori (198). The file's angles are in degrees.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::surfaces::{Extent, vector};
use crate::read::iges::fault::{Fault, Result};
use crate::read::iges::file::Parameters;
use crate::read::iges::geometry::frame::Frame;
use crate::read::iges::geometry::path::Path;
use crate::read::iges::geometry::sweep::Sheet;
use crate::read::iges::geometry::{Surface, spline};
use crate::vector::{Point, between, bounds, diagonal, distance, dot};

const DEGREE: f64 = PI / 180.;

/// How far a surface without ends goes past its loops, as a fraction of their reach. Their outlines cut corners.
const MARGIN: f64 = 0.05;

pub fn sheet(kind: u16, form: i16, p: &mut Parameters<'_>, extent: &Extent) -> Result<Sheet> {
    let next = |p: &mut Parameters<'_>| vector(p.entity()?);
    // Only form 1 has a parametrisation, and the directions that fix it.
    let optional = |p: &mut Parameters<'_>| if form == 1 { next(p).map(Some) } else { Ok(None) };
    let (origin, axis, sizes) = match kind {
        108 => {
            let (normal, level) = (p.reals()?, p.real()?);
            (normal.map(|x| x * level / dot(normal, normal)), normal, [0.; 2])
        }
        190 => (next(p)?, next(p)?, [0.; 2]),
        192 => (next(p)?, next(p)?, [p.real()?, 0.]),
        196 => {
            let (centre, radius) = (next(p)?, p.real()?);
            (centre, optional(p)?.unwrap_or([0., 0., 1.]), [radius, 0.])
        }
        _ => (next(p)?, next(p)?, p.reals()?),
    };
    let reference = if kind == 108 { None } else { optional(p)? };
    let frame =
        Frame::about(origin, axis, reference).ok_or_else(|| Fault::invalid("its axis has no length"))?;
    let extent = extent.within(&frame);
    let sheet = match kind {
        108 | 190 => plane(&extent)?,
        192 | 194 => cone(sizes[0], (sizes[1] * DEGREE).tan(), &extent)?,
        196 => {
            around_z(Path::ellipse([0.; 3], upright(sizes[0]), [-FRAC_PI_2, FRAC_PI_2])?, DEGREE, &extent)?
        }
        _ => torus(sizes, &extent)?,
    };
    Ok(Sheet { surface: spline::moved(sheet.surface, &frame)?, ..sheet })
}

/// The axes of a circle in the plane of x and z.
fn upright(radius: f64) -> [Point; 2] {
    [[radius, 0., 0.], [0., 0., radius]]
}

/// The range of a parameter that the loops reach, given the coordinate that it measures.
fn reach(extent: &Extent, parameter: usize, coordinate: usize) -> Result<[f64; 2]> {
    let points = extent.outlines.iter().flatten().map(|point| [point[coordinate]]);
    let stated = extent.parameters.into_iter().flat_map(|ranges| ranges[parameter].map(|t| [t]));
    let [range] = bounds(points.chain(stated));
    if range[0] > range[1] {
        return Err(Fault::invalid("it has no ends, and no loop bounds it"));
    }
    Ok(range)
}

fn widened(range: [f64; 2]) -> [f64; 2] {
    [-MARGIN, 1. + MARGIN].map(|fraction| between(range, fraction))
}

fn plane(extent: &Extent) -> Result<Sheet> {
    let [u, v] = [widened(reach(extent, 0, 0)?), widened(reach(extent, 1, 1)?)];
    let corners = u.map(|x| v.map(|y| [x, y, 0.]));
    Ok(Surface::new([spline::bezier_knots(1, &u)?, spline::bezier_knots(1, &v)?], corners.as_flattened())?
        .into())
}

fn cone(radius: f64, slope: f64, extent: &Extent) -> Result<Sheet> {
    let reached = reach(extent, 1, 2)?;
    let mut heights = widened(reached);
    if slope != 0. {
        // It stops at its apex, and goes all the way there if a loop might enclose that.
        let apex = -radius / slope;
        let near = usize::from(between(reached, 0.5) < apex);
        let is_past = (heights[near] - apex) * (heights[1 - near] - apex) <= 0.;
        if is_past || (!extent.outlines.is_empty() && widest_gap(extent, longitude(extent)).is_none()) {
            heights[near] = apex;
            heights[1 - near] = between([apex, reached[1 - near]], 1. + MARGIN);
        }
    }
    around_z(Path::line(heights.map(|z| [radius + slope * z, 0., z]), heights)?, 1., extent)
}

/// A profile turned about z, with the angle as u. One of the file's units of v is `scale` of the profile's.
fn around_z(mut profile: Path, scale: f64, extent: &Extent) -> Result<Sheet> {
    profile.warp.scale = scale;
    let mut sheet = Sheet::revolved(profile, &Frame::IDENTITY, turn(extent, 0, longitude(extent)))?;
    sheet.warps[1].scale = DEGREE;
    Ok(sheet.transposed()?)
}

/// Here u goes round the tube, and v clockwise round z.
fn torus([major, minor]: [f64; 2], extent: &Extent) -> Result<Sheet> {
    // A tube that is wider than its ring ends where it meets the axis.
    let angles = match (-major / minor).acos() {
        limit if limit < PI => [-limit, limit],
        _ => turn(extent, 0, |[x, y, z]| Some(z.atan2(x.hypot(y) - major))),
    };
    let profile = Path::ellipse([major, 0., 0.], upright(minor), angles)?;
    let longitude = longitude(extent);
    let downwards = Frame { origin: [0.; 3], axes: [[1., 0., 0.], [0., -1., 0.], [0., 0., -1.]] };
    let mut sheet = Sheet::revolved(profile, &downwards, turn(extent, 1, |point| Some(-longitude(point)?)))?;
    sheet.warps.iter_mut().for_each(|warp| warp.scale = DEGREE);
    Ok(sheet)
}

/// The size of the loops, times what rounding in the file may come to.
fn rounding(extent: &Extent) -> f64 {
    1e-5 * diagonal(extent.outlines.iter().flatten().copied())
}

/// The angle about z of a point that is not on that axis.
fn longitude(extent: &Extent) -> impl Fn(Point) -> Option<f64> + Copy + use<> {
    let near = rounding(extent);
    move |[x, y, _]| (x.hypot(y) > near).then(|| y.atan2(x))
}

/// A whole turn of a parameter, placed so that its seam is the loops' own, or crosses none, or is at a vertex.
fn turn(extent: &Extent, parameter: usize, angle: impl Fn(Point) -> Option<f64> + Copy) -> [f64; 2] {
    let start = match extent.parameters {
        Some(ranges) => turn_start(0., ranges[parameter].map(|t| t * DEGREE)),
        None => (seam(extent, angle).or_else(|| widest_gap(extent, angle)))
            .or_else(|| extent.outlines.iter().flatten().find_map(|&point| angle(point)))
            .unwrap_or(0.),
    };
    [start, start + TAU]
}

/// Where a whole turn that would begin at `start` must begin, to hold the angles reached.
pub fn turn_start(start: f64, [low, high]: [f64; 2]) -> f64 {
    const SLACK: f64 = 1e-2;
    if start - SLACK <= low && high <= start + TAU + SLACK { start } else { between([low, high], 0.5) - PI }
}

/// The middle of the widest range of angles that no loop passes through.
fn widest_gap(extent: &Extent, angle: impl Fn(Point) -> Option<f64> + Copy) -> Option<f64> {
    let steps = extent.outlines.iter().flat_map(|outline| outline.windows(2));
    let covered = steps.filter_map(|step| {
        let (from, to) = (angle(step[0])?, angle(step[1])?);
        let change = (to - from + PI).rem_euclid(TAU) - PI;
        Some(((from + change.min(0.)).rem_euclid(TAU), change.abs()))
    });
    let mut covered = Vec::from_iter(covered);
    covered.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut reached = covered.iter().map(|(start, width)| start + width - TAU).reduce(f64::max)?;
    let mut widest = [0.; 2];
    for (start, width) in covered {
        if start - reached > widest[1] - widest[0] {
            widest = [reached, start];
        }
        reached = reached.max(start + width);
    }
    (widest[1] - widest[0] > 1e-2).then(|| between(widest, 0.5))
}

/// The angle of a curve that the loops use twice, and along which that angle is constant.
fn seam(extent: &Extent, angle: impl Fn(Point) -> Option<f64> + Copy) -> Option<f64> {
    let constant = extent.outlines.iter().filter_map(|outline| {
        let mut angles = outline.iter().filter_map(|&point| angle(point));
        let first = angles.next()?;
        let centre = bounds(outline.iter().copied()).map(|range| between(range, 0.5));
        angles.all(|other| ((other - first) / 2.).sin().abs() < 1e-4).then_some((first, centre))
    });
    // In this order, equal centres are neighbours.
    let (mut constant, near) = (Vec::from_iter(constant), rounding(extent));
    constant.sort_by(|a, b| dot(a.1, [1., PI, PI * PI]).total_cmp(&dot(b.1, [1., PI, PI * PI])));
    constant.windows(2).find(|pair| distance(pair[0].1, pair[1].1) <= near).map(|pair| pair[0].0)
}
