//! Our JSON format.

use evalmesh::mesh::Unit;
use evalmesh_io::{ErrorKind, parse};

use crate::{examples, model, refused};

const LINE: &str = r#""vertex": {"points": [[0, 0, 0], [2, 0, 0]]}"#;

/// A file with one face or curve, whose `members` start on line 2.
pub fn one(list: &str, members: &str) -> String {
    format!("{{\"evalmesh\": 1, \"{list}\": [{{\n{members}\n}}]}}")
}

fn line_with(map: &str) -> String {
    one("curves", &format!("{LINE},\n{map}"))
}

#[test]
fn the_manuals_examples_mean_what_it_says() {
    let saddle = &model(examples()[3].1).faces[0];
    assert_eq!(saddle.surface.point(1., 0.), [2., 0., 1.]);
    assert_eq!(saddle.color.as_ref().unwrap().point(1., 0.), [0., 1., 0., 1.]);

    let model = model(examples()[4].1);
    let (wall, rail) = (&model.faces[0], &model.curves[0]);
    assert_eq!(model.unit, Some(Unit::Millimetre));
    assert_eq!((wall.name.as_deref(), rail.name.as_deref()), (Some("wall"), Some("rail")));
    assert_eq!(wall.surface.point(45., 1.), [3., 4., 1.]);
    assert_eq!(wall.texture.as_ref().unwrap().point(45., 1.), [1., 0.25]);
    assert_eq!(rail.curve.point(0.5), [3., 4., 5.]);
    assert_eq!(rail.color.as_ref().unwrap().point(0.5), [1., 0.5, 0., 1.]);
}

