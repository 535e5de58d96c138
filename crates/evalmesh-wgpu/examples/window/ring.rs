//! The surface: a periodic bicubic spline, with waves that run round it.

use std::f32::consts::TAU;

use evalmesh::nurbs::{Error, Knots, Surface};

/// The control points round the ring, and round its tube. The first three of each come again at the end.
const COUNTS: [usize; 2] = [40, 10];

pub fn surface() -> Result<Surface, Error> {
    let [u, v] = COUNTS.map(|count| Knots::periodic(4, &Vec::from_iter((0..=count).map(|k| k as f32))));
    Surface::new([u?, v?], &Vec::from_iter(points(0.)))
}

pub fn points(seconds: f32) -> impl Iterator<Item = [f32; 3]> {
    let angles = |count: usize| (0..count + 3).map(move |k| TAU * (k % count) as f32 / count as f32);
    angles(COUNTS[0]).flat_map(move |a| {
        angles(COUNTS[1]).map(move |b| {
            let tube = 0.6 + 0.24 * (5. * a + 2. * b - 2. * seconds).sin();
            let (radius, lift) = (2. + tube * b.cos(), 0.3 * (3. * a + seconds).sin());
            [radius * a.cos(), radius * a.sin(), tube * b.sin() + lift]
        })
    })
}
