//! The manual says what the command does.

use std::fs;

use crate::{Desk, repository};

fn page(name: &str) -> String {
    fs::read_to_string(repository().join("docs").join(name)).unwrap()
}

/// The words of some output, without its times.
fn words(text: &str) -> Vec<&str> {
    let all: Vec<_> =
        text.split([' ', '\r', '\n', ',', ':', '[', ']', '}']).filter(|word| !word.is_empty()).collect();
    let is_time = |k: usize| {
        all[k..].iter().take(2).any(|word| ["ms", "s"].contains(word))
            || (k > 0 && all[k - 1].ends_with("_ms\""))
    };
    (0..all.len()).filter(|&k| !is_time(k)).map(|k| all[k]).collect()
}

/// The last digits of a number depend on the instruction set.
fn agree(a: &str, b: &str) -> bool {
    a == b || matches!((a.parse::<f64>(), b.parse::<f64>()), (Ok(a), Ok(b)) if (a - b).abs() < 1e-12)
}

#[test]
fn every_example_prints_what_is_shown() {
    let (desk, manual) = (Desk::new(), page("command.md") + &page("concepts.md"));
    let examples: Vec<_> = manual.split("\n$ evalmesh ").skip(1).collect();
    assert!(examples.len() >= 4);
    for example in examples {
        let (arguments, shown) =
            example.split("```").next().unwrap().split_once('\n').unwrap_or((example, ""));
        let outcome = desk.run(arguments);
        assert_eq!(outcome.status, Some(i32::from(shown.starts_with("error"))), "{arguments}");
        let printed = outcome.err + &outcome.out;
        let (mut found, mut expected) = (words(&printed), words(shown));
        // At a tolerance, so do the counts.
        if arguments.contains(" -o ") && !arguments.contains("--grid") {
            found.retain(|word| word.parse::<u64>().is_err());
            expected.retain(|word| word.parse::<u64>().is_err());
        }
        let same = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| agree(a, b));
        assert!(same, "{arguments} printed:\n{printed}");
    }
}

#[test]
fn every_option_is_in_the_manual() {
    let (desk, manual) = (Desk::new(), page("command.md"));
    for command in ["mesh", "eval", "info", "render"] {
        let help = desk.result(&format!("{command} --help"));
        for option in help.split_whitespace().filter(|word| word.starts_with("--") && *word != "--help") {
            assert!(manual.contains(&format!("`{option}")), "{command} {option}");
        }
    }
}

#[test]
fn completions_and_man_pages_know_the_options() {
    let desk = Desk::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(desk.result(&format!("completions {shell}")).contains("skip-bad-faces"), "{shell}");
    }
    desk.result("man share/man1");
    for (page, text) in [("evalmesh", "IGES"), ("evalmesh-mesh", "tolerance"), ("evalmesh-eval", "curve")] {
        let roff = String::from_utf8(desk.read(&format!("share/man1/{page}.1"))).unwrap();
        assert!(roff.contains(".TH ") && roff.contains(text), "{page}");
    }
}

#[test]
#[cfg(unix)]
fn bash_completes_an_option() {
    let script = Desk::new().result("completions bash")
        + r#"COMP_WORDS=(evalmesh mesh --tol) COMP_CWORD=2; _evalmesh evalmesh --tol mesh; echo "${COMPREPLY[@]}""#;
    let output = std::process::Command::new("bash").args(["-c", &script]).output().unwrap();
    assert_eq!(output.stdout, b"--tolerance\n");
}