#[test]
fn each_map_has_its_own_order_and_domain() {
    let text = line_with(r#""normal": {"points": [[0, 0, 8], [0, 0, 0], [8, 0, 0]], "domain": [2, -2]}"#);
    assert_eq!(model(text).curves[0].normal.as_ref().unwrap().point(1.), [0.5, 0., 4.5]);
}

#[test]
fn textures_have_one_to_four_components() {
    for (points, middle) in [
        ("[0], [4]", [2., 0.]),
        ("[0, 2], [4, 0]", [2., 1.]),
        ("[0, 2, 0], [4, 0, 0]", [2., 1.]),
        ("[0, 2, 0, 1], [4, 0, 0, 3]", [1., 0.5]),
    ] {
        let model = model(line_with(&format!(r#""texture": {{"points": [{points}]}}"#)));
        assert_eq!(model.curves[0].texture.as_ref().unwrap().point(0.5), middle);
    }
}

#[test]
fn what_cannot_reach_a_mesh_brings_one_warning() {
    for (map, cause) in [
        (r#""index": {"points": [[3]]}"#, "index maps"),
        (r#""texture": {"points": [[1, 2, 3]]}"#, "coordinate r"),
        (r#""color": {"points": [[255, 0, 0]]}"#, "0 to 1"),
    ] {
        let warnings = parse(line_with(&format!("{map} }}, {{\n{LINE}, {map}")).as_bytes()).unwrap().warnings;
        assert_eq!((warnings.len(), warnings[0].line()), (1, Some(3)));
        assert!(warnings[0].to_string().contains(cause));
    }
}

#[test]
fn numbers_and_names_are_read_exactly() {
    let members = r##""name": "a // #b\n", "vertex": {"points": [[0.30000000000000004, 2.2250738585072011e-308, 1E2,],],}"##;
    let wire = &model(one("curves", members)).curves[0];
    assert_eq!(wire.name.as_deref(), Some("a // #b\n"));
    assert_eq!(wire.curve.point(0.), [0.1 + 0.2, f64::MIN_POSITIVE.next_down(), 100.]);
}

#[test]
fn a_unit_may_be_in_either_case() {
    let text = one("curves", LINE).replacen('{', r#"{"unit": "MM ", "#, 1);
    assert_eq!(model(text).unit, Some(Unit::Millimetre));
}

#[test]
fn a_newer_version_is_refused_whatever_else_it_holds() {
    for text in ["{\"shells\": [],\n\"evalmesh\": 2}", "{\n\"evalmesh\": 2}"] {
        assert_eq!(refused(text, 2, "version 2 of evalmesh JSON").kind(), ErrorKind::Unsupported);
    }
    refused(r#"{"faces": []}"#, 1, r#"no `"evalmesh": 1`"#);
    refused(r#"{"evalmesh": "1"}"#, 1, "expected the version");
}

#[test]
fn faults_in_the_file_have_their_line() {
    refused("{\"evalmesh\": 1,\n\"face\": []}", 2, "unknown field `face`");
    refused("{\"evalmesh\": 1,\n\"unit\": \"yd\"}", 2, "unit `yd` is none of mm, m, in");
    refused("/* a\nb */ {\"evalmesh\": 1,\n\"faces\": [", 3, "the file ends");
    refused("{\"evalmesh\": 1,\n/ a\n}", 2, "starts no comment");
    refused("{\"evalmesh\": 1}\n{}", 2, "trailing");
    refused("{\"evalmesh\": 1}", None, "no patches or curves");
    refused(b"{\"evalmesh\": 1,\n\"faces\": [{\"name\": \"B\xe9zier\"", 2, "not valid UTF-8");
    refused(line_with(LINE), 3, "duplicate field `vertex`");
    refused(line_with(r#""colour": {}"#), 3, "unknown field `colour`");
    refused(one("faces", r#""name": "a""#), 3, "missing field `vertex`");
    refused(one("faces", LINE), 2, "a face a list of rows");
    refused(one("faces", &format!("\"vertex\": {{\"points\": {}", "[".repeat(100_000))), 3, "JSON value");
}

#[test]
fn faults_in_a_face_have_their_line() {
    let row = "[[0, 0, 0], [0, 1, 0]]";
    for (rest, line, cause) in [
        ("[[1, 0, 0]]]", 4, "the first row has 2 points, but this one has 1"),
        ("[[1, 0, 0],\n[1, 1]]]", 5, "a point is [x, y, z], but this one has 2"),
        ("[[1, 0, 0],\n[1, 1, 0, 1]]]", 5, "this one has 4"),
        ("[[1, 0, 0], [1, NaN, 0]]]", 4, "`NaN` is not a JSON value"),
        ("[[1, 0, 0], [1, .5, 0]]]", 4, "`.5` is not a JSON value"),
        ("[[1, 0, 0], [1, -Infinity, 0]]]", 4, "`-Infinity`"),
        ("[[1, 0, 0], [1, 1e999, 0]]]", 4, "too large to be finite"),
        ("ROW],\n\"weights\": [[1, 1]]", 5, "expected 2 rows of weights, found 1"),
        ("ROW],\n\"weights\": [[1, 1],\n[1]]", 6, "expected 2 weights, found 1"),
        ("ROW],\n\"weights\": [[1, 1], [1, -1]]", 2, "runs to infinity"),
        ("[[1e200, 0, 0], [1, 1, 0]]],\n\"weights\": [[1, 1], [1e200, 1]]", 5, "too large"),
        ("ROW],\n\"domain\": [[0, 1], [2, 2]]", 5, "two different"),
        ("ROW],\n\"homogeneous\": []", 2, "or else `homogeneous`"),
        ("ROW],\n\"order\": [2, 2]", 5, "unknown field `order`"),
    ] {
        let members = format!("\"vertex\": {{\"points\": [\n{row},\n{}}}", rest.replace("ROW", row));
        refused(one("faces", &members), line, cause);
    }
}

#[test]
fn faults_in_a_curve_have_their_line() {
    refused(line_with("\"color\": {\"points\": [[1, 1, 1],\n[1, 1, 1, 1]]}"), 4, "the first point has 3");
    refused(
        line_with(r#""color": {"points": [[1, 1, 1]], "weights": [1]}"#),
        3,
        "color: only positions take `weights`",
    );
    refused(line_with(r#""color": {"points": [["1", 1, 1]]}"#), 3, "expected a number");
    refused(line_with(r#""color": [[1, 1, 1]]"#), 3, "expected a map");
    refused(line_with(r#""normal": {"points": []}"#), 3, "1 to 64 points along an axis, found 0");
    refused(line_with(&format!(r#""index": {{"points": [{}]}}"#, "[0],".repeat(65))), 3, "found 65");
    refused(one("curves", r#""vertex": {"homogeneous": [[1, 1, 1]]}"#), 2, "[wx, wy, wz, w]");
}

#[test]
fn faces_past_the_limit_are_only_counted() {
    let faces = r#"{"vertex":0},"#.repeat(evalmesh_io::MAX_ELEMENTS);
    let error = refused(format!(r#"{{"evalmesh": 1, "faces": [{faces} 0, 0]}}"#), None, "2000002 patches");
    assert_eq!(error.kind(), evalmesh_io::ErrorKind::TooLarge);
}

#[test]
fn a_bare_list_of_points_is_no_face() {
    refused("{\"evalmesh\": 1, \"faces\": [\n[[0, 0, 0]]]}", 2, "face 0: expected a face or curve such as");
}

#[test]
fn a_long_name_is_cut_short_in_a_message() {
    let name = "x".repeat(10_000);
    let model =
        crate::model(one("faces", &format!(r#""name": "{name}", "vertex": {{"points": [[[0, 0, 0]]]}}"#)));
    let message = evalmesh_io::report::explain(&[], &model.mesh(&Default::default()).unwrap_err());
    assert!(message.len() < 400 && message.contains("x…: it has no area"), "{message}");
}
