//! Binary glTF 2.0: a chunk of JSON, then a chunk with each attribute of all the vertices, and the indices.

mod parts;
mod scene;

use std::ops::Range;

use evalmesh::mesh::Mesh;

use self::parts::Part;
use super::Job;
use super::frame::Frame;
use super::narrowing::{Loss, Narrowing};
use super::stream::{Stream, records};
use crate::{Error, ErrorKind};

#[derive(Clone, Copy, PartialEq)]
enum Attribute {
    Position,
    Normal,
    Texture,
    Color,
}

impl Attribute {
    fn semantic(self) -> &'static str {
        ["POSITION", "NORMAL", "TEXCOORD_0", "COLOR_0"][self as usize]
    }

    fn components(self) -> usize {
        [3, 3, 2, 4][self as usize]
    }

    fn size(self) -> usize {
        4 * self.components()
    }

    fn encode(self, mesh: &Mesh, frame: &Frame, range: Range<usize>, buffer: &mut Vec<u8>) {
        fn floats<const N: usize>(
            buffer: &mut Vec<u8>,
            values: &[[f64; N]],
            f: impl Fn([f64; N]) -> [f64; N],
        ) {
            for (record, &value) in records(buffer, values.len(), 4 * N).zip(values) {
                record.floats(f(value));
            }
        }
        match self {
            Self::Position => floats(buffer, &mesh.positions[range], |position| frame.point(position)),
            // glTF allows only unit normals, even where a surface has no area and so none.
            Self::Normal => floats(buffer, &mesh.normals[range], |normal| {
                if normal == [0.; 3] { [0., 1., 0.] } else { frame.direction(normal) }
            }),
            // An image's origin is at the bottom in OpenGL, and at the top in glTF.
            Self::Texture => floats(buffer, &mesh.texture_coordinates[range], |[s, t]| [s, 1. - t]),
            Self::Color => floats(buffer, &mesh.colors[range], linear),
        }
    }
}

/// The light that an sRGB colour stands for, and its alpha.
#[inline]
fn linear(color: [f64; 4]) -> [f64; 4] {
    let light = |srgb: f64| {
        if srgb <= 0.04045 { srgb / 12.92 } else { (((srgb + 0.055) / 1.055) as f32).powf(2.4).into() }
    };
    let [red, green, blue, alpha] = color.map(|channel| channel.clamp(0., 1.));
    [light(red), light(green), light(blue), alpha]
}

/// What the binary chunk holds.
struct Layout {
    attributes: &'static [Attribute],
    vertices: u64,
    indices: u64,
}

impl Layout {
    fn new(mesh: &Mesh, parts: &[Part<'_>]) -> Self {
        let all = &[Attribute::Position, Attribute::Normal, Attribute::Texture, Attribute::Color];
        Self {
            attributes: if mesh.colors.is_empty() { &all[..3] } else { all },
            vertices: parts.iter().map(|part| part.vertices as u64).sum(),
            indices: parts.iter().map(|part| part.indices() as u64).sum(),
        }
    }

    fn bytes(&self) -> u64 {
        self.attributes.iter().map(|attribute| attribute.size() as u64 * self.vertices).sum::<u64>()
            + 4 * self.indices
    }
}

pub fn write(job: &Job<'_>, stream: &mut Stream<'_>) -> Result<(), Error> {
    let mesh = job.mesh;
    let (frame, narrowing) = fit(job).map_err(|cause| Error::new(ErrorKind::Unrepresentable, cause))?;
    let parts = parts::gather(mesh, &narrowing);
    let layout = Layout::new(mesh, &parts);
    let head = head(scene::describe(&parts, &layout, &frame, &job.credit()), layout.bytes())?;
    stream.start(
        &head,
        parts.iter().map(|part| layout.attributes.len() * part.vertices + part.elements).sum(),
    )?;

    let members =
        |lines| parts.iter().filter(move |part| part.style.lines == lines).flat_map(|part| &part.members);
    for attribute in layout.attributes {
        let vertices = members(false).chain(members(true)).map(|member| ((), member.vertices.clone()));
        stream.runs(vertices, |(), range, buffer| attribute.encode(mesh, &frame, range, buffer))?;
    }
    let triangles =
        members(false).flat_map(|face| narrowing.kept(face.elements.clone()).map(|run| (face.shift, run)));
    stream.runs(triangles, |shift, range, buffer| {
        let indices = mesh.triangles[range].as_flattened();
        for (record, index) in records(buffer, indices.len(), 4).zip(indices) {
            record.integers([index - shift]);
        }
    })?;
    stream.runs(
        members(true).map(|curve| (curve.shift, curve.elements.clone())),
        |shift, range, buffer| {
            for (record, vertex) in records(buffer, range.len(), 8).zip(range) {
                record.integers([0, 1].map(|step| vertex as u32 - shift + step));
            }
        },
    )?;
    Ok(())
}

/// A frame in which floats hold the mesh: its own if that will do, or else one about its centre.
fn fit(job: &Job<'_>) -> Result<(Frame, Narrowing), String> {
    if !job.survey.texture_fits {
        return Err("GLB's 32-bit floats cannot hold texture coordinates this large; OBJ and PLY can".into());
    }
    let attempt = |frame| Narrowing::new(job, &frame).map(|narrowing| (frame, narrowing));
    attempt(job.frame)
        .or_else(|_| {
            attempt(job.frame.centred_on(job.frame.bounds(job.survey.bounds)).ok_or(Loss::Position)?)
        })
        .map_err(|loss| loss.explain("GLB"))
}

/// All that comes before the binary chunk's `data` bytes.
fn head(mut json: Vec<u8>, data: u64) -> Result<Vec<u8>, Error> {
    json.resize(json.len().next_multiple_of(4), b' ');
    let total = 12 + 8 + json.len() as u64 + 8 + data;
    let Ok(total) = u32::try_from(total) else {
        let size = total as f64 / f64::from(1 << 30);
        let cause = format!("GLB cannot hold more than 4 GiB, and this mesh needs {size:.2}; PLY can");
        return Err(Error::new(ErrorKind::TooLarge, cause));
    };
    let [version, total, json_length, data] =
        [2, total, json.len() as u32, data as u32].map(u32::to_le_bytes);
    Ok([&b"glTF"[..], &version, &total, &json_length, b"JSON", &json, &data, b"BIN\0"].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_must_be_under_4_gib() {
        let overhead = head(b"{}".into(), 0).unwrap().len() as u64;
        assert_eq!(
            head(b"{}".into(), (1 << 32) - 4 - overhead).unwrap()[8..12],
            (u32::MAX - 3).to_le_bytes()
        );
        let error = head(b"{}".into(), (1 << 32) - overhead).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge);
        assert!(error.to_string().contains("4 GiB"));
    }
}
