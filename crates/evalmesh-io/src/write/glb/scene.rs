//! The JSON chunk: a node and a mesh for each name, and a primitive for each part.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use serde_json::{Value, json};

use super::parts::{Finish, Part};
use super::{Attribute, Layout};
use crate::vector::Point;
use crate::write::frame::{Bounds, Frame, narrow};

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;
const LINES: u32 = 1;
const TRIANGLES: u32 = 4;

// What there may be very many of has a type. The rest is a `Value`.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Root<'a> {
    asset: Value,
    scene: usize,
    scenes: Value,
    nodes: Vec<Node<'a>>,
    meshes: Vec<Mesh<'a>>,
    materials: Vec<Material>,
    accessors: Vec<Accessor>,
    buffer_views: Vec<Value>,
    buffers: Value,
}

#[derive(Serialize)]
struct Node<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    mesh: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    translation: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scale: Option<Point>,
}

#[derive(Serialize)]
struct Mesh<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    primitives: Vec<Primitive>,
}

#[derive(Serialize)]
struct Primitive {
    attributes: BTreeMap<&'static str, usize>,
    indices: usize,
    material: usize,
    mode: u32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Accessor {
    buffer_view: usize,
    byte_offset: u64,
    component_type: u32,
    count: usize,
    r#type: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<Point>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Material {
    pbr_metallic_roughness: Reflectance,
    double_sided: bool,
    alpha_mode: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Reflectance {
    base_color_factor: [f32; 4],
    metallic_factor: f32,
    roughness_factor: f32,
}

impl Material {
    fn new(Finish { color, double_sided, translucent }: Finish) -> Self {
        Self {
            // glTF's default is a rough metal, which looks black in a viewer with no environment.
            pbr_metallic_roughness: Reflectance {
                base_color_factor: color.map(f32::from_bits),
                metallic_factor: 0.,
                roughness_factor: 0.5,
            },
            double_sided,
            alpha_mode: if translucent { "BLEND" } else { "OPAQUE" },
        }
    }
}

pub fn describe(parts: &[Part<'_>], layout: &Layout, frame: &Frame, generator: &str) -> Vec<u8> {
    let mut root = Root {
        asset: json!({ "version": "2.0", "generator": generator }),
        buffer_views: views(layout),
        buffers: json!([{ "byteLength": layout.bytes() }]),
        ..Root::default()
    };
    let (mut materials, mut meshes) = (HashMap::new(), HashMap::new());
    let (mut first_vertex, mut first_index) = (0, 0);

    for part in parts {
        let style = part.style;
        let mut add =
            |buffer_view, first: u64, components: usize, component_type, count, bounds: Option<Bounds>| {
                root.accessors.push(Accessor {
                    buffer_view,
                    byte_offset: first * 4 * components as u64,
                    component_type,
                    count,
                    r#type: ["SCALAR", "VEC2", "VEC3", "VEC4"][components - 1],
                    min: bounds.map(|bounds| narrow(bounds.min)),
                    max: bounds.map(|bounds| narrow(bounds.max)),
                });
                root.accessors.len() - 1
            };
        let mut attributes = BTreeMap::new();
        for (view, &attribute) in layout.attributes.iter().enumerate() {
            if attribute != Attribute::Normal || style.normals {
                let bounds = (attribute == Attribute::Position).then(|| frame.bounds(part.bounds));
                let accessor = add(view, first_vertex, attribute.components(), FLOAT, part.vertices, bounds);
                attributes.insert(attribute.semantic(), accessor);
            }
        }
        let indices = add(layout.attributes.len(), first_index, 1, UNSIGNED_INT, part.indices(), None);
        first_vertex += part.vertices as u64;
        first_index += part.indices() as u64;

        let material = *materials.entry(style.finish).or_insert_with(|| {
            root.materials.push(Material::new(style.finish));
            root.materials.len() - 1
        });
        // Importers make one object of a mesh, and many cannot mix lines and triangles in it.
        let mesh = *meshes.entry((style.name, style.lines)).or_insert_with(|| {
            root.nodes.push(Node {
                name: style.name,
                mesh: root.meshes.len(),
                translation: (frame.offset != [0.; 3]).then_some(frame.offset),
                scale: (frame.zoom != 1.).then_some([frame.zoom.recip(); 3]),
            });
            root.meshes.push(Mesh { name: style.name, primitives: Vec::with_capacity(1) });
            root.meshes.len() - 1
        });
        let mode = if style.lines { LINES } else { TRIANGLES };
        root.meshes[mesh].primitives.push(Primitive { attributes, indices, material, mode });
    }
    root.scenes = json!([{ "nodes": Vec::from_iter(0..root.nodes.len()) }]);
    serde_json::to_vec(&root).expect("every key is a string")
}

/// A view of each attribute, then one of the indices.
fn views(layout: &Layout) -> Vec<Value> {
    let mut end = 0;
    let mut view = |length: u64, target: u32| {
        end += length;
        json!({ "buffer": 0, "byteOffset": end - length, "byteLength": length, "target": target })
    };
    let mut views = Vec::new();
    for attribute in layout.attributes {
        let mut view = view(layout.vertices * attribute.size() as u64, ARRAY_BUFFER);
        view["byteStride"] = attribute.size().into();
        views.push(view);
    }
    views.push(view(layout.indices * 4, ELEMENT_ARRAY_BUFFER));
    views
}
