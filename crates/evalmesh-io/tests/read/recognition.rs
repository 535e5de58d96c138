//! Files in other formats.

use evalmesh_io::ErrorKind;

use crate::refused;

#[test]
fn other_formats_are_refused_by_name() {
    let iges = format!("{:72}C      1\n{:72}S      1\n", "", "3 parts # and more");
    let stl = [&[b' '; 80][..], &[1, 0, 0, 0], &[0; 50]].concat();
    let files: [(&[u8], &str); 13] = [
        (b"# teapot\nBBP\n0 0 0", "Geomview"),
        (b"BEZ333\n0 0 0", "Geomview"),
        (b"{ = CBEZ224_ST 0 0 0 }", "Geomview"),
        (iges.as_bytes(), "compressed IGES"),
        (b"ISO-10303-21;\nHEADER;", "STEP"),
        (b"solid cube\nfacet normal 0 0 1", "STL"),
        (&stl, "binary STL"),
        (b"ply\nformat ascii 1.0", "PLY"),
        (b"glTF\x02\0\0\0", "GLB"),
        (b"OFF\n3 1 0", "OFF"),
        (b"<!DOCTYPE html>", "HTML"),
        (b"\x1f\x8b\x08\0", "gzip"),
        (b"1\0\n\0", "UTF-16 with no byte-order mark"),
    ];
    for (bytes, name) in files {
        assert_eq!(refused(bytes, None, name).kind(), ErrorKind::Unsupported);
    }
    refused(r#"{"asset": {"version": "2.0"}}"#, 1, "glTF");
}

#[test]
fn unknown_text_is_quoted_briefly() {
    refused("\nTeapot\n32", 2, "found `Teapot`");
    assert!(refused("é".repeat(10_000), 1, "é…`").to_string().len() < 300);
    refused(" \n# nothing\n", None, "empty");
}
