//! What is left out or left open, and how the command says so.

use serde_json::json;

use crate::{Desk, Outcome};

const SQUARE: &str =
    "v 0 0 0\nv 4 0 0\nv 0 3 0\nv 4 3 0\ncstype bezier\ndeg 1 1\nsurf 0 1 0 1 1 2 3 4\nend\n";

#[test]
fn free_curves_beside_faces_are_counted_and_change_nothing() {
    let desk = Desk::new();
    desk.write("both", &format!("{SQUARE}v 0 0 900\nl 1 5\n"));
    let summary = desk.result("mesh both -o out.obj");
    assert!(summary.contains("4 open edges, 1 curve left out (see --curves), within 0.005,"), "{summary}");
    assert_eq!(desk.json("mesh both -o out.stl")["curves_left_out"], 1);
    assert!(desk.result("mesh both -o out.obj --curves").contains("1 polyline, within 0.9,"));

    desk.write("curve", "v 0 0 0\nv 1 0 0\nl 1 2\n");
    assert!(desk.result("mesh curve -o out.ply").contains("1 polyline"));
    desk.refuses("mesh curve -o out.stl", "STL cannot hold curves");
}

#[test]
fn a_gap_is_sewn_or_the_summary_says_what_would_close_it() {
    let desk = Desk::new();
    desk.write(
        "pair",
        &format!("{SQUARE}v 4.01 0 0\nv 8 0 0\nv 4.01 3 0\nv 8 3 0\nsurf 0 1 0 1 5 6 7 8\nend\n"),
    );
    let open = |options: &str| desk.json(&format!("mesh pair -o out.ply {options}"))["open_edges"].clone();
    for (gap, edges) in [("0", 8), ("0%", 8), ("0.005", 8), ("0.02", 6), ("0.2%", 6)] {
        assert_eq!(open(&format!("--tolerance 0.1 --sew-gap {gap}")), edges, "{gap}");
    }
    let summary = desk.result("mesh pair -o out.ply --sew-gap 0.02 --tolerance 0.001");
    let advice = summary.split_once("8 open edges (").unwrap().1.split_once(" would close").unwrap().0;
    assert_eq!(open(&format!("--sew-gap 0.02 {advice}")), 6);
    assert_eq!(desk.run("mesh pair -o out.ply --sew-gap -1").status, Some(2));
}

#[test]
fn a_bad_face_is_an_error_that_names_its_line_unless_it_is_skipped() {
    let desk = Desk::new();
    let unclosed = "vp 0 0\nvp 1 0\nvp 1 1\ng lid\ncurv2 1 2 3\nparm u 0 1 2\nend\nsurf 0 1 0 1 1 2 3 4\ntrim 0 2 1\nend\n";
    desk.write("bad", &format!("{SQUARE}{unclosed}"));
    let cause = "face 1 (\"lid\"), `surf` at line 16: its trim loop 0 is not closed";
    desk.refuses("mesh bad -o out.glb", &format!("{cause}; --skip-bad-faces"));

    desk.write("bad", &format!("{SQUARE}{unclosed}f 1 2 7\nusemtl steel\n"));
    desk.refuses("mesh bad -o out.glb", "bad:19: `f`: there is no `v` 7");
    desk.refuses("eval bad --at 0,0", "bad:19: ");
    let Outcome { status, out, err } = desk.run("mesh bad -o out.glb --skip-bad-faces");
    assert!(status == Some(0) && out.contains("2 triangles, 4 open edges, 2 bad shapes skipped"), "{out}");
    assert!(err.lines().count() == 2 && err.contains("skipped: bad:19: ") && err.contains(cause), "{err}");

    let info = desk.json("info bad");
    assert_eq!((&info["bad"][1], &info["ignored"]), (&json!(cause), &json!({"`usemtl`": 1})));
}

#[test]
fn info_measures_what_trimming_leaves() {
    let desk = Desk::new();
    let trim = "trim 0 3 1\nend\nvp 0 0\nvp .5 0\nvp 0 .25\ncurv2 1 2 3 1\nparm u 0 1 2 3\nend\n";
    desk.write("corner", &SQUARE.replace("end\n", trim));
    let info = desk.json("info corner");
    assert_eq!([&info["size"], &info["control_bounds"][1]], [&json!([2., 0.75, 0.]), &json!([4., 3., 0.])]);
    assert_eq!(info["degrees"], json!({"1x1": 1}));
}
