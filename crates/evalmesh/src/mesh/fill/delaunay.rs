//! Triangulating a panel of any shape, by constrained Delaunay triangulation in (u, v).

use foldhash::{HashMap, HashMapExt};
use spade::handles::{FixedFaceHandle, FixedVertexHandle, InnerTag};
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};

use super::Sheet;
use super::enclosed::Band;
use super::judge::Triangle;
use crate::mesh::Fault;
use crate::mesh::vector::{Uv, each, turn};

/// The share of a panel's area that may be wound wrongly, and that may be set aside where its loops cross.
const STRAY: f64 = 1e-6;
const OVERLAP: f64 = 1e-3;
/// The most attempts at setting crossings aside.
const ATTEMPTS: usize = 24;

struct Site(Point2<f64>, u32);

impl HasPosition for Site {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        self.0
    }
}

type Cdt = ConstrainedDelaunayTriangulation<Site>;

/// Triangulates the band that the boundary encloses, as though the unit square had these proportions.
///
/// Real files have loops that cross a little, as where two curves overshoot a corner. A vertex there is bypassed, and
/// the triangle that this cuts off is returned, to be added last. So the boundary stays as the neighbours have it.
pub fn triangulate(sheet: &mut Sheet, band: &Band, proportions: Uv) -> Result<Vec<Triangle>, Fault> {
    let mut outline = Vec::from_iter(sheet.segments.iter().map(|segment| segment.ends));
    let twice_area = |[a, b, c]: Triangle, uv: &[Uv]| turn(uv[a as usize], uv[b as usize], uv[c as usize]);
    let area = outline.iter().map(|&[a, b]| twice_area([0, a, b], &sheet.uv)).sum::<f64>().abs();
    outline.extend(&band.rim);
    let mut ears: Vec<Triangle> = Vec::new();
    for _ in 0..ATTEMPTS {
        let (cdt, steps, crossings) = load(&sheet.uv, &outline, &band.loose, proportions)?;
        if crossings.is_empty() {
            let (windings, mut stray) = (windings(&cdt, &steps, &sheet.uv, &outline), 0.);
            for face in cdt.inner_faces() {
                let (vertices, winding) = (face.vertices(), windings[face.index()].unwrap_or(0));
                let triangle: Triangle = each(|k| vertices[k].data().1);
                sheet.triangles.extend((winding > 0).then_some(triangle));
                stray += if (0..=1).contains(&winding) { 0. } else { twice_area(triangle, &sheet.uv) };
            }
            return match () {
                () if stray > STRAY * area => Err(Fault::LoopsCross),
                () if sheet.triangles.is_empty() => Err(Fault::TrimmedAway),
                () => Ok(ears),
            };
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
            let Some(ear @ [from, vertex, to]) =
                vertices.into_iter().filter_map(ear).min_by(|a, b| size(a).total_cmp(&size(b)))
            else {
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

/// By how much the winding number is greater on the left of each segment, from its lesser site to its greater.
type Steps = HashMap<[usize; 2], i32>;

/// The triangulation of an outline and some loose vertices, and the four ends of each two segments that cross.
fn load(
    uv: &[Uv],
    outline: &[[u32; 2]],
    loose: &[u32],
    proportions: Uv,
) -> Result<(Cdt, Steps, Vec<[u32; 4]>), Fault> {
    // Points on a circle would each take exact arithmetic, so circles are made slightly oval.
    let gains = [proportions[0], proportions[1] * 1.01];
    let point = |vertex: u32| {
        spade::mitigate_underflow(Point2::new(
            uv[vertex as usize][0] * gains[0],
            uv[vertex as usize][1] * gains[1],
        ))
    };
    let (mut sites, mut numbers) =
        (Vec::with_capacity(outline.len() + loose.len()), HashMap::with_capacity(outline.len()));
    let mut site = |vertex: u32| {
        let at = point(vertex);
        *numbers.entry([(at.x + 0.).to_bits(), (at.y + 0.).to_bits()]).or_insert_with(|| {
            sites.push(Site(at, vertex));
            sites.len() - 1
        })
    };
    let (mut steps, mut constraints) =
        (Steps::with_capacity(outline.len()), Vec::with_capacity(outline.len()));
    for &[a, b] in outline {
        let (a, b) = (site(a), site(b));
        let step = steps.entry([a.min(b), a.max(b)]).or_insert_with(|| {
            constraints.push([a.min(b), a.max(b)]);
            0
        });
        *step += (b as i64 - a as i64).signum() as i32;
    }
    // Segments that run both ways cancel.
    constraints.retain(|ends| steps[ends] != 0);
    sites.extend(loose.iter().map(|&vertex| Site(point(vertex), vertex)));

    let mut refused = Vec::new();
    let cdt = Cdt::try_bulk_load_cdt(sites, constraints, |ends| refused.push(ends))
        .map_err(|_| Fault::NotFinite)?;
    let crossings = refused.into_iter().map(|ends| {
        let [a, b] = ends.map(FixedVertexHandle::from_index);
        let [c, d] = cdt
            .get_conflicting_edges_between_vertices(a, b)
            .next()
            .map_or([a, b], |edge| edge.vertices().map(|vertex| vertex.fix()));
        [a, b, c, d].map(|site| cdt.vertex(site).data().1)
    });
    let crossings = crossings.collect();
    Ok((cdt, steps, crossings))
}

/// The winding number of the boundary around each face, found by spreading from one to the next.
fn windings(cdt: &Cdt, steps: &Steps, uv: &[Uv], outline: &[[u32; 2]]) -> Vec<Option<i32>> {
    let mut windings = vec![None; cdt.num_all_faces()];
    let mut pending: Vec<(FixedFaceHandle<InnerTag>, i32)> = Vec::new();
    let corners = |face: FixedFaceHandle<InnerTag>| {
        cdt.face(face).vertices().map(|vertex| uv[vertex.data().1 as usize])
    };
    // A thin face is a poor place to count from, so those wait until last.
    let is_wide =
        |&face: &FixedFaceHandle<InnerTag>| matches!(corners(face), [a, b, c] if turn(a, b, c) > 1e-12);
    for seed in cdt.fixed_inner_faces().filter(is_wide).chain(cdt.fixed_inner_faces()) {
        if windings[seed.index()].is_none() {
            let [a, b, c] = corners(seed);
            pending.push((seed, winding_at(uv, outline, [0, 1].map(|k| (a[k] + b[k] + c[k]) / 3.))));
        }
        while let Some((face, winding)) = pending.pop() {
            if windings[face.index()].is_some() {
                continue;
            }
            windings[face.index()] = Some(winding);
            for edge in cdt.face(face).adjacent_edges() {
                let [a, b] = edge.vertices().map(|vertex| vertex.index());
                // A segment that passes through a vertex is not listed, and is not crossed.
                let listed =
                    || steps.get(&[a.min(b), a.max(b)]).map(|&step| if a < b { step } else { -step });
                let step = if edge.is_constraint_edge() { listed() } else { Some(0) };
                pending.extend(
                    edge.rev().face().as_inner().zip(step).map(|(next, step)| (next.fix(), winding - step)),
                );
            }
        }
    }
    windings
}

fn winding_at(uv: &[Uv], outline: &[[u32; 2]], point: Uv) -> i32 {
    let crossings = outline.iter().map(|&[a, b]| match [uv[a as usize], uv[b as usize]] {
        [a, b] if a[0] <= point[0] && point[0] < b[0] && turn(a, b, point) > 0. => 1,
        [a, b] if b[0] <= point[0] && point[0] < a[0] && turn(a, b, point) < 0. => -1,
        _ => 0,
    });
    crossings.sum()
}
