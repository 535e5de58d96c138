//! Triangles as strips, which take a third of the callbacks. The mesher gives them row by row, so order is enough.

use crate::gl::Primitive;

/// Visits the strips, and then the triangles that are in none.
#[inline]
pub fn each(mut triangles: &[[u32; 3]], mut visit: impl FnMut(Primitive, &[u32])) {
    let (mut strip, mut singles) = (Vec::with_capacity(64), Vec::new());
    while let [first, rest @ ..] = triangles {
        strip.clear();
        // Its last two vertices must be the edge that it shares with the next.
        let mut turns = (0..3).map(|k| [first[k], first[(k + 1) % 3], first[(k + 2) % 3]]);
        let fits = |&[_, b, c]: &[u32; 3]| rest.first().is_some_and(|next| apex(next, [c, b]).is_some());
        strip.extend(turns.find(fits).unwrap_or(*first));
        for next in rest {
            let (a, b) = (strip[strip.len() - 2], strip[strip.len() - 1]);
            let Some(vertex) = apex(next, if strip.len() % 2 == 0 { [a, b] } else { [b, a] }) else { break };
            strip.push(vertex);
        }
        // A strip can begin with only one of the two turns. If it stops at once, the row may need the other.
        let is_out_of_step = || rest.get(1).is_some_and(|third| apex(third, [strip[3], strip[1]]).is_some());
        if strip.len() == 3 || strip.len() == 4 && is_out_of_step() {
            singles.extend(first);
            triangles = rest;
        } else {
            visit(Primitive::TriangleStrip, &strip);
            triangles = &triangles[strip.len() - 2..];
        }
    }
    if !singles.is_empty() {
        visit(Primitive::Triangles, &singles);
    }
}

/// The third vertex of a triangle that runs along this edge, in this direction.
#[inline]
fn apex(&[a, b, c]: &[u32; 3], edge: [u32; 2]) -> Option<u32> {
    [([a, b], c), ([b, c], a), ([c, a], b)].into_iter().find(|(side, _)| *side == edge).map(|(_, apex)| apex)
}
