//! Faces: a surface and its loops (143, 144, 510), a bounded plane (108, 402), or a whole surface.

use evalmesh::mesh::{Face, Loop, SpaceLoop};

use super::boundary::Boundary;
use super::surfaces::{self, Extent};
use super::{frame, loops};
use crate::read::iges::fault::{Fault, Result};
use crate::read::iges::file::Entity;
use crate::read::iges::geometry::{Curve, Surface, spline};
use crate::read::iges::style;
use crate::vector::{Point, bounds};

pub fn face(entity: Entity<'_>) -> Result<Face> {
    let (support, boundaries, is_outer_known) = parts(entity)?;
    let mut face = match in_parameters(support, &boundaries)? {
        Some(face) => face,
        None => in_space(support, &boundaries)?,
    };
    // With no outer loop named, loops that all run clockwise are holes in the whole surface.
    let may_all_be_holes = entity.kind == 510 && !is_outer_known && !is_endless(support);
    if may_all_be_holes && face.loops.iter().all(|one| one.clone().signed_area() < 0.) {
        face.loops.iter_mut().for_each(|one| one.is_hole = true);
    } else {
        loops::settle_roles(&mut face.loops, is_outer_known);
    }
    if entity.index != support.index && entity.transform != 0 {
        face.surface = spline::moved(face.surface, &frame(entity)?)?;
    }
    face.tint = style::tint(entity).or_else(|| style::tint(support));
    Ok(face)
}

/// A face's surface and loops, and whether the file says which of them is the outer one.
fn parts(entity: Entity<'_>) -> Result<(Entity<'_>, Vec<Boundary<'_>>, bool)> {
    let (mut loops, mut is_outer_known) = (Vec::new(), entity.kind != 143);
    // The first loop is the outer one, or nothing if that is the surface's own border.
    let support = match entity.kind {
        143 => entity.read(|p| {
            let (_, support) = (p.real()?, p.entity()?);
            loops.extend(p.entities()?.into_iter().map(Some));
            Ok(support)
        })?,
        144 => entity.read(|p| {
            let (support, _, holes) = (p.entity()?, p.real()?, p.count(1)?);
            loops.push(p.optional_entity()?);
            (0..holes).try_for_each(|_| p.entity().map(|hole| loops.push(Some(hole))))?;
            Ok(support)
        })?,
        402 => entity.read(|p| {
            let (_, holes, support) = (p.real()?, p.count(1)?, p.entity()?);
            loops.push(None);
            (0..holes).try_for_each(|_| plane_border(p.entity()?).map(|hole| loops.push(hole)))?;
            Ok(support)
        })?,
        510 => entity.read(|p| {
            let (support, count) = (p.entity()?, p.count(1)?);
            is_outer_known = p.whole()? != 0;
            (0..count).try_for_each(|_| p.entity().map(|one| loops.push(Some(one))))?;
            Ok(support)
        })?,
        _ => entity,
    };
    loops.resize(loops.len().max(1), None);
    if loops[0].is_none() && support.kind == 108 {
        loops[0] = plane_border(support)?;
    }
    let boundaries = loops.into_iter().enumerate().filter_map(|(k, one)| Some(Boundary::read(one?, k > 0)));
    let mut boundaries = boundaries.collect::<Result<Vec<_>>>()?;
    // A loop that is only a vertex, such as a cone's apex, bounds nothing.
    let had_outer = is_bounded(&boundaries);
    boundaries.retain(|boundary| !boundary.flat.is_empty() || !boundary.spatial.is_empty());
    if let Some(first) = boundaries.first_mut() {
        first.is_hole &= !had_outer;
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
    // Onto a plane, projection is exact.
    let prefers_space = matches!((support.kind, support.form), (108 | 190, _) | (192..=198, 0));
    if has_choice && (flat.is_empty() || prefers_space) {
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
        let curves = loops::remapped(curves, &sheet).map_err(|fault| fault.of(boundary.entity))?;
        let is_doubted = has_choice && !(is_spline && loops::is_in_domain(&curves, &sheet.surface));
        if (has_choice && !loops::is_closed(&curves, &sheet.surface))
            || (is_doubted && !loops::agree(&curves, &sheet.surface, &boundary.spatial_curves()?))
        {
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
            let frame = frame(support)?;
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
