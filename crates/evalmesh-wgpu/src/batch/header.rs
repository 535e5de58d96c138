//! What the shaders are told of a net beside its points. `Net` in `shaders/common/net.wgsl` reads it.

use std::cmp::Ordering;

use glam::{Vec3A, Vec4};

use crate::MAX_COORDINATE;
use crate::kernel::Class;

/// How far apart, in units of ε times their size, two control points may be and still be meant as one.
pub const SAME_POINT: f32 = 4.;
/// However coarse the floats are where a patch lies, this share of its longest step is real.
pub const ALWAYS_REAL: f32 = 1. / 64.;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layout {
    pub orders: [usize; 2],
    pub rational: bool,
}

impl Layout {
    pub fn class(self) -> Class {
        Class::new(self.orders[0], self.rational)
    }

    pub fn bits(self) -> u32 {
        (self.orders[0] | self.orders[1] << 7 | usize::from(self.rational) << 14) as u32
    }
}

/// The power of two that takes a positive number into `1..2`. For zero it is infinite.
pub fn unit_scale(size: f64) -> f64 {
    1. / f64::from_bits(size.to_bits() & f64::INFINITY.to_bits())
}

/// The header of a net, unless a point is out of range.
pub fn header(net: &[Vec4], layout: Layout) -> Option<[Vec4; 2]> {
    let [m, n] = layout.orders;
    let origin = net[0].with_w(0.);
    let weighted = |point: Vec4| (point - origin) * Vec4::splat(point.w).with_w(1.);
    let (mut size, mut extent, mut steps, mut in_range) = (Vec4::ZERO, Vec4::ZERO, [Vec4::ZERO; 2], true);
    for (i, row) in net.chunks_exact(n).enumerate() {
        let mut previous = weighted(row[0]);
        for (&point, &above) in row.iter().zip(&net[i.saturating_sub(1) * n..]) {
            let (product, seen) = ((point * point.w).abs(), weighted(point));
            in_range &= product.cmple(Vec4::splat(MAX_COORDINATE)).all();
            (size, extent) = (size.max(product), extent.max(seen.abs()));
            steps = [steps[0].max((seen - weighted(above)).abs()), steps[1].max((seen - previous).abs())];
            previous = seen;
        }
    }
    let peak = |row: Vec4| Vec3A::from_vec4(row).max_element();
    let (size, extent) = (peak(size), peak(extent));
    let [(u_gain, u_error), (v_gain, v_error)] = steps.map(|step| {
        let reach = peak(step) + extent * step.w;
        let gain = if reach >= f32::MIN_POSITIVE { unit_scale(reach.into()) as f32 } else { 0. };
        // The error that a tangent came with, and that of summing it.
        let given = (SAME_POINT * f32::EPSILON * size).min(ALWAYS_REAL * reach);
        let error = gain * (given + (m + n) as f32 * f32::EPSILON * reach);
        (gain, 32. * error * error)
    });

    let (last_row, last) = ((m - 1) * n, m * n - 1);
    let sides = [(0, last_row, m), (last_row, last, n), (last, n - 1, m), (n - 1, 0, n)];
    let flags =
        sides.iter().rev().fold(0, |flags, &side| flags << 4 | side_flags(net, side, layout.rational));
    let shape = f32::from_bits(layout.bits() | flags << 15);
    in_range.then_some([Vec4::new(shape, u_gain, v_gain, size), Vec4::new(u_error, v_error, 0., 0.)])
}

/// The flags of `shaders/evaluate/rim.wgsl`, for the side from point `start` to point `end`.
fn side_flags(net: &[Vec4], (start, end, count): (usize, usize, usize), rational: bool) -> u32 {
    let stride = (end as isize - start as isize) / (count as isize - 1);
    let point = |k: usize| net[start.wrapping_add_signed(k as isize * stride)];
    let direction = |key: fn(Vec4) -> u128| {
        let mut pairs = (0..count / 2).map(|k| key(point(k)).cmp(&key(point(count - 1 - k))));
        pairs.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    };
    // Weights only break ties, as a neighbour's may all be larger.
    let direction = direction(|point| bytemuck::cast(point.with_w(0.)))
        .then_with(|| direction(|point| point.w.to_bits().into()));
    let even = !rational || (1..count).all(|k| point(k).w == point(0).w);
    let pole = (1..count).all(|k| point(k).truncate() == point(0).truncate());
    [pole, even, direction.is_ge(), direction.is_le()]
        .iter()
        .fold(0, |flags, &flag| flags << 1 | u32::from(flag))
}
