//! Filling a panel with triangles, once its edges have been cut.

mod band;
mod delaunay;
mod enclosed;
mod judge;
mod lanes;
mod probe;
mod refine;
mod rungs;
mod screen;
mod sheet;
mod sweep;
mod zip;

use self::judge::{Judge, Triangle};
use self::refine::{Leave, Refiner, edges};
use self::sheet::Sheet;
use self::sweep::Sweep;
use self::zip::Zipper;
use super::edge::{Edges, Request, Shared};
use super::job::Job;
use super::plan::Rows;
use super::vector::{Uv, each};
use super::{Fault, check};

/// The share of a cell that must lie between a planned vertex and a trim loop, and between a lattice's and one.
const CLEARANCE: f64 = 0.35;
const LATTICE_CLEARANCE: f64 = 0.02;

/// A panel's mesh, in its own (u, v).
#[derive(Default)]
pub struct Filling {
    pub uv: Vec<Uv>,
    /// What each of the first vertices is in the model.
    pub shared: Vec<Shared>,
    pub triangles: Vec<Triangle>,
    /// The edges inside it that join two points of its boundary.
    pub diagonals: Vec<[Shared; 2]>,
    /// If there are any, it may not yet be within its limits.
    pub requests: Vec<Request>,
    /// Whether its boundary encloses nothing, as where holes that share a stretch cover all of it.
    pub is_trimmed_away: bool,
}

/// Scratch memory.
#[derive(Default)]
pub struct Filler {
    rows: Rows,
    sheet: Sheet,
    zipper: Zipper,
    sweep: Sweep,
    refiner: Box<Refiner>,
    numbers: Vec<u32>,
}

impl Filler {
    /// Fills a panel without joining any `banned` pair of points. With `may_ask`, it may request cuts instead.
    pub fn fill(
        &mut self,
        job: &Job<'_>,
        edges: &Edges,
        index: usize,
        banned: &[[Shared; 2]],
        may_ask: bool,
    ) -> Result<Filling, Fault> {
        let (Self { rows, sheet, zipper, sweep, .. }, panel, plan) =
            (&mut *self, &job.topology.panels[index], &job.plans[index]);
        let cuts = |axis| {
            if panel.is_rectangle {
                sheet::cut_places(job.topology, edges, job.around.of(index), axis)
            } else {
                Vec::new()
            }
        };
        plan.rows(cuts, rows);
        sheet.start(job.topology, edges, job.around.of(index), rows);
        sheet.banned.clear();
        sheet.banned.extend(banned);

        let mut added = Vec::new();
        if panel.is_rectangle {
            for (row, &place) in rows.places.iter().enumerate() {
                sheet.uv.extend(rows.points[rows.range(row)].iter().map(|&point| rows.uv(place, point)));
            }
        } else {
            added = enclosed::add_points(
                sheet,
                rows,
                if job.gauge.lattice.is_some() { LATTICE_CLEARANCE } else { CLEARANCE },
            );
        }
        sheet.evaluate(panel);
        let mut ears = Vec::new();
        if !(panel.is_rectangle && zipper.zip(sheet, rows)) {
            sheet.triangles.clear();
            let band = enclosed::zip(sheet, rows, &added);
            ears = band::triangulate(sheet, &band, plan.proportions(), sweep)?;
            if sheet.triangles.is_empty() {
                return Ok(Filling { is_trimmed_away: true, ..Filling::default() });
            }
        }
        if panel.surface.definition().is_rational() {
            check::results(&self.sheet.positions)?;
            check::results(&self.sheet.normals)?;
        }

        // A plan is never far out, except near the eye or beside a border that may not be cut.
        let spare = if job.is_alone { 1 << 20 } else { 1 << 16 };
        let leave = Leave {
            judge: &Judge::new(panel, job.gauge.less(job.topology.moved[index] + panel.slack)),
            can_cut: &|side| may_ask && job.can_cut(side),
            max_triangles: (16 * self.sheet.triangles.len() + spare).min(u32::MAX as usize / 2),
        };
        let mut requests = Vec::new();
        // No vertex inside can make up for one that the boundary has bypassed.
        let refined = self.refiner.refine(&mut self.sheet, &leave, &mut requests);
        refined.map_err(|fault| if ears.is_empty() { fault } else { Fault::LoopsCross })?;
        self.sheet.triangles.append(&mut ears);
        Ok(Filling { requests, ..self.finish() })
    }

    /// Leaves out the triangles that have collapsed, and the vertices that no other uses.
    fn finish(&mut self) -> Filling {
        let (sheet, mut filling) = (&self.sheet, Filling::default());
        self.numbers.clear();
        self.numbers.resize(sheet.shared.len(), 0);
        filling.triangles.reserve_exact(sheet.triangles.len());
        for &triangle in &sheet.triangles {
            if triangle.iter().any(|&corner| (corner as usize) < sheet.shared.len()) {
                let ends = each::<_, 3>(|k| (edges(triangle)[k], sheet.shared_ends(edges(triangle)[k])));
                if ends.iter().any(|(_, ends)| ends.is_some_and(|[a, b]| a == b)) {
                    continue;
                }
                for ([a, b], ends) in ends {
                    self.numbers.get_mut(a as usize).into_iter().for_each(|used| *used = 1);
                    let is_diagonal = || {
                        a + 1 < b
                            && sheet.pole(a).or(sheet.pole(b)).is_none()
                            && sheet.segment([a, b]).is_none()
                    };
                    filling.diagonals.extend(ends.filter(|_| is_diagonal()));
                }
            }
            filling.triangles.push(triangle);
        }

        filling.uv.reserve_exact(sheet.uv.len());
        filling.shared.reserve_exact(sheet.shared.len());
        for (vertex, number) in self.numbers.iter_mut().enumerate() {
            if core::mem::replace(number, filling.uv.len() as u32) == 1 {
                filling.uv.push(sheet.uv[vertex]);
                filling.shared.push(sheet.shared[vertex]);
            }
        }
        filling.uv.extend(&sheet.uv[sheet.shared.len()..]);
        let unused = (sheet.shared.len() - filling.shared.len()) as u32;
        if unused > 0 {
            for corner in filling.triangles.as_flattened_mut() {
                *corner = self.numbers.get(*corner as usize).copied().unwrap_or_else(|| *corner - unused);
            }
        }
        filling
    }
}
