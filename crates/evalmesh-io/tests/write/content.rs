//! What each format holds.

use evalmesh::bezier::{Curve, Patch};
use evalmesh::mesh::{Mesh, Model, Unit, Wire};
use evalmesh_io::OutputFormat::{self, Glb, Obj, Ply, Stl};
use evalmesh_io::{ErrorKind, Up, WriteOptions};

use crate::load::load;
use crate::{assert_near, assert_triangles, cube, mesh, refusal, try_write, write};

fn skewed_cube() -> Model {
    cube(|[x, y, z]| [x + 0.3 * y * z, 2. * y - 0.7, 3. * z + 0.1 * x])
}

fn wire() -> Wire {
    Wire::new(Curve::new(&[[0., 0., 4.], [1., 3., 5.], [2., 0., 4.]]).unwrap())
}

/// Named and unnamed faces and curves, some with maps.
fn scene() -> Model {
    let mut model = skewed_cube();
    let colors = [[1., 0., 0., 1.], [0., 0.5, 0., 1.], [0., 0., 0.02, 0.5], [0.2, 0.4, 0.6, 1.]];
    model.faces[0].name = Some("lid".into());
    model.faces[0].color = Some(Patch::new([2, 2], &colors).unwrap().into());
    model.faces[1].texture = Some(Patch::new([2, 1], &[[-1., 0.25], [3., 0.5]]).unwrap().into());
    model.faces[5].name = Some("base".into());
    model.curves = vec![wire(), wire(), wire()];
    model.curves[0].name = Some("rail".into());
    model.curves[0].normal = Some(Curve::new(&[[0., 3., 4.]]).unwrap().into());
    model.curves[0].color = Some(Curve::new(&colors).unwrap().into());
    model
}

fn gltf(mesh: &Mesh) -> gltf::Gltf {
    gltf::Gltf::from_slice(&write(Glb, mesh)).unwrap()
}

fn assert_holds_everything(format: OutputFormat, mesh: &Mesh) {
    let mut expected = Vec::new();
    for face in &mesh.faces {
        let triangles = mesh.triangles[face.triangles.clone()].iter();
        expected.extend(triangles.map(|triangle| (triangle.map(|i| i as usize).to_vec(), &face.name, true)));
    }
    for curve in &mesh.polylines {
        let segments = curve.vertices.clone().skip(1).map(|end| vec![end - 1, end]);
        let has_normals = format == Ply || (format == Glb && curve.has_normals);
        expected.extend(segments.map(|segment| (segment, &curve.name, has_normals)));
    }

    let loaded = load(format, &write(format, mesh));
    assert_eq!(loaded.len(), expected.len(), "{format}");
    for (corners, (vertices, name, has_normals)) in loaded.iter().zip(expected) {
        assert_eq!(corners.len(), vertices.len());
        for (corner, vertex) in corners.iter().zip(vertices) {
            assert_near(&corner.position, &mesh.positions[vertex], 1e-6);
            assert_near(&corner.texture.unwrap(), &mesh.texture_coordinates[vertex], 1e-6);
            assert_eq!(corner.name, name.clone().filter(|_| format != Ply));
            assert_eq!(corner.normal.is_some(), has_normals);
            corner.normal.inspect(|normal| assert_near(normal, &mesh.normals[vertex], 1e-6));
            assert_eq!(corner.color.is_some(), !mesh.colors.is_empty());
            if let Some(color) = &corner.color {
                let channels = if format == Obj { 3 } else { 4 };
                let tolerance = if format == Glb { 1e-6 } else { 0.501 / 255. };
                assert_near(color, &mesh.colors[vertex][..channels], tolerance);
            }
        }
    }
}

#[test]
fn glb_obj_and_ply_hold_faces_curves_and_their_attributes() {
    let mut only_curves = scene();
    only_curves.faces.clear();
    // The finest grid fills several blocks.
    for (model, grid) in [(scene(), 3), (scene(), 80), (skewed_cube(), 1), (only_curves, 5)] {
        for format in [Glb, Obj, Ply] {
            assert_holds_everything(format, &mesh(&model, grid));
        }
    }
}

