//! Gathering faces into shells, within which they all face the same way.

use core::cmp::Reverse;

use super::Topology;
use crate::mesh::vector::{peak, sub};

pub struct Shell {
    /// Each face, in order, and whether it must be turned over to agree with the others.
    pub faces: Vec<(usize, bool)>,
    /// Whether each of its sides is matched by another of its own.
    pub is_closed: bool,
    /// False if the faces cannot all agree, as on a Möbius strip.
    pub is_orientable: bool,
}

/// The shells of a model with `count` faces. One that has no panels is in none.
pub fn shells(topology: &Topology<'_>, count: usize) -> Vec<Shell> {
    let mut forest = Forest::new(topology, count);
    for side in (0..topology.sides.len()).filter(|&side| topology.is_open(side)) {
        let face = forest.face(side);
        forest.nodes[face].is_open = true;
    }

    let mut crowded = Vec::new();
    for (index, side) in topology.sides.iter().enumerate() {
        match topology.sides[side.edge].uses {
            2 if index != side.edge => _ = forest.link(index, side.edge),
            3.. => crowded.push((side.edge, index)),
            _ => {}
        }
    }

    // Where more than two faces meet, link only pieces that may yet close, the largest first. So solids that
    // touch stay apart, a fin stays a fin, and the skin of a partitioned solid closes over its inner walls.
    crowded.sort_unstable();
    let edges = || crowded.chunk_by(|a, b| a.0 == b.0);
    for edge in edges() {
        forest.unmatched(edge).chunks_exact(2).for_each(|pair| _ = forest.link(pair[0], pair[1]));
    }
    for side in Vec::from_iter(edges().flat_map(|edge| forest.unmatched(edge))) {
        let (root, _) = forest.root(forest.face(side));
        forest.nodes[root].is_open = true;
    }

    let (mut shells, mut numbers) = (Vec::new(), vec![None; count]);
    for face in topology.panels.chunk_by(|a, b| a.face == b.face).map(|panels| panels[0].face) {
        let (root, turned) = forest.root(face);
        let Node { size, is_open, is_twisted, .. } = forest.nodes[root];
        let number = *numbers[root].get_or_insert_with(|| {
            shells.push(Shell {
                faces: Vec::with_capacity(size),
                is_closed: !is_open,
                is_orientable: !is_twisted,
            });
            shells.len() - 1
        });
        shells[number].faces.push((face, turned));
    }
    shells
}

/// The sides, of those that were matched by their shape alone, whose faces could not all agree if they stayed sewn.
///
/// Such a side is nearly always where two faces overlap a little. Longer edges are believed first.
pub fn misfits(topology: &Topology<'_>) -> Vec<usize> {
    let sides = &topology.sides;
    if sides.iter().all(|side| side.in_step) {
        return Vec::new();
    }
    let mut forest = Forest::new(topology, topology.panels.last().map_or(0, |panel| panel.face + 1));
    let followers =
        (0..sides.len()).filter(|&side| sides[side].edge != side && sides[sides[side].edge].uses == 2);
    let doubt = |side: usize| {
        if sides[side].in_step { 0. } else { 1. / peak(sub(sides[side].marks[2], sides[side].marks[0])) }
    };
    let mut followers = Vec::from_iter(followers.map(|side| (doubt(side), side)));
    followers.sort_by(|a, b| a.0.total_cmp(&b.0));
    let clashing =
        followers.into_iter().map(|(_, side)| side).filter(|&side| !forest.link(side, sides[side].edge));
    clashing.filter(|&side| !sides[side].in_step).collect()
}

/// Disjoint sets of faces. Joining by size keeps the trees shallow.
struct Forest<'a> {
    topology: &'a Topology<'a>,
    nodes: Vec<Node>,
}

/// A face. The last three fields describe its whole tree, if it is a root.
#[derive(Clone, Copy)]
struct Node {
    parent: usize,
    /// Whether it opposes its parent.
    turned: bool,
    size: usize,
    is_open: bool,
    is_twisted: bool,
}

impl<'a> Forest<'a> {
    fn new(topology: &'a Topology<'a>, count: usize) -> Self {
        let alone = |face| Node { parent: face, turned: false, size: 1, is_open: false, is_twisted: false };
        Self { topology, nodes: (0..count).map(alone).collect() }
    }

    fn face(&self, side: usize) -> usize {
        self.topology.panels[self.topology.sides[side].panel].face
    }

    /// The root of a face's tree, and whether the face opposes it.
    fn root(&self, mut face: usize) -> (usize, bool) {
        let mut turned = false;
        while self.nodes[face].parent != face {
            (face, turned) = (self.nodes[face].parent, turned ^ self.nodes[face].turned);
        }
        (face, turned)
    }

    /// Joins the faces of two sides along one edge. They agree if they run along it in opposite directions.
    ///
    /// Says whether they can be made to.
    fn link(&mut self, a: usize, b: usize) -> bool {
        let disagree = self.topology.sides[a].reversed == self.topology.sides[b].reversed;
        let ((a, a_turned), (b, b_turned)) = (self.root(self.face(a)), self.root(self.face(b)));
        let turned = disagree ^ a_turned ^ b_turned;
        if a == b {
            self.nodes[a].is_twisted |= turned;
            return !turned;
        }
        let (parent, child) = if self.nodes[a].size < self.nodes[b].size { (b, a) } else { (a, b) };
        let node = Node { parent, turned, ..self.nodes[child] };
        self.nodes[child] = node;
        self.nodes[parent].size += node.size;
        self.nodes[parent].is_open |= node.is_open;
        self.nodes[parent].is_twisted |= node.is_twisted;
        true
    }

    /// Of the `(edge, side)` pairs of one edge, a side from each tree that has an odd number there and is not
    /// known to be open. The largest trees come first.
    fn unmatched(&self, edge: &[(usize, usize)]) -> Vec<usize> {
        let mut sides = Vec::from_iter(edge.iter().map(|&(_, side)| (self.root(self.face(side)).0, side)));
        sides.retain(|&(root, _)| !self.nodes[root].is_open);
        sides.sort_unstable_by_key(|&(root, side)| (Reverse(self.nodes[root].size), root, side));
        sides.chunk_by(|a, b| a.0 == b.0).filter(|tree| tree.len() % 2 == 1).map(|tree| tree[0].1).collect()
    }
}
