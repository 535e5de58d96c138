//! Finds the nearest triangle or line at each sample of a band of rows.
//!
//! Bands are independent and small enough to stay in the cache, so they are the unit of work for a thread.

use std::array::from_fn;
use std::ops::Range;

use glam::{Vec2, Vec3A};
use rayon::prelude::*;

/// The rows in a band.
pub const BAND: usize = 8;
/// The shape of a sample that nothing covers.
pub const NOTHING: u32 = u32::MAX;
/// Positions are rounded to this many steps a pixel. Inside tests are then exact, so neighbours leave no gaps.
const STEPS: i32 = 256;
/// Consecutive shapes lie close together, so a band passes over this many at a time.
const RUN: usize = 32;

/// Where sample `s` of `S` lies in its pixel, in steps. Each has a row and a column of its own, so an edge of any
/// slope crosses them one by one.
fn sample_steps<const S: usize>(s: usize) -> [i32; 2] {
    let middle = |k: usize| (2 * k as i32 + 1) * STEPS / (2 * S as i32);
    [middle(s), middle((3 * s + 1) % S)]
}

/// The same, in pixels.
pub fn sample_offset<const S: usize>(s: usize) -> Vec2 {
    let [x, y] = sample_steps::<S>(s);
    Vec2::new(x as f32, y as f32) / STEPS as f32
}

/// A point in the picture.
#[derive(Clone, Copy)]
pub struct Spot {
    x: i32,
    y: i32,
    nearness: f32,
}

impl Spot {
    /// Projects each point to its pixel coordinates and nearness.
    pub fn project(points: &[Vec3A], projection: impl Fn(Vec3A) -> Vec3A + Sync) -> Vec<Self> {
        let snap =
            |p: Vec3A| Self { x: (p.x * STEPS as f32) as i32, y: (p.y * STEPS as f32) as i32, nearness: p.z };
        points.par_iter().map(|&point| snap(projection(point))).collect()
    }

    pub fn pixel(self) -> Vec2 {
        Vec2::new(self.x as f32, self.y as f32) / STEPS as f32
    }
}

/// Triangles or lines, with the least and greatest y of each run of them.
pub struct Shapes<'a, const N: usize> {
    spots: &'a [Spot],
    corners: &'a [[u32; N]],
    runs: Vec<[i32; 2]>,
    /// The number by which the first is known in a [`Band`].
    first: u32,
}

impl<'a, const N: usize> Shapes<'a, N> {
    pub fn new(spots: &'a [Spot], corners: &'a [[u32; N]], first: usize) -> Self {
        let run = |run: &[[u32; N]]| extent(run.as_flattened().iter().map(|&index| spots[index as usize].y));
        Self { spots, corners, runs: corners.par_chunks(RUN).map(run).collect(), first: first as u32 }
    }

    /// The points of the shape with this number, if it is one of these.
    pub fn get(&self, shape: u32) -> Option<([u32; N], [Spot; N])> {
        let corners = *self.corners.get(shape.checked_sub(self.first)? as usize)?;
        Some((corners, from_fn(|k| self.spots[corners[k] as usize])))
    }

    /// Visits, in order, the shapes that come within `margin` pixels of the rows.
    fn near(&self, rows: Range<usize>, margin: f32, mut visit: impl FnMut(u32, [Spot; N])) {
        let margin = (margin * STEPS as f32) as i32;
        let (top, bottom) = (rows.start as i32 * STEPS - margin, rows.end as i32 * STEPS + margin);
        let meets = |[low, high]: [i32; 2]| high >= top && low <= bottom;
        for (run, _) in self.runs.iter().enumerate().filter(|(_, extent)| meets(**extent)) {
            for (index, corners) in self.corners.iter().enumerate().skip(run * RUN).take(RUN) {
                let spots: [Spot; N] = from_fn(|k| self.spots[corners[k] as usize]);
                if meets(extent(spots.iter().map(|spot| spot.y))) {
                    visit(self.first + index as u32, spots);
                }
            }
        }
    }
}

