//! De Casteljau's algorithm in double-double arithmetic: about 32 digits, and nothing in common with the kernel.

use twofloat::TwoFloat;

pub struct Net {
    pub orders: [usize; 2],
    pub domain: [[f64; 2]; 2],
    /// Values for each point.
    pub size: usize,
    pub values: Vec<f64>,
}

/// A quotient with one step of refinement.
fn divide(a: TwoFloat, b: TwoFloat) -> TwoFloat {
    let first = a.hi() / b.hi();
    TwoFloat::from(first) + (a - b * first).hi() / b.hi()
}

/// The value and the derivative.
fn casteljau(mut row: Vec<TwoFloat>, t: TwoFloat) -> [TwoFloat; 2] {
    let (degree, mut slope) = (row.len() - 1, TwoFloat::from(0.));
    for len in (1..=degree).rev() {
        slope = (row[1] - row[0]) * degree as f64;
        (0..len).for_each(|k| row[k] = row[k] + t * (row[k + 1] - row[k]));
    }
    [row[0], slope]
}

impl Net {
    pub fn normalized(&self, parameters: [f64; 2]) -> [TwoFloat; 2] {
        [0, 1].map(|axis| {
            let [start, end] = self.domain[axis];
            divide(TwoFloat::new_sub(parameters[axis], start), TwoFloat::new_sub(end, start))
        })
    }

    /// Component `c`, and its derivatives with respect to the normalised parameters.
    fn component(&self, c: usize, [s, t]: [TwoFloat; 2]) -> [TwoFloat; 3] {
        let row =
            |row: &[f64]| casteljau(row.iter().skip(c).step_by(self.size).map(|&x| x.into()).collect(), t);
        let rows: Vec<_> = self.values.chunks(self.orders[1] * self.size).map(row).collect();
        let [value, du] = casteljau(rows.iter().map(|row| row[0]).collect(), s);
        [value, du, casteljau(rows.iter().map(|row| row[1]).collect(), s)[0]]
    }

    /// For each of `N` components, the value and those derivatives; divided through if there is a weight.
    pub fn jet<const N: usize>(&self, t: [TwoFloat; 2]) -> [[TwoFloat; 3]; N] {
        let weight = (self.size > N).then(|| self.component(N, t));
        std::array::from_fn(|c| {
            let [p, du, dv] = self.component(c, t);
            let Some([w, wu, wv]) = weight else { return [p, du, dv] };
            [divide(p, w), divide(du * w - p * wu, w * w), divide(dv * w - p * wv, w * w)]
        })
    }

    /// The cross product of the derivatives.
    pub fn cross(&self, t: [TwoFloat; 2]) -> [f64; 3] {
        let jet = self.jet::<3>(t);
        [(1, 2), (2, 0), (0, 1)].map(|(i, j)| (jet[i][1] * jet[j][2] - jet[j][1] * jet[i][2]).hi())
    }

    /// The documented error bound: 4 (uorder + vorder) ε × the largest control value × Σ|basis|.
    pub fn bound(&self, t: [TwoFloat; 2], epsilon: f64) -> f64 {
        let spread =
            |axis: usize| (t[axis].hi().abs() + (1. - t[axis].hi()).abs()).powi(self.orders[axis] as i32 - 1);
        let largest = self.values.iter().fold(0., |largest, x| x.abs().max(largest));
        4. * (self.orders[0] + self.orders[1]) as f64 * epsilon * largest * spread(0) * spread(1)
    }
}
