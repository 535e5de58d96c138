//! Trim loops.

use std::f64::consts::{PI, TAU};

use evalmesh::mesh::{Error, Face, Fault, Loop, Options, Part};
use evalmesh::nurbs::{Curve, Knots};
use fastrand::Rng;

use crate::audit::{Audit, assert_near, audit_in, sound};
use crate::shapes::{grid, model_of, panel};
use crate::splines::{arc, circle, extruded, plane, polygon, random_surface, rectangle, trimmed, within};

/// The square from 0 to 10, trimmed, and meshed both ways. The audit is of the mesh within 0.001.
#[track_caller]
fn plate(loops: &[Loop], area: f64) -> Audit {
    let model = model_of([trimmed(plane([0., 10.], 0.), loops.to_vec())]);
    assert_near(sound(&model.mesh(&grid(24)).unwrap()).area, area, 0.1);
    sound(&within(&model, 0.3));
    let audit = sound(&within(&model, 0.001));
    assert_near(audit.area, area, 0.06);
    audit
}

fn fault(loops: &[Loop]) -> Fault {
    match model_of([panel([20., 21.]).face(), trimmed(plane([0., 10.], 0.), loops.to_vec())])
        .mesh(&Options::default())
    {
        Err(Error::Invalid { part: Part::Face { index: 1, .. }, fault }) => fault,
        other => panic!("{:?}", other.map(|mesh| mesh.triangles.len())),
    }
}

#[test]
fn a_hole_is_a_hole_in_any_order_and_direction() {
    let (outer, hole) = (
        [rectangle([0.; 2], [1.; 2]), rectangle([0., 1.], [1., 0.])],
        [rectangle([0.25; 2], [0.75; 2]), rectangle([0.75, 0.25], [0.25, 0.75])],
    );
    for k in 0..12 {
        let mut face = panel([0., 2.]).face();
        face.loops = vec![Loop::hole(hole[k % 2].clone())];
        if k < 8 {
            face.loops.insert(k / 4, Loop::outer(outer[k / 2 % 2].clone()));
        }
        let mesh = within(&model_of([face]), 0.01);
        assert_eq!((sound(&mesh).area, mesh.triangles.len(), mesh.normals[0]), (3., 8, [0., 0., 1.]));
    }
}

#[test]
fn loops_nest() {
    let loops =
        [Loop::outer(circle([5.; 2], 2.)), Loop::hole(circle([5.; 2], 4.)), Loop::hole(circle([5.; 2], 1.))];
    assert_eq!(plate(&loops, 100. - 13. * PI).euler, 0);
}

#[test]
fn a_small_hole_stays_a_hole_even_beside_a_curved_border() {
    let near_rim = [0.3f64, 1.1, 2.5].map(|angle| [5. + 3.999 * angle.cos(), 5. + 3.999 * angle.sin()]);
    let holes = near_rim.into_iter().chain([[5.; 2]]).map(|centre| Loop::hole(circle(centre, 1e-4)));
    let model = model_of([trimmed(plane([0., 10.], 0.), holes.chain([Loop::outer(circle([5.; 2], 4.))]))]);
    assert_eq!(sound(&within(&model, 0.5)).euler, 1 - 4);
}

#[test]
fn a_thin_ring_stays_a_ring() {
    let loops = [Loop::outer(circle([5.; 2], 4.)), Loop::hole(vec![arc(4, [5.; 2], 3.999, 0.4)])];
    assert_eq!(plate(&loops, PI * 7.999 * 0.001).euler, 0);
}

#[test]
fn loops_may_touch_the_border_and_each_other() {
    let hole = Loop::hole;
    plate(&[hole(circle([2., 5.], 2.))], 100. - 4. * PI);
    plate(&[hole(circle([8., 2.], 2.))], 100. - 4. * PI);
    plate(&[hole(circle([3., 5.], 2.)), hole(circle([6., 5.], 1.))], 100. - 5. * PI);
    plate(&[Loop::outer(circle([5.; 2], 4.)), hole(circle([5. + 2. * 0.6, 5. + 2. * 0.8], 2.))], 12. * PI);
    plate(&[Loop::outer(circle([5.; 2], 4.)), hole(circle([5., 7.], 2.))], 12. * PI);
    plate(&[hole(polygon(&[[0., 5.], [5., 3.], [10., 5.], [5., 7.]]))], 80.);
    plate(&[hole(rectangle([1.; 2], [4.; 2])), hole(rectangle([4.; 2], [6.; 2]))], 87.);
    plate(
        &[
            Loop::outer(polygon(&[[1., 1.], [9., 1.], [1., 9.]])),
            hole(polygon(&[[2., 2.], [6., 4.], [2., 4.]])),
        ],
        28.,
    );
}

