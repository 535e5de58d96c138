//! De Casteljau's algorithm in f64, which results must agree with before they are timed.

/// A control net, v fastest, of homogeneous points.
pub struct Net {
    pub orders: [usize; 2],
    pub points: Vec<[f64; 4]>,
}

fn casteljau(mut row: Vec<[f64; 4]>, t: f64) -> [f64; 4] {
    while row.len() > 1 {
        row = row
            .windows(2)
            .map(|pair| [0, 1, 2, 3].map(|c| pair[0][c] + t * (pair[1][c] - pair[0][c])))
            .collect();
    }
    row[0]
}

impl Net {
    fn position(&self, u: f64, v: f64) -> [f64; 3] {
        let [x, y, z, w] =
            casteljau(self.points.chunks(self.orders[1]).map(|row| casteljau(row.to_vec(), v)).collect(), u);
        [x / w, y / w, z / w]
    }

    /// Panics unless `position`, and `normal` if there is one, belong to the surface at (u, v).
    pub fn check(&self, [u, v]: [f64; 2], position: [f64; 3], normal: Option<[f64; 3]>) {
        let minus = |a: [f64; 3], b: [f64; 3]| [0, 1, 2].map(|c| a[c] - b[c]);
        let length = |a: [f64; 3]| a.iter().map(|x| x * x).sum::<f64>().sqrt();
        assert!(length(minus(position, self.position(u, v))) < 1e-4, "wrong position at ({u}, {v})");
        let Some(normal) = normal else { return };
        // Just inside the patch, where even a pole has tangents.
        let ([u, v], h) = ([u, v].map(|t| t.clamp(1e-6, 1. - 1e-6)), 5e-7);
        let a = minus(self.position(u + h, v), self.position(u - h, v));
        let b = minus(self.position(u, v + h), self.position(u, v - h));
        let cross = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i]);
        assert!(length(minus(normal, cross.map(|x| x / length(cross)))) < 1e-2, "wrong normal at ({u}, {v})");
    }
}
