//! All that is printed: results on standard output, messages on standard error.

use std::fmt::{Display, Write as _};
use std::io::{self, Write as _};
use std::time::Duration;

use anyhow::bail;
use evalmesh_io::report::is_disruptive;
use indicatif::HumanCount;

/// Prints lines of results.
pub fn results(lines: &[String]) -> anyhow::Result<()> {
    print(String::from_iter(lines.iter().map(|line| inert(line) + "\n")).as_bytes())
}

/// Prints text that holds nothing from a file. A reader that has gone away, as `head` does, is no error.
pub fn print(text: &[u8]) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => bail!("cannot print the result: {error}"),
        _ => Ok(()),
    }
}

/// Prints an error or a warning. If that fails, there is nobody left to tell.
pub fn message(kind: &str, text: impl Display) {
    let _ = writeln!(io::stderr(), "{kind}: {}", inert(&text.to_string()));
}

/// Spells out the characters that would command a terminal or reorder its text. The escapes are JSON's, so a line
/// of JSON keeps its meaning.
fn inert(line: &str) -> String {
    let mut text = String::with_capacity(line.len());
    for c in line.chars() {
        if is_disruptive(c) {
            let _ = write!(text, "\\u{:04x}", c as u32);
        } else {
            text.push(c);
        }
    }
    text
}

/// One line of a table of two columns.
pub fn row(label: &str, value: impl Display) -> String {
    format!("{label:<15}{value}")
}

/// Such as "1 face" or "1,024 faces".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count as u64), if count == 1 { "" } else { "s" })
}

/// Numbers in the fewest digits that read back exactly.
pub fn numbers(values: &[f64]) -> String {
    // Adding zero turns −0 into 0.
    let words: Vec<String> = values.iter().map(|value| format!("{:?}", value + 0.)).collect();
    words.iter().map(|word| word.trim_end_matches(".0")).collect::<Vec<_>>().join(" ")
}

/// A number to three significant digits.
pub fn rounded(value: f64) -> String {
    numbers(&[format!("{value:.2e}").parse().unwrap_or(value)])
}

/// Such as "2.5 ms" or "1.20 s".
pub fn time(duration: Duration) -> String {
    match duration.as_secs_f64() {
        seconds @ 1.0.. => format!("{seconds:.2} s"),
        seconds => format!("{:.1} ms", seconds * 1e3),
    }
}
