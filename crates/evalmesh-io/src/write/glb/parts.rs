//! Gathers faces and curves into as few primitives as their names and materials allow.

use std::collections::HashMap;
use std::ops::Range;

use evalmesh::mesh::Mesh;

use super::linear;
use crate::write::frame::Bounds;
use crate::write::narrowing::Narrowing;
use crate::write::survey::segments;

/// What the members of a part have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Style<'a> {
    pub name: Option<&'a str>,
    pub lines: bool,
    pub normals: bool,
    pub finish: Finish,
}

/// What tells one material from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Finish {
    /// The bits of the base colour's floats, which are linear.
    pub color: [u32; 4],
    pub double_sided: bool,
    pub translucent: bool,
}

/// One primitive. Its vertices are written together, so that a loader need not read another's.
pub struct Part<'a> {
    pub style: Style<'a>,
    pub members: Vec<Member>,
    pub vertices: usize,
    /// The number of its triangles or segments.
    pub elements: usize,
    /// In the mesh's coordinates.
    pub bounds: Bounds,
}

/// A face or curve.
pub struct Member {
    pub vertices: Range<usize>,
    /// Its triangles, or the first vertices of its segments.
    pub elements: Range<usize>,
    /// Taken from one of its vertices' index in the mesh, this gives the index in the part.
    pub shift: u32,
}

impl Part<'_> {
    pub fn indices(&self) -> usize {
        self.elements * if self.style.lines { 2 } else { 3 }
    }
}

/// The parts, in order of first appearance, which puts all triangles before any lines.
pub fn gather<'a>(mesh: &'a Mesh, narrowing: &Narrowing) -> Vec<Part<'a>> {
    let finish = |vertices: &Range<usize>, tint: Option<[f64; 4]>, double_sided| {
        let colors = mesh.colors.get(vertices.clone()).unwrap_or_default();
        let translucent = colors.iter().chain(&tint).any(|color| (color[3] as f32) < 1.);
        let color = tint.map_or([1.; 4], linear).map(|channel| (channel as f32).to_bits());
        Finish { color, double_sided, translucent }
    };
    let faces = mesh.faces.iter().map(|face| {
        let finish = finish(&face.vertices, face.tint, !face.closed);
        let style = Style { name: face.name.as_deref(), lines: false, normals: true, finish };
        (style, &face.vertices, face.triangles.clone(), narrowing.count(face.triangles.clone()))
    });
    let curves = mesh.polylines.iter().map(|curve| {
        let finish = finish(&curve.vertices, None, false);
        let style = Style { name: curve.name.as_deref(), lines: true, normals: curve.has_normals, finish };
        (style, &curve.vertices, segments(curve), segments(curve).len())
    });

    let (mut parts, mut places) = (Vec::new(), HashMap::new());
    for (style, vertices, elements, count) in faces.chain(curves).filter(|&(.., count)| count > 0) {
        let place = *places.entry(style).or_insert_with(|| {
            parts.push(Part { style, members: Vec::new(), vertices: 0, elements: 0, bounds: Bounds::EMPTY });
            parts.len() - 1
        });
        let part = &mut parts[place];
        let shift = (vertices.start - part.vertices) as u32;
        part.members.push(Member { vertices: vertices.clone(), elements, shift });
        part.vertices += vertices.len();
        part.elements += count;
        part.bounds = part.bounds.union(Bounds::of(&mesh.positions[vertices.clone()]));
    }
    parts
}
