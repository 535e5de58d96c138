//! The borders and trimming loops of a surface, as line strips.

use std::collections::{BTreeSet, HashSet};

use crate::mesh::Mesh;

/// Chains the edges that have nothing on their other side, and those along the domain's border: a seam is drawn too.
pub fn lines(mesh: &Mesh) -> Vec<Vec<u32>> {
    let edges = || mesh.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let welded = |edge: [u32; 2]| edge.map(|k| mesh.welded[k as usize]);
    let on_border = |edge: [u32; 2]| {
        let [from, to] = edge.map(|k| mesh.texture_coordinates[k as usize]);
        (0..2).any(|axis| from[axis] == to[axis] && [0., 1.].contains(&from[axis]))
    };
    let all: HashSet<_> = edges().map(welded).collect();
    let mut left: BTreeSet<_> =
        edges().filter(|&[a, b]| on_border([a, b]) || !all.contains(&welded([b, a]))).collect();

    let mut lines = Vec::new();
    while let Some([first, mut last]) = left.pop_first() {
        let mut line = vec![first, last];
        while let Some(&edge) = left.range([last, 0]..=[last, u32::MAX]).next() {
            left.remove(&edge);
            last = edge[1];
            line.push(last);
        }
        lines.push(line);
    }
    lines
}
