//! Gathering faces into shells, within which they all face the same way.

use core::cmp::Reverse;

use super::{Seams, Shape};

pub struct Shell {
    /// Each face, in order, and whether it must be turned over to agree with the others.
    pub faces: Vec<(usize, bool)>,
    /// Whether each of its sides is matched by another of its own.
    pub is_closed: bool,
    /// False if the faces cannot all agree, as on a Möbius strip.
    pub is_orientable: bool,
}

pub fn shells(seams: &Seams) -> Vec<Shell> {
    let count = seams.sides.len() / 4;
    let alone = |face| Node {
        parent: face,
        turned: false,
        size: 1,
        is_open: (4 * face..4 * face + 4).any(|side| seams.is_open(side)),
        is_twisted: false,
    };
    let mut forest = Forest { seams, nodes: (0..count).map(alone).collect() };

    let mut crowded = Vec::new();
    for (index, side) in seams.sides.iter().enumerate().filter(|(_, side)| side.shape == Shape::Curve) {
        match seams.uses[side.edge] {
            2 if index != side.edge => forest.link(index, side.edge),
            3.. => crowded.push((side.edge, index)),
            _ => {}
        }
    }

    // Where more than two faces meet, link only pieces that may yet close, the largest first. So solids that
    // touch stay apart, a fin stays a fin, and the skin of a partitioned solid closes over its inner walls.
    crowded.sort_unstable();
    let edges = || crowded.chunk_by(|a, b| a.0 == b.0);
    for edge in edges() {
        forest.unmatched(edge).chunks_exact(2).for_each(|pair| forest.link(pair[0], pair[1]));
    }
    for side in Vec::from_iter(edges().flat_map(|edge| forest.unmatched(edge))) {
        let (root, _) = forest.root(side / 4);
        forest.nodes[root].is_open = true;
    }

    let (mut shells, mut numbers) = (Vec::new(), vec![None; count]);
    for face in 0..count {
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

/// Disjoint sets of faces. Joining by size keeps the trees shallow.
struct Forest<'a> {
    seams: &'a Seams,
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

impl Forest<'_> {
    /// The root of a face's tree, and whether the face opposes it.
    fn root(&self, mut face: usize) -> (usize, bool) {
        let mut turned = false;
        while self.nodes[face].parent != face {
            (face, turned) = (self.nodes[face].parent, turned ^ self.nodes[face].turned);
        }
        (face, turned)
    }

    /// Joins the faces of two sides along one edge. They agree if they run along it in opposite directions.
    fn link(&mut self, a: usize, b: usize) {
        let disagree = self.seams.sides[a].reversed == self.seams.sides[b].reversed;
        let ((a, a_turned), (b, b_turned)) = (self.root(a / 4), self.root(b / 4));
        let turned = disagree ^ a_turned ^ b_turned;
        if a == b {
            self.nodes[a].is_twisted |= turned;
            return;
        }
        let (parent, child) = if self.nodes[a].size < self.nodes[b].size { (b, a) } else { (a, b) };
        let node = Node { parent, turned, ..self.nodes[child] };
        self.nodes[child] = node;
        self.nodes[parent].size += node.size;
        self.nodes[parent].is_open |= node.is_open;
        self.nodes[parent].is_twisted |= node.is_twisted;
    }

    /// Of the `(edge, side)` pairs of one edge, a side from each tree that has an odd number there and is not
    /// known to be open. The largest trees come first.
    fn unmatched(&self, edge: &[(usize, usize)]) -> Vec<usize> {
        let mut sides = Vec::from_iter(edge.iter().map(|&(_, side)| (self.root(side / 4).0, side)));
        sides.retain(|&(root, _)| !self.nodes[root].is_open);
        sides.sort_unstable_by_key(|&(root, side)| (Reverse(self.nodes[root].size), root, side));
        sides.chunk_by(|a, b| a.0 == b.0).filter(|tree| tree.len() % 2 == 1).map(|tree| tree[0].1).collect()
    }
}
