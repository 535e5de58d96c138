//! The Cox–de Boor recurrence, which has nothing in common with cutting a spline into Bézier pieces.

use evalmesh::nurbs::Knots;

use crate::Number;

pub struct Spline {
    orders: [usize; 2],
    knots: [Vec<f64>; 2],
    points: Vec<([f64; 3], f64)>,
}

/// The value and the derivative of every basis function.
fn basis(order: usize, knots: &[f64], u: f64) -> Vec<[f64; 2]> {
    let is_last = u == knots[knots.len() - order];
    let holds =
        |span: &[f64]| if is_last { span[0] < u && u <= span[1] } else { span[0] <= u && u < span[1] };
    let mut row = Vec::from_iter(knots.windows(2).map(|span| [f64::from(holds(span)), 0.]));
    for degree in 1..order {
        let share = |k: usize| if row[k][0] == 0. { 0. } else { row[k][0] / (knots[k + degree] - knots[k]) };
        let raise = |k: usize| {
            let (left, right) = (share(k), share(k + 1));
            [(u - knots[k]) * left + (knots[k + degree + 1] - u) * right, degree as f64 * (left - right)]
        };
        row = (0..row.len() - 1).map(raise).collect();
    }
    row
}

impl Spline {
    pub fn new<T: Number>(knots: &[Knots<T>; 2], points: &[[T; 3]], weights: &[T]) -> Self {
        Self {
            orders: knots.each_ref().map(Knots::order),
            knots: knots.each_ref().map(|knots| knots.values().iter().map(|&knot| knot.into()).collect()),
            points: points.iter().zip(weights).map(|(point, &w)| (point.map(Into::into), w.into())).collect(),
        }
    }

    /// The position, and the derivatives along u and v.
    pub fn jet(&self, at: [f64; 2]) -> [[f64; 3]; 3] {
        let [along_u, along_v] = [0, 1].map(|axis| basis(self.orders[axis], &self.knots[axis], at[axis]));
        let [value, du, dv] = [(0, 0), (1, 0), (0, 1)].map(|(a, b)| {
            let mut sum = [0.; 4];
            for (k, &([x, y, z], w)) in self.points.iter().enumerate() {
                let weight = w * along_u[k / along_v.len()][a] * along_v[k % along_v.len()][b];
                sum.iter_mut().zip([x, y, z, 1.]).for_each(|(sum, term)| *sum += weight * term);
            }
            sum
        });
        let position = [0, 1, 2].map(|c| value[c] / value[3]);
        let slope = |d: [f64; 4]| [0, 1, 2].map(|c| (d[c] - position[c] * d[3]) / value[3]);
        [position, slope(du), slope(dv)]
    }
}
