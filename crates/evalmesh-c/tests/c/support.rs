//! Installing the library and building C against it, as a user would.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

pub const CRATE: &str = env!("CARGO_MANIFEST_DIR");
pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
pub const C99: &str = "cc -std=c99";
const WARNINGS: &str = "-Wall -Wextra -Wshadow -pedantic -Werror";

/// Runs a command that must succeed, and returns what it printed.
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [out, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?}: {}\n{out}{errors}", output.status);
    out.into_owned()
}

pub fn installer() -> Command {
    let mut command = Command::new(format!("{ROOT}/scripts/install"));
    command.env_remove("DESTDIR").env_remove("LIBDIR").env_remove("TARGET");
    command
}

/// A temporary folder to install into.
pub struct Prefix(TempDir);

impl Prefix {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn install(options: &[&str]) -> Self {
        let prefix = Self::empty();
        run(installer().args(options).env("PREFIX", prefix.0.path()));
        prefix
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    /// A command that finds what is installed here.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("PKG_CONFIG_PATH", self.path("lib/pkgconfig")).env_remove("LD_LIBRARY_PATH");
        command
    }

    /// Builds a program with the flags that `pkg-config` gives for `packages`.
    pub fn compile(&self, compiler: &str, source: &Path, packages: &str) -> PathBuf {
        let program = self.0.path().join(source.file_stem().unwrap());
        let line =
            format!(r#"{compiler} {WARNINGS} -g "$0" -o "$1" $(pkg-config --cflags --libs {packages}) -lm"#);
        run(self.command("sh").args(["-c", &line]).arg(source).arg(&program));
        program
    }

    /// Runs a program under Valgrind, where a leak is a failure too.
    pub fn check(&self, program: &Path) -> String {
        let options = ["--quiet", "--error-exitcode=99", "--leak-check=full", "--errors-for-leak-kinds=all"];
        run(self.command("valgrind").args(options).arg(program))
    }
}

/// One of the C programs beside these tests.
pub fn program(name: &str) -> PathBuf {
    format!("{CRATE}/tests/c/programs/{name}.c").into()
}
