//! What `scripts/install` leaves behind.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{Prefix, installer, program, run};

pub fn symbols(library: &Path, options: &[&str]) -> BTreeSet<String> {
    let listing = run(Command::new("nm").arg("--just-symbols").args(options).arg(library));
    listing.lines().map(str::to_owned).collect()
}

#[test]
fn exports_the_functions_of_the_header_and_nothing_else() {
    let prefix = Prefix::install(&[]);
    let header = fs::read_to_string(prefix.path("include/evalmesh.h")).unwrap();
    let declarations = header.lines().filter(|line| line.starts_with(char::is_alphabetic));
    let name = |line: &str| Some(line.split_once('(')?.0.rsplit([' ', '*']).next()?.to_owned());
    let declared: BTreeSet<_> = declarations.filter_map(name).collect();
    assert!(declared.contains("evalmesh_map2f") && declared.iter().all(|name| name.starts_with("evalmesh_")));
    for (library, table) in [("lib/libevalmesh.so", "--dynamic"), ("lib/libevalmesh.a", "--extern-only")] {
        assert_eq!(symbols(&prefix.path(library), &[table, "--defined-only"]), declared, "{library}");
    }
}

#[test]
fn links_statically() {
    let prefix = Prefix::install(&[]);
    run(&mut Command::new(prefix.compile("cc -std=c99 -static", &program("arrays"), "--static evalmesh")));
}

#[test]
fn stages_for_a_package() {
    let stage = Prefix::empty();
    let root = stage.path("a stage");
    run(installer().env("DESTDIR", &root).env("PREFIX", "/opt/em").env("LIBDIR", "/opt/em/lib64"));
    let lib = root.join("opt/em/lib64");
    assert!(lib.join("libevalmesh_gl.so").exists() && root.join("opt/em/include/evalmesh_gl.h").exists());
    let query = |option| {
        run(Command::new("pkg-config")
            .env("PKG_CONFIG_PATH", lib.join("pkgconfig"))
            .args([option, "evalmesh"]))
    };
    assert_eq!(query("--cflags").trim(), "-I/opt/em/include");
    assert_eq!(query("--libs").trim(), "-L/opt/em/lib64 -levalmesh");
    assert_eq!(query("--modversion").trim(), env!("CARGO_PKG_VERSION"));

    let dynamic = run(Command::new("objdump").arg("-p").arg(lib.join("libevalmesh.so")));
    let soname = dynamic.lines().find_map(|line| line.trim().strip_prefix("SONAME")).unwrap().trim();
    assert!(soname.starts_with("libevalmesh.so.") && lib.join(soname).exists(), "{soname}");
}