#[test]
fn loops_may_share_a_stretch() {
    let notch = vec![rectangle([0., 2.], [3., 4.])];
    let pair = vec![rectangle([1.; 2], [4.; 2]), rectangle([4., 2.], [6., 3.])];
    for (holes, area, euler) in [(notch, 94., 1), (pair, 89., 0)] {
        let model = model_of([trimmed(plane([0., 10.], 0.), holes.into_iter().map(Loop::hole))]);
        for options in [Options::default(), grid(7)] {
            let audit = sound(&model.mesh(&options).unwrap());
            assert_near(audit.area, area, 1e-12);
            assert_eq!(audit.euler, euler);
        }
    }
}

#[test]
fn the_domain_cuts_a_loop_that_leaves_it() {
    plate(&[Loop::outer(circle([0.; 2], 4.))], 4. * PI);
    plate(&[Loop::hole(circle([10., 5.], 2.))], 100. - TAU);
    assert_eq!(plate(&[Loop::outer(rectangle([-1e-5; 2], [11.; 2]))], 100.).open_edges, 4);
}

#[test]
fn gaps_are_closed_and_backward_curves_turned() {
    let line = |a, b| Curve::polyline(&[a, b]).unwrap();
    for gap in [1e-12, 1e-5, 0.02] {
        let sides = vec![
            line([9., 1.], [1., 1.]),
            line([9., 1. + gap], [9., 9.]),
            line([1., 9. + gap], [9., 9.]),
            line([1., 9.], [1. - gap, 1. + gap]),
        ];
        let mesh = model_of([trimmed(plane([0., 10.], 0.), [Loop::outer(sides)])])
            .mesh(&Options::default())
            .unwrap();
        assert_near(sound(&mesh).area, 64., 1e-9 + 16. * gap);
    }
}

#[test]
fn unusable_loops_name_their_face() {
    assert_eq!(
        fault(&[Loop::outer(rectangle([1.; 2], [9.; 2])), Loop::hole(vec![arc(3, [5.; 2], 1., 0.)])]),
        Fault::OpenLoop(1)
    );
    assert_eq!(fault(&[Loop::outer(Vec::new())]), Fault::EmptyLoop(0));
    assert_eq!(fault(&[Loop::outer(polygon(&[[1., 1.], [2., 2.]]))]), Fault::EmptyLoop(0));
    assert_eq!(fault(&[Loop::outer(polygon(&[[1., 1.], [9., 9.], [9., 1.], [1., 5.]]))]), Fault::LoopsCross);
    assert_eq!(
        fault(&[Loop::hole(circle([4., 5.], 2.)), Loop::hole(circle([6., 5.], 2.))]),
        Fault::LoopsCross
    );
    assert_eq!(
        fault(&[Loop::outer(circle([3., 3.], 2.)), Loop::hole(circle([8., 8.], 1.))]),
        Fault::LoopsCross
    );
    assert_eq!(fault(&[Loop::outer(circle([30., 3.], 2.))]), Fault::TrimmedAway);
    assert_eq!(fault(&[Loop::hole(rectangle([0.; 2], [10.; 2]))]), Fault::TrimmedAway);
    assert_eq!(fault(&[Loop::hole(circle([f64::NAN, 3.], 2.))]), Fault::ControlPoint);
}

#[test]
fn a_plate_with_holes_is_a_solid() {
    let holes = [([2., 2.], 1.), ([7., 3.], 2.), ([4., 8.], 0.01)];
    let rim = rectangle([0.; 2], [10.; 2]);
    let lid = |z| {
        trimmed(
            plane([-1., 12.], z),
            holes
                .map(|(centre, radius)| Loop::hole(circle(centre, radius)))
                .into_iter()
                .chain([Loop::outer(rim.clone())]),
        )
    };
    let walls = holes.iter().map(|&(centre, radius)| arc(4, centre, radius, 1.)).chain(rim.clone());
    let model =
        model_of(walls.map(|curve| Face::new(extruded(&curve, [0., 0.5]))).chain([lid(0.), lid(0.5)]));
    for (mesh, error) in
        [(within(&model, 0.001), 0.02), (within(&model, 1.), 3.), (model.mesh(&grid(5)).unwrap(), 0.2)]
    {
        let audit = sound(&mesh);
        assert_eq!((audit.open_edges, audit.euler), (0, 2 - 2 * 3));
        assert_near(audit.volume, 0.5 * (100. - 5.0001 * PI), error);
        assert_near(audit.area, 220. - 10.0002 * PI + 3.01 * PI, 4. * error);
    }
}

