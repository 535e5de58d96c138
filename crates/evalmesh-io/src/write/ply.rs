//! Binary PLY: vertices with all their attributes, triangles as faces, and polylines as edges.

use super::Job;
use super::colors;
use super::narrowing::needs_doubles;
use super::stream::{Stream, records};
use super::survey::segments;
use crate::Error;

const REALS: [&str; 8] = ["x", "y", "z", "nx", "ny", "nz", "s", "t"];
const CHANNELS: [&str; 4] = ["red", "green", "blue", "alpha"];

pub fn write(job: &Job<'_>, stream: &mut Stream<'_>) -> Result<(), Error> {
    let Job { mesh, frame, .. } = job;
    let doubles = needs_doubles(job);
    let (real, real_size) = if doubles { ("double", 8) } else { ("float", 4) };
    let colors = colors::tinted(mesh);
    let channels = if colors.is_empty() { &[][..] } else { &CHANNELS };
    let (vertices, triangles, edges) = (mesh.positions.len(), mesh.triangles.len(), job.survey.segments);

    let mut header = format!("ply\nformat binary_little_endian 1.0\ncomment {}\n", job.credit());
    header += &format!("element vertex {vertices}\n");
    header.extend(REALS.map(|name| format!("property {real} {name}\n")));
    header.extend(channels.iter().map(|name| format!("property uchar {name}\n")));
    if triangles > 0 {
        header += &format!("element face {triangles}\nproperty list uchar uint vertex_indices\n");
    }
    if edges > 0 {
        header += &format!("element edge {edges}\nproperty uint vertex1\nproperty uint vertex2\n");
    }
    header += "end_header\n";
    stream.start(header.as_bytes(), vertices + triangles + edges)?;

    stream.items(0..vertices, |range, buffer| {
        let size = REALS.len() * real_size + channels.len();
        for (record, vertex) in records(buffer, range.len(), size).zip(range) {
            let [x, y, z] = frame.point(mesh.positions[vertex]);
            let ([nx, ny, nz], [s, t]) = (mesh.normals[vertex], mesh.texture_coordinates[vertex]);
            let reals = [x, y, z, nx, ny, nz, s, t];
            let record = if doubles { record.doubles(reals) } else { record.floats(reals) };
            if let Some(&color) = colors.get(vertex) {
                record.bytes(&colors::bytes(color));
            }
        }
    })?;
    stream.items(0..triangles, |range, buffer| {
        for (record, &triangle) in records(buffer, range.len(), 13).zip(&mesh.triangles[range]) {
            record.bytes(&[3]).integers(triangle);
        }
    })?;
    stream.runs(mesh.polylines.iter().map(|polyline| ((), segments(polyline))), |(), range, buffer| {
        for (record, vertex) in records(buffer, range.len(), 8).zip(range) {
            record.integers([vertex as u32, vertex as u32 + 1]);
        }
    })?;
    Ok(())
}
