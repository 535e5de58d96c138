//! The `evalmesh` command as a function, so that other launchers can run it too.

mod commands;
mod console;
mod job;
mod progress;
mod values;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Parser;

use commands::{eval, help, info, mesh, render};

// For bindings that take the command's options.
pub use values::{angle, gap, tolerance};

/// Meshes, evaluates and draws Bézier and NURBS curves and surfaces.
///
/// Reads IGES, Wavefront OBJ, Newell, BPT, CS184 and evalmesh JSON files, and recognises them by their content.
#[derive(Parser)]
#[command(name = "evalmesh", bin_name = "evalmesh", version)]
enum Command {
    /// Writes a model as a triangle mesh
    Mesh(mesh::Arguments),
    /// Prints the point, normal and derivatives at one place on a face or curve
    Eval(eval::Arguments),
    /// Says what a file holds
    Info(info::Arguments),
    /// Draws a model as a PNG picture
    Render(render::Arguments),
    /// Prints a script that completes these commands in a shell
    Completions {
        /// The shell that is to run it
        shell: clap_complete::Shell,
    },
    /// Writes the man pages
    Man {
        /// The folder to write them in, such as ~/.cargo/share/man/man1
        #[arg(value_hint = clap::ValueHint::DirPath)]
        folder: PathBuf,
    },
}

/// Runs a command line, whose first word is the program's name, on the process's standard streams.
///
/// Returns the exit status: 0 when done, 1 for bad input or I/O, 2 for bad usage.
///
/// `--threads` ties the calling thread to a pool for good, so give each call a thread or a process of its own.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let Err(error) = Command::try_parse_from(arguments).map_err(Into::into).and_then(execute) else {
        return 0;
    };
    match error.downcast::<clap::Error>() {
        // This is also the way of `--help` and `--version`, whose status is 0.
        Ok(usage) => {
            let _ = usage.print();
            usage.exit_code() as u8
        }
        Err(error) => {
            console::message("error", error);
            1
        }
    }
}

fn execute(command: Command) -> anyhow::Result<()> {
    let lines = match command {
        Command::Mesh(arguments) => mesh::run(&arguments),
        Command::Eval(arguments) => eval::run(&arguments),
        Command::Info(arguments) => info::run(&arguments),
        Command::Render(arguments) => render::run(&arguments),
        Command::Completions { shell } => help::completions(shell),
        Command::Man { folder } => help::man(&folder),
    };
    console::results(&lines?)
}
