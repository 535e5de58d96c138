//! Times each reader on 100,000 patches, OBJ also on half a million triangles, and each writer on two million triangles into the page cache.

#[path = "../tests/iges/writer.rs"]
#[expect(dead_code, reason = "the tests of the reader use the rest")]
mod writer;

use std::error::Error;
use std::fs;
use std::time::Instant;

use evalmesh::bezier::Patch;
use evalmesh::mesh::Options;
use evalmesh_io::{OutputFormat, WriteOptions};

const PATCHES: usize = 100_000;

fn main() -> Result<(), Box<dyn Error>> {
    for write in [newell, bpt, bez, json, obj, iges] {
        let text = write(PATCHES);
        let format = evalmesh_io::parse(text.as_bytes())?.format;
        let seconds = best(|| evalmesh_io::parse(text.as_bytes()))?;
        report(&format!("read {format}"), text.len() as u64, seconds);
    }

    let mut model = evalmesh_io::parse(bpt(1000).as_bytes())?.model;
    let mut polygons = Vec::new();
    let mesh = model.mesh(&Options::default().with_grid(16))?;
    evalmesh_io::write_to(&mut polygons, OutputFormat::Obj, &mesh, &WriteOptions::default())?;
    report("read OBJ triangles", polygons.len() as u64, best(|| evalmesh_io::parse(&polygons))?);

    for label in ["", " with colours"] {
        let mesh = model.mesh(&Options::default().with_grid(32))?;
        for format in OutputFormat::ALL {
            // Each run makes a new file, which is deleted with its folder after the clock stops.
            let mut bytes = 0;
            let seconds = best(|| {
                let folder = tempfile::tempdir()?;
                let path = folder.path().join("mesh").with_extension(format.extension());
                evalmesh_io::write(&path, &mesh, &WriteOptions::default())?;
                bytes = fs::metadata(path)?.len();
                Ok::<_, evalmesh_io::Error>(folder)
            })?;
            report(&format!("write {format}{label}"), bytes, seconds);
        }
        let color = Patch::new([1, 2], &[[0.9, 0.2, 0.1, 1.], [0.1, 0.4, 0.8, 1.]])?;
        model.faces.iter_mut().for_each(|face| face.color = Some(color.clone().into()));
    }
    Ok(())
}

/// The shortest of several runs, in seconds, without the time to drop what they return.
fn best<T, E>(mut run: impl FnMut() -> Result<T, E>) -> Result<f64, E> {
    (0..7).try_fold(f64::INFINITY, |best, _| {
        let start = Instant::now();
        let _kept = run()?;
        Ok(best.min(start.elapsed().as_secs_f64()))
    })
}

fn report(job: &str, bytes: u64, seconds: f64) {
    let megabytes = bytes as f64 / 1e6;
    println!("{job:24}{megabytes:6.0} MB{:6.0} ms{:7.0} MB/s", seconds * 1e3, megabytes / seconds);
}

/// The 16 points of one patch of a wavy sheet, each with its numbers parted by `separator`.
fn points(patch: usize, separator: &str) -> Vec<String> {
    let point = |k: usize| {
        let [x, y] = [patch % 100 * 3 + k % 4, patch / 100 * 3 + k / 4].map(|step| step as f64 / 7.);
        format!("{x:.6}{separator}{y:.6}{separator}{:.6}", (3. * x).sin() * (2. * y).cos())
    };
    (0..16).map(point).collect()
}

fn each(count: usize, separator: &str, item: impl Fn(usize) -> String) -> String {
    Vec::from_iter((0..count).map(item)).join(separator)
}

fn newell(count: usize) -> String {
    let indices = each(count, "\n", |patch| each(16, ",", |k| (16 * patch + k + 1).to_string()));
    format!(
        "{count}\n{indices}\n{}\n{}",
        16 * count,
        each(count, "\n", |patch| points(patch, ",").join("\n"))
    )
}

fn bpt(count: usize) -> String {
    format!("{count}\n3 3\n{}", each(count, "\n3 3\n", |patch| points(patch, " ").join("\n")))
}

fn bez(count: usize) -> String {
    format!("{count}\n{}", each(count, "\n\n", |patch| rows(patch, " ", " ", "\n")))
}

fn json(count: usize) -> String {
    let face =
        |patch| format!(r#"{{"vertex": {{"points": [[[{}]]]}}}}"#, rows(patch, ", ", "], [", "]], [["));
    format!(r#"{{"evalmesh": 1, "faces": [{}]}}"#, each(count, ",\n", face))
}

fn obj(count: usize) -> String {
    let surface = format!("surf 0 1 0 1 {}\nend", each(16, " ", |k| format!("-{}", 16 - k)));
    let patch = |patch| format!("v {}\n{surface}", points(patch, " ").join("\nv "));
    format!("cstype bezier\ndeg 3 3\n{}", each(count, "\n", patch))
}

fn iges(count: usize) -> String {
    let start = format!("128,3,3,3,3,0,0,1,0,0,{}{}", "0,0,0,0,1,1,1,1,".repeat(2), "1,".repeat(16));
    let mut file = writer::Iges::new();
    (0..count).for_each(|patch| _ = file.add(format!("{start}{},0,1,0,1", points(patch, ",").join(","))));
    file.to_string()
}

fn rows(patch: usize, between_numbers: &str, between_points: &str, between_rows: &str) -> String {
    let points = points(patch, between_numbers);
    each(4, between_rows, |row| points[4 * row..][..4].join(between_points))
}
