//! Bad input and bad usage.

use std::fs;

use crate::{Desk, names_in};

#[test]
fn a_broken_file_gets_one_message_and_leaves_the_output_alone() {
    let desk = Desk::new();
    let cases = [
        ("1\n1 1\n0 0 0\n1 0 0\n0 oops 0\n1 1 0\n", "broken:5: ", "oops"),
        ("1\n1 1\n0 0 0\n1 nan 0\n0 1 0\n1 1 0\n", "broken:4: ", "nan"),
        ("{\n\"evalmesh\": 1,\n\"fcaes\": []\n}", "broken:3: ", "fcaes"),
        ("", "broken", "empty"),
    ];
    for output in ["kept.glb", "kept.png"] {
        desk.write(output, "precious");
    }
    for (text, place, cause) in cases {
        desk.write("broken", text);
        for command in ["mesh -o kept.glb", "render -o kept.png", "eval --at 0,0", "info --json"] {
            desk.refuses(&format!("{command} broken"), place);
            desk.refuses(&format!("{command} broken"), cause);
        }
    }
    desk.refuses("mesh absent -o kept.glb", "absent: ");
    desk.refuses("info samples", "samples: ");
    assert_eq!([desk.read("kept.glb"), desk.read("kept.png")], [b"precious"; 2]);
    assert_eq!(names_in(&desk.path("")), ["broken", "kept.glb", "kept.png", "samples"]);
}

#[test]
fn a_mesh_past_the_limit_is_refused() {
    let desk = Desk::new();
    for command in ["mesh samples/wave.bpt -o out.glb", "render samples/wave.bpt --size 8x8 -o out.png"] {
        for options in ["--grid 1000000", "--grid 4294967295", "--grid 16 --max-triangles 511"] {
            desk.refuses(&format!("{command} {options}"), "--max-triangles");
        }
        desk.result(&format!("{command} --grid 16 --max-triangles 512"));
    }
}

#[test]
fn too_fine_a_mesh_is_refused_with_advice_that_fits() {
    let desk = Desk::new();
    for (options, advice) in [
        ("--tolerance 1e-9", "; raise --tolerance or raise --max-triangles"),
        ("--max-triangles 10", "; raise --tolerance or raise --max-triangles"),
        ("--tolerance 1e-300%", "; raise --tolerance"),
        ("--angle 1e-6", "; raise --tolerance, raise --angle or raise --max-triangles"),
        ("--grid 100000", "; lower --grid or raise --max-triangles"),
    ] {
        for name in ["wave.bpt", "sunflower.json"] {
            desk.refuses(&format!("mesh samples/{name} -o out.glb {options}"), advice);
        }
    }
}

#[test]
fn an_open_loop_names_its_face() {
    let desk = Desk::new();
    let face = r#"{"name": "lid", "vertex": {"points": [[[0,0,0], [0,1,0]], [[1,0,0], [1,1,0]]]},
        "loops": [{"hole": {"points": [[0.2,0.2], [0.5,0.9], [0.8,0.2]]}}]}"#;
    desk.write("open", &format!(r#"{{"evalmesh": 1, "faces": [{face}]}}"#));
    desk.refuses("mesh open -o out.glb", "open: face 0 (\"lid\"): its trim loop 0 is not closed");
}

#[test]
fn a_bad_output_is_refused_before_the_input_is_read() {
    let desk = Desk::new();
    for (command, extension) in [("mesh", "glb"), ("render", "png")] {
        fs::create_dir(desk.path(&format!("folder.{extension}"))).unwrap();
        for output in ["out.jpg", "out", &format!("nowhere/out.{extension}"), &format!("folder.{extension}")]
        {
            desk.refuses(&format!("{command} absent -o {output}"), &format!("error: {output}: "));
        }
    }
}

#[test]
fn the_input_is_never_overwritten() {
    let desk = Desk::new();
    for (command, name) in [("mesh", "model.obj"), ("render", "model.png")] {
        fs::copy(desk.path("samples/wave.bpt"), desk.path(name)).unwrap();
        fs::hard_link(desk.path(name), desk.path(&format!("linked-{name}"))).unwrap();
        for prefix in ["", "samples/../", "linked-"] {
            desk.refuses(&format!("{command} {name} -o {prefix}{name}"), "would overwrite the input");
        }
        assert_eq!(desk.read(name), desk.read("samples/wave.bpt"));
    }
}

#[test]
fn what_a_file_cannot_give_is_an_error() {
    let desk = Desk::new();
    desk.refuses("eval samples/wave.bpt --face 1 --at 0,0", "there is no face 1");
    desk.refuses("eval samples/wave.bpt --at 0.5", "there is no curve 0");
    desk.refuses("eval samples/wave.bpt --at 1e200,0 --json", "not finite");
    desk.refuses("mesh samples/wave.bpt -o out.stl --units mm", "unit");

    desk.write("pole", r#"{"evalmesh": 1, "curves": [{"vertex": {"homogeneous": [[0,0,0,1], [1,0,0,2]]}}]}"#);
    desk.refuses("eval pole --at -1 --json", "the position is not finite");
}

#[test]
fn bad_usage_has_status_two() {
    let desk = Desk::new();
    let cases: [(&str, &[&str]); 6] = [
        ("", &["", "melt", "mesh absent", "info", "eval absent"]),
        (
            "eval absent --at",
            &[
                "nan",
                "0,inf",
                "1e999",
                "0,0,0",
                "0,",
                "0 --face 0",
                "0,0 --curve 0",
                "0,0 --face 0 --curve 0",
            ],
        ),
        (
            "mesh absent -o out.glb",
            &["--grid 0", "--grid=-1", "--grid 1.5", "--threads 0", "--up x", "--units furlong"],
        ),
        (
            "mesh absent -o out.glb --tolerance",
            &["0", "-1", "nan", "inf", "0%", "-1%", "nan%", "%", "1e-323%", "0,1", "1mm", "1 --grid 4"],
        ),
        ("render absent -o out.png --angle", &["0", "-5", "nan", "inf", "wide"]),
        (
            "render absent -o out.png",
            &["--size 0x9", "--size 99999x99999", "--size 9", "--view 30", "--view nan,0"],
        ),
    ];
    for (start, endings) in cases {
        for ending in endings {
            let outcome = desk.run(&format!("{start} {ending}"));
            assert!(
                outcome.status == Some(2) && outcome.out.is_empty() && !outcome.err.is_empty(),
                "{ending}: {outcome:?}"
            );
        }
    }
    assert!(desk.result("--version").starts_with("evalmesh "));
}
