//! Wavefront OBJ.

use std::f64::consts::PI;

use evalmesh::mesh::{Length, Mesh, Options};
use evalmesh_io::{ErrorKind, OutputFormat, ReadOptions, parse, parse_with};

use crate::{model, refused};

const SQUARE: &str = "v 0 0 0\nv 4 0 0\nv 0 2 0\nv 4 2 0\n";
/// Five lines more, of which the `surf` is line 7.
const PATCH: &str = "cstype bezier\ndeg 1 1\nsurf 0 4 0 2 1 2 3 4\nparm u 0 4\nparm v 0 2\n";
const CUBE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n";
const WALLS: &str = "f 4 3 2 1\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";

fn mesh(text: impl AsRef<[u8]>) -> Mesh {
    model(text).mesh(&Options::default().with_tolerance(Length::Relative(1e-5))).unwrap()
}

/// The signed area of each triangle, seen from +z.
fn areas(mesh: &Mesh) -> impl Iterator<Item = f64> {
    let corners = mesh.triangles.iter().map(|triangle| triangle.map(|k| mesh.positions[k as usize]));
    corners.map(|[a, b, c]| ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2.)
}

#[test]
fn u_runs_fastest_in_positions_and_texture_vertices() {
    let patch = PATCH.replace("1 2 3 4", "-4/1 -3/2 \\\n -2/-2 -1/-1");
    let face = &model(format!("{SQUARE}vt 0 0\nvt 8\nvt 0 6 0\nvt 8 6\n{patch}")).faces[0];
    assert_eq!(face.surface.point(1., 1.5), [1., 1.5, 0.]);
    assert_eq!(face.texture.as_ref().unwrap().point(1., 1.5), [2., 4.5]);
}

#[test]
fn bezier_segments_share_their_ends_and_weights_count_only_if_rational() {
    let arcs = "v 1 0 0\nv 1 1 0 1\nv 0 1 0 2\nv -1 1 0\nv -1 0 0\ncstype rat bezier\ndeg 2\ncurv -3 5 1 2 3 4 5\nparm u -3 1 5\nend";
    let curve = &model(arcs).curves[0].curve;
    assert_eq!(curve.point(1.), [0., 1., 0.]);
    for u in [-3., -2.2, 0.4, 3., 5.] {
        let [x, y, _] = curve.point(u);
        assert!((x.hypot(y) - 1.).abs() < 1e-14);
    }
    assert_eq!(model(arcs.replace("rat ", "")).curves[0].curve.point(-1.), [0.75, 0.75, 0.]);
}

#[test]
fn a_range_is_cut_to_the_domain_and_an_empty_one_is_all_of_it() {
    for (range, domain) in [("0 8", [2., 6.]), ("0 0", [2., 6.]), ("3 4.5", [3., 4.5]), ("9 5", [5., 6.])] {
        let text =
            format!("{SQUARE}cstype bspline\ndeg 2\ncurv {range} 1 2 4 3 1 2\nparm u 0 1 2 3 4 5 6 7 8");
        assert_eq!(model(text).curves[0].curve.domain(), domain);
    }
    let half = format!("{SQUARE}{}", PATCH.replace("surf 0 4 0 2", "surf 1 3 0 0"));
    assert_eq!(areas(&mesh(half)).sum::<f64>(), 4.);
}

#[test]
fn loops_take_ranges_of_curves_from_anywhere_in_the_file() {
    let outline =
        "vp 0 0\nvp 4 0\nvp 0 2\nvp 9 9\ncstype bspline\ndeg 1\ncurv2 1 2 3 1 4\nparm u 0 0 1 2 3 4 4\nend\n";
    let circle = "vp 1.25 .5\nvp 1.25 .75\nvp 1 .75 2\nvp .75 .75\nvp .75 .5\nvp .75 .25\nvp 1 .25 2\nvp 1.25 .25\n\
        cstype rat bezier\ndeg 2\ncurv2 -8 -7 -6 -5 -4 -3 -2 -1 -8\nparm u 0 1 2 3 4\nend\n";
    let text = format!("{SQUARE}{outline}{PATCH}trim 3 1 -1 1 0 1\nhole 0 4 2\nend\n{circle}");
    assert!((areas(&mesh(text)).sum::<f64>() - (4. - PI / 16.)).abs() < 1e-4);
}

#[test]
fn objects_and_groups_give_names_and_parts() {
    let labels = ["", "g left side\n", "o lid\n", "g\n", "g rim\n", "o base\ng base\n"];
    let text = SQUARE.to_owned() + &labels.map(|label| format!("{label}{PATCH}")).concat();
    let faces = model(text).faces;
    let found = Vec::from_iter(faces.iter().map(|face| (face.name.as_deref().unwrap_or("-"), face.part)));
    assert_eq!(
        found,
        [("-", 0), ("left side", 1), ("lid/left side", 2), ("lid", 2), ("lid/rim", 2), ("base", 3)]
    );
}