#[test]
fn stl_is_a_closed_solid_with_outward_normals() {
    let mesh = mesh(&cube(|corner| corner.map(|x| x - 0.3)), 60);
    let bytes = write(Stl, &mesh);
    assert_triangles(Stl, &bytes, &mesh, 1., 1e-7);
    stl_io::read_stl(&mut std::io::Cursor::new(&bytes)).unwrap().validate().unwrap();
    for (corners, triangle) in load(Stl, &bytes).iter().zip(&mesh.triangles) {
        assert_near(&corners[0].normal.unwrap(), &mesh.normals[triangle[0] as usize], 1e-6);
    }
}

#[test]
fn stl_holds_the_faces_whatever_the_curves_and_refuses_curves_alone() {
    let mut model = scene();
    // Far beyond what the single precision of STL can hold.
    model.curves.push(Wire::new(Curve::new(&[[0.; 3], [1e100; 3]]).unwrap()));
    assert_eq!(write(Stl, &mesh(&model, 2)), write(Stl, &mesh(&skewed_cube(), 2)));
    model.faces.clear();
    assert_eq!(refusal(Stl, &mesh(&model, 2)).kind(), ErrorKind::Unrepresentable);
}

#[test]
fn obj_shares_positions_between_faces_of_one_color() {
    let positions = |model: &Model| {
        let text = String::from_utf8(write(Obj, &mesh(model, 2))).unwrap();
        text.lines().filter(|line| line.starts_with("v ")).count()
    };
    let mut model = skewed_cube();
    assert_eq!(positions(&model), 26);
    model.faces[0].color = Some(Patch::new([1, 1], &[[1., 0., 0., 1.]]).unwrap().into());
    assert_eq!(positions(&model), 26 + 8);
}

#[test]
fn names_stay_text() {
    let name = "a b\"\\\nv 9 9 9\r#\u{2028}é\0\\";
    let mut model = skewed_cube();
    model.faces[0].name = Some(name.into());
    let mesh = mesh(&model, 1);
    for (format, expected) in [(Glb, name), (Obj, "a_b\"__v_9_9_9___é__")] {
        let bytes = write(format, &mesh);
        assert_triangles(format, &bytes, &mesh, 1., 1e-6);
        assert_eq!(load(format, &bytes)[0][0].name.as_deref(), Some(expected));
    }
}

#[test]
fn glb_gathers_faces_by_material_and_marks_open_shells() {
    let mut model = Model::default();
    for index in 0..40 {
        let mut faces = cube(|[x, y, z]| [x + 2. * f64::from(index), y, z]).faces;
        faces.truncate(if index % 2 == 0 { 6 } else { 1 });
        model.faces.extend(faces);
    }
    let mut mesh = mesh(&model, 1);
    let materials = |mesh: &Mesh| {
        let gltf = gltf(mesh);
        let primitives = gltf.meshes().flat_map(|mesh| mesh.primitives());
        Vec::from_iter(primitives.map(|primitive| {
            let blends = primitive.material().alpha_mode() == gltf::material::AlphaMode::Blend;
            (primitive.indices().unwrap().count() / 3, primitive.material().double_sided(), blends)
        }))
    };
    assert_eq!(materials(&mesh), [(240, false, false), (40, true, false)]);

    let loaded = load(Glb, &write(Glb, &mesh));
    let faces = [true, false]
        .into_iter()
        .flat_map(|closed| mesh.faces.iter().filter(move |face| face.closed == closed));
    let vertices = faces.flat_map(|face| mesh.triangles[face.triangles.clone()].as_flattened());
    assert!(
        loaded
            .iter()
            .flatten()
            .map(|corner| corner.position)
            .eq(vertices.map(|&i| mesh.positions[i as usize]))
    );

    mesh.colors = vec![[1.; 4]; mesh.positions.len()];
    mesh.colors[0][3] = 0.5;
    assert_eq!(materials(&mesh), [(2, false, true), (238, false, false), (40, true, false)]);
}

#[test]
fn only_glb_is_turned_to_y_up() {
    let mesh = mesh(&cube(|[x, y, z]| [x, 2. * y, 3. * z]), 1);
    let y_up = WriteOptions::default().with_up(Up::Y);
    let bounds = |bytes: Vec<u8>| {
        let gltf = gltf::Gltf::from_slice(&bytes).unwrap();
        let bounds = gltf.meshes().next().unwrap().primitives().next().unwrap().bounding_box();
        [bounds.min, bounds.max]
    };
    assert_eq!(bounds(write(Glb, &mesh)), [[0., 0., -2.], [1., 3., 0.]]);
    assert_eq!(bounds(try_write(Glb, &mesh, &y_up).unwrap()), [[0., 0., 0.], [1., 2., 3.]]);
    for format in [Obj, Ply, Stl] {
        assert_eq!(try_write(format, &mesh, &y_up).unwrap(), write(format, &mesh));
    }
}

