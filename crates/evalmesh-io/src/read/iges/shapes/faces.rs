//! Faces: a surface and its loops (143, 144, 510), a bounded plane (108, 402), or a whole surface.

use std::f64::consts::TAU;

use evalmesh::mesh::{Face, Loop, SpaceLoop};

use super::super::fault::{Fault, Result};
use super::super::file::Entity;
use super::super::geometry::space::{Frame, Point, between, bounds, diagonal, distance, dot, minus, step};
use super::super::geometry::sweep::Sheet;
use super::super::geometry::{Curve, Surface, spline, warp};
use super::super::style;
use super::boundary::Boundary;
use super::frame;
use super::surfaces::{self, Extent};

/// How far a loop may stray, as a fraction of its size or the domain's, before its (u, v) curves are doubted.
const STRAY: f64 = 0.02;

pub fn face(entity: Entity<'_>) -> Result<Face> {
    let (support, mut boundaries, is_outer_known) = parts(entity)?;
    // A loop that is only a vertex, such as a cone's apex, bounds nothing.
    boundaries.retain(|boundary| !boundary.flat.is_empty() || !boundary.spatial.is_empty());
    let mut face = match in_parameters(support, &boundaries)? {
        Some(face) => face,
        None => in_space(support, &boundaries)?,
    };
    // With no outer loop named, loops that all run clockwise are holes in the whole surface.
    if !is_outer_known && !is_endless(support) && face.loops.iter().all(|one| one.clone().signed_area() < 0.)
    {
        face.loops.iter_mut().for_each(|one| one.is_hole = true);
    }
    if entity.index != support.index && entity.transform != 0 {
        face.surface = spline::moved(face.surface, &frame(entity)?)?;
    }
    face.tint = style::tint(entity).or_else(|| style::tint(support));
    Ok(face)
}

/// A face's surface and loops, and whether the file says which of them is the outer one.
fn parts(entity: Entity<'_>) -> Result<(Entity<'_>, Vec<Boundary<'_>>, bool)> {
    let (support, outer, others, is_outer_known) = match entity.kind {
        143 => entity.read(|p| {
            p.real()?;
            Ok((p.entity()?, p.entities()?, Vec::new(), true))
        })?,
        144 => entity.read(|p| {
            let (support, _, count, outer) = (p.entity()?, p.real()?, p.count(1)?, p.optional_entity()?);
            let holes = (0..count).map(|_| p.entity()).collect::<Result<_>>()?;
            Ok((support, Vec::from_iter(outer), holes, true))
        })?,
        402 => entity.read(|p| {
            let (_, count, support) = (p.real()?, p.count(1)?, p.entity()?);
            let holes = (0..count).map(|_| plane_border(p.entity()?)).collect::<Result<Vec<_>>>()?;
            Ok((support, Vec::new(), holes.into_iter().flatten().collect(), true))
        })?,
        510 => entity.read(|p| {
            let (support, count, has_outer) = (p.entity()?, p.count(1)?, p.whole()? != 0);
            let mut loops = (0..count).map(|_| p.entity()).collect::<Result<Vec<_>>>()?;
            let holes = loops.split_off(if has_outer { count.min(1) } else { count });
            Ok((support, loops, holes, has_outer))
        })?,
        _ => (entity, Vec::new(), Vec::new(), true),
    };
    let mut boundaries =
        outer.into_iter().map(|one| Boundary::read(one, false)).collect::<Result<Vec<_>>>()?;
    if boundaries.is_empty() && support.kind == 108 {
        boundaries.extend(plane_border(support)?.map(|border| Boundary::read(border, false)).transpose()?);
    }
    for hole in others {
        boundaries.push(Boundary::read(hole, true)?);
    }
    Ok((support, boundaries, is_outer_known))
}