#[test]
fn polygons_count_towards_open_edges_with_the_faces() {
    assert_eq!(mesh(format!("{CUBE}{WALLS}")).open_edges, 4);
    let copied = "g lid\nv 0 0 1\nv 1 -0 1\nv 1 1 1\nv 0 1 1\nf -4 -3 -2 -1\n";
    for lid in ["f 5 6 7 8\n", copied, "cstype bezier\ndeg 1 1\nsurf 0 1 0 1 5 6 8 7\nend\n"] {
        let mesh = mesh(format!("{CUBE}{WALLS}{lid}l 1 7\nl 7 2\n"));
        assert_eq!((mesh.triangles.len(), mesh.open_edges, mesh.polylines.len()), (12, 0, 1));
        assert_eq!(mesh.positions[mesh.polylines[0].vertices.clone()], [[0.; 3], [1.; 3], [1., 0., 0.]]);

        let mut written = Vec::new();
        evalmesh_io::write_to(&mut written, OutputFormat::Obj, &mesh, &Default::default()).unwrap();
        let again = self::mesh(written);
        assert_eq!((again.positions.len(), again.open_edges), (mesh.positions.len(), 0));
    }
}

#[test]
fn concave_polygons_keep_their_shape_their_side_and_every_corner() {
    let outline =
        [[0, 0], [1, 0], [2, 0], [3, 0], [3, 3], [2, 3], [2, 2], [2, 1], [1, 1], [1, 3], [0, 3], [0, 1]];
    let points = outline.map(|[x, y]| format!("v {x} {y} 5\n")).concat();
    for (start, step, side) in (0..12).flat_map(|start| [(start, 1, 1.), (start, 11, -1.)]) {
        let corners = String::from_iter((0..12).map(|k| format!(" {}", (start + k * step) % 12 + 1)));
        let mesh = mesh(format!("f{corners}\n{points}"));
        assert_eq!((mesh.triangles.len(), mesh.open_edges, areas(&mesh).sum::<f64>()), (10, 12, 7. * side));
        assert!(areas(&mesh).all(|area| area * side > 0.));
        assert_eq!(mesh.normals, [[0., 0., side]; 12]);
    }
}

#[test]
fn corners_keep_their_attributes_and_get_normals_where_they_have_none() {
    for red in [1, 255] {
        let text = format!("v 0 0 0 0 0 0\nv 1 0 0 {red} 0 0\nv 0 1 0\nvt .5 2\nvn 0 3 4\nf 1//1 2/1/1 3/1");
        let mesh = mesh(text);
        assert!((mesh.normals[0][1] - 0.6).abs() < 1e-15 && mesh.normals[2] == [0., 0., 1.]);
        assert_eq!(mesh.texture_coordinates, [[0., 0.], [0.5, 2.], [0.5, 2.]]);
        assert_eq!(mesh.colors, [[0., 0., 0., 1.], [1., 0., 0., 1.], [1.; 4]]);
    }
    let smooth = mesh(format!("{CUBE}s 1\n{WALLS}f 5 6 7 8"));
    assert_eq!((smooth.positions.len(), mesh(format!("{CUBE}s off\n{WALLS}")).positions.len()), (8, 20));
    let mut pairs = smooth.positions.as_flattened().iter().zip(smooth.normals.as_flattened());
    assert!(pairs.all(|(x, normal)| (normal * 3f64.sqrt() - (2. * x - 1.)).abs() < 1e-15));
}

#[test]
fn faults_name_their_statement_and_line() {
    let broken = |from: &str, to: &str| format!("{SQUARE}{PATCH}").replacen(from, to, 1);
    for name in ["bmatrix", "cardinal", "taylor"] {
        refused(broken("bezier", name), 7, &format!("`surf`: its `cstype` is `{name}`"));
    }
    for (from, to, line, cause) in [
        ("v 4 0 0", "v 4 0", 2, "found 2 numbers"),
        ("v 4 0 0", "v 4,5 0 0", 2, "decimal point"),
        ("v 4 0 0", "v4 0 0", 2, "`v4`: this is no OBJ statement"),
        ("cstype bezier", "", 7, "no `cstype`"),
        ("deg 1 1", "deg 1", 7, "degree in v"),
        ("deg 1 1", "deg 1 4000000000", 7, "from 1 to 63"),
        ("3 4\n", "3 9\n", 7, "there is no `v` 9: the file has 4"),
        ("3 4\n", "3 -9\n", 7, "counts back past the start"),
        ("3 4\n", "3 0\n", 7, "`0` is not an index"),
        ("3 4\n", "3\n", 7, "2 × 2 control points, found 3"),
        ("surf 0 4", "surf 5 6", 7, "outside the knots' domain"),
        ("u 0 4", "u 4 0", 7, "each above the last"),
        ("v 0 2\n", "v 0 2\nhole 0 1 1", 10, "`surf` at line 7: there is no `curv2` 1"),
        ("v 0 2\n", "v 0 2\ntrim 0 1", 10, "after each range"),
        ("v 0 2\n", "v 0 2\nend\ntrim 0 1 1", 11, "is open"),
        ("v 0 2\n", "v 0 \\", 9, "the file ends before"),
        ("v 0 2\n", "v 0 2\nf 1 2", 10, "at least 3 corners"),
        ("v 0 2\n", "v 0 2\nf 1 2 3//1", 10, "there is no `vn` 1"),
        ("v 0 2\n", "v 0 2\ncall more.obj", 10, "other files are not read"),
    ] {
        refused(broken(from, to), line, cause);
    }
    refused(format!("{SQUARE}{PATCH}end\n{PATCH}"), 15, "stops before its `end`");
    refused(SQUARE, None, "holds no");
}

