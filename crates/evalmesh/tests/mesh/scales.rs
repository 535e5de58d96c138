//! Models of any size, anywhere, and with parameters of any scale.

use evalmesh::mesh::{Error, Face, Fault, Options};
use evalmesh::nurbs::{Curve, Knots, Surface};
use fastrand::Rng;

use crate::audit::audit_in;
use crate::distance::distances;
use crate::shapes::model_of;
use crate::trims::random_face;

/// The face scaled and then shifted: in space, and in (u, v).
fn moved(face: &Face, [scale, shift]: [f64; 2], [stretch, start]: [f64; 2]) -> Face {
    let knots = face.surface.knots().each_ref().map(|knots| {
        Knots::new(knots.order(), &Vec::from_iter(knots.values().iter().map(|x| x * stretch + start)))
            .unwrap()
    });
    let (points, weights): (Vec<_>, Vec<_>) =
        face.surface.control_points().map(|(point, w)| (point.map(|x| x * scale + shift), w)).unzip();
    let mut moved = face.clone();
    moved.surface = match face.surface.is_rational() {
        true => Surface::rational(knots, &points, &weights).unwrap(),
        false => Surface::new(knots, &points).unwrap(),
    };
    for curve in moved.loops.iter_mut().flat_map(|trim| &mut trim.curves) {
        let (points, weights): (Vec<_>, Vec<_>) =
            curve.control_points().map(|(point, w)| (point.map(|x| x * stretch + start), w)).unzip();
        *curve = Curve::rational(curve.knots().clone(), &points, &weights).unwrap();
    }
    moved
}

pub fn run(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let [scale, stretch] = [(); 2].map(|()| 10f64.powi(rng.i32(-9..=9)));
    let (remoteness, start) = (10f64.powi(rng.i32(-1..=14)), stretch * 10f64.powi(rng.i32(-1..=4)));
    let model = model_of([moved(&random_face(seed), [scale, scale * remoteness], [stretch, start])]);
    let tolerance = 0.01 * scale;
    match model.mesh(&Options::default().with_tolerance(tolerance)) {
        Ok(mesh) => {
            let found = distances(&model, &mesh, tolerance);
            assert!(found[0] <= 1. && found[1] <= 1., "the distances are {found:?} at {remoteness:e}");
            if remoteness <= 1e6 {
                assert_eq!(audit_in(&mesh, scale).clashes, 0);
            }
        }
        Err(Error::Invalid { fault: Fault::TooFine | Fault::NoArea, .. }) if remoteness >= 1e11 => {}
        Err(error) => panic!("{error} at {remoteness:e}"),
    }
}

#[test]
fn a_face_keeps_its_tolerance_at_any_scale_and_place_or_is_refused() {
    let strips = [653, 1969, 2795, 3236, 3404]; // They are hardly wider than the rounding error.
    for seed in (0..28).chain(strips) {
        println!("seed {seed}");
        run(seed);
    }
}
