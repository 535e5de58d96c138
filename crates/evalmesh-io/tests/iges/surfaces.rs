use std::f64::consts::{PI, TAU};

use evalmesh::nurbs::Surface;

use crate::writer::list;
use crate::{Iges, Point, across, assert_area, assert_near, distance, model, refused};

fn surface(file: &Iges) -> Surface<f64> {
    let model = model(file);
    assert!(model.curves.is_empty(), "a surface's curves are not shapes of their own");
    let [face] = model.faces.try_into().unwrap();
    face.surface
}

fn grid(surface: &Surface<f64>) -> impl Iterator<Item = (f64, f64, Point)> {
    let [us, vs] = surface.domain().map(across);
    us.flat_map(move |u| vs.clone().map(move |v| (u, v, surface.point(u, v))))
}

/// The saddle (u, v, u² v), with u from 0 to 1 and v from 0 to 2.
const SADDLE: &str =
    "128,2,1,2,1,0,0,1,0,0,0,0,0,1,1,1,0,0,2,2,1,1,1,1,1,1,0,0,0,.5,0,0,1,0,0,0,2,0,.5,2,0,1,2,2";

#[test]
fn a_b_spline_has_u_fastest_and_keeps_to_its_ranges() {
    let mut file = Iges::new();
    file.add(format!("{SADDLE},0.25,7,0,1"));
    let surface = surface(&file);
    assert_eq!(surface.domain(), [[0.25, 1.], [0., 1.]]);
    grid(&surface).for_each(|(u, v, point)| assert_near(point, [u, v, u * u * v], 1e-14));
}

#[test]
fn piecewise_bicubics() {
    // (u, v, u³ v) about each patch's corner. Patches that mean nothing end each row, and the whole.
    let patch = |u: f64, v: f64| {
        let mut all = [0.; 48];
        (all[0], all[1], all[16], all[20]) = (u, 1., v, 1.);
        for (power, factor) in [u * u * u, 3. * u * u, 3. * u, 1.].into_iter().enumerate() {
            (all[32 + power], all[36 + power]) = (factor * v, factor);
        }
        list(all)
    };
    let patches = list([0., 1., 99.].map(|u| list([0., 2., 99.].map(|v| patch(u, v)))));
    let mut file = Iges::new();
    file.add(format!("114,3,1,2,2,0,1,3,0,2,2.5,{patches}"));
    grid(&surface(&file)).for_each(|(u, v, point)| assert_near(point, [u, v, u * u * u * v], 1e-12));
}

#[test]
fn a_revolution_turns_right_handed_about_its_axis() {
    let mut file = Iges::new();
    let (axis, profile) = (file.line([1., 0., 0.], [1., 5., 0.]), file.line([3., 0., 0.], [3., 1., 0.]));
    file.add(format!("120,{axis},{profile},{},{}", PI / 2., PI));
    let surface = surface(&file);
    assert_near(surface.point(0., PI / 2.), [1., 0., -2.], 1e-14);
    assert_near(surface.point(1., PI), [-1., 1., 0.], 1e-14);
    assert!(grid(&surface).all(|(u, _, point)| (distance(point, [1., u, 0.]) - 2.).abs() < 1e-14));
}

/// A capsule about the x axis, whose profile is an arc, a line of length 3, and an arc.
fn capsule(file: &mut Iges, turn: &str) -> i32 {
    let parts = [
        file.add("100,0,3,0,4,0,3,1"),
        file.line([3., 1., 0.], [0., 1., 0.]),
        file.add("100,0,0,0,0,1,-1,0"),
    ];
    let (axis, profile) = (file.line([0.; 3], [1., 0., 0.]), file.composite(&parts));
    file.add(format!("120,{axis},{profile},0,{turn}"))
}

#[test]
fn a_composite_is_swept_as_one_and_a_rounded_turn_closes() {
    let mut file = Iges::new();
    capsule(&mut file, "6.28318");
    assert_eq!(assert_area(&file, 10. * PI).open_edges, 0);
}

#[test]
fn a_composites_parameter_is_the_sum_of_its_parts() {
    let mut file = Iges::new();
    let (surface, part) = (capsule(&mut file, "6.283185307"), file.rectangle([1., PI / 2. + 0.5], [1., 3.]));
    file.trimmed(surface, &[[part, 0]]);
    assert_area(&file, 2. * (1f64.cos() + 1.5));
}

#[test]
fn an_extrusion_has_parameters_from_0_to_1() {
    let mut file = Iges::new();
    let circle = file.circle([0.; 3], 2.);
    let (surface, part) = (file.add(format!("122,{circle},2,0,3")), file.rectangle([0.1, 0.4], [0.5, 1.]));
    file.trimmed(surface, &[[part, 0]]);
    let [low, high] = assert_area(&file, 0.3 * TAU * 2. * 1.5).bounds().unwrap();
    assert_near(low, [2. * (0.4 * TAU).cos(), 2. * (0.1 * TAU).sin(), 1.5], 1e-9);
    assert_near(high, [2. * (0.1 * TAU).cos(), 2., 3.], 2e-4);
}

#[test]
fn like_arcs_are_ruled_exactly() {
    let mut file = Iges::new();
    let (base, top) = (file.circle([0.; 3], 2.), file.circle([0., 0., 1.], 1.));
    file.add(format!("118,{base},{top},0,0"));
    let surface = surface(&file);
    assert_eq!(surface.counts(), [9, 2]);
    assert!(grid(&surface).all(|(_, _, [x, y, z])| (x.hypot(y) + z - 2.).abs() < 1e-14));
}

