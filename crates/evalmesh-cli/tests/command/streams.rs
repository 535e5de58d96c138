//! Pipes that are closed, disks that are full, and input that is not a file.

use std::io::{Write, pipe};
use std::process::{Command, Output};

use crate::{Desk, names_in};

#[test]
fn a_closed_pipe_changes_no_status() {
    let desk = Desk::new();
    for (arguments, status) in [("info samples/wave.bpt", 0), ("--help", 0), ("info absent", 1), ("melt", 2)]
    {
        let (_, closed) = pipe().unwrap();
        let ended = desk.command(arguments).stdout(closed.try_clone().unwrap()).stderr(closed).status();
        assert_eq!(ended.unwrap().code(), Some(status), "{arguments}");
    }
}

#[test]
fn a_model_can_come_down_a_pipe() {
    let desk = Desk::new();
    let (reader, mut writer) = pipe().unwrap();
    writer.write_all(&desk.read("samples/wave.bpt")).unwrap();
    drop(writer);
    desk.result("mesh samples/wave.bpt -o out.stl");
    let expected = desk.read("out.stl");
    desk.write("out.stl", "");
    assert!(desk.command("mesh /dev/stdin -o out.stl").stdin(reader).output().unwrap().status.success());
    assert_eq!(desk.read("out.stl"), expected);
}

/// Runs a command in a shell that lets no file grow past a few kilobytes.
fn with_little_room(desk: &Desk, setting: &str, arguments: &str) -> Output {
    let script = format!("ulimit -c 0; ulimit -f 4; {setting} exec \"$0\" {arguments}");
    let mut shell = Command::new("sh");
    shell.current_dir(desk.path("")).args(["-c", &script, env!("CARGO_BIN_EXE_evalmesh")]).output().unwrap()
}

#[test]
fn a_write_that_runs_out_of_room_or_is_killed_leaves_the_old_file() {
    let desk = Desk::new();
    for (command, name) in [("mesh", "kept.obj"), ("mesh", "kept.glb"), ("render --size 200x200", "kept.png")]
    {
        desk.write(name, "precious");
        let (arguments, before) =
            (format!("{command} samples/ring.json -o {name}"), names_in(&desk.path("")));

        let refused = with_little_room(&desk, "trap '' XFSZ;", &arguments);
        assert_eq!((refused.status.code(), &refused.stdout[..]), (Some(1), &[][..]));
        assert!(refused.stderr.starts_with(format!("error: {name}: ").as_bytes()), "{refused:?}");
        assert_eq!(names_in(&desk.path("")), before);

        // Like Ctrl-C, this signal ends the process at once, but it comes at a known point of the write.
        assert_eq!(with_little_room(&desk, "", &arguments).status.code(), None);
        assert_eq!(desk.read(name), b"precious");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_result_or_a_mesh_that_goes_nowhere_is_an_error() {
    use std::io::Read;
    use std::process::Stdio;

    let desk = Desk::new();
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let outcome = desk.command("info samples/wave.bpt").stdout(full).output().unwrap();
    assert!(outcome.status.code() == Some(1) && outcome.stderr.starts_with(b"error: cannot print"));

    std::os::unix::fs::symlink("/proc/self/fd/1", desk.path("piped.stl")).unwrap();
    let mut command = desk.command("mesh samples/ring.json --grid 64 -o piped.stl");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 84]).unwrap();
    let outcome = child.wait_with_output().unwrap();
    assert!(outcome.status.code() == Some(1) && outcome.stderr.starts_with(b"error: piped.stl: "));
}