#[test]
fn bad_shapes_are_listed_on_request_and_the_rest_is_accounted_for() {
    let text = format!("mtllib a.mtl\n{SQUARE}f 1 2 9\nsurf 0 1 0 1 1\np 1\np 2\nf 1 2 3\n{PATCH}");
    let document = parse_with(text.as_bytes(), &ReadOptions::default().with_skip_bad_faces(true)).unwrap();
    assert_eq!(Vec::from_iter(document.unreadable.iter().map(|error| error.line())), [Some(6), Some(7)]);
    assert_eq!(Vec::from_iter(document.origins.iter().map(|origin| origin.line)), [13, 10]);
    assert_eq!(document.ignored, [("`mtllib`".into(), 1), ("`p`".into(), 2)]);
    assert_eq!(Vec::from_iter(document.warnings.iter().map(|warning| warning.line())), [Some(8)]);
}

#[test]
fn a_long_curve_cannot_be_used_without_end() {
    let knots = String::from_iter((0..2064).map(|knot| format!(" {knot}")));
    let curve = format!("vp 0 0\ncstype bspline\ndeg 63\ncurv2{}\nparm u{knots}\n", " 1".repeat(2000));
    let text = format!("{SQUARE}{curve}{PATCH}trim{}", " 0 0 1".repeat(100_000));
    assert_eq!(parse(text.as_bytes()).map(drop).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn materials_tint_faces_and_polygons() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("model");
    std::fs::create_dir(&folder).unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.join(name), text).unwrap();
    write("my paints.mtl", "newmtl red glass\nKd 1 0 0\nd 0.5\nnewmtl wood\nKd 0 0 0\nmap_Kd wood.png\n");
    write("grey.mtl", "newmtl grey\r\nKd 0.25\r\n");
    write("../outside.mtl", "newmtl secret\nKd 0 1 0\n");
    let libraries = "mtllib my paints.mtl C:\\art\\grey.mtl\nmtllib ../outside.mtl\n";
    let polygons =
        String::from_iter(["grey", "wood", "secret"].map(|name| format!("usemtl {name}\nf 1 2 3\n")));
    write("model.obj", &format!("{libraries}{SQUARE}usemtl red glass\n{PATCH}{polygons}"));

    let document = evalmesh_io::read(folder.join("model.obj")).unwrap();
    let mesh = document.model.mesh(&Options::default()).unwrap();
    let tints = Vec::from_iter(mesh.faces.iter().map(|face| face.tint));
    assert_eq!(tints, [Some([1., 0., 0., 0.5]), Some([0.25, 0.25, 0.25, 1.]), None]);
    let [warning] = &document.warnings[..] else { panic!("{:?}", document.warnings) };
    assert!(warning.to_string().contains("model.obj:2: colours in `../outside.mtl` are left out"));
}

#[test]
fn materials_are_told_apart_and_their_faults_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let read = |library: &str, statements: &str| {
        std::fs::write(folder.path().join("A.MTL"), library).unwrap();
        std::fs::write(folder.path().join("b.mtl"), "newmtl other\nKd 0 0 1\n").unwrap();
        std::fs::write(folder.path().join("model.obj"), format!("{statements}\n{SQUARE}f 1 2 3\n")).unwrap();
        let document = evalmesh_io::read(folder.path().join("model.obj")).unwrap();
        let tint = document.model.mesh(&Options::default()).unwrap().faces[0].tint;
        (tint, String::from_iter(document.warnings.iter().map(ToString::to_string)))
    };
    for (name, next) in [("Material #1", "Material #2"), ("m#1", "m#2"), ("#ff0000", "#00ff00")] {
        let library = format!("newmtl {name} # red\nKd 1 0 0\nnewmtl {next}\nKd 0 1 0\n");
        let found = read(&library, &format!("mtllib A.MTL\tb.mtl\nusemtl {name}"));
        assert_eq!(found, (Some([1., 0., 0., 1.]), String::new()), "{name}");
    }
    for (color, statements, cause) in [
        ("1 0 0", "mtllib A.MTL\nusemtl n", "the material `n` is left out"),
        ("1 0 0", "usemtl m\nmtllib A.MTL", "no `mtllib` before it"),
        ("1,0 0,5 0", "mtllib A.MTL\nusemtl m", "decimal point"),
        ("1 nan 0", "mtllib A.MTL\nusemtl m", "in its line 2, `nan` is not a finite number"),
        ("1 0", "mtllib A.MTL\nusemtl m", "count of numbers"),
    ] {
        let (tint, warnings) = read(&format!("newmtl m\nKd {color}\n"), statements);
        assert!(tint.is_none() && warnings.contains(cause), "{color}: {warnings}");
    }
}
