//! The library as C programs meet it: installed, found by `pkg-config`, and run under Valgrind.

#![cfg(target_os = "linux")]

mod header;
mod install;
mod manual;
mod picture;
mod support;

use support::{C99, Prefix, program, run};

#[test]
fn calls_do_what_the_header_says() {
    let prefix = Prefix::install(&[]);
    for name in ["arrays", "errors", "mesh", "nurbs", "queries", "random_calls", "sink"] {
        let program = prefix.compile(C99, &program(name), "evalmesh");
        prefix.check(&program);
        // Valgrind hides the widest instruction sets.
        run(&mut prefix.command(program));
    }
}

#[test]
fn starts_no_threads_and_survives_a_fork() {
    let prefix = Prefix::install(&[]);
    run(&mut prefix.command(prefix.compile("cc -std=c99 -pthread", &program("process"), "evalmesh")));
}

#[test]
fn bare_library_needs_only_malloc() {
    let prefix = Prefix::install(&["--bare"]);
    let allowed =
        "malloc free abort memcpy memmove memset memcmp bcmp strlen _Unwind_Resume _GLOBAL_OFFSET_TABLE_";
    for symbol in install::symbols(&prefix.path("lib/libevalmesh.a"), &["--undefined-only"]) {
        assert!(allowed.split(' ').any(|name| name == symbol), "it needs {symbol}");
    }
    for name in ["arrays", "errors", "nurbs", "queries", "sink"] {
        prefix.check(&prefix.compile(C99, &program(name), "evalmesh"));
    }
    let wrapped = "cc -std=c99 -Wl,--wrap=malloc,--wrap=free";
    prefix.check(&prefix.compile(wrapped, &program("small_heap"), "evalmesh"));
}

#[test]
fn benchmarks_compile() {
    let prefix = Prefix::install(&[]);
    for name in ["grids", "splines"] {
        prefix.compile(C99, format!("{}/bench/c/{name}.c", support::ROOT).as_ref(), "evalmesh");
    }
}
