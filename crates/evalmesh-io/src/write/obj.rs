//! Wavefront OBJ: positions shared between faces, and a normal and texture coordinates for each vertex.

use std::collections::HashMap;

use evalmesh::mesh::Mesh;

use super::Job;
use super::colors;
use super::narrowing::needs_doubles;
use super::stream::Stream;
use super::survey::segments;
use crate::Error;
use crate::report::is_disruptive;

pub fn write(job: &Job<'_>, stream: &mut Stream<'_>) -> Result<(), Error> {
    let Job { mesh, frame, survey, .. } = job;
    let doubles = needs_doubles(job);
    let colors = colors::tinted(mesh);
    let (numbers, listed) = share_positions(mesh, &colors);
    let vertices = mesh.positions.len();
    let items = listed.len() + vertices + survey.face_vertices + mesh.triangles.len() + survey.segments;
    stream.start(format!("# {}\n", job.credit()).as_bytes(), items)?;

    stream.items(0..listed.len(), |range, text| {
        for vertex in listed[range].iter().map(|&vertex| vertex as usize) {
            text.push(b'v');
            reals(text, frame.point(mesh.positions[vertex]), doubles);
            if let Some(&[red, green, blue, _]) = colors.get(vertex) {
                reals(text, [red, green, blue].map(|channel| channel.clamp(0., 1.)), false);
            }
            text.push(b'\n');
        }
    })?;
    stream.items(0..vertices, |range, text| lines(text, b"vt", &mesh.texture_coordinates[range], doubles))?;
    stream.items(0..survey.face_vertices, |range, text| lines(text, b"vn", &mesh.normals[range], false))?;

    let mut groups = Groups(None);
    let faces = mesh.faces.iter().map(|face| (&face.name, face.triangles.clone()));
    stream.runs(faces.map(|(name, range)| (groups.enter(name, &range), range)), |group, range, text| {
        group.announce(text, range.start);
        for triangle in &mesh.triangles[range] {
            text.push(b'f');
            for &vertex in triangle {
                let attributes = corner(text, &numbers, vertex as usize);
                text.extend_from_within(attributes..);
            }
            text.push(b'\n');
        }
    })?;
    let curves = mesh.polylines.iter().map(|polyline| (&polyline.name, segments(polyline)));
    stream.runs(curves.map(|(name, range)| (groups.enter(name, &range), range)), |group, range, text| {
        group.announce(text, range.start);
        for vertex in range {
            text.push(b'l');
            corner(text, &numbers, vertex);
            corner(text, &numbers, vertex + 1);
            text.push(b'\n');
        }
    })?;
    Ok(())
}

/// The number of each vertex's `v` line, and the vertex that each of those lines lists.
///
/// A `v` line carries the colour too, so welded vertices share one only where their colours look alike.
fn share_positions(mesh: &Mesh, colors: &[[f64; 4]]) -> (Vec<u32>, Vec<u32>) {
    let (mut numbers, mut listed) = (Vec::with_capacity(mesh.welded.len()), Vec::new());
    let mut recolored = HashMap::new();
    for (&first, vertex) in mesh.welded.iter().zip(0..) {
        let mut list = || {
            listed.push(vertex);
            listed.len() as u32
        };
        let color = |vertex: u32| colors.get(vertex as usize).copied().unwrap_or_default();
        let differs = |c: usize| (color(vertex)[c] - color(first)[c]).abs() > 0.5 / 255.;
        numbers.push(
            if first == vertex || mesh.positions[first as usize] != mesh.positions[vertex as usize] {
                list()
            } else if (0..3).any(differs) {
                *recolored.entry((first, colors::bytes(color(vertex)))).or_insert_with(list)
            } else {
                numbers[first as usize]
            },
        );
    }
    (numbers, listed)
}

fn lines<const N: usize>(text: &mut Vec<u8>, keyword: &[u8; 2], points: &[[f64; N]], doubles: bool) {
    for &point in points {
        text.extend_from_slice(keyword);
        reals(text, point, doubles);
        text.push(b'\n');
    }
}

/// Appends each value in the fewest digits that give it back.
#[inline]
fn reals<const N: usize>(text: &mut Vec<u8>, values: [f64; N], doubles: bool) {
    let mut digits = zmij::Buffer::new();
    for value in values {
        let digits = if doubles { digits.format_finite(value) } else { digits.format_finite(value as f32) };
        text.push(b' ');
        text.extend_from_slice(digits.as_bytes());
    }
}

/// Appends ` v/vt`, and returns where `/vt` starts: it is also the `/vn` that a face adds.
#[inline]
fn corner(text: &mut Vec<u8>, numbers: &[u32], vertex: usize) -> usize {
    let mut digits = itoa::Buffer::new();
    text.push(b' ');
    text.extend_from_slice(digits.format(numbers[vertex]).as_bytes());
    let attributes = text.len();
    text.push(b'/');
    text.extend_from_slice(digits.format(vertex as u32 + 1).as_bytes());
    attributes
}

/// The name in force, as faces and curves go by.
struct Groups<'a>(Option<&'a str>);

/// The `g` line, if any, that comes before the first item of a face or curve.
#[derive(Clone, Copy)]
struct Group<'a> {
    name: Option<&'a str>,
    first: usize,
}

impl<'a> Groups<'a> {
    fn enter(&mut self, name: &'a Option<String>, items: &std::ops::Range<usize>) -> Group<'a> {
        let name = name.as_deref().filter(|name| !name.is_empty());
        let changed = !items.is_empty() && std::mem::replace(&mut self.0, name) != name;
        Group { name: changed.then(|| name.unwrap_or("default")), first: items.start }
    }
}

impl Group<'_> {
    fn announce(self, text: &mut Vec<u8>, item: usize) {
        if let Some(name) = self.name.filter(|_| item == self.first) {
            // These would start another group, another line or a comment, or join the next line on.
            let special = |c: char| c.is_whitespace() || is_disruptive(c) || c == '#' || c == '\\';
            text.extend_from_slice(format!("g {}\n", name.replace(special, "_")).as_bytes());
        }
    }
}
