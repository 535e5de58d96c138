//! The examples, run as a user would run them. `cargo test` builds them unless it is told to build one test alone.

use std::path::{Path, PathBuf};
use std::process::Command;

use evalmesh::mesh::Options;
use glam::{DVec3, Vec3};

fn example(name: &str) -> PathBuf {
    std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join("examples").join(name)
}

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../samples").join(name)
}

#[test]
fn readback_writes_the_vertices_that_the_cpu_makes() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.ply");
    let run = Command::new(example("readback")).arg(sample("vase.bpt")).arg("6").arg(&out).output().unwrap();
    assert!(run.status.success(), "{run:?}");

    let expected =
        evalmesh_io::read(sample("vase.bpt")).unwrap().model.mesh(&Options::default().with_grid(6)).unwrap();
    let (count, bytes) = (expected.positions.len(), std::fs::read(out).unwrap());
    let text = String::from_utf8_lossy(&bytes);
    let (header, _) = text.split_once("end_header\n").unwrap();
    assert!(header.contains(&format!("element vertex {count}\n")), "{header}");
    assert!(header.contains(&format!("element face {}\n", expected.triangles.len())), "{header}");
    let records: Vec<[f32; 8]> = bytemuck::pod_collect_to_vec(&bytes[header.len() + 11..][..32 * count]);
    for (&position, &normal) in expected.positions.iter().zip(&expected.normals) {
        let [position, normal] = [position, normal].map(|vector| DVec3::from(vector).as_vec3());
        let is_it = |record: &[f32; 8]| {
            Vec3::from_slice(record).distance(position) < 1e-5
                && Vec3::from_slice(&record[3..]).distance(normal) < 1e-4
        };
        assert!(records.iter().any(is_it), "{position} with {normal}");
    }
}

#[test]
fn readback_refuses_a_trimmed_file_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.ply");
    let run =
        Command::new(example("readback")).arg(sample("flange.json")).arg("6").arg(&out).output().unwrap();
    assert_eq!(run.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&run.stderr).contains("is trimmed") && !out.exists(), "{run:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn the_window_draws_frames() {
    let mut command = Command::new("xvfb-run");
    command.args(["--auto-servernum", "timeout", "300"]).arg(example("window"));
    let run = command.args(["--frames", "20"]).output().unwrap();
    assert!(run.status.success() && run.stdout == b"20 frames drawn\n", "{run:?}");
}