#[test]
fn units_are_converted_only_from_a_known_one() {
    let mesh = mesh(&skewed_cube(), 2);
    let inches = WriteOptions::default().with_source_unit(Unit::Inch);
    for format in OutputFormat::ALL {
        for (options, scale) in [(inches.clone(), 1.), (inches.clone().with_unit(Unit::Millimetre), 25.4)] {
            let scale = if format == Glb { 0.0254 } else { scale };
            assert_triangles(
                format,
                &try_write(format, &mesh, &options).unwrap(),
                &mesh,
                scale,
                1e-6 * scale,
            );
        }
        let unknown = try_write(format, &mesh, &WriteOptions::default().with_unit(Unit::Metre));
        assert_eq!(unknown.unwrap_err().kind(), ErrorKind::UnknownUnit);
    }
}

#[test]
fn an_empty_or_broken_mesh_is_an_error() {
    let edits: [fn(&mut Mesh); 9] = [
        |mesh| *mesh = Mesh::default(),
        |mesh| mesh.triangles[0][0] = u32::MAX,
        |mesh| mesh.welded[0] = 1,
        |mesh| mesh.normals.truncate(1),
        |mesh| mesh.faces[1].triangles.end += 1000,
        |mesh| mesh.positions[3][1] = f64::NAN,
        |mesh| mesh.normals[3][1] = f64::NAN,
        |mesh| mesh.texture_coordinates[3][1] = f64::INFINITY,
        |mesh| mesh.colors = vec![[f64::NAN; 4]; mesh.positions.len()],
    ];
    for edit in edits {
        let mut mesh = mesh(&skewed_cube(), 1);
        edit(&mut mesh);
        for format in OutputFormat::ALL {
            assert_eq!(refusal(format, &mesh).kind(), ErrorKind::Invalid);
        }
    }
}

#[test]
#[cfg(feature = "threads")]
fn the_bytes_do_not_depend_on_the_threads() {
    let mesh = mesh(&skewed_cube(), 110);
    for format in OutputFormat::ALL {
        let [one, three] = [1, 3].map(|threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| write(format, &mesh))
        });
        assert!(one == three, "{format}");
    }
}

#[test]
fn glb_has_a_node_for_each_name_and_a_material_for_each_tint() {
    let mut model = skewed_cube();
    for (k, face) in model.faces.iter_mut().enumerate() {
        face.name = Some(["lid", "box"][k.min(1)].into());
        face.tint = [Some([1., 0.5, 0., 1.]), Some([0., 0., 1., 0.5]), None][k % 3];
    }
    let file = gltf::Gltf::from_slice(&write(Glb, &mesh(&model, 2))).unwrap();
    let nodes = file.nodes().map(|node| (node.name().unwrap(), node.mesh().unwrap().primitives().len()));
    assert_eq!(Vec::from_iter(nodes), [("lid", 1), ("box", 3)]);
    let colors = file.materials().flat_map(|material| material.pbr_metallic_roughness().base_color_factor());
    assert_near(
        &Vec::from_iter(colors.map(f64::from)),
        &[1., 0.214, 0., 1., 0., 0., 1., 0.5, 1., 1., 1., 1.],
        1e-4,
    );
    let blended = file.materials().map(|material| material.alpha_mode() == gltf::material::AlphaMode::Blend);
    assert_eq!(Vec::from_iter(blended), [false, true, false]);
}

#[test]
fn obj_and_ply_give_tints_to_the_vertices() {
    let mut model = skewed_cube();
    model.faces[0].tint = Some([1., 0.2, 0., 1.]);
    for format in [Obj, Ply] {
        let triangles = load(format, &write(format, &mesh(&model, 1)));
        for (k, corner) in triangles.iter().flatten().enumerate() {
            assert_near(
                &corner.color.as_ref().unwrap()[..3],
                if k < 6 { &[1., 0.2, 0.] } else { &[1.; 3] },
                1e-6,
            );
        }
    }
}
