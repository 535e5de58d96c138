//! `evalmesh.h` is current, and right for C and C++.

use std::fmt::Write;
use std::{env, fs};

use evalmesh::gl;

use crate::support::{CRATE, Prefix, run};

macro_rules! groups {
    ($($title:literal: $($name:ident)*;)*) => { &[$(($title, &[$((stringify!($name), gl::$name)),*])),*] };
}

/// The constants take their values from the core, which cbindgen cannot see into.
const CONSTANTS: &[(&str, &[(&str, u32)])] = groups! {
    "Targets of evalmesh_map1f and evalmesh_map1d":
        MAP1_COLOR_4 MAP1_INDEX MAP1_NORMAL MAP1_TEXTURE_COORD_1 MAP1_TEXTURE_COORD_2 MAP1_TEXTURE_COORD_3
        MAP1_TEXTURE_COORD_4 MAP1_VERTEX_3 MAP1_VERTEX_4;
    "Targets of evalmesh_map2f and evalmesh_map2d":
        MAP2_COLOR_4 MAP2_INDEX MAP2_NORMAL MAP2_TEXTURE_COORD_1 MAP2_TEXTURE_COORD_2 MAP2_TEXTURE_COORD_3
        MAP2_TEXTURE_COORD_4 MAP2_VERTEX_3 MAP2_VERTEX_4;
    "For evalmesh_enable, beside the targets": AUTO_NORMAL;
    "For evalmesh_get_mapfv and its relatives": COEFF ORDER DOMAIN;
    "For evalmesh_get_floatv and its relatives":
        MAX_EVAL_ORDER MAP1_GRID_DOMAIN MAP1_GRID_SEGMENTS MAP2_GRID_DOMAIN MAP2_GRID_SEGMENTS;
    "For evalmesh_eval_mesh1 and evalmesh_eval_mesh2": POINT LINE FILL;
    "For evalmesh_begin":
        POINTS LINES LINE_LOOP LINE_STRIP TRIANGLES TRIANGLE_STRIP TRIANGLE_FAN QUADS QUAD_STRIP POLYGON;
    "For evalmesh_push_attrib": CURRENT_BIT ENABLE_BIT EVAL_BIT TEXTURE_BIT ALL_ATTRIB_BITS;
    "Errors": INVALID_ENUM INVALID_VALUE INVALID_OPERATION STACK_OVERFLOW STACK_UNDERFLOW OUT_OF_MEMORY;
};

fn generate() -> String {
    let mut defines = format!("\n#define EVALMESH_VERSION \"{}\"", env!("CARGO_PKG_VERSION"));
    for (title, constants) in CONSTANTS {
        write!(defines, "\n\n// {title}.").unwrap();
        for (name, value) in *constants {
            write!(defines, "\n#define EVALMESH_{name} {value:#06X}").unwrap();
        }
    }
    let mut config = cbindgen::Config::from_file(format!("{CRATE}/cbindgen.toml")).unwrap();
    config.after_includes = Some(defines);
    let builder = cbindgen::Builder::new().with_config(config).with_src(format!("{CRATE}/src/lib.rs"));
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    // `Handle` is renamed to a pointer type, and so is followed by a space.
    String::from_utf8(header)
        .unwrap()
        .replace("* context", "*context")
        .replace("struct evalmesh_context *", "evalmesh_context *")
}

#[test]
fn is_current() {
    let (path, header) = (format!("{CRATE}/include/evalmesh.h"), generate());
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write(&path, &header).unwrap();
    }
    assert!(
        fs::read_to_string(&path).unwrap() == header,
        "evalmesh.h is stale; its top says how to renew it"
    );
}

#[test]
fn agrees_with_opengl_in_c_and_cpp() {
    let mut source = "#include <evalmesh.h>\n#include <GL/gl.h>\n#include <evalmesh.h>\n".to_owned();
    for (name, _) in CONSTANTS.iter().flat_map(|(_, constants)| *constants) {
        writeln!(source, "#if EVALMESH_{name} != GL_{name}\n#error {name}\n#endif").unwrap();
    }
    source += "int main(void) { evalmesh_context_free(evalmesh_context_new()); return 0; }\n";
    let prefix = Prefix::install(&[]);
    let source = prefix.write("header.c", &source);
    for compiler in ["cc -std=c99", "cc -std=c17", "c++ -xc++ -std=c++11", "c++ -xc++ -std=c++20"] {
        run(&mut prefix.command(prefix.compile(compiler, &source, "evalmesh")));
    }
}