fn extent(values: impl Iterator<Item = i32>) -> [i32; 2] {
    values.fold([i32::MAX, i32::MIN], |[low, high], value| [low.min(value), high.max(value)])
}

/// The pixels within `limits` that have one of `S` samples from `low` to `high` steps.
fn pixels<const S: usize>([low, high]: [i32; 2], limits: Range<usize>) -> Range<usize> {
    let inset = STEPS / (2 * S as i32);
    let pixel = |steps: i32| steps.div_euclid(STEPS).max(0) as usize;
    pixel(low + inset - 1).max(limits.start)..pixel(high - inset + STEPS).min(limits.end)
}

/// The nearest shape at each of a pixel's `S` samples.
#[derive(Clone, Copy)]
pub struct Pixel<const S: usize> {
    pub nearness: [f32; S],
    pub shape: [u32; S],
}

impl<const S: usize> Pixel<S> {
    pub const EMPTY: Self = Self { nearness: [f32::MIN; S], shape: [NOTHING; S] };

    #[inline(always)]
    fn cover(&mut self, shape: u32, inside: [bool; S], nearness: [f32; S]) {
        let wins: [bool; S] = from_fn(|s| inside[s] & (nearness[s] > self.nearness[s]));
        let old = *self;
        self.nearness = from_fn(|s| if wins[s] { nearness[s] } else { old.nearness[s] });
        self.shape = from_fn(|s| if wins[s] { shape } else { old.shape[s] });
    }
}

/// Some rows of a picture.
#[derive(Default)]
pub struct Band<const S: usize> {
    width: usize,
    rows: Range<usize>,
    pub pixels: Vec<Pixel<S>>,
}

impl<const S: usize> Band<S> {
    /// Becomes band `index`, of `len` pixels, with nothing in it.
    pub fn reset(&mut self, width: usize, index: usize, len: usize) {
        (self.width, self.rows) = (width, index * BAND..index * BAND + len / width);
        self.pixels.clear();
        self.pixels.resize(len, Pixel::EMPTY);
    }

    pub fn draw_triangles(&mut self, triangles: &Shapes<'_, 3>) {
        triangles.near(self.rows.clone(), 0., |shape, spots| self.triangle(shape, spots));
    }

    /// Draws lines with round ends. They are brought nearer by `lift`, to show on a surface that they lie in.
    pub fn draw_lines(&mut self, lines: &Shapes<'_, 2>, radius: f32, lift: f32) {
        lines.near(self.rows.clone(), radius, |shape, spots| self.line(shape, spots, radius, lift));
    }

    fn row(&mut self, y: usize) -> &mut [Pixel<S>] {
        &mut self.pixels[(y - self.rows.start) * self.width..][..self.width]
    }

    #[inline]
    fn triangle(&mut self, shape: u32, mut spots: [Spot; 3]) {
        let columns = pixels::<S>(extent(spots.iter().map(|spot| spot.x)), 0..self.width);
        let rows = pixels::<S>(extent(spots.iter().map(|spot| spot.y)), self.rows.clone());
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let area = Edge::new(spots[0], spots[1]).at(spots[2].x.into(), spots[2].y.into());
        if area == 0 {
            return;
        } else if area < 0 {
            spots.swap(1, 2);
        }
        // Edge k faces corner k: its value, over the area, is that corner's share of a point.
        let edges: [Edge; 3] = from_fn(|k| Edge::new(spots[(k + 1) % 3], spots[(k + 2) % 3]));
        let offsets: [[i32; S]; 3] = from_fn(|k| from_fn(|s| edges[k].change(sample_steps::<S>(s))));
        let rises: [f32; 3] = from_fn(|k| (spots[k].nearness - spots[0].nearness) / area.abs() as f32);
        let sample_rises: [f32; S] =
            from_fn(|s| rises[1] * offsets[1][s] as f32 + rises[2] * offsets[2][s] as f32);

        for y in rows {
            let top = y as i64 * STEPS as i64;
            let span = edges.iter().fold(columns.clone(), |span, edge| edge.clip(span, top));
            let row = self.row(y);
            for x in span {
                let values: [i64; 3] = from_fn(|k| edges[k].at(x as i64 * STEPS as i64, top));
                // Offsets are below 2³⁰ in the largest picture, so a value clamped to that keeps each sum's sign.
                let [a, b, c]: [i32; 3] = from_fn(|k| values[k].clamp(-1 << 30, 1 << 30) as i32);
                let inside =
                    from_fn(|s| (a + offsets[0][s]) | (b + offsets[1][s]) | (c + offsets[2][s]) >= 0);
                let corner = spots[0].nearness + rises[1] * values[1] as f32 + rises[2] * values[2] as f32;
                row[x].cover(shape, inside, from_fn(|s| corner + sample_rises[s]));
            }
        }
    }

