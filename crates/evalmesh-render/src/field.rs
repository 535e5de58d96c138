//! A square of numbers to blur and to look up.

use glam::Vec2;

/// The number of cells along a side.
pub const SIDE: usize = 256;

/// Row by row, with cell (i, j) centred on (i + ½, j + ½).
#[derive(Clone)]
pub struct Field(pub Vec<f32>);

impl Field {
    pub fn map(&self, function: impl Fn(f32) -> f32) -> Self {
        Self(self.0.iter().map(|&value| function(value)).collect())
    }

    /// Three box filters each way, which are close to a Gaussian of deviation `radius + ½`.
    pub fn blur(mut self, radius: usize) -> Self {
        for _ in 0..2 {
            let rows = self.blur_columns(radius).blur_columns(radius).blur_columns(radius);
            self.0.iter_mut().enumerate().for_each(|(k, value)| *value = rows.0[k % SIDE * SIDE + k / SIDE]);
        }
        self
    }

    /// A running mean down all columns at once. The border repeats outwards.
    fn blur_columns(&self, radius: usize) -> Self {
        let row = |padded: usize| &self.0[padded.saturating_sub(radius).min(SIDE - 1) * SIDE..][..SIDE];
        let share = 1. / (2 * radius + 1) as f32;
        let mut sums = [0.; SIDE];
        let mut means = Vec::with_capacity(SIDE * SIDE);
        for y in 0..SIDE + 2 * radius {
            sums.iter_mut().zip(row(y)).for_each(|(sum, value)| *sum += value);
            if let Some(oldest) = y.checked_sub(2 * radius) {
                means.extend(sums.iter().map(|sum| sum * share));
                sums.iter_mut().zip(row(oldest)).for_each(|(sum, value)| *sum -= value);
            }
        }
        Self(means)
    }

    /// Bilinear interpolation. The border repeats outwards.
    #[inline]
    pub fn at(&self, place: Vec2) -> f32 {
        let place = (place - 0.5).clamp(Vec2::ZERO, Vec2::splat(SIDE as f32 - 1.001));
        let (x, y) = (place.x as i32, place.y as i32);
        let (s, t) = (place.x - x as f32, place.y - y as f32);
        let cells = &self.0[y as usize * SIDE + x as usize..][..SIDE + 2];
        let along = |k: usize| cells[k] + s * (cells[k + 1] - cells[k]);
        let (above, below) = (along(0), along(SIDE));
        above + t * (below - above)
    }
}
