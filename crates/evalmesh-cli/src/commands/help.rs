//! `evalmesh completions` and `evalmesh man`, which the argument parser writes about itself.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};
use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Command, console};

pub fn completions(shell: Shell) -> Result<Vec<String>> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "evalmesh", &mut script);
    // A script is printed as it is, tabs and all.
    console::print(&script).map(|()| Vec::new())
}

pub fn man(folder: &Path) -> Result<Vec<String>> {
    let written =
        fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(Command::command(), folder));
    written.map_err(|error| anyhow!("{}: {error}", folder.display()))?;
    Ok(vec![format!("{}: evalmesh.1, and a page for each command", folder.display())])
}
