//! Loops that are given in space.

use std::f64::consts::{FRAC_PI_2, PI, SQRT_2, TAU};

use evalmesh::mesh::{Face, Fault, Options, SpaceLoop};
use evalmesh::nurbs::{Curve, Surface};

use crate::audit::{assert_near, sound};
use crate::shapes::{Point, model_of};
use crate::splines::{arc, extruded, plane, revolved};

/// Some quarters of the unit circle, placed by an affine map.
fn placed(quarters: usize, phase: f64, place: impl Fn([f64; 2]) -> Point) -> Curve<f64> {
    let flat = arc(quarters, [0.; 2], 1., phase);
    let (points, weights): (Vec<_>, Vec<_>) =
        flat.control_points().map(|(point, w)| (place(point), w)).unzip();
    Curve::rational(flat.knots().clone(), &points, &weights).unwrap()
}

fn line(a: Point, b: Point) -> Curve<f64> {
    Curve::polyline(&[a, b]).unwrap()
}

#[track_caller]
fn check(surface: &Surface<f64>, loops: Vec<(Vec<Curve<f64>>, bool)>, area: f64, euler: i64) {
    let mut face = Face::new(surface.clone());
    face.trim_in_space(&Vec::from_iter(
        loops.into_iter().map(|(curves, is_hole)| SpaceLoop { curves, is_hole }),
    ))
    .unwrap();
    let audit = sound(&model_of([face]).mesh(&Options::default().with_tolerance(2e-4)).unwrap());
    assert_near(audit.area, area, 0.005);
    assert_eq!(audit.euler, euler);
}

#[test]
fn loops_on_a_plane() {
    let ring = |radius: f64| vec![placed(4, 0., |[x, y]| [radius * x + 1., radius * y, 2.])];
    check(&plane([-3., 5.], 2.), vec![(ring(1.), true), (ring(2.), false)], 3. * PI, 0);
}

#[test]
fn loops_round_a_cylinder_with_or_without_its_seam() {
    let wall = extruded(&arc(4, [0.; 2], 1., 0.), [0., 5.]);
    let level = |z: f64, phase| placed(4, phase, move |[x, y]| [x, y, z]);
    let slanted = |phase, way: f64| placed(4, phase, move |[x, y]| [x, way * y, 3. + x]);
    for (z, phase, way) in [(0., 0., 1.), (1., 0., -1.), (1., 2., 1.), (0., 1., -1.)] {
        check(
            &wall,
            vec![(vec![level(z, phase)], false), (vec![slanted(phase, way)], true)],
            TAU * (3. - z),
            0,
        );
    }
    // The file's seam need not be the surface's.
    for x in [1., -1.] {
        let (phase, [low, high]) = (f64::acos(x), [[x, 0., 1.], [x, 0., 3. + x]]);
        let curves = vec![level(1., phase), line(low, high), slanted(phase, -1.), line(high, low)];
        check(&wall, vec![(curves, false)], 2. * TAU, 0);
    }
    // Halves: one across the seam, and one that starts on it.
    for phase in [-FRAC_PI_2, 0., PI] {
        let [a, b] = [phase, phase + PI].map(|angle| [1., 2.].map(|z| [angle.cos(), angle.sin(), z]));
        let back = placed(2, -phase - PI, |[x, y]| [x, -y, 2.]);
        check(
            &wall,
            vec![(
                vec![placed(2, phase, |[x, y]| [x, y, 1.]), line(b[0], b[1]), back, line(a[1], a[0])],
                false,
            )],
            PI,
            1,
        );
    }
}

#[test]
fn loops_on_a_sphere() {
    let ball = revolved(&arc(2, [0.; 2], 1., -FRAC_PI_2), 0.);
    let (cap, r) = (TAU * (1. - 1. / SQRT_2), 1. / SQRT_2);
    // Round a pole, the direction says which side is meant.
    check(&ball, vec![(vec![placed(4, 1., |[x, y]| [r * x, r * y, r])], false)], cap, 1);
    check(&ball, vec![(vec![placed(4, 1., |[x, y]| [r * x, -r * y, r])], false)], 2. * TAU - cap, 1);
    for side in [1., -1.] {
        let circle = || vec![placed(4, 1., |[y, z]| [side * r, side * r * y, r * z])];
        check(&ball, vec![(circle(), false)], cap, 1);
        check(&ball, vec![(circle(), true)], 2. * TAU - cap, 1);
    }
    // A lune from pole to pole, and the seam alone.
    let meridian = |angle: f64, way: f64| {
        placed(2, -FRAC_PI_2, move |[r, z]| [r * angle.cos(), r * angle.sin(), way * z])
    };
    check(&ball, vec![(vec![meridian(2., 1.), meridian(1., -1.)], false)], 2., 1);
    check(&ball, vec![(vec![meridian(0., 1.), meridian(0., -1.)], false)], 2. * TAU, 2);
}

#[test]
fn a_loop_that_is_not_on_its_surface_is_refused() {
    let mut face = Face::new(extruded(&arc(4, [0.; 2], 1., 0.), [0., 5.]));
    let far = SpaceLoop { curves: vec![placed(4, 0., |[x, y]| [2. * x, 2. * y, 1.])], is_hole: false };
    assert_eq!(face.trim_in_space(&[far]), Err(Fault::LoopOffSurface(0)));
}
