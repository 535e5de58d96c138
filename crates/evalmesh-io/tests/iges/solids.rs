//! Solids that Open CASCADE models, measures and writes, in each of its styles.

use std::path::Path;
use std::process::Command;

use evalmesh::mesh::Options;

use crate::measure;

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn check(path: &Path, expected: [f64; 2]) -> Result<(), Box<dyn std::error::Error>> {
    let mesh = evalmesh_io::read(path)?.model.mesh(&Options::default().with_tolerance(2e-3))?;
    let found = measure(&mesh);
    if mesh.open_edges > 0 || (0..2).any(|k| (found[k] / expected[k] - 1.).abs() > 3e-3) {
        return Err(
            format!("{} open edges; area and volume {found:?}, not {expected:?}", mesh.open_edges).into()
        );
    }
    Ok(())
}

#[test]
fn solids_are_closed_and_have_their_area_and_volume() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("solids");
    let libraries = "IGES XSBase Offset Fillet BO Prim TopAlgo BRep GeomBase G3d Math ernel".split(' ');
    run(Command::new("c++")
        .args(["-std=c++17", "-isystem", "/usr/include/opencascade"])
        .args([concat!(env!("CARGO_MANIFEST_DIR"), "/tests/iges/solids.cpp"), "-o"])
        .arg(&program)
        .args(libraries.map(|name| format!("-lTK{name}"))));

    let list = run(Command::new(program).arg(folder.path()));
    assert!(list.lines().count() > 100);
    let failures = Vec::from_iter(list.lines().filter_map(|line| {
        let [name, area, volume] = Vec::from_iter(line.split(' ')).try_into().unwrap();
        let result = check(&folder.path().join(name), [area, volume].map(|number| number.parse().unwrap()));
        result.err().map(|error| format!("{name}: {error}"))
    }));
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
