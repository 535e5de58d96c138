//! Meshing whole Bézier patches that meet side to side, all on the same square grid.
//!
//! Every count is known at the start, so the mesh is written in place, and threads can share even one face.
//! Side k of face f has the number `4 * f + k`, and the sides run counter-clockwise from the origin.

mod cells;
mod rim;
mod triangles;
mod vertices;
mod weld;

use super::gauge::{Gauge, Lattice};
use super::panel::{is_single, square};
use super::topology::Topology;
use super::work::{Progress, zeroed};
use super::{Error, Fault, Mesh, Model};

/// Roughly the time that a vertex takes, where planning a cell takes 1 and writing its triangles 1.
const VERTEX_WORK: usize = 4;

/// How vertices and cells are numbered: face after face, and within a face with v fastest.
#[derive(Clone, Copy)]
struct Layout {
    segments: usize,
}

impl Layout {
    fn width(self) -> usize {
        self.segments + 1
    }

    fn vertices_per_face(self) -> usize {
        self.width() * self.width()
    }

    fn cells_per_face(self) -> usize {
        self.segments * self.segments
    }

    fn vertex(self, face: usize, [i, j]: [usize; 2]) -> usize {
        (face * self.width() + i) * self.width() + j
    }

    /// The vertex that is `steps` along a side.
    fn on_side(self, side: usize, steps: usize) -> usize {
        let n = self.segments;
        self.vertex(side / 4, [[steps, 0], [n, steps], [n - steps, n], [0, n - steps]][side % 4])
    }

    /// The vertices of the cell that starts at vertex `first`, counter-clockwise in (u, v).
    fn corners(self, first: usize) -> [usize; 4] {
        [first, first + self.width(), first + self.width() + 1, first + 1]
    }

    /// The `[face, i]` of each row of cells, from row `first` of them all on.
    fn rows(self, first: usize) -> impl Iterator<Item = [usize; 2]> {
        let next = move |&[face, i]: &[usize; 2]| {
            Some(if i + 1 < self.segments { [face, i + 1] } else { [face + 1, 0] })
        };
        core::iter::successors(Some([first / self.segments, first % self.segments]), next)
    }
}

/// The segments along each side, if this module can mesh the model.
pub fn segments(topology: &Topology<'_>, gauge: &Gauge<'_>) -> Option<usize> {
    let Some(Lattice::PerPiece(segments)) = gauge.lattice.filter(|_| gauge.angle.is_infinite()) else {
        return None;
    };
    let (square, mut sides) = (square(), topology.sides.iter().enumerate());
    let is_regular = topology.sides.len() == 4 * topology.panels.len()
        && topology
            .panels
            .iter()
            .all(|panel| panel.window == [[0.; 2], [1.; 2]] && is_single(panel.surface.definition()))
        && sides.all(|(k, side)| {
            side.in_step
                && side.panel == k / 4
                && side.path.is_straight()
                && side.path.ends == square[k % 4].ends
        });
    is_regular.then_some(segments)
}

/// The mesh of the faces, followed by room for so many `more` vertices.
pub fn mesh(
    model: &Model,
    topology: &Topology<'_>,
    segments: usize,
    more: usize,
    report: &(dyn Fn(f64) + Sync),
) -> Result<Mesh, Error> {
    let (layout, panels) = (Layout { segments }, &topology.panels);
    let mut mesh = Mesh::with_room(
        model,
        panels.iter().map(|panel| (panel.face, [layout.vertices_per_face(), 0])),
        more,
    )?;
    if panels.is_empty() {
        return Ok(mesh);
    }
    let cells = panels.len() * layout.cells_per_face();
    let progress =
        Progress::new(report, VERTEX_WORK as f64 * mesh.positions.len() as f64 + 2. * cells as f64);

    vertices::fill(&mut mesh, model, panels, layout, &progress)?;
    weld::seams(&mut mesh, topology, layout);
    let mut cuts = zeroed(cells)?;
    let pinches = cells::plan(&mut cuts, &mesh, panels, layout, &|work| progress.advance(work));
    if !pinches.is_empty() {
        weld::pairs(&mut mesh, &pinches, layout.vertex(panels.len(), [0, 0]));
        cells::plan(&mut cuts, &mesh, panels, layout, &|_| {});
    }

    let flat = cells::clear_flat_faces(&mut cuts, layout);
    if let Some(panel) = rim::crack(&mesh, &flat, layout) {
        return Err(Fault::TooCoarse.of_face(model, panels[panel].face));
    }
    let (mut counts, mut total) = (panels.iter().zip(cuts.chunks(layout.cells_per_face())).peekable(), 0);
    for (index, face) in mesh.faces.iter_mut().enumerate() {
        let count = counts
            .next_if(|(panel, _)| panel.face == index)
            .map_or(0, |(_, cuts)| cells::triangle_count(cuts));
        (face.triangles, total) = (total..total + count, total + count);
    }
    mesh.triangles = triangles::write(&cuts, layout, &progress)?;
    mesh.open_edges = rim::open_edges(&mesh, topology, layout);
    Ok(mesh)
}
