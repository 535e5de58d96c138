use std::collections::HashMap;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

const PEERS: [(&str, &str); 3] = [("numpy", "numpy"), ("mesa", "Mesa"), ("occt", "Open CASCADE")];

/// Runs each peer and prints a Markdown table of its rates, and of ours as multiples of them.
pub fn compare(ours: Vec<(String, f64)>) -> Result<()> {
    let theirs = PEERS.iter().map(|(peer, _)| rates(peer)).collect::<Result<Vec<_>>>()?;
    println!("| Workload | evalmesh | {} |", PEERS.map(|(_, title)| title).join(" | "));
    println!("| --- |{}", " ---: |".repeat(1 + PEERS.len()));
    for (workload, rate) in ours {
        let cell = |rates: &HashMap<String, f64>| {
            rates.get(&workload).map_or(String::new(), |peer| format!("{peer:.1} ({:.1}×)", rate / peer))
        };
        println!("| {workload} | {rate:.0} | {} |", theirs.iter().map(cell).collect::<Vec<_>>().join(" | "));
    }
    Ok(())
}

/// What a peer prints.
pub fn run(peer: &str, arguments: &[&str]) -> Result<String> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/peers/run");
    let output =
        Command::new("bash").args([script, peer]).args(arguments).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "the peer {peer} failed; the top of {script} says what it needs");
    Ok(String::from_utf8(output.stdout)?)
}

fn rates(peer: &str) -> Result<HashMap<String, f64>> {
    let row = |line: &str| {
        let (workload, rate) = line.split_once('\t').with_context(|| format!("{peer} printed {line:?}"))?;
        Ok((workload.to_owned(), rate.parse()?))
    };
    run(peer, &[])?.lines().map(row).collect()
}
