//! Making the vertices that are one point share one position.

use core::mem::take;

use super::Layout;
use crate::mesh::Mesh;
use crate::mesh::topology::Topology;
use crate::mesh::work::Sets;

/// Welds along the faces' boundaries, and touches no other vertex.
pub fn seams(mesh: &mut Mesh, topology: &Topology<'_>, layout: Layout) {
    let (n, mut sets, mut corners) =
        (layout.segments, Sets(take(&mut mesh.welded)), vec![None; topology.corner_count()]);
    for (index, side) in topology.sides.iter().enumerate() {
        let mut weld = |steps, other| sets.join(layout.on_side(index, steps), other);
        weld(0, *corners[side.corners[0]].get_or_insert(layout.on_side(index, 0)));
        match side.edge {
            _ if side.is_pole => (1..n).for_each(|k| weld(k, layout.on_side(index, 0))),
            edge if edge == index => {}
            edge => (1..n).for_each(|k| weld(k, layout.on_side(edge, if side.reversed { n - k } else { k }))),
        }
    }
    settle(
        mesh,
        sets,
        (0..topology.sides.len()).flat_map(|side| (0..n).map(move |k| layout.on_side(side, k))),
    );
}

/// Welds any pairs of the first `count` vertices.
pub fn pairs(mesh: &mut Mesh, pairs: &[[usize; 2]], count: usize) {
    let mut sets = Sets(take(&mut mesh.welded));
    pairs.iter().for_each(|&[a, b]| sets.join(a, b));
    settle(mesh, sets, 0..count);
}

/// Points each of some vertices straight at the first of its set, and moves it there.
fn settle(mesh: &mut Mesh, mut sets: Sets, vertices: impl Iterator<Item = usize>) {
    for vertex in vertices {
        let root = sets.root(vertex);
        if root != vertex {
            (sets.0[vertex], mesh.positions[vertex]) = (root as u32, mesh.positions[root]);
        }
    }
    mesh.welded = sets.0;
}
