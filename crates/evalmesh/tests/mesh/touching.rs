//! Holes that touch each other and the border. They never cross, so they must be accepted.

use evalmesh::mesh::{Error, Fault, Loop, Options};
use evalmesh::nurbs::{Knots, Surface};
use fastrand::Rng;

use crate::audit::{assert_near, audit_in};
use crate::shapes::{grid, model_of};
use crate::splines::{polygon, trimmed};

/// Each lies in the unit square.
const HOLES: [&[[f64; 2]]; 7] = [
    &[[0.5, 0.], [1., 0.5], [0.5, 1.], [0., 0.5]],
    &[[0., 0.], [1., 0.5], [0.5, 1.]],
    &[[0.25, 0.25], [0.75, 0.25], [0.75, 0.75], [0.25, 0.75]],
    &[[0., 0.], [0.5, 0.25], [1., 0.], [0.75, 0.5], [1., 1.], [0.5, 0.75], [0., 1.], [0.25, 0.5]],
    // One touches its neighbours just beside their vertices, and one touches itself.
    &[[0.49, 0.], [0.51, 0.01], [1., 0.51], [0.52, 1.], [0., 0.49]],
    &[[0., 0.], [0.5, 0.5], [1., 0.], [1., 1.], [0.5, 0.5], [0., 1.]],
    &[[0., 0.], [1., 0.], [1., 1.], [0., 1.]],
];

/// Facets over a rectangle. If that is long, a hole turns so little at some vertices that they are no corners.
fn faceted(count: usize, length: f64, height: f64) -> Surface<f64> {
    let point = |k: usize| {
        let [u, v] = [k / count, k % count].map(|k| k as f64 / (count - 1) as f64);
        [length * u, v, height * (3. * u).sin() * (4. * v).cos()]
    };
    let knots = Knots::clamped(2, count).unwrap();
    Surface::new([knots.clone(), knots], &Vec::from_iter((0..count * count).map(point))).unwrap()
}

fn run(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let (cells, length) = (rng.choice([2, 3, 4, 5, 8]).unwrap(), rng.choice([0.6, 1., 30., 30.]).unwrap());
    let surface =
        faceted(rng.choice([2, 3, 5, 17, 33]).unwrap(), length, rng.choice([0., 0.3, 0.3]).unwrap());
    let holes = (0..cells * cells).filter_map(|cell| {
        let corner = [cell / cells, cell % cells].map(f64::from);
        let place = |point: &[f64; 2]| [0, 1].map(|c| (corner[c] + point[c]) / f64::from(cells));
        // The first cell is never all hole, so something is left.
        let hole = HOLES.get(rng.usize(..if cell == 0 { 6 } else { 9 }))?;
        Some(Loop::hole(polygon(&Vec::from_iter(hole.iter().map(place)))))
    });
    let model = model_of([trimmed(surface, holes)]);
    let options = Options::default();
    let options = match rng.u8(..5) {
        0 | 1 => options,
        2 => options.with_tolerance(0.002),
        segments => grid(usize::from(segments) - 1),
    };
    let mesh = model.mesh(&options).unwrap();
    assert_eq!(audit_in(&mesh, 1.).clashes, 0);

    // Seen from above, the triangles cover what the holes leave.
    let areas = Vec::from_iter(mesh.triangles.iter().map(|triangle| {
        let [a, b, c] = triangle.map(|k| mesh.positions[k as usize]);
        ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2. / length
    }));
    let holes = model.faces[0].loops.iter().map(|hole| hole.signed_area().abs());
    assert!(areas.iter().all(|&area| area > -1e-12));
    // A grid keeps every vertex of a polygon, but a tolerance lets chords pass the slightest.
    let slack = if mesh.tolerance.is_some() { 0.01 } else { 1e-9 };
    assert_near(areas.iter().sum(), 1. - holes.sum::<f64>(), slack);
}

#[test]
fn holes_that_touch_leave_the_rest_of_a_creased_face() {
    let meeting = [73, 131, 273, 278, 286, 289]; // Holes meet at vertices that are no corners.
    let covering = [979, 1091, 1605]; // Holes that share a stretch cover a whole facet.
    for seed in (0..60).chain(meeting).chain(covering) {
        println!("seed {seed}");
        run(seed);
    }
}

#[test]
fn holes_that_together_cover_a_face_are_refused() {
    for count in [2, 5] {
        let halves = [[1., 0.], [0., 1.]].map(|corner| Loop::hole(polygon(&[[0.; 2], corner, [1.; 2]])));
        let result = model_of([trimmed(faceted(count, 1., 0.3), halves)]).mesh(&Options::default());
        assert!(
            matches!(result, Err(Error::Invalid { fault: Fault::TrimmedAway, .. })),
            "{:?}",
            result.err()
        );
    }
}