fn plane_border(plane: Entity<'_>) -> Result<Option<Entity<'_>>> {
    plane.read_as(108, "a plane", |p| p.reals::<4>().and_then(|_| p.optional_entity()))
}

fn is_endless(surface: Entity<'_>) -> bool {
    matches!(surface.kind, 108 | 190 | 192 | 194)
}

fn is_bounded(boundaries: &[Boundary<'_>]) -> bool {
    boundaries.iter().any(|boundary| !boundary.is_hole)
}

/// The face as its (u, v) curves trim it, and any loops that have none. There is no result if the curves in model
/// space are the better guide: writers agree on the parameters of a spline, but not on those of other surfaces.
fn in_parameters(support: Entity<'_>, boundaries: &[Boundary<'_>]) -> Result<Option<Face>> {
    let (flat, spatial): (Vec<_>, Vec<_>) = boundaries.iter().partition(|boundary| !boundary.flat.is_empty());
    let has_choice = boundaries.iter().all(|boundary| !boundary.spatial.is_empty());
    let is_spline = matches!(support.kind, 114 | 128);
    if has_choice && (flat.is_empty() || matches!(support.kind, 108 | 190..=198)) {
        return Ok(None);
    }
    if support.kind == 108 {
        return Err(Fault::invalid("a loop has only (u, v) curves, but the plane has no parameters"));
    }

    let curves = flat.iter().map(|boundary| boundary.flat_curves()).collect::<Result<Vec<_>>>()?;
    let (space_loops, outlines) = space_loops(support, spatial)?;
    let reach = || bounds(curves.iter().flatten().flat_map(spline::outline).map(|[u, v, _]| [u, v]));
    let extent =
        Extent { is_bounded: is_bounded(boundaries), parameters: (!is_spline).then(reach), outlines };
    let sheet = surfaces::sheet(support, &extent)?;

    let mut loops = Vec::with_capacity(boundaries.len());
    for (boundary, curves) in flat.iter().zip(&curves) {
        let curves = remapped(curves, &sheet).map_err(|fault| fault.of(boundary.entity))?;
        let is_trusted = !has_choice || (is_spline && is_in_domain(&curves, &sheet.surface));
        if !is_trusted && !agree(&curves, &sheet.surface, &boundary.spatial_curves()?) {
            return Ok(None);
        }
        loops.push(if boundary.is_hole { Loop::hole(curves) } else { Loop::outer(curves) });
    }
    trimmed(sheet.surface, loops, &space_loops).map(Some)
}

fn in_space(support: Entity<'_>, boundaries: &[Boundary<'_>]) -> Result<Face> {
    let (loops, outlines) = space_loops(support, boundaries)?;
    let extent = Extent { is_bounded: is_bounded(boundaries), parameters: None, outlines };
    trimmed(surfaces::sheet(support, &extent)?.surface, Vec::new(), &loops)
}

fn trimmed(surface: Surface, loops: Vec<Loop>, space_loops: &[SpaceLoop]) -> Result<Face> {
    let mut face = Face::new(surface);
    face.loops = loops;
    if !space_loops.is_empty() {
        face.trim_in_space(space_loops)?;
    }
    Ok(face)
}

/// The loops in model space, and their outlines if the surface is sized by them.
fn space_loops<'a, 'b: 'a>(
    support: Entity<'_>,
    boundaries: impl IntoIterator<Item = &'a Boundary<'b>>,
) -> Result<(Vec<SpaceLoop>, Vec<Vec<Point>>)> {
    let mut loops = Vec::new();
    for boundary in boundaries {
        let mut curves = boundary.spatial_curves()?;
        // A plane's own border is in the plane's coordinates.
        if support.transform != 0 && !matches!(boundary.entity.kind, 141 | 142 | 508) {
            let frame: Frame = frame(support)?;
            curves =
                curves.iter().map(|one| spline::mapped(one, |p| frame.point(p))).collect::<Result<_, _>>()?;
        }
        loops.push(SpaceLoop { curves, is_hole: boundary.is_hole });
    }
    let curves = loops.iter().flat_map(|one| &one.curves);
    let outlines = match support.kind {
        108 | 190 => vec![curves.flat_map(Curve::control_points).map(|(point, _)| point).collect()],
        140 | 192..=198 => curves.map(|curve| spline::outline(curve).collect()).collect(),
        _ => Vec::new(),
    };
    Ok((loops, outlines))
}

/// A loop in the file's parameters, as one in those of the NURBS.
fn remapped(curves: &[Curve], Sheet { surface, warps }: &Sheet) -> Result<Vec<Curve<2>>> {
    let domain = surface.domain();
    // An angle may be given any number of turns away.
    let turns = [0, 1].map(|c| {
        if warps[c].arcs.is_empty() {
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

fn is_in_domain(curves: &[Curve<2>], surface: &Surface) -> bool {
    let reach = bounds(curves.iter().flat_map(Curve::control_points).map(|(point, _)| point));
    let holds = |domain: [f64; 2], [low, high]: [f64; 2]| {
        between(domain, -STRAY) <= low && high <= between(domain, 1. + STRAY)
    };
    (0..2).all(|c| holds(surface.domain()[c], reach[c]))
}

/// Whether some points of a loop in (u, v) lie along the same loop in model space. It evaluates copies, because a
/// spline that has been evaluated takes far more memory.
fn agree(flat: &[Curve<2>], surface: &Surface, spatial: &[Curve]) -> bool {
    let (surface, outline) = (surface.clone(), Vec::from_iter(spatial.iter().flat_map(spline::outline)));
    let near = STRAY * diagonal(outline.iter().copied());
    let is_on_loop = |point: Point| {
        outline.windows(2).any(|ends| {
            let chord = minus(ends[1], ends[0]);
            let along = dot(minus(point, ends[0]), chord) / dot(chord, chord).max(f64::MIN_POSITIVE);
            distance(point, step(ends[0], along.clamp(0., 1.), chord)) <= near
        })
    };
    flat.iter().step_by(flat.len() / 8 + 1).cloned().all(|curve| {
        let (point, domain) = (curve.point(between(curve.domain(), 0.4)), surface.domain());
        let [u, v] = [0, 1].map(|c| point[c].clamp(domain[c][0], domain[c][1]));
        is_on_loop(surface.point(u, v))
    })
}
