//! Splines and trim loops in our JSON format.

use std::f64::consts::PI;

use evalmesh::mesh::{Model, Options};
use evalmesh_io::ErrorKind;

use crate::json::one;
use crate::{examples, model, refused};

/// A square on which x and y are u and v, from 0 to 10.
const SQUARE: &str =
    r#""vertex": {"points": [[[0,0,0], [0,10,0]], [[10,0,0], [10,10,0]]], "domain": [[0,10], [0,10]]}"#;

/// A file whose loops start on line 3.
fn trimmed(loops: &str) -> String {
    one("faces", &format!("\"name\": \"lid\", {SQUARE},\n\"loops\": {loops}"))
}

fn curve(members: &str) -> String {
    one("curves", &format!("\"vertex\": {{\"points\": [[0,0,0], [1,2,0], [3,2,0], [4,0,0]],\n{members}}}"))
}

/// Of a model that lies in the plane z = 0.
fn area(model: &Model) -> f64 {
    let mesh = model.mesh(&Options::default().with_tolerance(1e-5)).unwrap();
    let corners = mesh.triangles.iter().map(|triangle| triangle.map(|index| mesh.positions[index as usize]));
    corners.map(|[a, b, c]| ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2.).sum()
}

#[test]
fn the_manuals_examples_mean_what_it_says() {
    let splines = model(examples()[5].1);
    let (tube, ring) = (&splines.faces[0], &splines.curves[0].curve);
    assert_eq!(tube.surface.domain(), [[0., 2.], [0., 1.]]);
    assert_eq!(tube.surface.point(1.5, 0.5), [0., -2., 2.5]);
    assert_eq!(tube.color.as_ref().unwrap().point(1.5, 0.25), [1., 0.5, 0.5, 1.]);
    for t in [0., 1.] {
        assert!(ring.point(t).iter().zip([0., 4., 3.]).all(|(a, b)| (a - b).abs() < 1e-14));
    }
    assert!((area(&model(examples()[6].1)) - (24. + 2. * PI - PI - 2.)).abs() < 1e-3);
}

