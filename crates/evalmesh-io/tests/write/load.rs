//! Loads each format with a reader from another project, into one form.

use std::array::from_fn;

use evalmesh_io::OutputFormat;
use ply_rs_bw::ply::{DefaultElement, Property};

/// One corner of a triangle or segment, with whatever its format holds.
#[derive(Clone, Debug, Default)]
pub struct Corner {
    pub position: [f64; 3],
    pub normal: Option<[f64; 3]>,
    pub texture: Option<[f64; 2]>,
    pub color: Option<Vec<f64>>,
    pub name: Option<String>,
}

/// The triangles and segments of a file. GLB's are turned back to z-up, sRGB and OpenGL's texture axes.
pub fn load(format: OutputFormat, bytes: &[u8]) -> Vec<Vec<Corner>> {
    match format {
        OutputFormat::Glb => glb(bytes),
        OutputFormat::Obj => obj(bytes),
        OutputFormat::Ply => ply(bytes),
        OutputFormat::Stl => stl(bytes),
    }
}

fn glb(bytes: &[u8]) -> Vec<Vec<Corner>> {
    let gltf = gltf::Gltf::from_slice(bytes).unwrap();
    let z_up = |[x, y, z]: [f64; 3]| [x, -z, y];
    let srgb = |x: f64| if x <= 0.0031308 { 12.92 * x } else { 1.055 * x.powf(1. / 2.4) - 0.055 };

    let mut elements = Vec::new();
    for node in gltf.default_scene().unwrap().nodes() {
        let (offset, _, scale) = node.transform().decomposed();
        let place = |c: usize, x: f32| f64::from(x) * f64::from(scale[c]) + f64::from(offset[c]);
        for primitive in node.mesh().unwrap().primitives() {
            let reader = primitive.reader(|_| gltf.blob.as_deref());
            let positions: Vec<_> = reader.read_positions().unwrap().collect();
            let normals = reader.read_normals().map(Vec::from_iter);
            let texture: Vec<_> = reader.read_tex_coords(0).unwrap().into_f32().collect();
            let colors = reader.read_colors(0).map(|colors| Vec::from_iter(colors.into_rgba_f32()));

            let extreme =
                |f: fn(f32, f32) -> f32| from_fn(|c| positions.iter().map(|p| p[c]).reduce(f).unwrap());
            let bounds = primitive.bounding_box();
            assert_eq!([bounds.min, bounds.max], [extreme(f32::min), extreme(f32::max)]);

            let corner = |&i: &usize| Corner {
                position: z_up(from_fn(|c| place(c, positions[i][c]))),
                normal: normals.as_ref().map(|normals| z_up(normals[i].map(f64::from))),
                texture: Some([texture[i][0].into(), 1. - f64::from(texture[i][1])]),
                color: colors.as_ref().map(|colors| {
                    let [red, green, blue, alpha] = colors[i].map(f64::from);
                    vec![srgb(red), srgb(green), srgb(blue), alpha]
                }),
                name: node.name().map(String::from),
            };
            let indices: Vec<usize> = reader.read_indices().unwrap().into_u32().map(|i| i as usize).collect();
            let size = if primitive.mode() == gltf::mesh::Mode::Lines { 2 } else { 3 };
            elements.extend(indices.chunks(size).map(|element| element.iter().map(corner).collect()));
        }
    }
    elements
}

fn obj(mut bytes: &[u8]) -> Vec<Vec<Corner>> {
    let (groups, _) = tobj::load_obj_buf(&mut bytes, &Default::default(), |_| unreachable!()).unwrap();
    let mut elements: Vec<Vec<Corner>> = Vec::new();
    for tobj::Model { mesh, name } in groups {
        let corner = |k: usize| {
            let vertex = mesh.indices[k] as usize;
            Corner {
                position: mesh.positions.as_chunks().0[vertex],
                normal: mesh.normal_indices.get(k).map(|&i| mesh.normals.as_chunks().0[i as usize]),
                texture: Some(mesh.texcoords.as_chunks().0[mesh.texcoord_indices[k] as usize]),
                color: mesh.vertex_color.chunks(3).nth(vertex).map(Vec::from),
                name: (name != "unnamed_object" && name != "default").then(|| name.clone()),
            }
        };
        let mut corners = (0..mesh.indices.len()).map(corner).peekable();
        let mut sizes = mesh.face_arities.iter();
        while corners.peek().is_some() {
            elements.push(corners.by_ref().take(sizes.next().map_or(3, |&size| size as usize)).collect());
        }
    }
    // `tobj` makes up normals for lines.
    elements
        .iter_mut()
        .filter(|element| element.len() == 2)
        .flatten()
        .for_each(|corner| corner.normal = None);
    elements
}

fn ply(mut bytes: &[u8]) -> Vec<Vec<Corner>> {
    let ply = ply_rs_bw::parser::Parser::<DefaultElement>::new().read_ply(&mut bytes).unwrap();
    assert!(bytes.is_empty());
    let corner = |&index: &u32| {
        let vertex = &ply.payload["vertex"][index as usize];
        let value = |key: &str| match vertex[key] {
            Property::Float(x) => f64::from(x),
            Property::Double(x) => x,
            Property::UChar(x) => f64::from(x) / 255.,
            ref other => panic!("{other:?}"),
        };
        Corner {
            position: ["x", "y", "z"].map(value),
            normal: Some(["nx", "ny", "nz"].map(value)),
            texture: Some(["s", "t"].map(value)),
            color: vertex.contains_key("red").then(|| ["red", "green", "blue", "alpha"].map(value).into()),
            name: None,
        }
    };
    let elements = ["face", "edge"].into_iter().filter_map(|kind| ply.payload.get(kind)).flatten();
    let corners = |element: &DefaultElement| match Vec::from_iter(element.values())[..] {
        [Property::ListUInt(indices)] => indices.iter().map(corner).collect(),
        [Property::UInt(start), Property::UInt(end)] => vec![corner(start), corner(end)],
        ref other => panic!("{other:?}"),
    };
    elements.map(corners).collect()
}

fn stl(bytes: &[u8]) -> Vec<Vec<Corner>> {
    let mut cursor = std::io::Cursor::new(bytes);
    let triangles = stl_io::create_stl_reader(&mut cursor).unwrap().map(Result::unwrap);
    let corners = |triangle: stl_io::Triangle| {
        let normal = Some(triangle.normal.0.map(f64::from));
        triangle
            .vertices
            .map(|vertex| Corner { position: vertex.0.map(f64::from), normal, ..Corner::default() })
            .into()
    };
    triangles.map(corners).collect()
}
