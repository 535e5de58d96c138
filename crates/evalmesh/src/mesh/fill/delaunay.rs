//! Triangulating a panel of any shape, by constrained Delaunay triangulation in (u, v).

use foldhash::{HashMap, HashMapExt};
use spade::handles::{FixedFaceHandle, InnerTag};
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};

use super::Sheet;
use super::enclosed::Band;
use crate::mesh::Fault;
use crate::mesh::vector::{Uv, each, turn};

/// Loops may cross by a sliver of this share of the panel's area, as rounding and mended gaps make them.
const OVERLAP: f64 = 1e-6;
/// The index of a vertex at which two segments cross.
const CROSSING: u32 = u32::MAX;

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
/// Says whether segments crossed, so that the boundary has gained vertices that no neighbour has.
pub fn triangulate(sheet: &mut Sheet, band: &Band, proportions: Uv) -> Result<bool, Fault> {
    // Points on a circle would each take exact arithmetic, so circles are made slightly oval.
    let gains = [proportions[0], proportions[1] * 1.01];
    let point = |uv: Uv| spade::mitigate_underflow(Point2::new(uv[0] * gains[0], uv[1] * gains[1]));
    let count = sheet.segments.len() + band.rim.len();
    let (mut sites, mut numbers) =
        (Vec::with_capacity(count + band.loose.len()), HashMap::with_capacity(count));
    let mut site = |vertex: u32| {
        let at = point(sheet.uv[vertex as usize]);
        *numbers.entry([at.x + 0., at.y + 0.].map(f64::to_bits)).or_insert_with(|| {
            sites.push(Site(at, vertex));
            sites.len() - 1
        })
    };
    // By how much the winding number is greater on the left of a segment. Those that run both ways cancel.
    let (mut steps, mut constraints) =
        (HashMap::<[usize; 2], i32>::with_capacity(count), Vec::with_capacity(count));
    let outline =
        Vec::from_iter(sheet.segments.iter().map(|segment| segment.ends).chain(band.rim.iter().copied()));
    for &[a, b] in &outline {
        let (a, b) = (site(a), site(b));
        let step = steps.entry([a.min(b), a.max(b)]).or_insert_with(|| {
            constraints.push([a.min(b), a.max(b)]);
            0
        });
        *step += (b as i64 - a as i64).signum() as i32;
    }
    constraints.retain(|ends| steps[ends] != 0);
    sites.extend(band.loose.iter().map(|&vertex| Site(point(sheet.uv[vertex as usize]), vertex)));

    let mut conflicts = Vec::new();
    let mut cdt = Cdt::try_bulk_load_cdt(sites, constraints, |ends| conflicts.push(ends))
        .map_err(|_| Fault::NotFinite)?;
    let handles =
        Vec::from_iter(cdt.fixed_vertices().take(if conflicts.is_empty() { 0 } else { usize::MAX }));
    for &[from, to] in &conflicts {
        cdt.add_constraint_and_split(handles[from], handles[to], |at| Site(at, CROSSING));
    }
    for vertex in
        cdt.fixed_vertices().skip(handles.len()).take(if conflicts.is_empty() { 0 } else { usize::MAX })
    {
        let Site(at, index) = cdt.vertex_data_mut(vertex);
        *index = sheet.uv.len() as u32;
        sheet.uv.push([at.x / gains[0], at.y / gains[1]]);
    }

    let (windings, mut stray) = (windings(&cdt, &steps, &sheet.uv, &outline), 0.);
    for face in cdt.inner_faces() {
        let vertices = face.vertices();
        let triangle: [u32; 3] = each(|k| vertices[k].data().1);
        let [a, b, c] = each(|k| sheet.uv[triangle[k] as usize]);
        let winding = windings[face.index()].unwrap_or(0);
        if winding > 0 {
            sheet.triangles.push(triangle);
        }
        if !(0..=1).contains(&winding) {
            stray += turn(a, b, c);
        }
    }
    let area: f64 = sheet
        .segments
        .iter()
        .map(|segment| turn([0.; 2], sheet.uv[segment.ends[0] as usize], sheet.uv[segment.ends[1] as usize]))
        .sum();
    match () {
        () if stray > OVERLAP * area.abs() => Err(Fault::LoopsCross),
        () if sheet.triangles.is_empty() => Err(Fault::TrimmedAway),
        () => Ok(!conflicts.is_empty()),
    }
}

/// The winding number of the boundary around each face, found by spreading from one to the next.
fn windings(
    cdt: &Cdt,
    steps: &HashMap<[usize; 2], i32>,
    uv: &[Uv],
    outline: &[[u32; 2]],
) -> Vec<Option<i32>> {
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
                // A segment that has been split is not listed, and is not crossed.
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