/// A star-shaped loop: a polygon, a smooth spline or a circle.
fn random_loop(centre: [f64; 2], radius: f64, rng: &mut Rng) -> Vec<Curve<f64, 2>> {
    let count = rng.usize(5..30);
    let point = |k: usize| {
        let ((sin, cos), radius) =
            ((TAU * k as f64 / count as f64).sin_cos(), radius * (1. - 0.25 * rng.f64()));
        [centre[0] + radius * cos, centre[1] + radius * sin]
    };
    let points = Vec::from_iter((0..count).map(point));
    match rng.u8(..4) {
        0 => polygon(&points),
        1 => vec![arc(4, centre, radius, rng.f64())],
        2 => vec![
            Curve::new(Knots::clamped(3, count + 1).unwrap(), &[&points, &points[..1]].concat()).unwrap(),
        ],
        _ => vec![Curve::periodic(4, &points).unwrap()],
    }
}

pub fn random_face(seed: u64) -> Face {
    let mut rng = Rng::with_seed(seed);
    let mut loops = Vec::from_iter(
        [[0.4, 0.4], [0.6, 0.55]].map(|centre| Loop::hole(random_loop(centre, 0.11 * rng.f64(), &mut rng))),
    );
    loops.extend(rng.bool().then(|| Loop::outer(random_loop([0.5; 2], 0.5 + 0.1 * rng.f64(), &mut rng))));
    trimmed(random_surface(seed), loops)
}

/// The Euler number of a random face: -1 for a disc with two holes, and one less each time that it returns to its pole,
/// as that makes one point of two.
pub fn euler_number(face: &Face) -> i64 {
    let has_pole = (face.surface.point(0., 0.).iter().zip(face.surface.point(0., 1.)))
        .all(|(a, b)| (a - b).abs() < 1e-12);
    let Some(outer) = face.loops.iter().find(|trim| has_pole && !trim.is_hole) else { return -1 };
    let (curve, [from, to]) = (&outer.curves[0], outer.curves[0].domain());
    let beyond =
        Vec::from_iter((0..=20_000).map(|k| curve.point(from + (to - from) * f64::from(k) / 2e4)[0] < 0.));
    -(beyond.windows(2).filter(|pair| !pair[0] && pair[1]).count().max(1) as i64)
}

#[test]
fn random_trimmed_faces_keep_the_tolerance_and_their_holes() {
    let hard = [
        542,   // A loop slips just across a crease.
        31397, // A loop turns back just beyond the end of a chord.
        32270, // A small triangle does most of its turning at one knot.
        51932, // The error peaks where an edge crosses a knot.
        52829, // The same, with a gentler turn.
        3334,  // A hole of two sides lies beyond the outer loop's chord.
    ];
    // A crease cuts a lens off the outer loop.
    let lenses = [3201, 50549, 50882, 53578, 90750, 91667];
    let poles = [
        1088, 8088, // The outer loop reaches the pole twice.
        3678, 5274, // The notch between is so slight that its chords could be one.
        1907, 2726,   // It slips past the pole between two of its marks.
        118401, // Two points of a straight border are in line with the pole, at a fold.
        194687, 194925, // The same on a border and on a crease, where no flip helps.
        209464, 227853, // A vertex lies opposite both stretches of the pole.
    ];
    // A hole that is narrower than the gap that is sewn lies across a crease.
    let slits = [2193, 19518, 23116, 23130, 44382];
    // A hole or a whole face is only millionths across.
    let specks = [6582, 10054];
    for seed in (0..42).chain(hard).chain(lenses).chain(poles).chain(slits).chain(specks) {
        println!("seed {seed}");
        let (face, tolerance) = (random_face(seed), [0.05, 0.01, 0.002][seed as usize % 3]);
        let audit = audit_in(&within(&model_of([face.clone()]), tolerance), 1.);
        assert_eq!((audit.clashes, audit.euler), (0, euler_number(&face)));
    }
}