#[test]
fn rulings_follow_the_parameter_or_the_length() {
    for (form, is_reversed) in [(0, false), (1, false), (1, true)] {
        let mut file = Iges::new();
        // A half circle, and a straight line on which x is t + t².
        let arc = file.add("100,0,0,0,1,0,-1,0");
        let line = file.add("126,2,2,0,0,1,0,0,0,0,1,1,1,1,1,1,0,0,2,.5,0,2,2,0,2,0,1");
        file.add_form(form, format!("118,{arc},{line},{},0", u8::from(is_reversed)));
        for (u, v, point) in grid(&surface(&file)) {
            let t = if is_reversed { 1. - u } else { u };
            let (x, (sin, cos)) = (if form == 0 { 2. * t } else { t + t * t }, (PI * u).sin_cos());
            assert_near(point, [(1. - v) * cos + v * x, (1. - v) * sin, 2. * v], 1e-6);
        }
    }
}

#[test]
fn rulings_may_meet_in_a_point() {
    let mut file = Iges::new();
    let (base, apex) = (file.circle([0.; 3], 3.), file.add("116,0,0,4"));
    file.add(format!("118,{base},{apex},0,0"));
    assert_area(&file, 15. * PI);
}

#[test]
fn an_offset_is_on_the_side_that_is_indicated() {
    for side in [1., -1.] {
        let mut file = Iges::new();
        let base = file.add(SADDLE);
        file.add(format!("140,0,0,{side},0.1,{base}"));
        for (u, v, point) in grid(&surface(&file)) {
            let normal = [-2. * u * v, -u * u, 1.];
            let [x, y, z] = normal.map(|c| 0.1 * side * c / distance(normal, [0.; 3]));
            assert_near(point, [u + x, v + y, u * u * v + z], 4e-7);
        }
    }
}

#[test]
fn an_offset_keeps_its_bases_parameters_and_poles() {
    let mut file = Iges::new();
    let (base, part) = (capsule(&mut file, "6.283185307"), file.rectangle([0., 1.], [1., 3.]));
    let offset = file.add(format!("140,0,-1,0,0.5,{base}"));
    file.trimmed(offset, &[[part, 0]]);
    assert_area(&file, 2. * 1.5 * 1.5 * (1. - 1f64.cos()));
}

#[test]
fn a_crease_has_no_offset() {
    let mut file = Iges::new();
    let fold = file.add_form(12, "106,2,3,0,0,0,1,0,0,1,1,0");
    let base = file.add(format!("122,{fold},0,0,1"));
    file.add(format!("140,1,-1,0,0.1,{base}"));
    refused(file, "too rough to offset");
}

#[test]
fn analytic_surfaces_have_the_standards_parameters() {
    // About the point (1, 2, 3), with the axis along x and the reference along y.
    type Formula = fn(f64, f64) -> Point;
    fn around(radius: f64, degrees: f64, height: f64) -> Point {
        let (sin, cos) = degrees.to_radians().sin_cos();
        [1. + height, 2. + radius * cos, 3. + radius * sin]
    }
    let surfaces: [(&str, Formula); 5] = [
        ("190,1,3,5", |u, v| [1., 2. + u, 3. + v]),
        ("192,1,3,9,5", |u, v| around(9., u, v)),
        ("194,1,3,9,45,5", |u, v| around(9. + v, u, v)),
        ("196,1,9,3,5", |u, v| around(9. * v.to_radians().cos(), u, 9. * v.to_radians().sin())),
        ("198,1,3,9,2,5", |u, v| around(9. + 2. * u.to_radians().cos(), -v, 2. * u.to_radians().sin())),
    ];
    for (parameters, formula) in surfaces {
        let mut file = Iges::new();
        ["116,1,2,3", "123,2,0,0", "123,0,1,0"].into_iter().for_each(|text| _ = file.add(text));
        // The first side is slanted, and crosses the seam.
        let (surface, sides) =
            (file.add_form(1, parameters), file.sides(&[[-40., 10.], [110., 70.], [-40., 70.]]));
        let triangle = file.composite(&sides);
        file.trimmed(surface, &[[triangle, 0]]);
        let [face] = model(&file).faces.try_into().unwrap();
        let side = &face.loops[0].curves[0];
        for t in across([0., 1.]) {
            let ([u, v], expected) = (side.point(t), formula(150. * t - 40., 60. * t + 10.));
            assert_near(face.surface.point(u, v), expected, 1e-6 * distance(expected, [1., 2., 3.]));
        }
    }
}

#[test]
fn spheres_and_tori_need_no_loops() {
    // The last is an apple: its tube is twice as wide as its ring.
    let apple = 2. * TAU * (2. * TAU / 3. + 2. * 3f64.sqrt());
    for (parameters, area) in [("196,1,2", 16. * PI), ("198,1,3,2,1", 2. * TAU * TAU), ("198,1,3,1,2", apple)]
    {
        let mut file = Iges::new();
        ["116,1,2,3", "123,1,1,1", parameters].into_iter().for_each(|text| _ = file.add(text));
        assert_eq!(assert_area(&file, area).open_edges, 0);
    }
}
