//! Debian's own programs, unmodified, draw what they draw without the drop-in.

use crate::support::{DISPLAY, Folder, library, source, succeed};

fn check_picture(name: &str, camera_options: &[&str], line: &[&str]) {
    let folder = Folder::new(name);
    let camera =
        folder.compile("camera.so", &["camera"], &[&["-shared", "-fPIC", "-lGL"], camera_options].concat());
    let (library, tripwire) = (library(), folder.tripwire());
    let _display = DISPLAY.lock();
    let command = |side: &str, preload: &[&str]| {
        let mut command = folder.command(true, preload, line);
        command.env("PICTURE", format!("{side}/{name}")).env("HOME", &folder.0);
        command
    };
    succeed(&mut command("mesa", &[&camera]));
    succeed(&mut command("drop-in", &[&library, &tripwire, &camera]));
    assert_eq!(folder.compare(), 1);

    let tripped = command("unused", &[&tripwire, &camera]).output().unwrap();
    assert!(String::from_utf8_lossy(&tripped.stderr).contains("tripwire.c"), "{name} uses no evaluators");
}

#[test]
fn xscreensavers_teapot() {
    let line = "/usr/libexec/xscreensaver/polyhedra --window --geometry 256x256 --which utah_teapotahedron --no-titles";
    check_picture("polyhedra.flat", &["-DREPEATABLE"], &line.split(' ').collect::<Vec<_>>());
}

#[test]
fn gems_curve_and_curve3d() {
    check_picture(
        "gem.rgba",
        &[],
        &["pd", "-nogui", "-noaudio", "-nomidi", "-nrt", "-noprefs", &source("curves.pd")],
    );
}

#[test]
fn open_inventors_nurbs() {
    check_picture("ivview.rgba", &["-DSTILL"], &["ivview", "-q", &source("nurbs.iv")]);
}
