//! Laying out the part of each attribute map that lies over a patch, for `shaders/evaluate/maps.wgsl`.
//!
//! A map's record is a header, the spans along u, those along v, and a net in homogeneous form for each pair of spans.
//! A span is where it starts on the patch, and the offset and scale that take the patch's parameter to its own.

use std::ops::Range;

use evalmesh::mesh::Face;
use evalmesh::nurbs::{Knots, Surface};
use glam::{DVec4, Vec4};

use super::header::{Layout, unit_scale};

/// The parameters at the two ends of u, and of v.
type Domain = [[f64; 2]; 2];

/// Which maps each patch of a batch has a record for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Maps {
    pub normals: bool,
    pub texture_coordinates: bool,
    pub colors: bool,
}

/// Appends the records for the patch over `piece`, of a surface whose pieces run from `first` to `last`.
pub fn push(rows: &mut Vec<Vec4>, maps: Maps, face: Option<&Face>, [piece, first, last]: [Domain; 3]) {
    if maps.normals {
        match face.and_then(|face| face.normal.as_ref()) {
            Some(map) => push_map(rows, map, piece),
            None => rows.push(header(0, [0, 0], 1)),
        }
    }
    if maps.texture_coordinates {
        match face.and_then(|face| face.texture.as_ref()) {
            Some(map) => push_map(rows, map, piece),
            None => {
                let share = |axis: usize, t: f64| (t - first[axis][0]) / (last[axis][1] - first[axis][0]);
                let [u, v] = [0, 1].map(|axis| piece[axis].map(|t| share(axis, t) as f32));
                let corners = [[0, 0], [0, 1], [1, 0], [1, 1]].map(|[i, j]| Vec4::new(u[i], v[j], 0., 0.));
                push_whole(rows, [2, 2], &corners);
            }
        }
    }
    if maps.colors {
        match face.and_then(|face| face.color.as_ref()) {
            Some(map) => push_map(rows, map, piece),
            None => {
                let tint = face.and_then(|face| face.tint).map_or(DVec4::ONE, DVec4::from);
                push_whole(rows, [1, 1], &[tint.as_vec4()]);
            }
        }
    }
}

/// Its whole numbers are small, so they pass for floats in range.
fn header(shape: u32, spans: [usize; 2], len: usize) -> Vec4 {
    Vec4::from([shape, spans[0] as u32, spans[1] as u32, len as u32].map(f32::from_bits))
}

/// Appends a map of one net that lies exactly over the patch.
fn push_whole(rows: &mut Vec<Vec4>, orders: [usize; 2], net: &[Vec4]) {
    rows.extend([header(Layout { orders, rational: false }.bits(), [1, 1], 3 + net.len()), Vec4::Z, Vec4::Z]);
    rows.extend_from_slice(net);
}

fn push_map<const N: usize>(rows: &mut Vec<Vec4>, map: &Surface<f64, N>, domain: Domain) {
    let start = rows.len();
    rows.push(Vec4::ZERO);
    let (pieces, columns) = (map.pieces(), map.knots()[1].pieces());
    let ranges = [0, 1].map(|axis| pieces_over(&map.knots()[axis], domain[axis]));
    let backward = domain.map(|[start, end]| end < start);
    let order = |axis: usize| {
        let Range { start, end } = ranges[axis];
        (start..end).map(move |k| if backward[axis] { start + end - 1 - k } else { k })
    };
    for (axis, [from, to]) in domain.into_iter().enumerate() {
        rows.extend(order(axis).map(|k| {
            let [low, high] = pieces[k * [columns, 1][axis]].domain()[axis];
            let begins = ((low - from) / (to - from)).min((high - from) / (to - from));
            DVec4::new(begins, (from - low) / (high - low), (to - from) / (high - low), 0.).as_vec4()
        }));
    }
    for piece in order(0).flat_map(|i| order(1).map(move |j| &pieces[i * columns + j])) {
        let scale = unit_scale(piece.weighted_points().map(|(_, w)| w.abs()).fold(0., f64::max));
        rows.extend(piece.weighted_points().map(|(point, w)| {
            (DVec4::from(std::array::from_fn(|c| point.get(c).copied().unwrap_or(w))) * scale).as_vec4()
        }));
    }
    let layout = Layout { orders: map.orders(), rational: map.is_rational() };
    rows[start] = header(layout.bits(), ranges.map(|range| range.len()), rows.len() - start);
}

/// The pieces that reach into an interval. Those at the ends run on for ever.
fn pieces_over(knots: &Knots<f64>, [start, end]: [f64; 2]) -> Range<usize> {
    let (first, high) = (knots.piece_at(start.min(end)), start.max(end));
    let last = knots.piece_at(high);
    first..if last > first && knots.breaks()[last] == high { last } else { last + 1 }
}