    fn line(&mut self, shape: u32, [from, to]: [Spot; 2], radius: f32, lift: f32) {
        let (start, step) = (from.pixel(), to.pixel() - from.pixel());
        let pull = step / step.length_squared().max(f32::MIN_POSITIVE);
        let around =
            |a: f32, b: f32| [a.min(b) - radius, a.max(b) + radius].map(|x| (x * STEPS as f32) as i32);
        for y in pixels::<S>(around(start.y, start.y + step.y), self.rows.clone()) {
            // Only the part of the line that comes within the radius of this row can touch it.
            let reach = [y as f32 - radius, y as f32 + 1. + radius];
            let part =
                if step.y == 0. { [0., 1.] } else { reach.map(|y| ((y - start.y) / step.y).clamp(0., 1.)) };
            let span =
                pixels::<S>(around(start.x + part[0] * step.x, start.x + part[1] * step.x), 0..self.width);
            let row = self.row(y);
            for x in span {
                let corner = Vec2::new(x as f32, y as f32) - start;
                let samples: [Vec2; S] = from_fn(|s| corner + sample_offset::<S>(s));
                let t: [f32; S] = from_fn(|s| samples[s].dot(pull).clamp(0., 1.));
                let inside = from_fn(|s| (samples[s] - t[s] * step).length_squared() <= radius * radius);
                row[x].cover(
                    shape,
                    inside,
                    from_fn(|s| from.nearness + t[s] * (to.nearness - from.nearness) + lift),
                );
            }
        }
    }
}

/// Twice the signed area of the triangle that an edge makes with (x, y): `ax + by + c`.
struct Edge {
    a: i64,
    b: i64,
    c: i64,
}

impl Edge {
    fn new(from: Spot, to: Spot) -> Self {
        let (a, b) = (i64::from(from.y - to.y), i64::from(to.x - from.x));
        Self { a, b, c: -a * i64::from(from.x) - b * i64::from(from.y) }
    }

    fn at(&self, x: i64, y: i64) -> i64 {
        self.a * x + self.b * y + self.c
    }

    fn change(&self, [x, y]: [i32; 2]) -> i32 {
        self.a as i32 * x + self.b as i32 * y
    }

    /// Drops the pixels of a row that lie wholly outside, so that a long sliver does not cost its bounding box.
    fn clip(&self, span: Range<usize>, top: i64) -> Range<usize> {
        const WORTH_A_DIVISION: usize = 8;
        if self.a == 0 || span.len() < WORTH_A_DIVISION {
            return span;
        }
        let best_y = top + if self.b > 0 { STEPS.into() } else { 0 };
        let crossing = (-self.at(0, best_y) as f64 / (self.a * i64::from(STEPS)) as f64) as usize;
        if self.a > 0 {
            span.start.max(crossing)..span.end
        } else {
            span.start..span.end.min(crossing.saturating_add(1))
        }
    }
}
