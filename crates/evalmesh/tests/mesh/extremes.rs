//! Numbers that no modeller would write. Each must end soon, in a mesh or in an error that names the cause.

use evalmesh::mesh::{Error, Face, Fault, Length, Loop, Mesh, Model, Options, Wire};
use evalmesh::nurbs::{Curve, Knots, Surface};

use crate::shapes::{Net, model, model_of};
use crate::splines::{extruded, plane, trimmed};

fn coarse(model: &Model) -> Result<Mesh, Error> {
    model.mesh(&Options::default().with_tolerance(Length::Relative(0.02)).with_max_triangles(20_000))
}

fn fault(model: &Model) -> Option<Fault> {
    match coarse(model).err()? {
        Error::Invalid { fault, .. } => Some(fault),
        other => panic!("{other}"),
    }
}

fn conic(weights: [f64; 3]) -> Curve<f64, 2> {
    Curve::rational(Knots::clamped(3, 3).unwrap(), &[[0.1, 0.1], [0.5, 0.9], [0.9, 0.1]], &weights).unwrap()
}

#[test]
fn weights_that_floats_cannot_follow_are_refused() {
    let uneven = Some(Fault::UnevenWeights);
    for (weights, expected) in [
        ([1., 1e17, 1.], uneven),
        ([1., 1., 1e160], uneven),
        ([1., 1., 1e-160], uneven),
        ([1., 1e-160, 1.], None),
        ([1., 1e6, 1.], None),
        ([1e20; 3], None),
    ] {
        let wall = extruded(&conic(weights), [0., 1.]);
        assert_eq!(fault(&model_of([Face::new(wall.clone())])), expected, "{weights:?}");

        let mut wire = Model::default();
        let points = Vec::from_iter(wall.control_points().step_by(2).map(|point| point.0));
        wire.curves.push(Wire::new(Curve::rational(wall.knots()[0].clone(), &points, &weights).unwrap()));
        assert_eq!(fault(&wire), expected, "{weights:?}");

        if expected.is_some() {
            let outline = vec![conic(weights), Curve::polyline(&[[0.9, 0.1], [0.1, 0.1]]).unwrap()];
            assert_eq!(fault(&model_of([trimmed(plane([0., 1.], 0.), [Loop::outer(outline)])])), expected);
        }
    }
}

#[test]
fn knots_that_are_a_few_floats_apart_ask_for_no_triangles() {
    let count = |next: f64| {
        let knots = Knots::new(3, &[0., 0., 0., 1., next, 2., 2., 2.]).unwrap();
        let profile = Curve::new(knots, &[[3., 0.], [3., 3.], [0., 3.], [-3., 3.], [-3., 0.]]).unwrap();
        coarse(&model_of([Face::new(extruded(&profile, [0., 2.]))])).unwrap().triangles.len()
    };
    for floats in [1., 2., 5., 100., 1000., 10_000.] {
        assert!(count(1. + floats * f64::EPSILON) <= 4 * count(1.), "{floats}");
    }
}

#[test]
fn a_trim_curve_may_reach_far_outside_the_domain() {
    for far in [1e3, 1e9, 1e17, 1e100] {
        let bulge =
            Curve::new(Knots::clamped(3, 3).unwrap(), &[[0.1, 0.1], [far, far / 3.], [0.1, 0.9]]).unwrap();
        let outline = vec![bulge, Curve::polyline(&[[0.1, 0.9], [0.1, 0.1]]).unwrap()];
        match coarse(&model_of([trimmed(plane([0., 1.], 0.), [Loop::outer(outline)])])) {
            Ok(mesh) => assert!(mesh.triangles.len() < 1000, "{far}"),
            Err(error) => assert!(far > 1e3, "{error}"),
        }
    }
}

#[test]
fn refinement_ends_where_ticks_crowd() {
    let points = Vec::from_iter((0..9).map(|k| [k / 3, k % 3, k * k % 5].map(f64::from)));
    let mut weights = [1.; 9];
    weights[3] = 1e11;
    let knots = [(); 2].map(|()| Knots::clamped(3, 3).unwrap());
    let model = model_of([Face::new(Surface::rational(knots, &points, &weights).unwrap())]);
    let error = coarse(&model).unwrap_err();
    assert!(matches!(
        error,
        Error::TooManyTriangles { .. } | Error::Invalid { fault: Fault::Unresolved, .. }
    ));
}

#[test]
fn an_open_side_whose_chord_is_another_edge_is_not_counted() {
    let mut fan = [0., 1., 2., 3.].map(|r| [0., 0.5, 1., 1.5].map(|slope| [3. * r, slope * r, 0.]));
    fan[1][3] = [0., 2., 1.];
    let wedge = Net::new(&[[[0.; 3]; 2], [[9., 0., 0.], [9., 4.5, 0.]]]);
    let mesh = model(&[Net::new(&fan), wedge]).mesh(&Options::default().with_tolerance(1.)).unwrap();
    assert_eq!((mesh.open_edges, mesh.list_open_edges().len()), (2, 2));
}