#[test]
fn a_creased_face_is_sewn_at_its_seam_and_its_jumps_but_not_across_a_slit() {
    // A triangular tube, with one gap where it starts and another at a corner.
    let corners = [[0., 0.], [1., 0.], [1., 1e-5], [0., 1.], [0., 1.], [0., 1e-5]];
    let knots = Knots::new(2, &[0., 0., 1., 1., 2., 2., 3., 3.]).unwrap();
    let tube = extruded(&Curve::new(knots, &corners).unwrap(), [0., 1.]);
    let slit = polygon(&[[1.8, 0.5], [2., 0.499_99], [2.2, 0.5], [2., 0.500_01]]);
    let wedge = polygon(&[[1.8, 0.5], [2.2, 0.499_99], [2.2, 0.500_01]]);
    for (hole, euler) in [(None, 0), (Some(slit), -1), (Some(wedge), -1)] {
        let mesh = within(&model_of([trimmed(tube.clone(), hole.map(Loop::hole))]), 0.01);
        assert_eq!(sound(&mesh).euler, euler);
    }
}

#[test]
fn a_loop_may_lie_on_either_side_of_a_crease_or_across_it() {
    let roof = extruded(&Curve::polyline(&[[0., 0.], [1., 1.], [2., 0.]]).unwrap(), [0., 1.]);
    for u in [0.2, 0.4, 0.45, 0.6] {
        let mesh = within(&model_of([trimmed(roof.clone(), [Loop::outer(circle([u, 0.4], 0.1))])]), 1e-4);
        assert_near(sound(&mesh).area, PI * 0.01 * 8f64.sqrt(), 2e-4);
    }
}

#[test]
fn a_lens_thinner_than_the_tolerance_stays_a_face_or_a_hole() {
    let bow = |[from, to]: [f64; 2], height: f64| {
        Curve::new(Knots::clamped(3, 3).unwrap(), &[[from, 5.], [5., 5. + height], [to, 5.]]).unwrap()
    };
    for lower in [0., -0.1, 0.05] {
        let lens = vec![bow([2., 8.], 0.1), bow([8., 2.], lower)];
        for (trim, euler) in [(Loop::outer(lens.clone()), 1), (Loop::hole(lens), 0)] {
            let model = model_of([trimmed(plane([0., 10.], 0.), [trim])]);
            for mesh in [within(&model, 0.5), model.mesh(&grid(1)).unwrap()] {
                assert_eq!(sound(&mesh).euler, euler);
            }
        }
    }
}

#[test]
fn thin_and_tangent_walls_close_at_any_density() {
    for (centre, radius) in [([0., 0.], 0.9999), ([0.5, 0.], 0.5), ([0.18, 0.24], 0.7)] {
        let lid = |z| {
            trimmed(
                plane([-2., 2.], z),
                [Loop::outer(circle([0.; 2], 1.)), Loop::hole(circle(centre, radius))],
            )
        };
        let walls = [arc(4, [0.; 2], 1., 0.3), arc(4, centre, radius, 1.)]
            .map(|rim| Face::new(extruded(&rim, [0., 1.])));
        let model = model_of(walls.into_iter().chain([lid(0.), lid(1.)]));
        for options in [1., 0.09, 0.03, 0.003]
            .map(|t| Options::default().with_tolerance(t))
            .into_iter()
            .chain([1, 3].map(grid))
        {
            let mesh = model.mesh(&options).unwrap();
            assert!(mesh.open_edges == 0 && mesh.triangles.len() < 5000, "{radius} {options:?}");
        }
    }
}

#[test]
fn rings_may_be_closer_than_the_tolerance() {
    let ring = |k: i32| [Loop::outer, Loop::hole][k as usize % 2](circle([5.; 2], 4. - f64::from(k) / 50.));
    let model = model_of([trimmed(plane([0., 10.], 0.), (0..150).map(ring))]);
    assert_eq!(sound(&model.mesh(&Options::default().with_tolerance(0.1)).unwrap()).euler, 0);
}

#[test]
fn bad_faces_can_be_skipped() {
    let crossed =
        trimmed(plane([0., 10.], 5.), [Loop::outer(polygon(&[[1., 1.], [9., 9.], [9., 1.], [1., 5.]]))]);
    let model =
        model_of([crossed.clone(), panel([0., 1.]).face(), panel([f64::NAN, 1.]).face(), crossed.clone()]);
    let options = Options::default().skipping_bad_faces(true);
    let mesh = model.mesh(&options).unwrap();
    let faults = [(0, Fault::LoopsCross), (2, Fault::ControlPoint), (3, Fault::LoopsCross)];
    assert_eq!(mesh.skipped, faults.map(|(index, fault)| (Part::Face { index, name: None }, fault)));
    assert_eq!((mesh.triangles.len(), mesh.faces_without_area().count()), (2, 0));
    assert!(model_of([crossed]).mesh(&options).is_err());
}
