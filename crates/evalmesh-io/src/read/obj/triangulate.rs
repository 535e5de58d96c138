//! Cuts a polygon in space into triangles that use all of its corners.

use earcut::Earcut;

use crate::vector;

/// The most corners of a polygon that is not convex. Ear clipping takes quadratic time at worst.
pub const MAX_CONCAVE: usize = 10_000;

/// Twice the area, along the normal.
pub fn area_vector(points: &[[f64; 3]]) -> [f64; 3] {
    let fan = points[1..].windows(2).map(|pair| vector::area([points[0], pair[0], pair[1]]));
    fan.fold([0.; 3], vector::plus)
}

/// Twice the signed area.
fn turn([a, b, c]: [[f64; 2]; 3]) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

#[derive(Default)]
pub struct Triangulator {
    /// Those of the last polygon, wound as it is.
    pub triangles: Vec<[usize; 3]>,
    earcut: Earcut<f64>,
    ears: Vec<u32>,
}

impl Triangulator {
    /// Fails only past [`MAX_CONCAVE`].
    pub fn run(&mut self, points: &[[f64; 3]], area: [f64; 3]) -> bool {
        let count = points.len();
        let axis = (0..3).max_by(|&a, &b| area[a].abs().total_cmp(&area[b].abs())).unwrap_or(2);
        // The corners as they are seen from far along that axis.
        let (x, y) = ((axis + 1) % 3, (axis + 2) % 3);
        let flat = |k: usize| [points[k][x], points[k][y]];

        self.triangles.clear();
        self.ears.clear();
        let next = |k: usize| if k + 1 < count { k + 1 } else { 0 };
        let is_forward = |k: usize| turn([flat(k), flat(next(k)), flat(next(next(k)))]) * area[axis] > 0.;
        if count > 3 && !(0..count).all(is_forward) {
            if count > MAX_CONCAVE {
                return false;
            }
            self.earcut.earcut((0..count).map(flat), &[], &mut self.ears);
        }
        if self.ears.is_empty() {
            self.triangles.extend((2..count).map(|k| [0, k - 1, k]));
            return true;
        }
        for ear in self.ears.as_chunks::<3>().0 {
            // The corners of a triangle within a polygon come in the polygon's own order.
            let mut triangle = ear.map(|k| k as usize);
            triangle.sort_unstable();
            self.triangles.push(triangle);
        }
        if self.triangles.len() < count - 2 {
            self.restore_corners(count);
        }
        true
    }

    /// Ear clipping drops corners that lie along a straight side. A neighbour has them, so that would leave a crack.
    fn restore_corners(&mut self, count: usize) {
        let mut is_used = vec![false; count];
        self.ears.iter().for_each(|&k| is_used[k as usize] = true);
        let next = |k: usize| (k + 1) % count;
        let mut pending = std::mem::take(&mut self.triangles);
        while let Some([a, b, c]) = pending.pop() {
            let mut turns = [[a, b, c], [b, c, a], [c, a, b]].into_iter();
            let skips = |&[a, b, _]: &[usize; 3]| {
                next(a) != b && (a + 1..a + count).map(|k| k % count).find(|&k| is_used[k]) == Some(b)
            };
            match turns.find(skips) {
                Some([a, b, c]) => {
                    is_used[next(a)] = true;
                    pending.extend([[a, next(a), c], [next(a), b, c]]);
                }
                None => self.triangles.push([a, b, c]),
            }
        }
    }
}
