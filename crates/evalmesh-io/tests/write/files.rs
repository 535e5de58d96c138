//! Output is whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::sync::Mutex;

use evalmesh::mesh::Mesh;
use evalmesh_io::{ErrorKind, OutputFormat, WriteOptions, write_whole};

use crate::{cube, mesh, write};

#[test]
fn the_extension_names_the_format_and_progress_runs_to_one() {
    let (folder, mesh) = (tempfile::tempdir().unwrap(), mesh(&cube(|corner| corner), 60));
    for (name, format) in ["a.glb", "a.b.OBJ", "a.Ply", "a.stl"].into_iter().zip(OutputFormat::ALL) {
        let (path, shares) = (folder.path().join(name), Mutex::new(Vec::new()));
        let progress = |share| shares.lock().unwrap().push(share);
        evalmesh_io::write_with_progress(&path, &mesh, &WriteOptions::default(), &progress).unwrap();
        assert!(fs::read(path).unwrap() == write(format, &mesh));
        let shares = shares.into_inner().unwrap();
        assert!(shares.len() > 2 && shares.is_sorted() && shares.last() == Some(&1.));
    }
    for name in ["a.gltf", "glb"] {
        let error =
            evalmesh_io::write(folder.path().join(name), &mesh, &WriteOptions::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
}

#[test]
fn a_failure_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let old = folder.path().join("old.ply");
    fs::write(&old, "old").unwrap();
    for path in
        [old.clone(), folder.path().join("new.ply"), folder.path().join("no/new.ply"), folder.path().into()]
    {
        let midway = write_whole(&path, |file| file.write_all(b"half").and(Err(io::Error::other("full"))));
        let at_once = evalmesh_io::write(&path, &Mesh::default(), &WriteOptions::default());
        for error in [midway.unwrap_err(), at_once.unwrap_err()] {
            assert!(error.to_string().starts_with(&format!("{}: ", path.display())));
            assert!(!error.to_string().contains(".evalmesh-"), "{error}");
        }
    }
    assert_eq!(fs::read(old).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_stream_that_fills_up_is_an_error() {
    let mesh = mesh(&cube(|corner| corner), 80);
    for format in OutputFormat::ALL {
        let mut room = vec![0; write(format, &mesh).len() - 1];
        let error =
            evalmesh_io::write_to(&mut room[..], format, &mesh, &WriteOptions::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Io(io::ErrorKind::WriteZero));
    }
}

#[test]
#[cfg(unix)]
fn permissions_are_the_usual_or_the_old_ones() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let [usual, ours] = ["usual", "ours"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;

    fs::write(&usual, "").unwrap();
    write_whole(&ours, |file| file.write_all(b"1")).unwrap();
    assert_eq!(mode(&ours), mode(&usual));

    fs::set_permissions(&ours, PermissionsExt::from_mode(0o604)).unwrap();
    write_whole(&ours, |file| file.write_all(b"2")).unwrap();
    assert_eq!((mode(&ours), fs::read(&ours).unwrap()), (0o604, b"2".into()));
}

#[test]
#[cfg(unix)]
fn links_are_written_through() {
    use std::os::unix::fs::symlink;
    let folder = tempfile::tempdir().unwrap();
    let [first, second, target, cycle] =
        ["first", "second", "target", "cycle"].map(|name| folder.path().join(name));
    symlink("second", &first).unwrap();
    symlink(&target, &second).unwrap();
    for content in ["while it dangles", "once it exists"] {
        write_whole(&first, |file| file.write_all(content.as_bytes())).unwrap();
        assert_eq!(fs::read_to_string(&target).unwrap(), content);
        assert!(first.is_symlink() && second.is_symlink());
    }
    symlink("cycle", &cycle).unwrap();
    assert!(write_whole(&cycle, |file| file.write_all(b"")).is_err());
}

#[test]
#[cfg(target_os = "linux")]
fn a_draft_has_no_name_for_an_interruption_to_leave_behind() {
    // This file system is sure to have unnamed files.
    let folder = tempfile::tempdir_in("/dev/shm").unwrap();
    let count = || fs::read_dir(folder.path()).unwrap().count();
    write_whole(folder.path().join("new"), |file| file.write_all(b"half").map(|()| assert_eq!(count(), 0)))
        .unwrap();
    assert_eq!(count(), 1);
}
