//! The ways that one file may be written down.

use evalmesh::mesh::Unit;
use evalmesh_io::{ErrorKind, InputFormat, parse};

use crate::{Iges, model, refused};

fn sample() -> Iges {
    let mut file = Iges::with_unit("1.,10,2HCM");
    let (surface, circle) = (file.square(4.), file.circle([2., 2., 0.], 1.5));
    file.trimmed(surface, &[[circle, 0]]);
    file
}

#[track_caller]
fn assert_same(bytes: impl AsRef<[u8]>) {
    let document = parse(bytes.as_ref()).unwrap();
    assert_eq!(document.format, InputFormat::Iges);
    assert_eq!(format!("{:?}", document.model), format!("{:?}", model(&sample())));
}

fn with_lines(change: impl Fn(&str) -> String) -> String {
    sample().to_string().lines().map(|line| change(line) + "\n").collect()
}

#[test]
fn line_ends_and_encodings() {
    let text = sample().to_string();
    for end in ["\r\n", "\r", "", "\n\n", "  \n", "\r\r\n"] {
        assert_same(text.replace('\n', end));
    }
    assert_same(text.trim_end());
    assert_same(format!("\n{text}\x1a"));
    assert_same(format!("\u{feff}{text}"));
    assert_same(Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes)));
}

#[test]
fn line_numbers_and_outer_sections_are_not_needed() {
    assert_same(with_lines(|line| format!("{}1", &line[..73])));
    assert_same(with_lines(|line| format!("{}{:0>7}", &line[..73], line[73..].trim())));
    assert_same(with_lines(|line| if "ST".contains(&line[72..73]) { String::new() } else { line.into() }));
}

#[test]
fn the_header_may_have_any_text_and_wrong_lengths() {
    for name in ["4Hté€t", "7Hté€t", "2Htest", "9Htest", "6Htest", "40Htest", "4H1H,;", "4Hab\0\0"] {
        let mut file = sample();
        (file.start, file.global) = ("Pièce № 1".into(), file.global.replace("4Htest", name));
        assert_same(file.to_string());
    }
    let latin = sample().to_string().replace("test", "tést");
    assert_same(Vec::from_iter(latin.chars().map(|c| c as u8)));
}

#[test]
fn delimiters_may_be_chosen() {
    let mut file = sample();
    file.global = file.global.replacen(",,", "1H,,1H;,", 1);
    assert_same(file.to_string().replace(',', "/").replace(';', "#"));
}

#[test]
fn numbers_may_be_written_as_in_fortran() {
    let mut file = sample();
    file.entity(3).parameters = " 100 ,,+2.,.2D1, 35.d-1 ,2E0,0.35D+01,2.0 E 0,0,0;a comment".into();
    assert_same(file.to_string());
}

#[test]
fn units_and_scale() {
    let read = |unit: &str| {
        let mut file = Iges::with_unit(unit);
        file.square(1.);
        let document = parse(file.to_string().as_bytes()).unwrap();
        assert_eq!(document.warnings, []);
        (document.model.unit.map(Unit::symbol), document.model.faces[0].surface.point(1., 1.)[0])
    };
    for (flag, symbol) in
        [1, 2, 4, 5, 6, 7, 8, 9, 10, 11].into_iter().zip("in mm ft mi m km mil um cm uin".split(' '))
    {
        assert_eq!(read(&format!("1.,{flag},")), (Some(symbol), 1.));
    }
    assert_eq!(read("0.125D0,3,4HINCH"), (Some("in"), 8.));
    assert_eq!(read("0,3,4HYARD"), (None, 1.));
}

#[test]
fn the_other_two_forms_are_refused_by_name() {
    let compressed = format!("{:72}C      1\n{}", "", sample());
    assert_eq!(refused(compressed, "a compressed IGES file").kind(), ErrorKind::Unsupported);
    refused(format!("B\0\0\0\x4b{:67}B0000001", ""), "a binary IGES file");
}
