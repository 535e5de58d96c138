//! Damage to numbers, words and lines.

use fastrand::Rng;

const NUMBERS: &str = "0 -0 1 -1 2 3 0.5 63 64 65 1e-9 1e9 1e-160 1e160 1e-308 1e308 5e-324 4294967296 1e17";
const SCRAPS: &str = "|\n|\r| |,|;|-|9|e999|nan|é|\"|[|]|{|}|/|/*|#|\x1b|\\\n|9H|\u{a0}|\u{202e}|\0";
const STATEMENTS: &str = "end|s 1|s off|g a b|o \x1b|usemtl a|vt 0 1|vn 0 0 1|vp 0.5 0.5|v 1 2 3 1 0 0|f 1 2 3|\
    f -1/1/1 -2/1/1 -3/1/1 -4/1/1|f 1 2 3 4 5 6|l 1 2 3|cstype rat bspline|cstype bezier|deg 1 1|deg 2|\
    curv 0 1 1 2 3|surf 0 1 0 1 1 2 3 4|parm u 0 0 1 1|parm v 0 1|trim 0 3 1|hole 0 1 1 1 3 1";

/// A number to stand for another: an awkward one, one that is close to it, or one of the `others`.
pub fn number(old: f64, others: &[f64], random: &mut Rng) -> f64 {
    let small = 10f64.powi(-random.i32(0..16)) * (2. * random.f64() - 1.);
    let new = match random.u8(..8) {
        0 => random.choice(Vec::from_iter(NUMBERS.split(' '))).unwrap().parse().unwrap(),
        1 => old + f64::from(random.i8(-2..=2)),
        2 => -old,
        3 => old + small,
        4 => old * (1. + small),
        _ => random.choice(others).copied().unwrap_or(old),
    };
    if new.is_finite() { new } else { old }
}

/// As a file would have it: `3`, `0.5` or `1e300`.
pub fn spelling(number: f64) -> String {
    format!("{number:?}").trim_end_matches(".0").into()
}

/// Drops, repeats or moves one of some items.
pub fn rearrange<T: Clone>(items: &mut Vec<T>, random: &mut Rng) {
    if let (Some(a), Some(b)) = (random.choice(0..items.len()), random.choice(0..items.len())) {
        match random.u8(..5) {
            0 => drop(items.remove(a)),
            1 => items.insert(a, items[b].clone()),
            2 => items[a] = items[b].clone(),
            3 => items[a.min(b)..=a.max(b)].reverse(),
            _ => items.swap(a, b),
        }
    }
}

pub fn damage(text: &str, random: &mut Rng) -> String {
    let words =
        |line: &str| line.split([' ', '\t', ',']).filter(|word| !word.is_empty()).map(String::from).collect();
    let mut lines: Vec<Vec<String>> = text.lines().map(words).collect();
    let numbers = Vec::from_iter(lines.iter().flatten().filter_map(|word| word.parse().ok()));
    for _ in 0..1 << random.u8(..4) {
        let Some(line) = random.choice(0..lines.len()) else { break };
        match random.u8(..16) {
            0..=2 => rearrange(&mut lines, random),
            3 => rearrange(&mut lines[line], random),
            4 | 5 if text.contains("\nv ") => {
                lines.insert(line, words(random.choice(Vec::from_iter(STATEMENTS.split('|'))).unwrap()));
            }
            6 => {
                // All the points, so that the model is tiny, huge or far away.
                let (scale, shift) = (number(1., &[], random), number(0., &[], random));
                for words in lines.iter_mut().filter(|words| words.len() % 3 == 0 || words[0] == "v") {
                    for word in words {
                        *word = word.parse().map_or(word.clone(), |x: f64| spelling(scale * x + shift));
                    }
                }
            }
            _ => {
                if let Some(word) = random.choice(&mut lines[line]) {
                    *word = spelling(number(word.parse().unwrap_or(1.), &numbers, random));
                }
            }
        }
    }
    let is_newell = text.lines().nth(1).is_some_and(|line| line.matches(',').count() == 15);
    String::from_iter(lines.iter().map(|words| words.join(if is_newell { "," } else { " " }) + "\n"))
}

pub fn splice_bytes(bytes: &mut Vec<u8>, random: &mut Rng) {
    let start = random.usize(..=bytes.len());
    let range = start..bytes.len().min(start + random.usize(..4));
    match random.u8(..8) {
        0 => bytes.truncate(start),
        1 => drop(bytes.splice(range, [random.u8(..)])),
        _ => drop(bytes.splice(range, random.choice(Vec::from_iter(SCRAPS.split('|'))).unwrap().bytes())),
    }
}
