//! The edges of the mesh that have nothing on their other side.

use super::Layout;
use crate::mesh::Mesh;
use crate::mesh::topology::Topology;

pub fn open_edges(mesh: &Mesh, topology: &Topology<'_>, layout: Layout) -> usize {
    let mut open = (0..topology.sides.len()).filter(|&side| topology.is_open(side)).peekable();
    if layout.segments == 1 && open.peek().is_some() {
        // Every edge joins two corners, so an open side's chord may be any other edge too.
        mesh.count_unpaired(mesh.edges())
    } else {
        mesh.count_unpaired(open.flat_map(|side| along(side, layout)))
    }
}

/// Of some faces that are to be left out, the first that would leave a crack. None does if their sides pair up.
pub fn crack(mesh: &Mesh, faces: &[usize], layout: Layout) -> Option<usize> {
    let around = |face: usize| {
        let ends = (4 * face..4 * face + 4)
            .flat_map(|side| along(side, layout))
            .map(|ends| ends.map(|end| mesh.welded[end]));
        ends.filter(|[a, b]| a != b).map(|[a, b]| [a.min(b), a.max(b)])
    };
    let mut segments = Vec::from_iter(faces.iter().flat_map(|&face| around(face)));
    segments.sort_unstable();
    let uses = |one| segments.partition_point(|&s| s <= one) - segments.partition_point(|&s| s < one);
    faces.iter().copied().find(|&face| around(face).any(|segment| uses(segment) % 2 == 1))
}

fn along(side: usize, layout: Layout) -> impl Iterator<Item = [usize; 2]> {
    (0..layout.segments).map(move |k| [k, k + 1].map(|k| layout.on_side(side, k)))
}
