//! Any entity that is a curve.

use super::{conics, frame, mend, splines};
use crate::read::iges::fault::{Fault, Result};
use crate::read::iges::file::{Entity, Parameters};
use crate::read::iges::geometry::path::Path;
use crate::read::iges::geometry::{Curve, spline};

/// The parts of a curve, in order. Only a composite has more than one.
pub fn paths(entity: Entity<'_>) -> Result<Vec<Path>> {
    entity.read(|p| {
        let paths = match entity.kind {
            100 => vec![conics::circle(p)?],
            102 => composite(p)?,
            104 => vec![conics::conic(p, entity.form)?],
            106 => vec![polyline(p, entity.form == 63)?.into()],
            110 => vec![Path::line([p.reals()?, p.reals()?], [0., 1.])?],
            112 => vec![splines::cubic_curve(p)?.into()],
            126 if entity.file.header.is_open_cascade => vec![mend::ellipse(splines::b_spline_curve(p)?)?],
            126 => vec![splines::b_spline_curve(p)?.into()],
            142 => {
                p.reals::<3>()?;
                paths(p.optional_entity()?.ok_or_else(|| Fault::invalid("it has no curve in model space"))?)?
            }
            _ => return Err(entity.is_not("a curve")),
        };
        let frame = frame(entity)?;
        paths.into_iter().map(|path| Ok(path.moved(&frame)?)).collect()
    })
}

/// A curve as one spline, from which a surface can be swept.
pub fn path(entity: Entity<'_>) -> Result<Path> {
    let mut paths = paths(entity)?;
    match entity.kind {
        102 | 142 => Path::joined(&paths).map_err(|error| Fault::from(error).of(entity)),
        _ => Ok(paths.remove(0)),
    }
}

fn composite(p: &mut Parameters<'_>) -> Result<Vec<Path>> {
    let mut all = Vec::new();
    // Points (116, 132) may stand between the curves.
    for member in p.entities()?.into_iter().filter(|member| !matches!(member.kind, 116 | 132)) {
        all.append(&mut paths(member)?);
    }
    Ok(all)
}

/// Its parameter grows by 1 from each point to the next.
fn polyline(p: &mut Parameters<'_>, is_closed: bool) -> Result<Curve> {
    let (layout, count) = (p.whole()?, p.count(2)?);
    let mut points = match layout {
        1 => {
            let z = p.real()?;
            p.groups(count)?.into_iter().map(|[x, y]| [x, y, z]).collect()
        }
        2 => p.groups(count)?,
        3 => p.groups(count)?.into_iter().map(|[x, y, z, _, _, _]| [x, y, z]).collect(),
        _ => return Err(Fault::invalid(format!("its points have the layout {layout}, and not 1, 2 or 3"))),
    };
    if is_closed && points.first() != points.last() {
        points.push(points[0]);
    }
    let breaks = Vec::from_iter((0..points.len()).map(|k| k as f64));
    Ok(Curve::new(spline::bezier_knots(1, &breaks)?, &points)?)
}
