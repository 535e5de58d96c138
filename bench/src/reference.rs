//! De Boor's algorithm in f64, which results must agree with before they are timed.

/// A control net, v fastest, of homogeneous points.
pub struct Net {
    /// The number of points along each axis is the number of knots less the order.
    pub knots: [Vec<f64>; 2],
    pub orders: [usize; 2],
    pub points: Vec<[f64; 4]>,
}

/// Evenly spaced knots from 0 to 1, clamped at both ends.
pub fn knots(order: usize, pieces: usize) -> Vec<f64> {
    (1..pieces + 2 * order).map(|k| k.saturating_sub(order).min(pieces) as f64 / pieces as f64).collect()
}

impl Net {
    fn de_boor(&self, axis: usize, t: f64, point: impl Fn(usize) -> [f64; 4]) -> [f64; 4] {
        let (order, knots) = (self.orders[axis], &self.knots[axis]);
        let first = knots[order..knots.len() - order].partition_point(|&knot| knot <= t);
        let mut row: Vec<_> = (first..first + order).map(point).collect();
        for round in 1..order {
            for k in 0..order - round {
                let (low, high) = (knots[first + k + round], knots[first + k + order]);
                row[k] =
                    [0, 1, 2, 3].map(|c| row[k][c] + (t - low) / (high - low) * (row[k + 1][c] - row[k][c]));
            }
        }
        row[0]
    }

    fn position(&self, u: f64, v: f64) -> [f64; 3] {
        let width = self.knots[1].len() - self.orders[1];
        let [x, y, z, w] = self.de_boor(0, u, |i| self.de_boor(1, v, |j| self.points[i * width + j]));
        [x / w, y / w, z / w]
    }

    /// Panics unless `position`, and `normal` if there is one, belong to the surface at (u, v).
    pub fn check(&self, [u, v]: [f64; 2], position: [f64; 3], normal: Option<[f64; 3]>) {
        let minus = |a: [f64; 3], b: [f64; 3]| [0, 1, 2].map(|c| a[c] - b[c]);
        let length = |a: [f64; 3]| a.iter().map(|x| x * x).sum::<f64>().sqrt();
        assert!(length(minus(position, self.position(u, v))) < 1e-4, "wrong position at ({u}, {v})");
        let Some(normal) = normal else { return };
        // Just inside the patch, where even a pole has tangents.
        let h = 1e-6 / self.knots[0].len().max(self.knots[1].len()) as f64;
        let [u, v] = [u, v].map(|t| t.clamp(2. * h, 1. - 2. * h));
        let a = minus(self.position(u + h, v), self.position(u - h, v));
        let b = minus(self.position(u, v + h), self.position(u, v - h));
        let cross = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i]);
        assert!(length(minus(normal, cross.map(|x| x / length(cross)))) < 1e-2, "wrong normal at ({u}, {v})");
    }
}
