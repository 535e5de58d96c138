//! A square of numbers to blur and to look up.

use glam::Vec2;

/// The number of cells along a side.
pub const SIDE: usize = 256;
const CELLS: usize = SIDE * SIDE;

/// Row by row, with cell (i, j) centred on (i + ½, j + ½).
#[derive(Clone)]
pub struct Field(pub Box<[f32; CELLS]>);

impl From<Vec<f32>> for Field {
    fn from(cells: Vec<f32>) -> Self {
        Self(cells.try_into().expect("there is a value for each cell"))
    }
}

impl Field {
    pub fn map(&self, function: impl Fn(f32) -> f32) -> Self {
        Vec::from_iter(self.0.iter().map(|&value| function(value))).into()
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
        let mut means = Vec::with_capacity(CELLS);
        for y in 0..SIDE + 2 * radius {
            sums.iter_mut().zip(row(y)).for_each(|(sum, value)| *sum += value);
            if let Some(oldest) = y.checked_sub(2 * radius) {
                means.extend(sums.iter().map(|sum| sum * share));
                sums.iter_mut().zip(row(oldest)).for_each(|(sum, value)| *sum -= value);
            }
        }
        means.into()
    }

    /// Bilinear interpolation. The border repeats outwards.
    #[inline(always)]
    pub fn at(&self, place: Vec2) -> f32 {
        /// Adding this rounds a float, and leaves the whole number in its low bits. A cast would not be vectorised.
        const ROUNDER: f32 = (3 << 22) as f32;
        let place = (place - 0.5).clamp(Vec2::ZERO, Vec2::splat(SIDE as f32 - 1.001));
        let floor = place - 0.5 + ROUNDER;
        let Vec2 { x: s, y: t } = place - (floor - ROUNDER);
        let first = floor.y.to_bits() % SIDE as u32 * SIDE as u32 + floor.x.to_bits() % SIDE as u32;
        let cell = |step: usize| self.0[(first + step as u32) as usize % CELLS];
        let above = cell(0) + s * (cell(1) - cell(0));
        let below = cell(SIDE) + s * (cell(SIDE + 1) - cell(SIDE));
        above + t * (below - above)
    }
}
