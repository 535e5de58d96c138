//! Making the vertices that are one point share one position.
//!
//! [`Mesh::welded`] serves as a forest of disjoint sets, in which a parent always comes before its children.

use super::Layout;
use crate::mesh::Mesh;
use crate::mesh::topology::{Seams, Shape};

/// Welds along the faces' boundaries, and touches no other vertex.
pub fn seams(mesh: &mut Mesh, seams: &Seams, layout: Layout) {
    let n = layout.segments;
    for (index, (side, &corner)) in seams.sides.iter().zip(&seams.corners).enumerate() {
        let mut weld = |steps, other| join(&mut mesh.welded, layout.on_side(index, steps), other);
        weld(0, layout.on_side(corner, 0));
        match side.shape {
            Shape::Pole => (1..n).for_each(|k| weld(k, layout.on_side(index, 0))),
            Shape::Fold => (1..n).for_each(|k| weld(k, layout.on_side(side.edge, k.min(n - k)))),
            Shape::Curve if side.edge == index => {}
            Shape::Curve if side.reversed => (1..n).for_each(|k| weld(k, layout.on_side(side.edge, n - k))),
            Shape::Curve => (1..n).for_each(|k| weld(k, layout.on_side(side.edge, k))),
        }
    }
    for side in 0..seams.sides.len() {
        (0..n).for_each(|k| settle(mesh, layout.on_side(side, k)));
    }
}

/// Welds any pairs of vertices.
pub fn pairs(mesh: &mut Mesh, pairs: &[[usize; 2]]) {
    pairs.iter().for_each(|&[a, b]| join(&mut mesh.welded, a, b));
    (0..mesh.welded.len()).for_each(|vertex| settle(mesh, vertex));
}

fn join(welded: &mut [u32], a: usize, b: usize) {
    let (a, b) = (root(welded, a), root(welded, b));
    welded[a.max(b)] = a.min(b) as u32;
}

/// Points a vertex straight at its root, and moves it there.
fn settle(mesh: &mut Mesh, vertex: usize) {
    let root = root(&mut mesh.welded, vertex);
    if root != vertex {
        (mesh.welded[vertex], mesh.positions[vertex]) = (root as u32, mesh.positions[root]);
    }
}

/// Halves the path on the way.
fn root(welded: &mut [u32], mut vertex: usize) -> usize {
    while welded[vertex] as usize != vertex {
        welded[vertex] = welded[welded[vertex] as usize];
        vertex = welded[vertex] as usize;
    }
    vertex
}
