//! Pipes that are closed, and input that is not a file.

use std::io::{Write, pipe};

use crate::Desk;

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