#[test]
fn knots_are_given_or_even() {
    for (members, knots) in [
        (r#""degree": 2"#, &[0., 0., 0., 0.5, 1., 1., 1.][..]),
        (r#""degree": 2.0, "domain": [2, 6]"#, &[2., 2., 2., 4., 6., 6., 6.]),
        (r#""degree": 1, "knots": [0, 1, 2, 4, 8, 9]"#, &[0., 1., 2., 4., 8., 9.]),
        (r#""degree": 1, "periodic": true, "knots": [0, 1, 2, 4, 8]"#, &[-4., 0., 1., 2., 4., 8., 9.]),
    ] {
        assert_eq!(model(curve(members)).curves[0].curve.knots().values(), knots);
    }
    let long =
        one("curves", &format!(r#""vertex": {{"degree": 3, "points": [{}]}}"#, "[1,2,3],".repeat(500)));
    assert_eq!(model(long).curves[0].curve.knots().count(), 500);
}

#[test]
fn weights_are_multiplied_into_plain_points_only() {
    let spline = |points: &str| {
        let face =
            one("faces", &format!(r#""vertex": {{"degree": 1, "periodic": [false, true], {points}}}"#));
        Vec::from_iter(model(face).faces[0].surface.control_points())
    };
    let plain = spline(r#""points": [[[1,2,3], [4,5,6]], [[0,0,1], [0,1,0]]], "weights": [[1,2], [4,1]]"#);
    assert_eq!(plain, spline(r#""homogeneous": [[[1,2,3,1], [8,10,12,2]], [[0,0,4,4], [0,1,0,1]]]"#));
    assert_eq!(plain[..3], [([1., 2., 3.], 1.), ([4., 5., 6.], 2.), ([1., 2., 3.], 1.)]);
}

#[test]
fn a_loop_may_be_written_in_many_ways() {
    let arc = r#"{"points": [[5,1], [5,5], [1,5]], "weights": [1, 1, 2]}"#;
    let weighted = r#"{"degree": 2, "knots": [0,0,0,7,7,7], "homogeneous": [[5,1,1], [5,5,1], [2,10,2]]}"#;
    for (chain, enclosed) in [
        ("[[1,1], [5,1], [1,5]]".into(), 8.),
        ("[[1,1], [1,5], [5,1], [1,1],]".into(), 8.),
        (r#"{"degree": 1, "periodic": true, "points": [[1,1], [5,1], [1,5]]}"#.into(), 8.),
        (r#"{"centre": [5, 5], "radius": 2}"#.into(), 4. * PI),
        (format!("[[1,1], {arc}]"), 4. * PI),
        (format!("[{weighted}, [1,5], [1,1], [5,1]]"), 4. * PI),
        (format!(r#"[{arc}, {{"degree": 1, "points": [[1,5], [1,1], [5,1]]}}]"#), 4. * PI),
    ] {
        for (key, expected) in [("outer", enclosed), ("hole", 100. - enclosed)] {
            let found = area(&model(trimmed(&format!(r#"[{{"{key}": {chain}}}]"#))));
            assert!((found - expected).abs() < 1e-3, "{key} {chain}: {found}");
        }
    }
}

#[test]
fn faults_in_a_spline_name_the_field_and_the_line() {
    for (members, line, cause) in [
        (r#""knots": [0, 0, 1, 2, 3, 3]"#, 2, "a spline needs a `degree`"),
        (r#""degree": 4"#, 3, "degree: 4 needs 5 points or more, found 4"),
        (r#""degree": -1"#, 3, "degree: expected a whole number from 0 to 63"),
        (r#""degree": 1.5"#, 3, "degree: expected a whole number"),
        (r#""degree": [1, 1]"#, 3, "degree: expected a whole number"),
        (r#""degree": 1, "periodic": 1"#, 3, "periodic: expected true or false"),
        (r#""degree": 1, "domain": [1, 0]"#, 3, "domain: a spline's domain must ascend"),
        (r#""degree": 1, "knots": [0,0,1,2,3,3], "domain": [0, 1]"#, 3, "domain: the knots give"),
        (
            r#""degree": 3, "knots": [0,0,0,1,1,1]"#,
            3,
            "knots: 4 points of degree 3 need 8 knots, found 6; if",
        ),
        (r#""degree": 3, "periodic": true, "knots": [0,1]"#, 3, "knots: a period of 4 points needs 5"),
        ("\"degree\": 1, \"knots\": [0,0,2,\n1,3,3]", 4, "knots: knot 3 is less than"),
        (r#""degree": 1, "knots": [0,0,0,1,2,2]"#, 3, "knots: knot 0 is repeated"),
        ("\"degree\": 1, \"weights\": [1,1,\n0,1]", 4, "weights[2]: a spline's weights must be positive"),
    ] {
        refused(curve(members), line, &format!("curve 0: vertex: {cause}"));
    }
    let face = |map: &str| one("faces", &format!("{SQUARE}}}, {{\"name\": \"lid\", {SQUARE},\n{map}"));
    let knots = "\"texture\": {\"degree\": 0, \"points\": [[[0]]], \"knots\": [[0, 1],\n[1,\n0]]}";
    refused(face(knots), 5, "face 1 (\"lid\"): texture: knots: along v, knot 1 is less");
    refused(face(r#""color": {"degree": 0, "periodic": true, "points": []}"#), 3, "along u, 0 needs 1");
    refused(face(r#""trims": []"#), 3, "face 1 (\"lid\"): unknown field `trims`");
}

#[test]
fn faults_in_a_loop_name_the_field_and_the_line() {
    for (second, cause) in [
        ("[[0,0], [1,0], [0,1]]", "expected either"),
        (r#"{"outer": [], "hole": []}"#, "expected either"),
        (r#"{"inner": []}"#, "unknown field `inner`"),
        (r#"{"hole": [[0,0], [1,0]]}"#, "hole: a loop needs a curve, or three points"),
        (r#"{"hole": [[0,0], [1,0,0]]}"#, "hole[1]: expected a point [u, v]"),
        (r#"{"hole": [{"points": [[0,0,1]]}]}"#, "hole[0]: points[0]: a point is [u, v]"),
        (r#"{"hole": {"homogeneous": [[0,0]]}}"#, "hole: homogeneous[0]: a point is [wu, wv, w]"),
        (r#"{"hole": {"center": [1,1], "radius": 0}}"#, "hole: radius: expected a positive"),
        (r#"{"hole": {"center": [1,1]}}"#, "hole: missing field `radius`"),
    ] {
        let loops = format!("[{{\"outer\": [[0,0], [9,0], [0,9]]}},\n{second}]");
        refused(trimmed(&loops), 4, &format!("face 0 (\"lid\"): loops[1]: {cause}"));
    }
    refused(one("curves", r#""vertex": {"points": [[0,0,0]]}, "loops": []"#), 2, "only a face has `loops`");
}

#[test]
fn a_small_file_cannot_ask_for_endless_pieces() {
    let rows = format!("[{}],", "[0,0,0],".repeat(64)).repeat(64);
    let face = format!(r#""vertex": {{"degree": 63, "periodic": true, "points": [{rows}]}}"#);
    let error = refused(one("faces", &[&*face; 5].join("}, {")), 2, "face 4: vertex: the pieces");
    assert_eq!(error.kind(), ErrorKind::TooLarge);
}
