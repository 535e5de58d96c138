//! The edges of the mesh that have nothing on their other side.

use super::Layout;
use crate::mesh::topology::Seams;
use crate::mesh::{Mesh, work};

/// Two welded vertices, in either order, as one number.
type Segment = u64;

pub fn open_edges(mesh: &Mesh, seams: &Seams, layout: Layout) -> usize {
    let mut open = (0..seams.sides.len()).filter(|&side| seams.is_open(side)).peekable();
    let segments = if layout.segments == 1 && open.peek().is_some() {
        // Every edge joins two corners, so an open side's chord may be any other edge too.
        let edges = mesh.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        sorted(edges.filter_map(|ends| segment(mesh, ends.map(|vertex| vertex as usize))))
    } else {
        sorted(open.flat_map(|side| along(mesh, side, layout)))
    };
    segments.chunk_by(|a, b| a == b).filter(|uses| uses.len() == 1).count()
}

/// Of some faces that are to be left out, the first that would leave a crack. None does if their sides pair up.
pub fn crack(mesh: &Mesh, faces: &[usize], layout: Layout) -> Option<usize> {
    let around = |face: usize| (4 * face..4 * face + 4).flat_map(|side| along(mesh, side, layout));
    let segments = sorted(faces.iter().flat_map(|&face| around(face)));
    let uses = |one| segments.partition_point(|&s| s <= one) - segments.partition_point(|&s| s < one);
    faces.iter().copied().find(|&face| around(face).any(|segment| uses(segment) % 2 == 1))
}

fn along(mesh: &Mesh, side: usize, layout: Layout) -> impl Iterator<Item = Segment> {
    (0..layout.segments).filter_map(move |k| segment(mesh, [k, k + 1].map(|k| layout.on_side(side, k))))
}

/// The segment between two vertices, unless they are one point.
fn segment(mesh: &Mesh, ends: [usize; 2]) -> Option<Segment> {
    let [a, b] = ends.map(|vertex| u64::from(mesh.welded[vertex]));
    (a != b).then(|| a.min(b) << 32 | a.max(b))
}

fn sorted(segments: impl Iterator<Item = Segment>) -> Vec<Segment> {
    let mut segments = Vec::from_iter(segments);
    work::sort(&mut segments, Ord::cmp);
    segments
}
