//! The programs of `tests/c`, reaching GL in each of the ways that programs do.

use std::process::Command;

use crate::support::{DISPLAY, Folder, library, source, succeed};

const SUITE: &[&str] = &["suite", "systems", "state", "meshes", "current", "lists", "contexts", "nurbs"];
const OSMESA: &[&str] = &["-DOSMESA", "-lOSMesa", "-lGLU"];
const EGL: &[&str] = &["-DEGL", "-lEGL", "-lOpenGL", "-lGLU"];
const GLX: &[&str] = &["-DGLX", "-lGL", "-lGLU", "-lX11"];

/// Runs the suite on Mesa's evaluators, and then with the drop-in preloaded ahead of the tripwire.
fn check_preloaded(folder: &Folder, windowed: bool, program: &[&str], more: &[&str]) {
    let _display = windowed.then(|| DISPLAY.lock());
    let line = |side| [program, &[side, side], more].concat();
    succeed(&mut folder.command(windowed, &[], &line("mesa")));
    succeed(&mut folder.command(windowed, &[&library(), &folder.tripwire()], &line("drop-in")));
    assert!(folder.compare() >= 20);
}

/// With `unseen`, the window system is called through `dlsym`.
fn check_system(name: &str, options: &[&str], more: &[&str]) {
    let folder = Folder::new(name);
    check_preloaded(&folder, options == GLX, &[&folder.compile("suite", SUITE, options)], more);
}

#[test]
fn osmesa() {
    check_system("osmesa", OSMESA, &[]);
}

#[test]
fn egl_and_libopengl() {
    check_system("egl", EGL, &[]);
}

#[test]
fn egl_through_dlsym() {
    check_system("egl-unseen", EGL, &["unseen"]);
}

#[test]
fn glx_and_libgl() {
    check_system("glx", GLX, &[]);
}

#[test]
fn glx_through_dlsym() {
    check_system("glx-unseen", GLX, &["unseen"]);
}

#[test]
fn a_plug_in_that_loads_gl_in_private() {
    // OSMesa comes with libOpenGL beside it, for GLU, and that does not reach OSMesa's contexts.
    for (name, options) in [("plug-in-egl", EGL), ("plug-in-osmesa", OSMESA)] {
        let folder = Folder::new(name);
        let plug_in = folder.compile("suite.so", SUITE, &[&["-shared", "-fPIC"], options].concat());
        let loader = folder.compile("loader", &["loader"], &[]);
        succeed(&mut folder.command(false, &[&library()], &[&loader, &plug_in, "drop-in", "drop-in"]));
    }
}

#[test]
fn linked_and_under_valgrind() {
    let folder = Folder::new("linked");
    let program = folder.compile("suite", SUITE, &[&[&*library()], OSMESA].concat());
    let suppressions = format!("--suppressions={}", source("mesa.supp"));
    let valgrind = ["valgrind", "--quiet", "--error-exitcode=9", "--leak-check=full", &suppressions];
    let mut command =
        folder.command(false, &[], &[&valgrind[..], &[&program, "drop-in", "drop-in"]].concat());
    // Compiling shaders to machine code would take Valgrind minutes.
    succeed(command.env("GALLIUM_DRIVER", "softpipe").env("DRAW_USE_LLVM", "0"));
}

#[test]
fn the_tripwire_works() {
    let folder = Folder::new("tripwire");
    let line = [&*folder.compile("suite", SUITE, OSMESA), "mesa", "mesa"];
    let output = folder.command(false, &[&folder.tripwire()], &line).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("reached the host's glMap1f"));
}

#[test]
fn opengl_es() {
    let folder = Folder::new("embedded");
    let program =
        folder.compile("embedded", &["embedded"], &[&library(), "-lGLESv1_CM", "-lEGL", "-pedantic"]);
    succeed(&mut folder.command(false, &[], &[&program]));
}

#[test]
fn nurbs_on_a_host_that_keeps_its_evaluators() {
    let folder = Folder::new("opengl-1");
    let program = folder.compile("suite", &["suite", "systems", "nurbs"], EGL);
    for (side, preload) in [("mesa", ""), ("drop-in", &library())] {
        let mut command = folder.command(false, &[preload], &[&program, "mesa", side]);
        succeed(command.env("MESA_GL_VERSION_OVERRIDE", "1.5"));
    }
    // The host's maps are not ours to read.
    std::fs::remove_file(folder.0.join("mesa/nurbs_take_the_programs_own_maps-0.rgba")).unwrap();
    assert!(folder.compare() >= 9);
}

#[test]
fn glus_tessellator_needs_no_context() {
    let folder = Folder::new("tessellator");
    let program = folder.compile("tessellator", &["tessellator"], &["-lGLU"]);
    succeed(&mut folder.command(false, &[], &[&program, "libGLU"]));
    let valgrind = ["valgrind", "--quiet", "--error-exitcode=9", "--leak-check=full"];
    succeed(&mut folder.command(false, &[&library()], &[&valgrind[..], &[&program, "drop-in"]].concat()));
}

#[test]
fn random_calls() {
    let folder = Folder::new("random");
    let program = folder.compile("random_calls", &["random_calls", "systems"], OSMESA);
    succeed(&mut folder.command(false, &[&library(), &folder.tripwire()], &[&program]));
}

#[test]
fn a_process_without_gl_is_unaffected() {
    let script = "grep -c -e libGL -e libEGL -e OSMesa /proc/$$/maps; grep -c evalmesh_gl /proc/$$/maps; \
         ls /proc/$$/task";
    let output = succeed(Command::new("sh").args(["-c", script]).env("LD_PRELOAD", library()));
    let text = String::from_utf8(output.stdout).unwrap();
    let [gl, drop_in, _one_thread] = text.lines().collect::<Vec<_>>()[..] else { panic!("{text}") };
    assert!(gl == "0" && drop_in != "0" && output.stderr.is_empty(), "{text}");
}
