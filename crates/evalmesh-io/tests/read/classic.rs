//! Newell, BPT and `.bez`.

use evalmesh_io::{ErrorKind, InputFormat, MAX_ELEMENTS, parse};

use crate::{model, refused};

/// The lines of `patches` bicubic patches with P(i, j) = (i, 2j, patch + 0.5), in each format.
fn files(patches: usize) -> [(InputFormat, Vec<String>); 3] {
    let point = |k: usize| format!("{} {} {}.5", k % 4, k % 16 / 4 * 2, k / 16);
    let points: Vec<String> = (0..16 * patches).map(point).collect();
    let indices =
        (0..patches).map(|patch| Vec::from_iter((1..=16).map(|k| (16 * patch + k).to_string())).join(","));
    let vertices = points.iter().map(|point| point.replace(' ', ","));
    [
        (InputFormat::Newell, indices.chain([points.len().to_string()]).chain(vertices).collect::<Vec<_>>()),
        (InputFormat::Bpt, points.chunks(16).flat_map(|patch| [&["3 3".into()], patch].concat()).collect()),
        (InputFormat::Bez, points.chunks(4).map(|row| row.join(" ")).collect()),
    ]
    .map(|(format, body)| (format, [vec![patches.to_string()], body].concat()))
}

#[test]
fn u_varies_fastest() {
    for (format, lines) in files(3) {
        let document = parse(lines.join("\n").as_bytes()).unwrap();
        assert_eq!((document.format, document.model.faces.len(), document.model.unit), (format, 3, None));
        assert_eq!(document.model.faces[2].surface.point(0.5, 0.25), [1.5, 1.5, 2.5]);
    }
}

#[test]
fn bpt_degrees_are_u_then_v() {
    let surface = &model("1\n1 2\n0 0 0\n1 0 0\n0 1 4\n1 1 4\n0 2 0\n1 2 0").faces[0].surface;
    assert_eq!((surface.orders(), surface.point(0.25, 0.5)), ([2, 3], [0.25, 1., 2.]));
    assert_eq!(model(format!("1\n63 0\n{}", "1 2 3\n".repeat(64))).faces[0].surface.orders(), [64, 1]);
    refused("1\n64 0\n", 2, "degree 64 is above the limit of 63");
    refused("1\n-1 3\n", 2, "`-1` is not a whole number");
}

#[test]
fn numbers_may_be_spelled_in_any_usual_way() {
    let surface = &model("1.0\n1 0E0\n.5 -0 +2.\n1E2 -2.5e-1 007").faces[0].surface;
    assert_eq!([surface.point(0., 0.), surface.point(1., 0.)], [[0.5, 0., 2.], [100., -0.25, 7.]]);
}

#[test]
fn bez_is_a_stream_of_numbers() {
    let numbers: Vec<String> = (1..=96).map(|number| number.to_string()).collect();
    let expected = format!("{:?}", model(format!("2 {}", numbers.join(" "))));
    for width in 1..=96 {
        let lines: Vec<String> = numbers.chunks(width).map(|line| line.join(" ")).collect();
        assert_eq!(format!("{:?}", model(format!("2\n{}", lines.join("\n")))), expected, "{width} to a line");
    }
}

#[test]
fn newell_needs_no_commas() {
    let [(_, lines), ..] = files(2);
    let text = lines.join("\n");
    for (old, new) in [(",", " "), (",", ", "), ("\n", ",,,\n")] {
        assert_eq!(format!("{:?}", model(text.replace(old, new))), format!("{:?}", model(&text)));
    }
}

#[test]
fn a_bad_value_is_found_on_any_line() {
    for (_, lines) in files(3) {
        for line in 1..lines.len() {
            for bad in ["NaN", "-inf", "1e999", "1.2.3", "\x1b[2J"] {
                let mut lines = lines.clone();
                lines[line] =
                    format!("{bad}{}", lines[line].trim_start_matches(|c: char| c.is_ascii_digit()));
                refused(lines.join("\n"), line + 1, &format!("`{}`", bad.escape_debug()));
            }
        }
    }
}

#[test]
fn a_lost_or_extra_number_is_found_on_any_line() {
    for (_, lines) in files(3) {
        for line in 1..lines.len() {
            let lost = lines[line].rsplit_once([' ', ',']).map(|(rest, _)| rest.to_owned());
            for broken in lost.into_iter().chain([format!("{} 3", lines[line])]) {
                let mut lines = lines.clone();
                lines[line] = broken;
                refused(lines.join("\n"), line + 1, "number");
            }
        }
    }
}

#[test]
fn a_file_cut_short_is_never_read_in_silence() {
    for (format, lines) in files(3) {
        for kept in 1..lines.len() {
            match parse(lines[..kept].join("\n").as_bytes()) {
                Ok(document) => {
                    assert_eq!((format, kept % 4, document.warnings.len()), (InputFormat::Bez, 1, 1))
                }
                Err(error) => assert!(error.line().unwrap() + 3 > kept, "{error}"),
            }
        }
    }
}

#[test]
fn a_wrong_count_is_an_error_except_in_bez() {
    for count in ["0", "2", "4", "18446744073709551615"] {
        for (format, mut lines) in files(3) {
            lines[0] = count.into();
            let result = parse(lines.join("\n").as_bytes());
            if format == InputFormat::Bez {
                let document = result.unwrap();
                assert_eq!((document.model.faces.len(), document.warnings[0].line()), (3, Some(1)));
            } else {
                assert!(result.unwrap_err().to_string().contains(&format!(" {count}")));
            }
        }
    }
    refused("99999999999999999999999\n3 3", 1, "too large");
    refused("0", None, "no patches");
}

#[test]
fn newell_indices_and_vertex_counts_are_checked() {
    let [(_, lines), ..] = files(2);
    let text = lines.join("\n");
    refused(text.replace("\n17,", "\n0,"), 3, "index 0 is outside the vertices, 1 to 32");
    refused(text.replace("\n17,", "\n33,"), 3, "index 33");
    refused(text.replace("\n32\n", "\n31\n"), 36, "the vertex count is 31");
    refused(text.replace("\n32\n", "\n4000000000\n"), 36, "ends before vertex 33");
    refused("1\n1,2,3\n3\n0,0,0\n1,0,0\n0,1,0", 2, "expected 16 numbers");
}

#[test]
fn a_bpt_file_whose_numbers_would_fill_bez_patches_is_still_bpt() {
    let [_, (_, mut lines), _] = files(25);
    lines.remove(1);
    refused(lines.join("\n"), 2, "the degrees of patch 1");
}

#[test]
fn decimal_commas_are_not_taken_for_separators() {
    let [_, (_, bpt), (_, bez)] = files(2);
    refused(bpt.join("\n").replace('.', ","), 3, "use a decimal point");
    refused(bez.join("\n").replace('.', ","), 2, "use a decimal point");
}

#[test]
fn too_many_patches_are_refused() {
    let text = format!("{}\n0 0\n0 0 0", MAX_ELEMENTS + 1);
    assert_eq!(refused(text, 1, "limit").kind(), ErrorKind::TooLarge);
}
