//! The colours of the materials in `.mtl` files. One that cannot be read is left off, as the shape is still right.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::iter::from_fn;
use std::path::{Component, Path, PathBuf};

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
    tints: HashMap<String, [f64; 4]>,
    named: HashSet<String>,
    bytes: u64,
}

impl Materials<'_> {
    pub fn tint(&self, name: &str) -> Option<[f64; 4]> {
        self.tints.get(name.trim()).copied()
    }

    /// Reads the files of an `mtllib`, whose names may have spaces in them, and says why any could not be read.
    pub fn load(&mut self, names: &str) -> Vec<String> {
        let mut faults = Vec::new();
        for name in names.split_inclusive(".mtl ").map(str::trim).filter(|name| !name.is_empty()) {
            if self.named.len() > MAX_LIBRARIES || !self.named.insert(name.into()) {
                continue;
            }
            match self.content(name) {
                Ok(bytes) => self.add(&decode(&bytes).0),
                Err(cause) => faults.push(format!("the colours in {} are left out: {cause}", quote(name))),
            }
        }
        faults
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

    fn add(&mut self, text: &str) {
        let (mut name, mut alpha, mut has_image) = ("", 1., false);
        for mut words in Words::new(text, Separator::None).lines() {
            let keyword = words.next().unwrap_or_default();
            let rest = words.text().trim();
            let mut numbers = from_fn(|| Some(words.real()?.ok()?.clamp(0., 1.)));
            match (keyword, numbers.next()) {
                ("newmtl", _) => (name, alpha, has_image) = (rest, 1., false),
                // Beside an image, the colour is often black or a placeholder.
                ("map_Kd", _) => (has_image, _) = (true, self.tints.remove(name)),
                ("Kd", Some(red)) if !has_image => {
                    let [green, blue] = [0; 2].map(|_| numbers.next().unwrap_or(red));
                    self.tints.insert(name.into(), [red, green, blue, alpha]);
                }
                ("d", Some(opacity)) => {
                    alpha = opacity;
                    self.tints.get_mut(name).into_iter().for_each(|tint| tint[3] = alpha);
                }
                _ => {}
            }
        }
    }
}

/// A path that leads elsewhere is of the computer that wrote it, so only its last part is kept.
fn within_folder(name: &str) -> PathBuf {
    let path = PathBuf::from(name.replace('\\', "/"));
    let leads_down = path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    if leads_down && !name.contains(':') { path } else { path.file_name().unwrap_or_default().into() }
}
