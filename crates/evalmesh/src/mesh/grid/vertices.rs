//! Evaluating faces straight into the mesh's arrays.

use super::{Layout, VERTEX_WORK};
use crate::bezier::{Grid, Output};
use crate::mesh::indexed::Vertices;
use crate::mesh::panel::{FITS, Panel};
use crate::mesh::work::{self, BATCH, Progress};
use crate::mesh::{Error, Mesh, Model, check};

pub fn fill(
    mesh: &mut Mesh,
    model: &Model,
    panels: &[Panel<'_>],
    layout: Layout,
    progress: &Progress<'_>,
) -> Result<(), Error> {
    let ((mut rest, _), n, len) = (Vertices::of(mesh), layout.segments, layout.vertices_per_face());
    let fractions = Vec::from_iter((0..=n).map(|k| k as f64 / n as f64));
    let jobs = panels.chunks(BATCH.div_ceil(len)).map(|panels| (rest.take(panels.len() * len), panels));
    let results = work::map(jobs, 1, &mut None, |grid, (mut batch, panels)| {
        let grid = grid.get_or_insert_with(|| Grid::uniform(n, n).expect("the size was checked"));
        work::rows(batch.welded, BATCH, |i, row| {
            row.iter_mut()
                .zip(batch.first + i * BATCH..)
                .for_each(|(welded, vertex)| *welded = vertex as u32);
        });
        for panel in panels {
            let out = batch.take(len);
            let output = Output::new().positions(&mut *out.positions).normals(&mut *out.normals);
            panel.surface.get().pieces()[0].eval_grid(grid, output).expect(FITS);
            // A polynomial surface stays among its control points.
            if panel.surface.definition().is_rational() {
                let finite = check::results(out.positions).and(check::results(out.normals));
                finite.map_err(|fault| fault.of_face(model, panel.face))?;
            }
            work::rows(out.fractions, n + 1, |i, row| {
                row.iter_mut().zip(&fractions).for_each(|(pair, &v)| *pair = [fractions[i], v]);
            });
        }
        progress.advance(VERTEX_WORK * panels.len() * len);
        Ok(())
    });
    results.into_iter().collect()
}
