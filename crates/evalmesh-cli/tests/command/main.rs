//! The real binary, run as a user would run it.

mod failures;
mod manual;
mod omissions;
mod results;
#[cfg(unix)]
mod streams;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// A folder to work in, with a copy of `samples/`.
struct Desk(TempDir);

#[derive(Debug)]
struct Outcome {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        let (desk, samples) = (Self(TempDir::new().unwrap()), repository().join("samples"));
        fs::create_dir(desk.path("samples")).unwrap();
        for name in names_in(&samples) {
            fs::copy(samples.join(&name), desk.path("samples").join(&name)).unwrap();
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_evalmesh"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    fn run(&self, arguments: &str) -> Outcome {
        let output = self.command(arguments).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: output.status.code(), out, err }
    }

    /// The result of a command that must succeed with no message.
    #[track_caller]
    fn result(&self, arguments: &str) -> String {
        let outcome = self.run(arguments);
        assert!(outcome.status == Some(0) && outcome.err.is_empty(), "{arguments}: {outcome:?}");
        outcome.out
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.result(&format!("{arguments} --json"))).unwrap()
    }

    /// Checks that a command fails with status 1, no result, and one line that has `cause` in it.
    #[track_caller]
    fn refuses(&self, arguments: &str, cause: &str) {
        let Outcome { status, out, err } = self.run(arguments);
        assert_eq!((status, out.as_str(), err.lines().count()), (Some(1), "", 1), "{arguments}: {err}");
        assert!(err.starts_with("error: ") && err.contains(cause), "{arguments}: {err}");
    }
}
