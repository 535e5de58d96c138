//! What the commands give for good input.

use std::io::Cursor;

use serde_json::{Value, json};

use crate::{Desk, Outcome, names_in};

/// A square whose own normal is +z, with a map of each kind, and a line with a colour.
const MAPPED: &str = r#"{"evalmesh": 1,
  "faces": [{
    "vertex": {"points": [[[0,0,0],[0,2,0]], [[2,0,0],[2,2,0]]], "domain": [[-2,2], [0,1]]},
    "color": {"points": [[[1,0,0],[0,0,1]], [[0,1,0],[0,0,0]]]},
    "texture": {"points": [[[0,0]], [[8,4]]]},
    "normal": {"points": [[[0,3,4]]]}
  }],
  "curves": [{"vertex": {"points": [[0,0,0],[4,0,2]]}, "color": {"points": [[0,0,0],[1,1,1]]}}]
}"#;

fn vector(value: &Value) -> [f64; 3] {
    serde_json::from_value(value.clone()).unwrap()
}

#[test]
fn every_sample_is_listed_described_meshed_and_drawn() {
    let desk = Desk::new();
    let readme = String::from_utf8(desk.read("samples/README.md")).unwrap();
    for name in names_in(&desk.path("samples")).iter().filter(|name| *name != "README.md") {
        assert!(readme.contains(&format!("| `{name}` |")), "{name}");
        let has_faces = desk.json(&format!("info samples/{name}"))["faces"] != 0;
        for (extension, start) in [("glb", "glTF"), ("ply", "ply\n"), ("obj", ""), ("stl", "")] {
            let command = format!("mesh samples/{name} --grid 3 -o {name}.{extension}");
            if extension == "stl" && !has_faces {
                desk.refuses(&command, "STL");
            } else {
                desk.result(&command);
                let file = desk.read(&format!("{name}.{extension}"));
                assert!(file.len() > 200 && file.starts_with(start.as_bytes()), "{command}");
            }
        }
        desk.result(&format!("render samples/{name} --grid 3 --size 80x50 -o out.PNG"));
        let reader = png::Decoder::new(Cursor::new(desk.read("out.PNG"))).read_info().unwrap();
        assert_eq!(reader.info().size(), (80, 50));
    }
}

#[test]
fn mesh_counts_what_it_wrote() {
    let desk = Desk::new();
    let summary = desk.json("mesh samples/wave.bpt -o out.stl --grid 16");
    let keys: Vec<_> = summary.as_object().unwrap().keys().collect();
    assert_eq!(keys[..5], ["vertices", "triangles", "open_edges", "tolerance", "closing_tolerance"]);
    assert_eq!(keys[5..], ["skipped", "curves_left_out", "read_ms", "mesh_ms", "write_ms"]);
    assert_eq!([&summary["vertices"], &summary["triangles"], &summary["open_edges"]], [289, 512, 64]);
    assert_eq!(desk.read("out.stl").len(), 84 + 50 * 512);

    for (name, open_edges) in
        [("ring.json", 0), ("knot.json", 0), ("shell.json", 3 * 5), ("vase.bpt", 12 * 5)]
    {
        assert_eq!(desk.json(&format!("mesh samples/{name} --grid 5 -o out.stl"))["open_edges"], open_edges);
    }
}

#[test]
fn the_mesh_keeps_the_tolerance_however_it_is_written() {
    let desk = Desk::new();
    let diagonal = (2. * 84f64.powi(2) + 24f64.powi(2)).sqrt();
    for (option, asked) in
        [("", diagonal / 1000.), ("--tolerance 1%", diagonal / 100.), ("--tolerance .02", 0.02)]
    {
        let summary = desk.json(&format!("mesh samples/ring.json -o out.stl {option}"));
        assert!((summary["tolerance"].as_f64().unwrap() / asked - 1.).abs() < 1e-6, "{summary}");
        let stl = desk.read("out.stl");
        let misses = stl[84..].chunks(50).map(|record| {
            let value = |k: usize| f64::from(f32::from_le_bytes(record.as_chunks().0[k]));
            let [x, y, z] = [3, 4, 5].map(|k| (value(k) + value(k + 3) + value(k + 6)) / 3.);
            ((x.hypot(y) - 30.).hypot(z) - 12.).abs()
        });
        let worst = misses.fold(0., f64::max);
        assert!(asked / 4. < worst && worst <= asked, "{option}: {worst}");
    }
    let summary = desk.result("mesh samples/ring.json -o out.glb --tolerance 0.25");
    assert!(summary.contains(", closed, within 0.25 mm, unit m, "), "{summary}");
}

