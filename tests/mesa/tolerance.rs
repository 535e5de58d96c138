//! How far Mesa's floats may stray, worked out for each vertex from Mesa's own state.
//!
//! A value may be off by 4e-6 × Σ|basis × control value|, plus 2⁻²³ × |t × derivative| for the rounding of each
//! parameter. An automatic normal gets what follows from applying that to its derivatives.

use std::ops::{Mul, Sub};

use evalmesh::gl::*;

use crate::call::{Call, Type};
use crate::osmesa::Mesa;

/// A value, and how far a computed one may be from it.
#[derive(Clone, Copy)]
struct Rough {
    value: f64,
    error: f64,
}

impl Sub for Rough {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { value: self.value - other.value, error: self.error + other.error }
    }
}

impl Mul for Rough {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let error =
            self.value.abs() * other.error + other.value.abs() * self.error + self.error * other.error;
        Self { value: self.value * other.value, error }
    }
}

/// Each Bernstein weight of `order` at `t`, differentiated so many times, with the sum of its terms' magnitudes.
fn basis(order: usize, t: f64, derivatives: usize) -> Vec<[f64; 2]> {
    let mut row = vec![[if derivatives < order { 1. } else { 0. }; 2]];
    for degree in 1..order {
        let [left, right] =
            if degree + derivatives < order { [t, 1. - t] } else { [degree as f64, -(degree as f64)] };
        let padded = [&[[0.; 2]], &row[..], &[[0.; 2]]].concat();
        let blend =
            |p: &[[f64; 2]]| [left * p[0][0] + right * p[1][0], left.abs() * p[0][1] + right.abs() * p[1][1]];
        row = padded.windows(2).map(blend).collect();
    }
    row
}

/// A map as Mesa holds it. A curve has order 1 along v.
struct Net {
    orders: [usize; 2],
    domain: [[f64; 2]; 2],
    values: Vec<f64>,
}

impl Net {
    fn read(mesa: &Mesa, target: Enum) -> Self {
        let [orders, ends, values] =
            [ORDER, DOMAIN, COEFF].map(|query| mesa.run(&Call::GetMap(Type::Double, target, query, None)));
        let (orders, ends) = ([orders, vec![1.]].concat(), [ends, vec![0., 1.]].concat());
        let domain = [[ends[0], ends[1]], [ends[2], ends[3]]];
        Self { orders: [orders[0] as usize, orders[1] as usize], domain, values }
    }

    /// Each component at `at`, differentiated so many times along each axis.
    fn rough(&self, at: [f64; 2], [du, dv]: [usize; 2]) -> Vec<Rough> {
        let t = [0, 1]
            .map(|axis| (at[axis] - self.domain[axis][0]) / (self.domain[axis][1] - self.domain[axis][0]));
        let [m, n] = self.orders;
        let components = self.values.len() / (m * n);
        let sums = |du, dv| {
            let (along_u, along_v) = (basis(m, t[0], du), basis(n, t[1], dv));
            let mut sums = vec![[0.; 2]; components];
            for (k, value) in self.values.iter().enumerate() {
                let (u, v, sum) =
                    (along_u[k / components / n], along_v[k / components % n], &mut sums[k % components]);
                *sum = [sum[0] + u[0] * v[0] * value, sum[1] + u[1] * v[1] * value.abs()];
            }
            sums
        };
        let (own, along_u, along_v) = (sums(du, dv), sums(du + 1, dv), sums(du, dv + 1));
        let drift = |c: usize| (t[0] * along_u[c][0]).abs() + (t[1] * along_v[c][0]).abs();
        let rough = |c: usize| Rough {
            value: own[c][0],
            error: 4e-6 * own[c][1] + f64::from(f32::EPSILON) * drift(c),
        };
        (0..components).map(rough).collect()
    }

    /// The error in each component of the unit normal. It is infinite where Mesa cannot know the direction.
    fn normal_error(&self, at: [f64; 2]) -> f64 {
        let point = self.rough(at, [0, 0]);
        let [a, b] = [[1, 0], [0, 1]].map(|derivatives| {
            let slope = self.rough(at, derivatives);
            [0, 1, 2].map(|c| point.get(3).map_or(slope[c], |&w| w * slope[c] - slope[3] * point[c]))
        });
        let cross = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i]);
        let length = |[x, y, z]: [f64; 3]| x.hypot(y).hypot(z);
        let (size, error) = (length(cross.map(|c| c.value)), length(cross.map(|c| c.error)));
        // Mesa squares the length in floats, which under- or overflows outside this range.
        if size > 10. * error && (1e-18..1e18).contains(&size) {
            error / (size - error)
        } else {
            f64::INFINITY
        }
    }
}

/// The grid and the maps in effect, for curves or for surfaces.
pub struct Evaluator {
    /// For the position, colour, texture coordinates and normal.
    nets: [Option<Net>; 4],
    auto_normal: bool,
    segments: Vec<f64>,
    ends: Vec<f64>,
}

impl Evaluator {
    pub fn read(mesa: &Mesa, axes: usize) -> Self {
        let on = |capability| mesa.run(&Call::IsEnabled(capability)) == [1.];
        let shift = [0, MAP2_COLOR_4 - MAP1_COLOR_4][axes - 1];
        let rivals = [
            MAP1_VERTEX_3..=MAP1_VERTEX_4,
            MAP1_COLOR_4..=MAP1_COLOR_4,
            MAP1_TEXTURE_COORD_1..=MAP1_TEXTURE_COORD_4,
            MAP1_NORMAL..=MAP1_NORMAL,
        ];
        let nets =
            rivals.map(|targets| targets.map(|t| t + shift).rfind(|&t| on(t)).map(|t| Net::read(mesa, t)));
        let grid = [[MAP1_GRID_SEGMENTS, MAP1_GRID_DOMAIN], [MAP2_GRID_SEGMENTS, MAP2_GRID_DOMAIN]][axes - 1];
        let [segments, ends] = grid.map(|name| mesa.run(&Call::Get(Type::Double, name)));
        Self { nets, auto_normal: axes == 2 && on(AUTO_NORMAL), segments, ends }
    }

    pub fn draws(&self) -> bool {
        self.nets[0].is_some()
    }

    /// Whether Mesa would read past the control points, as it does for an automatic normal at order 1.
    pub fn overruns(&self) -> bool {
        self.auto_normal && self.nets[0].as_ref().is_some_and(|net| net.orders.contains(&1))
    }

    pub fn grid_point(&self, indices: &[i32]) -> Vec<f64> {
        let axes = indices.iter().zip(&self.segments).zip(self.ends.chunks(2));
        axes.map(|((&i, n), ends)| ends[0] + f64::from(i) * (ends[1] - ends[0]) / n).collect()
    }

    /// The tolerance for each value of a caught vertex. It is zero for those that come from no map.
    pub fn tolerances(&self, at: &[f64]) -> [f64; 15] {
        let (at, mut tolerances) = ([at[0], *at.get(1).unwrap_or(&0.)], [0.; 15]);
        for (net, slots) in self.nets.iter().zip(tolerances.chunks_mut(4)) {
            let components = net.iter().flat_map(|net| net.rough(at, [0, 0]));
            slots.iter_mut().zip(components).for_each(|(slot, c)| *slot = c.error);
        }
        if let (true, Some(net)) = (self.auto_normal, &self.nets[0]) {
            tolerances[12..].fill(net.normal_error(at));
        }
        tolerances
    }
}
