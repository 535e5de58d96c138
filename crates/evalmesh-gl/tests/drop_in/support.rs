//! Building the C programs, running them, and comparing what they record.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Mutex;
use std::{env, fs};

/// Two `xvfb-run` that start together can choose the same display.
pub static DISPLAY: Mutex<()> = Mutex::new(());

/// The drop-in, which Cargo puts beside the test program.
pub fn library() -> String {
    let library = env::current_exe().unwrap().with_file_name("libevalmesh_gl.so");
    assert!(library.exists(), "{} has not been built", library.display());
    library.display().to_string()
}

pub fn source(name: &str) -> String {
    format!("{}/tests/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// Runs a command, which must succeed.
pub fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?}: {}\n{out}{err}", output.status);
    output
}

/// A test's own empty folder. It is left behind, for looking at the pictures.
pub struct Folder(pub PathBuf);

impl Folder {
    pub fn new(name: &str) -> Self {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("drop-in").join(name);
        if path.exists() {
            fs::remove_dir_all(&path).unwrap();
        }
        ["mesa", "drop-in"].iter().for_each(|side| fs::create_dir_all(path.join(side)).unwrap());
        Self(path)
    }

    /// Compiles files of `tests/c`, and returns the path of the result.
    pub fn compile(&self, output: &str, files: &[&str], options: &[&str]) -> String {
        let output = self.0.join(output).display().to_string();
        let mut cc = Command::new("cc");
        cc.args([
            "-std=gnu11",
            "-g",
            "-Wall",
            "-Wextra",
            "-Werror",
            "-o",
            &output,
            "-I",
            &source("../include"),
        ]);
        succeed(cc.args(files.iter().map(|file| source(&format!("c/{file}.c")))).args(options).arg("-lm"));
        output
    }

    /// A library that stops the program if the host's evaluators are reached.
    pub fn tripwire(&self) -> String {
        self.compile("tripwire.so", &["tripwire"], &["-shared", "-fPIC"])
    }

    /// Runs a command line in this folder, with libraries preloaded, and under an X server of its own if `windowed`.
    pub fn command(&self, windowed: bool, preload: &[&str], line: &[&str]) -> Command {
        let mut command = Command::new("timeout");
        command.arg("240").current_dir(&self.0).env("LIBGL_ALWAYS_SOFTWARE", "1").env("LP_NUM_THREADS", "0");
        if windowed {
            command.args(["xvfb-run", "--auto-servernum", "--server-args=-screen 0 320x320x24"]);
        }
        command.arg("env").arg(format!("LD_PRELOAD={}", preload.join(":"))).args(line);
        command
    }

    /// Checks that both sides recorded the same, and returns how many records there are.
    pub fn compare(&self) -> usize {
        let records = fs::read_dir(self.0.join("mesa")).unwrap().map(|entry| entry.unwrap().file_name());
        let records: Vec<_> = records.map(|name| name.into_string().unwrap()).collect();
        for name in &records {
            let [theirs, ours] =
                ["mesa", "drop-in"].map(|side| fs::read(self.0.join(side).join(name)).unwrap());
            assert_eq!(theirs.len(), ours.len(), "{name}");
            match name.rsplit('.').next() {
                Some("floats") => same_floats(name, &theirs, &ours),
                Some("flat") => same_figure(name, &theirs, &ours),
                _ => same_picture(name, &theirs, &ours),
            }
        }
        records.len()
    }
}

fn same_floats(name: &str, theirs: &[u8], ours: &[u8]) {
    for (&a, &b) in theirs.as_chunks().0.iter().zip(ours.as_chunks().0) {
        let (a, b) = (f32::from_ne_bytes(a), f32::from_ne_bytes(b));
        assert!((a - b).abs() < 1e-4, "{name}: {b} where Mesa has {a}");
    }
}

/// Pixels have four bytes. Mesa cuts each cell along the other diagonal, which moves shades a little, and its grid
/// points are off by rounding, which moves the odd pixel of an edge.
fn same_picture(name: &str, theirs: &[u8], ours: &[u8]) {
    let pixels = || theirs.chunks(4).zip(ours.chunks(4)).map(|(a, b)| (&a[..3], &b[..3]));
    let drawn = pixels().filter(|(a, _)| *a != [0; 3]).count();
    let different = pixels().filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 8)).count();
    println!("{name}: {different} of {drawn} pixels differ");
    assert!(drawn > 100 && different * 100 <= drawn, "{name}: {different} of {drawn} pixels differ");
}

/// Under flat shading Mesa gives each cell two colours, where the specification gives it one. The outline and the
/// amount of light are still the same.
fn same_figure(name: &str, theirs: &[u8], ours: &[u8]) {
    let outline = |pixels: &[u8]| -> Vec<u8> {
        pixels.chunks(4).flat_map(|pixel| [if pixel[..3] == [0; 3] { 0 } else { 255 }; 4]).collect()
    };
    same_picture(name, &outline(theirs), &outline(ours));
    let [a, b] = [theirs, ours]
        .map(|pixels| pixels.chunks(4).flat_map(|pixel| &pixel[..3]).map(|&c| f64::from(c)).sum::<f64>());
    println!("{name}: the light differs by a factor of {}", b / a);
    assert!((b / a - 1.).abs() < 0.05, "{name}: {b} of light where Mesa has {a}");
}