#[test]
fn the_spline_solids_are_closed() {
    let desk = Desk::new();
    for name in ["flange", "twist"] {
        for options in ["", "--tolerance 2%", "--tolerance 0.01%", "--angle 10", "--grid 4"] {
            let summary = desk.json(&format!("mesh samples/{name}.json -o out.ply {options}"));
            assert_eq!(summary["open_edges"], 0, "{name} {options}");
        }
    }
}

#[test]
fn eval_follows_a_spline_past_its_ends() {
    let desk = Desk::new();
    let map = json!({"degree": 1, "knots": [2, 2, 3, 5, 5], "points": [[0, 0, 0], [1, 0, 0], [1, 4, 0]]});
    desk.write("bent", &json!({"evalmesh": 1, "curves": [{"vertex": map}]}).to_string());
    for (u, position) in [(0., [-2., 0., 0.]), (3., [1., 0., 0.]), (5., [1., 4., 0.]), (6., [1., 6., 0.])] {
        assert_eq!(vector(&desk.json(&format!("eval bent --at {u}"))["position"]), position);
    }
    let [x, y, z] = vector(&desk.json("eval samples/flange.json --face 2 --at 4.2,1.5")["position"]);
    assert!((x.hypot(y) - 60.).abs() < 1e-12 && (z - 6.).abs() < 1e-12 && y > 0.);
}

#[test]
fn the_summary_names_the_unit_of_the_output() {
    let desk = Desk::new();
    for (options, unit, outer_radius) in
        [("", "mm", 42.), ("--units m", "m", 0.042), ("--units in", "in", 42. / 25.4)]
    {
        let summary = desk.result(&format!("mesh samples/ring.json --grid 2 -o out.obj {options}"));
        assert!(summary.starts_with(&format!("out.obj: 128 triangles, closed, unit {unit}, ")), "{summary}");
        let text = String::from_utf8(desk.read("out.obj")).unwrap();
        let xs = text.lines().filter_map(|line| line.strip_prefix("v ")?.split(' ').next()?.parse().ok());
        assert!((xs.fold(0., f64::max) / outer_radius - 1.).abs() < 1e-6);
    }
    assert!(desk.result("mesh samples/ring.json -o out.glb").contains(", unit m, "));
    assert!(desk.result("mesh samples/wave.bpt -o out.glb").contains(", no unit stated, "));
}

#[test]
fn options_change_the_output_and_threads_do_not() {
    let desk = Desk::new();
    let render = ["--view -30,-20", "--view=-30,20", "--wireframe", "--control-net"];
    for (command, output, own) in [("render --size 64x48", "out.png", &render[..]), ("mesh", "out.glb", &[])]
    {
        let with = |options: &str| {
            desk.result(&format!("{command} samples/wave.bpt -o {output} {options}"));
            desk.read(output)
        };
        let plain = with("");
        for options in own.iter().chain(&["--up y", "--grid 2", "--tolerance 0.1", "--angle 2"]) {
            assert!(with(options) != plain, "{command} {options}");
        }
        for options in ["--threads 1", "--threads 4000000000", "--up Z --tolerance 0.1%"] {
            assert!(with(options) == plain, "{command} {options}");
        }
    }
}

#[test]
fn eval_gives_every_map_at_the_files_own_parameters() {
    let desk = Desk::new();
    desk.write("mapped", MAPPED);
    let face = json!({
        "position": [0.5, 1., 0.], "normal": [0., 0., 1.], "du": [0.5, 0., 0.], "dv": [0., 2., 0.],
        "color": [0.375, 0.125, 0.375, 1.], "texture": [2., 1.], "mapped_normal": [0., 3., 4.],
    });
    assert_eq!(desk.json("eval mapped --at -1,.5"), face);
    let curve = json!({"position": [1., 0., 0.5], "du": [4., 0., 2.], "color": [0.25, 0.25, 0.25, 1.]});
    assert_eq!(desk.json("eval mapped --curve 0 --at 0.25"), curve);
    assert!(desk.result("eval mapped --at -.5").starts_with("position       -2 0 -1\n"));
}

