//! Any entity that is a surface.

use std::f64::consts::TAU;

use super::{analytic, curves, frame, splines};
use crate::read::iges::fault::{Fault, Result};
use crate::read::iges::file::{Entity, Parameters};
use crate::read::iges::geometry::frame::Frame;
use crate::read::iges::geometry::path::Path;
use crate::read::iges::geometry::spline;
use crate::read::iges::geometry::sweep::Sheet;
use crate::vector::{Point, between, dot, minus};

/// What is known of the part of a surface that a face needs. A surface without ends is cut to fit it.
#[derive(Clone, Default)]
pub struct Extent {
    /// Whether the face has an outer loop.
    pub is_bounded: bool,
    /// The ranges of the file's u and v that loops reach.
    pub parameters: Option<[[f64; 2]; 2]>,
    /// Points along each curve of the loops that are in model space.
    pub outlines: Vec<Vec<Point>>,
}

impl Extent {
    /// The same, in a frame's own coordinates.
    pub fn within(&self, frame: &Frame) -> Self {
        let local = |outline: &Vec<Point>| outline.iter().map(|&point| frame.local(point)).collect();
        Self { outlines: self.outlines.iter().map(local).collect(), ..*self }
    }
}

pub fn sheet(entity: Entity<'_>, extent: &Extent) -> Result<Sheet> {
    entity.read(|p| {
        let frame = frame(entity)?;
        let sheet = match entity.kind {
            108 | 190 | 192 | 194 | 196 | 198 => {
                analytic::sheet(entity.kind, entity.form, p, &extent.within(&frame))?
            }
            114 => splines::cubic_surface(p)?.into(),
            118 => ruled(p, entity.form == 0)?,
            120 => revolved(p, extent)?,
            122 => Sheet::extruded(&curves::path(p.entity()?)?, p.reals()?)?,
            128 => splines::b_spline_surface(p, extent.is_bounded)?.into(),
            140 => offset(p, &extent.within(&frame))?,
            _ => return Err(entity.is_not("a surface")),
        };
        Ok(Sheet { surface: spline::moved(sheet.surface, &frame)?, ..sheet })
    })
}

/// A point (116), or a direction (123).
pub fn vector(entity: Entity<'_>) -> Result<Point> {
    match entity.kind {
        116 => Ok(frame(entity)?.point(entity.read(Parameters::reals)?)),
        _ => Ok(frame(entity)?.vector(entity.read_as(123, "a point or a direction", Parameters::reals)?)),
    }
}

fn ruled(p: &mut Parameters<'_>, by_length: bool) -> Result<Sheet> {
    // One of the sides may be a point.
    let side = |entity: Entity<'_>| match entity.kind {
        116 => Ok(Path::line([vector(entity)?; 2], [0., 1.])?),
        _ => curves::path(entity),
    };
    let (first, second) = (side(p.entity()?)?, side(p.entity()?)?);
    let second = if p.optional(0.)? == 1. { second.reversed()? } else { second };
    Sheet::ruled(&[first, second], by_length)?
        .ok_or_else(|| Fault::invalid("its curves are too rough to join"))
}

fn revolved(p: &mut Parameters<'_>, extent: &Extent) -> Result<Sheet> {
    let axis = curves::path(p.entity()?)?.curve;
    let [from, to] = axis.domain().map(|t| axis.point(t));
    let frame =
        Frame::about(from, minus(to, from), None).ok_or_else(|| Fault::invalid("its axis has no length"))?;
    let (profile, mut start, end) = (curves::path(p.entity()?)?, p.optional(0.)?, p.optional(TAU)?);
    let mut sweep = if end > start { (end - start).min(TAU) } else { TAU - (start - end) % TAU };
    // A whole turn that was written with few digits must still close, and a face may lie across its seam.
    if TAU - sweep < 1e-5 {
        sweep = TAU;
        start = extent.parameters.map_or(start, |[_, reached]| analytic::turn_start(start, reached));
    }
    Ok(Sheet::revolved(profile, &frame, [start, start + sweep])?)
}

fn offset(p: &mut Parameters<'_>, extent: &Extent) -> Result<Sheet> {
    let (side, by, base) = (p.reals()?, p.real()?, p.entity()?);
    let sheet = sheet(base, extent)?;
    // The side is given as the normal in the middle. A round surface that was cut to fit has no fixed middle.
    let [u, v] = sheet.surface.domain().map(|range| between(range, 0.5));
    let is_behind = !(192..=198).contains(&base.kind) && dot(sheet.surface.sample(u, v).normal, side) < 0.;
    let offset = sheet.offset(if is_behind { -by } else { by })?;
    // Fitting is slow, most of all when it fails, and each face on the surface does it again.
    base.file.spend(offset.as_ref().map_or(1 << 25, |sheet| 64 * sheet.surface.control_points().len()))?;
    offset.ok_or_else(|| Fault::invalid("its surface is too rough to offset"))
}
