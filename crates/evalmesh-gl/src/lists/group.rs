//! The lists that contexts share, and their names.
//!
//! Hidden lists get their names from the host's `glGenLists`, so that it never offers them to the program. A program
//! may still choose such a name itself. Its list is then a recipe of other hidden lists.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::context::Command;
use crate::enums::COMPILE;
use crate::host::{self, Marker};

/// How many hidden names are taken at once.
const BATCH: u32 = 64;

static ANY_RECIPES: AtomicBool = AtomicBool::new(false);

/// Whether the process has ever had a recipe or a hidden list.
#[inline(always)]
pub fn any_recipes() -> bool {
    ANY_RECIPES.load(Relaxed)
}

#[derive(Default)]
pub struct Group {
    pub marker: Option<Marker>,
    names: Mutex<Names>,
}

#[derive(Default)]
struct Names {
    recipes: BTreeMap<u32, Arc<[Command]>>,
    hidden: BTreeSet<u32>,
    /// The hidden names that no recipe uses.
    spare: Vec<u32>,
}

/// What a name means to the program.
pub enum List {
    /// Whatever it means to the host.
    Plain,
    Recipe(Arc<[Command]>),
    /// Nothing: the host's list of that name is one of ours.
    Absent,
}

impl Group {
    pub fn new(marker: Option<Marker>) -> Self {
        Self { marker, names: Mutex::default() }
    }

    fn names(&self) -> MutexGuard<'_, Names> {
        self.names.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, name: u32) -> List {
        let names = self.names();
        match names.recipes.get(&name) {
            Some(recipe) => List::Recipe(recipe.clone()),
            None if names.hidden.contains(&name) => List::Absent,
            None => List::Plain,
        }
    }

    pub fn is_hidden(&self, name: u32) -> bool {
        self.names().hidden.contains(&name)
    }

    /// Whether calling the host's list of this name does all that the program's does.
    pub fn is_whole(&self, name: u32) -> bool {
        let names = self.names();
        !names.hidden.contains(&name) && names.recipes.get(&name).is_none_or(|recipe| recipe.len() == 1)
    }

    pub fn all_plain(&self, mut lists: impl Iterator<Item = u32>) -> bool {
        let names = self.names();
        lists.all(|name| !names.recipes.contains_key(&name) && !names.hidden.contains(&name))
    }

    /// A name for a hidden list.
    pub fn hide(&self) -> u32 {
        let mut names = self.names();
        if names.spare.is_empty() {
            ANY_RECIPES.store(true, Relaxed);
            let first = host::gen_lists(BATCH as i32);
            let batch = (0..if first == 0 { 0 } else { BATCH }).map(|offset| first + offset);
            names.hidden.extend(batch.clone());
            names.spare.extend(batch.rev());
        }
        // If the host is out of names, it will refuse this one.
        names.spare.pop().unwrap_or(0)
    }

    /// Has the host compile some calls into a list that is never called.
    pub fn compile_for_nothing(&self, calls: impl FnOnce()) {
        let list = self.hide();
        host::new_list(list, COMPILE);
        calls();
        host::end_list();
        self.names().spare.push(list);
    }

    /// Gives a name its recipe, or makes it plain. The host must not be compiling.
    pub fn define(&self, name: u32, recipe: Option<Vec<Command>>) {
        let mut names = self.names();
        names.release(name..=name, false);
        if let Some(recipe) = recipe {
            ANY_RECIPES.store(true, Relaxed);
            names.recipes.insert(name, recipe.into());
        }
    }

    /// `glDeleteLists`, around the hidden ones and the one being compiled, whose first piece may have its name.
    pub fn delete(&self, range: RangeInclusive<u32>, compiling: Option<u32>) {
        let mut names = self.names();
        names.release(range.clone(), compiling.is_some());
        let mut kept: BTreeSet<u32> = names.hidden.range(range.clone()).copied().collect();
        kept.extend(compiling.filter(|name| range.contains(name)));
        let (mut first, end) = (u64::from(*range.start()), u64::from(*range.end()) + 1);
        for stop in kept.into_iter().map(u64::from).chain([end]) {
            if first < stop {
                host::delete_lists(first as u32, (stop - first) as i32);
            }
            first = stop + 1;
        }
    }
}

impl Names {
    /// Drops the recipes in a range. Their hidden lists are kept for reuse, and emptied if the host is free to.
    fn release(&mut self, range: RangeInclusive<u32>, compiling: bool) {
        while let Some((&name, _)) = self.recipes.range(range.clone()).next() {
            for command in self.recipes.remove(&name).iter().flat_map(|recipe| recipe.iter()) {
                if let Command::Host(piece) = command
                    && self.hidden.contains(&piece.list)
                {
                    self.spare.push(piece.list);
                    if !compiling {
                        host::new_list(piece.list, COMPILE);
                        host::end_list();
                    }
                }
            }
        }
    }
}
