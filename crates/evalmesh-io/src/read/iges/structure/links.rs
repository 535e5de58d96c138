//! Who refers to whom. The directory has a flag for entities that belong to others, but writers set it carelessly.

use crate::read::iges::fault::Result;
use crate::read::iges::file::{Entity, File, Parameters};

pub struct Links {
    /// The entities that each refers to, end to end, and where each one's start.
    children: Vec<u32>,
    starts: Vec<usize>,
}

impl Links {
    pub fn new(file: &File<'_>) -> Self {
        let (mut children, mut starts) = (Vec::new(), vec![0]);
        for entity in file.entities() {
            if let Some(layout) = layout(entity) {
                let mut add =
                    |pointer| children.extend(entity.follow(pointer).map(|child| child.index as u32));
                // A broken entity keeps what links it has. It is reported if a shape turns out to need it.
                let _ = entity.read(|p| scan(layout, p, &mut add));
            }
            starts.push(children.len());
        }
        Self { children, starts }
    }

    pub fn children(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        self.children[self.starts[index]..self.starts[index + 1]].iter().map(|&child| child as usize)
    }

    /// Marks an entity and all that it leads to.
    pub fn reach(&self, index: usize, reached: &mut [bool]) {
        let mut pending = vec![index];
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut reached[index], true) {
                pending.extend(self.children(index));
            }
        }
    }
}

/// Where an entity's pointers are: `p` is a pointer, `.` a number, `s` a string and `n` a count, by which the next
/// brackets are repeated.
fn layout(entity: Entity<'_>) -> Option<&'static str> {
    Some(match (entity.kind, entity.form) {
        (102 | 184, _) | (402, 1 | 7 | 14 | 15) => "n(p)",
        (108 | 140, _) => "....p",
        (118 | 120, _) | (190 | 192 | 194 | 198, 0) => "pp",
        (122 | 130 | 162 | 164 | 182 | 408 | 412 | 414 | 420 | 430, _) | (196, 0) => "p",
        (141, _) => "..pn(p.n(p))",
        (142, _) => ".ppp",
        (143, _) => ".pn(p)",
        (144, _) => "p.np(p)",
        (186, _) => "p.n(p.)",
        (190, _) => "ppp",
        (192, _) => "pp.p",
        (194 | 198, _) => "pp..p",
        (196, _) => "p.pp",
        (308 | 320, _) => ".sn(p)",
        (402, 9) => ".np(p)",
        (504, _) => "n(p....)",
        (508, _) => "n(.p..n(.p))",
        (510, _) => "pn.(p)",
        (514, _) => "n(p.)",
        _ => return None,
    })
}

fn scan(layout: &str, p: &mut Parameters<'_>, add: &mut impl FnMut(i64)) -> Result<()> {
    let mut count = 0;
    for (place, symbol) in layout.char_indices() {
        match symbol {
            'p' => add(p.whole()?),
            'n' => count = p.count(1)?,
            's' => _ = p.text()?,
            '.' => _ = p.real()?,
            // Brackets always run to the end of the layout.
            '(' => return (0..count).try_for_each(|_| scan(&layout[place + 1..], p, add)),
            _ => break,
        }
    }
    Ok(())
}
