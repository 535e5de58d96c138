//! Triangulating a panel of any shape, or the band of it that has not been zipped.

use super::Sheet;
use super::enclosed::Band;
use super::judge::Triangle;
use super::sweep::Sweep;
use crate::mesh::Fault;
use crate::mesh::vector::{Uv, turn};

/// The share of a panel's area that may be wound wrongly, and that may be set aside where its loops cross.
const STRAY: f64 = 1e-6;
const OVERLAP: f64 = 1e-3;
/// Twice the area of a triangle that has only rounding error. Cutting it off would undo no crossing.
const FLAT: f64 = 1e-15;
/// The most attempts at setting crossings aside.
const ATTEMPTS: usize = 24;

/// Triangulates the band that the boundary encloses, as though the unit square had these proportions.
///
/// Real files have loops that cross a little, as where two curves overshoot a corner. A vertex there is bypassed, and
/// the triangle that this cuts off is returned, to be added last. So the boundary stays as the neighbours have it.
pub fn triangulate(
    sheet: &mut Sheet,
    band: &Band,
    proportions: Uv,
    sweep: &mut Sweep,
) -> Result<Vec<Triangle>, Fault> {
    let mut outline = Vec::with_capacity(sheet.segments.len() + band.rim.len());
    outline.extend(sheet.segments.iter().map(|segment| segment.ends));
    let twice_area = |[a, b, c]: Triangle, uv: &[Uv]| turn(uv[a as usize], uv[b as usize], uv[c as usize]);
    let area = outline.iter().map(|&[a, b]| twice_area([0, a, b], &sheet.uv)).sum::<f64>().abs();
    outline.extend(&band.rim);
    let mut ears: Vec<Triangle> = Vec::new();
    for _ in 0..ATTEMPTS {
        let crossings = sweep.run(&sheet.uv, &outline, &band.loose, proportions);
        if crossings.is_empty() {
            let mut stray = 0.;
            for (triangle, winding) in sweep.triangles() {
                sheet.triangles.extend((winding > 0).then_some(triangle));
                stray += if winding == 1 { 0. } else { twice_area(triangle, &sheet.uv) };
            }
            return if stray > STRAY * area { Err(Fault::LoopsCross) } else { Ok(ears) };
        }
        let mut around = vec![[usize::MAX; 2]; sheet.uv.len()];
        outline
            .iter()
            .enumerate()
            .for_each(|(k, &[a, b])| (around[b as usize][0], around[a as usize][1]) = (k, k));
        for vertices in crossings {
            let ear = |vertex: u32| {
                let [before, after] = around[vertex as usize];
                let (&[from, a], &[b, to]) = (outline.get(before)?, outline.get(after)?);
                (a == vertex && b == vertex && from != vertex && to != vertex).then_some([from, vertex, to])
            };
            let size = |&ear: &Triangle| twice_area(ear, &sheet.uv).abs();
            let candidates = vertices.into_iter().filter_map(ear).filter(|ear| size(ear) > FLAT);
            let Some(ear @ [from, vertex, to]) = candidates.min_by(|a, b| size(a).total_cmp(&size(b))) else {
                continue;
            };
            let [before, after] = around[vertex as usize];
            (outline[before], outline[after]) = ([from, to], [vertex; 2]);
            ears.push(ear);
        }
        outline.retain(|[a, b]| a != b);
        if ears.iter().map(|&ear| twice_area(ear, &sheet.uv).abs()).sum::<f64>() > OVERLAP * area {
            break;
        }
    }
    Err(Fault::LoopsCross)
}
