//! Meshing every face on the same square grid.

mod cells;
mod rim;
mod triangles;
mod vertices;
mod weld;

use super::topology::{Topology, along_side};
use super::work::{Progress, zeroed};
use super::{Error, FaceRange, Fault, Mesh, Model, Options, Polyline};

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
        self.vertex(side / 4, along_side(side, steps, self.segments))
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

/// Refuses a job that is too large. After this, no count overflows.
pub fn check_size(model: &Model, options: &Options) -> Result<(), Error> {
    let (faces, curves, n) = (model.faces.len() as u128, model.curves.len() as u128, options.grid as u128);
    let total = |faces: u128, n: u128| faces.saturating_mul(n).saturating_add(curves).saturating_mul(n);
    let (needed, limit) = (total(2 * faces, n), options.max_triangles);
    if n == 0 {
        Err(Error::NoSegments)
    } else if needed > limit.into() {
        Err(Error::TooManyTriangles { needed, limit })
    } else if total(faces, n + 1) > u32::MAX.into() || (curves > 0 && n >= i32::MAX as u128) {
        Err(Error::TooManyVertices)
    } else {
        Ok(())
    }
}

pub fn mesh(
    model: &Model,
    topology: &Topology<'_>,
    segments: usize,
    report: &(dyn Fn(f64) + Sync),
) -> Result<Mesh, Error> {
    if model.faces.is_empty() && model.curves.is_empty() {
        return Ok(Mesh::default());
    }
    let (layout, faces) = (Layout { segments }, topology.outlines.len());
    let face_vertices = layout.vertex(faces, [0, 0]);
    let (vertices, cells) =
        (face_vertices + model.curves.len() * layout.width(), faces * segments * segments);
    let has_colors = model.faces.iter().any(|face| face.color.is_some())
        || model.curves.iter().any(|wire| wire.color.is_some());
    let mut mesh = Mesh {
        positions: zeroed(vertices)?,
        normals: zeroed(vertices)?,
        texture_coordinates: zeroed(vertices)?,
        colors: zeroed(if has_colors { vertices } else { 0 })?,
        welded: zeroed(vertices)?,
        ..Mesh::default()
    };
    let progress = Progress::new(report, VERTEX_WORK as f64 * vertices as f64 + 2. * cells as f64);

    vertices::fill(&mut mesh, model, topology, layout, &progress)?;
    weld::seams(&mut mesh, &topology.seams, layout);
    let mut cuts = zeroed(cells)?;
    let pinches = cells::plan(&mut cuts, &mesh, topology, layout, &|work| progress.advance(work));
    if !pinches.is_empty() {
        weld::pairs(&mut mesh, &pinches);
        cells::plan(&mut cuts, &mesh, topology, layout, &|_| {});
    }

    let flat = cells::clear_flat_faces(&mut cuts, layout);
    if let Some(face) = rim::crack(&mesh, &flat, layout) {
        return Err(Fault::TooCoarse.of_face(model, topology.outlines[face].index));
    }
    if flat.len() == faces && model.curves.is_empty() {
        let first = topology.outlines.first();
        let (fault, index) = first.map_or((Fault::NoArea, 0), |outline| (Fault::TooCoarse, outline.index));
        return Err(fault.of_face(model, index));
    }

    mesh.faces = face_ranges(model, topology, &cuts, layout);
    mesh.triangles = triangles::write(&cuts, &topology.facings, layout, &progress)?;
    mesh.open_edges = rim::open_edges(&mesh, &topology.seams, layout);
    let starts = (face_vertices..).step_by(layout.width());
    mesh.polylines = Vec::from_iter(model.curves.iter().zip(starts).map(|(wire, start)| Polyline {
        name: wire.name.clone(),
        vertices: start..start + layout.width(),
        has_normals: wire.normal.is_some(),
    }));
    Ok(mesh)
}

fn face_ranges(model: &Model, topology: &Topology<'_>, cuts: &[u8], layout: Layout) -> Vec<FaceRange> {
    let (mut meshed, mut triangles) = (0, 0);
    Vec::from_iter(model.faces.iter().enumerate().map(|(index, face)| {
        let first = layout.vertex(meshed, [0, 0]);
        let mut range = FaceRange {
            name: face.name.clone(),
            vertices: first..first,
            triangles: triangles..triangles,
            ..FaceRange::default()
        };
        if topology.outlines.get(meshed).is_some_and(|outline| outline.index == index) {
            let cuts = &cuts[meshed * layout.cells_per_face()..][..layout.cells_per_face()];
            range.vertices.end += layout.vertices_per_face();
            range.triangles.end += cells::triangle_count(cuts);
            (range.closed, range.flipped) =
                (topology.facings[meshed].closed, topology.facings[meshed].flipped);
            (meshed, triangles) = (meshed + 1, range.triangles.end);
        }
        range
    }))
}
