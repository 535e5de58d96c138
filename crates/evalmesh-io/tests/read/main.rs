//! The readers, on files written or generated here.

mod classic;
mod json;
mod manual;
mod nurbs;
mod obj;
mod recognition;

use evalmesh::mesh::Model;
use evalmesh_io::{Error, ErrorKind, parse};

use self::manual::examples;

#[track_caller]
fn model(text: impl AsRef<[u8]>) -> Model {
    let document = parse(text.as_ref()).unwrap();
    assert_eq!(document.warnings, []);
    document.model
}

/// Checks that a file is refused at `line` with a message that holds `cause`.
#[track_caller]
fn refused(text: impl AsRef<[u8]>, line: impl Into<Option<usize>>, cause: &str) -> Error {
    let error = parse(text.as_ref()).map(|document| document.format).expect_err(cause);
    assert_eq!(error.line(), line.into(), "{error}");
    assert!(error.to_string().contains(cause), "`{error}` lacks `{cause}`");
    error
}

#[test]
fn the_manuals_examples_are_read_as_their_formats() {
    assert_eq!(examples().len(), 8);
    for (format, text) in examples() {
        assert_eq!(parse(text.as_bytes()).unwrap().format, format);
        assert!(!model(text).mesh(&Default::default()).unwrap().triangles.is_empty());
    }
}

#[test]
fn the_way_a_file_was_saved_makes_no_difference() {
    for (_, text) in examples() {
        let utf16 =
            |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
        let saved: [Vec<u8>; 10] = [
            format!("\u{feff}{text}").into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace(' ', "\t").into(),
            text.replace('\n', " \n\n  ").into(),
            text.trim_end().into(),
            format!("# {{ \"Bézier\", 1 2\n{}", text.replace('\n', " # 3 3, it's\n")).into(),
            [&b"# B\xe9zier, in Latin-1\n"[..], text.as_bytes()].concat(),
        ];
        for (index, bytes) in saved.iter().enumerate() {
            assert_eq!(
                format!("{:?}", model(bytes)),
                format!("{:?}", model(text)),
                "variant {index} of {text}"
            );
        }
    }
}

#[test]
fn messages_name_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("patches.png");
    let missing = evalmesh_io::read(&path).unwrap_err();
    assert_eq!(missing.kind(), ErrorKind::Io(std::io::ErrorKind::NotFound));
    assert!(missing.to_string().starts_with(&format!("{}: ", path.display())));

    std::fs::write(&path, "1\n0 0\n1 x 3\n").unwrap();
    let message = format!("{}:3: `x` is not a number, in point 1 of 1 of patch 1", path.display());
    assert_eq!(evalmesh_io::read(&path).unwrap_err().to_string(), message);

    std::fs::write(&path, format!("7\n{}", "1 2 3\n".repeat(16))).unwrap();
    let warnings = evalmesh_io::read(&path).unwrap().warnings;
    assert!(warnings[0].to_string().starts_with(&format!("{}:1: the patch count is 7", path.display())));
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(evalmesh_io::MAX_INPUT_BYTES + 1).unwrap();
    assert_eq!(evalmesh_io::read(file.path()).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
#[cfg(unix)]
fn endless_zeros_are_refused() {
    assert_eq!(evalmesh_io::read("/dev/zero").unwrap_err().kind(), ErrorKind::Unsupported);
}
