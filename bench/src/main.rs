//! Times evalmesh beside its peers. `docs/benchmarks.md` has the method and the figures.

mod curves;
mod files;
mod meshing;
mod peers;
mod reference;
mod spline;
mod sweep;
mod timing;
mod workload;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use evalmesh::bezier::Level;

/// Times evalmesh. Rates are million vertices per second, on one thread unless they say otherwise.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// The instruction set: avx512, avx2 or baseline; by default the best
    #[arg(long, global = true)]
    level: Option<String>,
    /// Run only the rows whose names contain this
    #[arg(long, global = true, default_value = "")]
    only: String,
}

#[derive(Subcommand)]
enum Command {
    /// The standard workloads beside numpy, Mesa and Open CASCADE, with ratios; the default
    Peers,
    /// The standard workloads alone: name, tab, rate
    Kernel,
    /// Other orders, sizes, layouts, precisions and interfaces, in search of cliffs
    Sweep,
    /// Spline curves, and batches of short Bézier curves, in nanoseconds
    Curves,
    /// Meshing to a tolerance beside Open CASCADE and libGLU: triangles and milliseconds, with our ratios to theirs
    Mesh {
        /// The model; without one, the generated workloads. The peers take only untrimmed, polynomial Bézier patches
        #[arg(requires = "tolerances")]
        file: Option<PathBuf>,
        /// In the file's units
        tolerances: Vec<f64>,
        /// Leave out the peers
        #[arg(long)]
        alone: bool,
    },
    /// Reading, sewing and meshing a folder of IGES files beside Open CASCADE, with our ratios to its figures
    Files {
        folder: PathBuf,
        /// Leave out Open CASCADE
        #[arg(long)]
        alone: bool,
    },
}

fn main() -> Result<()> {
    let Arguments { command, level, only } = Arguments::parse();
    let level = Level::available()
        .find(|candidate| level.as_deref().is_none_or(|name| name == candidate.name()))
        .context("this machine does not have that instruction set")?;
    let standard = || workload::standard(level).into_iter().filter(|(name, _)| name.contains(&only));
    match command.unwrap_or(Command::Peers) {
        Command::Peers => peers::compare(standard().map(|(name, work)| (name, work.rate())).collect())?,
        Command::Kernel => standard().for_each(|(name, work)| println!("{name}\t{:.1}", work.rate())),
        Command::Sweep => sweep::run(level, &only),
        Command::Curves => curves::run(level, &only),
        Command::Mesh { file, tolerances, alone } => {
            meshing::run(file.as_deref(), &tolerances, &only, !alone)?
        }
        Command::Files { folder, alone } => files::run(&folder, &only, !alone)?,
    }
    Ok(())
}
