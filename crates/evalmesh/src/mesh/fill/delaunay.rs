//! Triangulating a panel of any shape, by constrained Delaunay triangulation in (u, v).

use foldhash::HashMap;
use spade::handles::{FixedFaceHandle, InnerTag};
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};

use super::Sheet;
use crate::mesh::Fault;
use crate::mesh::plan::Rows;
use crate::mesh::vector::{Uv, larger, lerp, smaller, turn};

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

/// Adds the points of `rows` that lie inside the boundary, and further from it than a share `clearance` of a cell.
pub fn add_enclosed(sheet: &mut Sheet, rows: &Rows, clearance: f64) {
    let (across, along, places) = (rows.axis, 1 - rows.axis, &rows.places);
    let place = |row: isize| usize::try_from(row).map_or(0., |row| places.get(row).copied().unwrap_or(1.));
    let slabs = Vec::from_iter(
        (0..places.len() as isize)
            .map(|row| [-1, 1].map(|step| lerp(place(row), place(row + step), clearance))),
    );
    // The stretch of a row that a segment comes near, and how it changes the winding number.
    let mut events = Vec::new();
    for segment in &sheet.segments {
        let [a, b] = segment.ends.map(|end| sheet.uv[end as usize]);
        let (low, high, is_forward) = if a[across] < b[across] { (a, b, true) } else { (b, a, false) };
        let first = slabs.partition_point(|slab| slab[1] < low[across]);
        for (row, slab) in
            slabs.iter().enumerate().skip(first).take_while(|(_, slab)| slab[0] <= high[across])
        {
            let share = |x: f64| (x - low[across]) / (high[across] - low[across]);
            let [from, to] = [larger(0., share(slab[0])), smaller(1., share(slab[1]))]
                .map(|t| lerp(low[along], high[along], t));
            let crosses = (low[across]..high[across]).contains(&places[row]);
            events.push((
                row,
                from.min(to),
                from.max(to),
                i32::from(crosses) * if is_forward == (across == 0) { 1 } else { -1 },
            ));
        }
    }
    events.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    for events in events.chunk_by(|a, b| a.0 == b.0) {
        let (row, mut events) = (events[0].0, events.iter().peekable());
        let (points, mut winding, mut blocked) = (&rows.points[rows.range(row)], 0, f64::NEG_INFINITY);
        for (k, &point) in points.iter().enumerate() {
            let (before, after) =
                (k.checked_sub(1).map_or(0., |k| points[k]), points.get(k + 1).copied().unwrap_or(1.));
            while let Some(event) = events.next_if(|event| event.1 <= lerp(point, after, clearance)) {
                (winding, blocked) = (winding + event.3, blocked.max(event.2));
            }
            if winding > 0 && blocked < lerp(point, before, clearance) {
                sheet.uv.push(rows.uv(places[row], point));
            }
        }
    }
}

/// Triangulates what the boundary encloses, as though the unit square had these proportions.
///
/// Says whether segments crossed, so that the boundary has gained vertices that no neighbour has.
pub fn triangulate(sheet: &mut Sheet, proportions: Uv) -> Result<bool, Fault> {
    // Points on a circle would each take exact arithmetic, so circles are made slightly oval.
    let gains = [proportions[0], proportions[1] * 1.01];
    let point = |uv: Uv| spade::mitigate_underflow(Point2::new(uv[0] * gains[0], uv[1] * gains[1]));
    let (mut sites, mut numbers) = (Vec::with_capacity(sheet.uv.len()), HashMap::default());
    let mut site = |vertex: u32| {
        let at = point(sheet.uv[vertex as usize]);
        *numbers.entry([at.x + 0., at.y + 0.].map(f64::to_bits)).or_insert_with(|| {
            sites.push(Site(at, vertex));
            sites.len() - 1
        })
    };
    // By how much the winding number is greater on the left of a segment. Those that run both ways cancel.
    let (mut steps, mut constraints) = (HashMap::<[usize; 2], i32>::default(), Vec::new());
    for segment in &sheet.segments {
        let [a, b] = segment.ends.map(&mut site);
        let step = steps.entry([a.min(b), a.max(b)]).or_insert_with(|| {
            constraints.push([a.min(b), a.max(b)]);
            0
        });
        *step += (b as i64 - a as i64).signum() as i32;
    }
    constraints.retain(|ends| steps[ends] != 0);
    sites.extend(
        (sheet.shared.len()..sheet.uv.len()).map(|vertex| Site(point(sheet.uv[vertex]), vertex as u32)),
    );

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

    let (windings, mut stray, mut area) = (windings(&cdt, &steps, sheet), 0., 0.);
    for face in cdt.inner_faces() {
        let triangle = face.vertices().map(|vertex| vertex.data().1);
        let [a, b, c] = triangle.map(|corner| sheet.uv[corner as usize]);
        let winding = windings[face.index()].unwrap_or(0);
        if winding > 0 {
            sheet.triangles.push(triangle);
            area += turn(a, b, c);
        }
        if !(0..=1).contains(&winding) {
            stray += turn(a, b, c);
        }
    }
    match () {
        () if stray > OVERLAP * area => Err(Fault::LoopsCross),
        () if sheet.triangles.is_empty() => Err(Fault::TrimmedAway),
        () => Ok(!conflicts.is_empty()),
    }
}

/// The winding number of the boundary around each face, found by spreading from one to the next.
fn windings(cdt: &Cdt, steps: &HashMap<[usize; 2], i32>, sheet: &Sheet) -> Vec<Option<i32>> {
    let mut windings = vec![None; cdt.num_all_faces()];
    let mut pending: Vec<(FixedFaceHandle<InnerTag>, i32)> = Vec::new();
    let corners = |face: FixedFaceHandle<InnerTag>| {
        cdt.face(face).vertices().map(|vertex| sheet.uv[vertex.data().1 as usize])
    };
    // A thin face is a poor place to count from, so those wait until last.
    let is_wide =
        |&face: &FixedFaceHandle<InnerTag>| matches!(corners(face), [a, b, c] if turn(a, b, c) > 1e-12);
    for seed in cdt.fixed_inner_faces().filter(is_wide).chain(cdt.fixed_inner_faces()) {
        if windings[seed.index()].is_none() {
            let [a, b, c] = corners(seed);
            pending.push((seed, winding_at(sheet, [0, 1].map(|k| (a[k] + b[k] + c[k]) / 3.))));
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

fn winding_at(sheet: &Sheet, point: Uv) -> i32 {
    let crossings =
        sheet.segments.iter().map(|segment| match segment.ends.map(|end| sheet.uv[end as usize]) {
            [a, b] if a[0] <= point[0] && point[0] < b[0] && turn(a, b, point) > 0. => 1,
            [a, b] if b[0] <= point[0] && point[0] < a[0] && turn(a, b, point) < 0. => -1,
            _ => 0,
        });
    crossings.sum()
}