#[test]
fn eval_lands_on_the_exact_torus() {
    let desk = Desk::new();
    for face in [0, 7, 15] {
        let [x, y, z] =
            vector(&desk.json(&format!("eval samples/ring.json --face {face} --at 0.3,0.8"))["position"]);
        assert!(((x.hypot(y) - 30.).hypot(z) - 12.).abs() < 1e-13);
    }
}

#[test]
fn eval_keeps_the_normal_of_a_face_that_mesh_would_turn_over() {
    let desk = Desk::new();
    desk.write("pair", "2\n1 1\n0 0 0\n9 0 0\n0 1 0\n9 1 0\n1 1\n10 0 0\n9 0 0\n10 1 0\n9 1 0\n");
    let normal = |face: usize| vector(&desk.json(&format!("eval pair --face {face} --at 0.5,0.5"))["normal"]);
    assert_eq!([normal(0), normal(1)], [[0., 0., 1.], [0., 0., -1.]]);
}

#[test]
fn info_counts_faces_and_curves() {
    let desk = Desk::new();
    desk.write("mapped", MAPPED);
    let info = desk.json("info mapped");
    assert_eq!([&info["faces"], &info["curves"], &info["control_points"], &info["rational"]], [1, 1, 6, 0]);
    assert_eq!(info["orders"], json!({"2": 1, "2x2": 1}));
    assert_eq!(info["control_bounds"], json!([[0., 0., 0.], [4., 2., 2.]]));
    assert_eq!(info["maps"], json!(["color", "normal", "texture"]));
}

#[test]
fn warnings_stay_out_of_the_result() {
    let desk = Desk::new();
    desk.write("miscounted", &format!("5\n{}", "0 0 0  1 0 0  2 0 0  3 0 0\n".repeat(4)));
    let outcome = desk.run("info miscounted --json");
    assert!(outcome.status == Some(0) && outcome.err.starts_with("warning: miscounted:1: "), "{outcome:?}");
    assert_eq!(serde_json::from_str::<Value>(&outcome.out).unwrap()["faces"], 1);
}

#[test]
fn names_stay_text() {
    let desk = Desk::new();
    let name = "a\u{1b}[2J\u{9b}\u{7f}\u{202e}\r\nBézier";
    let file =
        json!({"evalmesh": 1, "curves": [{"name": name, "vertex": {"points": [[0, 0, 0], [1, 0, 0]]}}]});
    desk.write("named", &file.to_string());
    assert_eq!(desk.json("info named")["names"], json!([name]));
    for text in [desk.result("info named"), desk.result("info named --json")] {
        assert!(
            text.contains("Bézier") && !text.contains(['\u{1b}', '\u{9b}', '\u{7f}', '\u{202e}', '\r']),
            "{text}"
        );
    }
}

#[test]
fn stl_counts_the_curves_that_it_leaves_out() {
    let desk = Desk::new();
    desk.write("mapped", MAPPED);
    for json in ["--json", ""] {
        let outcome = desk.run(&format!("mesh mapped -o out.stl --grid 16 --curves {json}"));
        assert!(
            outcome.err.starts_with("warning: out.stl: STL cannot hold the model's 1 curve;"),
            "{outcome:?}"
        );
        assert_eq!((outcome.status, outcome.out.contains("1 curve left out")), (Some(0), json.is_empty()));
        assert_eq!(desk.read("out.stl").len(), 84 + 50 * 512);
    }
}

#[test]
fn faces_without_area_are_named() {
    let desk = Desk::new();
    let dots = r#"{"name": "dot", "vertex": {"points": [[[1,2,3]]]}},"#.repeat(10);
    desk.write("dotted", &MAPPED.replace(r#""faces": ["#, &format!(r#""faces": [{dots}"#)));
    for command in ["mesh dotted -o out.glb --json", "render dotted -o out.png --size 8x8"] {
        let Outcome { status, err, .. } = desk.run(command);
        assert_eq!((status, err.lines().count()), (Some(0), 1), "{err}");
        assert!(
            err.starts_with("warning: dotted: no area") && err.ends_with("face 7 (\"dot\"), and 2 more\n"),
            "{err}"
        );
    }
}
