//! The colours of the materials in `.mtl` files. One that cannot be read is left off, as the shape is still right.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::iter::from_fn;
use std::mem::replace;
use std::path::{Component, Path, PathBuf};

use crate::Warning;
use crate::error::quote;
use crate::read::decode;
use crate::read::words::{Separator, Words};

/// The most files that one model may name, and the most bytes in them all.
const MAX_LIBRARIES: usize = 1000;
const MAX_BYTES: u64 = 64 << 20;

#[derive(Default)]
pub struct Materials<'a> {
    /// The model's own, outside which no file is opened.
    pub folder: Option<&'a Path>,
    /// Every material, whether it has a tint or not.
    tints: HashMap<String, Option<[f64; 4]>>,
    named: HashSet<String>,
    bytes: u64,
    /// What to say of the first material that was used while it was not defined.
    undefined: Option<Warning>,
    warnings: Vec<Warning>,
}

impl Materials<'_> {
    pub fn tint(&mut self, name: &str, line: usize) -> Option<[f64; 4]> {
        let tint = self.tints.get(name).copied();
        if tint.is_none() && self.undefined.is_none() {
            let cause = format!("the material {} is left out: no `mtllib` before it defines it", quote(name));
            self.undefined = Some(Warning::new(line, cause));
        }
        tint?
    }

    /// Reads the files of an `mtllib`, whose names may have spaces in them.
    pub fn load(&mut self, names: &str, line: usize) {
        let lower = names.to_ascii_lowercase();
        let ends = lower.match_indices(".mtl").map(|(at, extension)| at + extension.len());
        let mut start = 0;
        for end in ends.filter(|&end| names[end..].starts_with(char::is_whitespace)).chain([names.len()]) {
            let name = names[replace(&mut start, end)..end].trim();
            if name.is_empty() || self.named.len() > MAX_LIBRARIES || !self.named.insert(name.into()) {
                continue;
            }
            if let Err(cause) = self.content(name).and_then(|bytes| self.add(&decode(&bytes).0)) {
                let cause = format!("colours in {} are left out: {cause}", quote(name));
                self.warnings.push(Warning::new(line, cause));
            }
        }
    }

    /// A material that is not defined is news only where there are files, and all of them were read.
    pub fn warnings(mut self) -> Vec<Warning> {
        if self.warnings.is_empty() && !self.named.is_empty() {
            self.warnings.extend(self.undefined);
        }
        self.warnings
    }

    fn content(&mut self, name: &str) -> Result<Vec<u8>, String> {
        let path = self.folder.unwrap_or(Path::new("")).join(within_folder(name));
        let file = fs::metadata(&path).map_err(|error| error.to_string())?;
        if !file.is_file() || !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("mtl"))
        {
            return Err("it is not a .mtl file".into());
        }
        self.bytes = self.bytes.saturating_add(file.len());
        if self.named.len() > MAX_LIBRARIES || self.bytes > MAX_BYTES {
            return Err(format!("the limit is {MAX_LIBRARIES} files, of {} MiB in all", MAX_BYTES >> 20));
        }
        fs::read(path).map_err(|error| error.to_string())
    }

    /// Takes all the colours that it can, and gives the first fault.
    fn add(&mut self, text: &str) -> Result<(), String> {
        let (mut name, mut alpha, mut has_image, mut outcome) = ("", 1., false, Ok(()));
        for mut words in Words::new(text, Separator::None).lines() {
            let keyword = words.next().unwrap_or_default();
            let numbers = from_fn(|| words.real()).take(3).map(|number| number.map(|x| x.clamp(0., 1.)));
            let numbers = if matches!(keyword, "Kd" | "d") { numbers.collect() } else { Ok(Vec::new()) };
            match (keyword, numbers.as_deref()) {
                ("newmtl", _) => {
                    (name, alpha, has_image) = (words.name(), 1., false);
                    self.tints.insert(name.into(), None);
                }
                // Beside an image, the colour is often black or a placeholder.
                ("map_Kd", _) => (has_image, _) = (true, self.tints.insert(name.into(), None)),
                ("Kd", Ok(&[red @ green @ blue] | &[red, green, blue])) => {
                    self.tints.insert(name.into(), (!has_image).then_some([red, green, blue, alpha]));
                }
                ("d", Ok(&[opacity])) => {
                    alpha = opacity;
                    self.tints.get_mut(name).into_iter().flatten().for_each(|tint| tint[3] = alpha);
                }
                ("Kd" | "d", numbers) => {
                    let cause = numbers.err().map_or("the count of numbers is wrong", String::as_str);
                    outcome = outcome.and(Err(format!("in its line {}, {cause}", words.line)));
                }
                _ => {}
            }
        }
        outcome
    }
}

/// A path that leads elsewhere is of the computer that wrote it, so only its last part is kept.
fn within_folder(name: &str) -> PathBuf {
    let path = PathBuf::from(name.replace('\\', "/"));
    let leads_down = path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    if leads_down && !name.contains(':') { path } else { path.file_name().unwrap_or_default().into() }
}
