//! What must hold of any file's messages, mesh and output.

use evalmesh::mesh::{Length, Mesh, Options};
use evalmesh_io::{ErrorKind, OutputFormat, ReadOptions, WriteOptions};
use fastrand::Rng;

/// For a coarse mesh, so that the time goes into many cases.
pub fn options(random: &mut Rng) -> Options {
    let options = Options::default().with_max_triangles(20_000).skipping_bad_faces(random.bool());
    match random.u8(..4) {
        0 => options.with_grid(random.usize(1..4)),
        _ => options.with_tolerance(Length::Relative(0.02)),
    }
}

/// Checks a file, and says whether it gave a mesh.
pub fn file(bytes: &[u8], options: &Options) -> bool {
    let read = evalmesh_io::parse_with(bytes, &ReadOptions::default().with_skip_bad_faces(true));
    for error in read.as_ref().map_or_else(std::slice::from_ref, |document| &document.unreadable) {
        let lines = bytes.split(|byte| b"\r\n".contains(byte)).count();
        assert!(error.line().is_none_or(|line| (1..=lines).contains(&line)), "{error}");
        message(&error.to_string());
    }
    let Ok(document) = read else { return false };
    document.warnings.iter().for_each(|warning| message(&warning.to_string()));
    let meshed =
        document.model.mesh(options).map_err(|error| evalmesh_io::report::explain(&document.origins, &error));
    meshed.inspect(mesh).inspect(output).inspect_err(|error| message(error)).is_ok()
}

fn message(text: &str) {
    assert!(text.len() < 2000 && !text.contains(|c: char| c.is_control() || c == '\u{202e}'), "{text:?}");
}

fn mesh(mesh: &Mesh) {
    let values =
        [mesh.positions.as_flattened(), mesh.texture_coordinates.as_flattened(), mesh.colors.as_flattened()];
    assert!(values.into_iter().flatten().all(|x| x.is_finite()), "a value is not finite");
    for normal in &mesh.normals {
        let square: f64 = normal.iter().map(|x| x * x).sum();
        assert!(square == 0. || (square - 1.).abs() < 1e-9, "the normal {normal:?}");
    }
    for (position, &first) in mesh.positions.iter().zip(&mesh.welded) {
        assert_eq!(*position, mesh.positions[first as usize], "welded vertices differ");
    }
    assert_eq!(mesh.open_edges, mesh.list_open_edges().len(), "the count of open edges");
    assert!(mesh.open_edges == 0 || !mesh.faces.iter().all(|face| face.closed), "it is said to be closed");
}

/// Each format holds the mesh, as another's loader sees it, or says that it cannot.
fn output(mesh: &Mesh) {
    let is_empty = mesh.triangles.is_empty() && mesh.polylines.iter().all(|line| line.vertices.len() < 2);
    for format in OutputFormat::ALL {
        let mut bytes = Vec::new();
        match (evalmesh_io::write_to(&mut bytes, format, mesh, &WriteOptions::default()), format) {
            (Err(error), _) => {
                let has_floats = matches!(format, OutputFormat::Glb | OutputFormat::Stl);
                assert!(is_empty || (has_floats && error.kind() == ErrorKind::Unrepresentable), "{error}");
            }
            (_, OutputFormat::Glb) => assert!(gltf::Gltf::from_slice(&bytes).unwrap().meshes().len() > 0),
            (_, OutputFormat::Obj) => {
                let text = str::from_utf8(&bytes).unwrap();
                assert_eq!(text.lines().filter(|line| line.starts_with("f ")).count(), mesh.triangles.len());
                // Further out, a triangle's area may overflow, or be lost to rounding.
                if mesh.positions.as_flattened().iter().all(|x| x.abs() < 1e15) {
                    assert_eq!(evalmesh_io::parse(&bytes).unwrap().warnings, []);
                }
            }
            (_, OutputFormat::Ply) => {
                let parser = ply_rs_bw::parser::Parser::<ply_rs_bw::ply::DefaultElement>::new();
                let elements = parser.read_ply(&mut &bytes[..]).unwrap().payload;
                assert_eq!(elements.get("face").map_or(0, Vec::len), mesh.triangles.len());
            }
            (_, OutputFormat::Stl) => {
                let (records, rest) = bytes[84..].as_chunks::<50>();
                let mut floats = records.iter().flat_map(|record| record.as_chunks().0);
                assert!(rest.is_empty() && floats.all(|&float| f32::from_le_bytes(float).is_finite()));
            }
        }
    }
}
