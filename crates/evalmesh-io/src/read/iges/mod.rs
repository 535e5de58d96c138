//! IGES, in its usual form of 80 columns.
//!
//! [`file`] finds the entities, [`structure`] decides which are shown and where, and [`shapes`] reads each of those
//! once, with the mathematics in [`geometry`].

mod fault;
mod file;
mod geometry;
mod shapes;
mod structure;
mod style;

use std::collections::HashMap;

use evalmesh::mesh::Wire;

use self::fault::Result;
pub use self::file::first_section;
use self::file::{Entity, File};
use self::shapes::Shape;
use self::structure::{Placement, Scene};
use super::limits::{Room, check_elements, spline_points, trim_points};
use super::{Document, Origin};
use crate::{Error, ErrorKind, Warning};

/// How many shapes are read side by side before they join the model.
const BATCH: usize = 1024;

pub fn parse(bytes: &[u8], document: &mut Document) -> Result<(), Error> {
    let file = File::new(bytes)?;
    let Scene { placements, orphans, unreadable, mut ignored, has_names } = Scene::new(&file)?;
    check_elements(placements.len() + orphans.len())?;
    (document.model.unit, document.unreadable) = (file.header.unit, unreadable);

    // A large file may have as many points as it can spell out.
    let mut builder = Builder { file: &file, document, has_names, room: Room::new(2 * bytes.len()) };
    builder.add(&placements)?;
    // Where something is broken, an orphan is more likely its surface or its curve than a shape to be shown.
    if builder.document.unreadable.is_empty() {
        builder.add(&orphans)?;
    } else {
        orphans
            .iter()
            .for_each(|orphan| *ignored.entry((file.entity(orphan.entity).kind, false)).or_default() += 1);
    }

    document.unreadable.sort_by_key(Error::line);
    if let Some(error) = document.unreadable.iter().find(|error| error.kind() == ErrorKind::TooLarge) {
        return Err(error.clone());
    }
    let hidden: usize = ignored.iter().filter(|((_, is_hidden), _)| *is_hidden).map(|(_, count)| count).sum();
    if hidden > 0 {
        let cause = format!("shapes that the file marks as hidden are left out: {hidden}");
        if placements.is_empty() && orphans.is_empty() {
            return Err(Error::new(ErrorKind::Invalid, "the file marks all of its shapes as hidden"));
        }
        document.warnings.push(Warning::about_file(cause));
    }
    let is_of_face = |&(&(kind, is_hidden), _): &(&(u16, bool), &usize)| {
        !is_hidden && matches!(kind, 141..=144 | 508 | 510)
    };
    if let unused @ 1.. = ignored.iter().filter(is_of_face).map(|(_, count)| count).sum::<usize>() {
        let cause = format!(
            "faces that are marked as not part of the model, or loops that no known face uses, are left out: {unused}"
        );
        document.warnings.push(Warning::about_file(cause));
    }
    let describe = |(kind, is_hidden)| format!("{}entity {kind}", if is_hidden { "hidden " } else { "" });
    document.ignored = ignored.into_iter().map(|(what, count)| (describe(what), count)).collect();
    Ok(())
}

struct Builder<'a> {
    file: &'a File<'a>,
    document: &'a mut Document,
    has_names: bool,
    room: Room,
}

/// A shape, and its own name.
type Named = (Shape, Option<String>);

impl Builder<'_> {
    /// Reads each shape once, and keeps it until its last placement.
    fn add(&mut self, placements: &[Placement]) -> Result<(), Error> {
        let mut uses = HashMap::<usize, usize>::new();
        placements.iter().for_each(|placement| *uses.entry(placement.entity).or_default() += 1);
        let mut kept = HashMap::<usize, Option<Named>>::new();
        for batch in placements.chunks(BATCH) {
            let fresh = batch.iter().map(|placement| placement.entity);
            let fresh = Vec::from_iter(
                fresh.filter(|&index| !kept.contains_key(&index) && kept.insert(index, None).is_none()),
            );
            for (&index, result) in fresh.iter().zip(read_all(self.file, &fresh, self.has_names)) {
                let entity = self.file.entity(index);
                match result {
                    Ok(named) => {
                        self.make_room(entity, &named.0, uses[&index])?;
                        kept.insert(index, Some(named));
                    }
                    Err(fault) => self.document.unreadable.push(fault.spoiling(entity)),
                }
            }
            for placement in batch {
                let left = uses.entry(placement.entity).and_modify(|left| *left -= 1).or_default();
                let named = if *left == 0 {
                    kept.remove(&placement.entity)
                } else {
                    kept.get(&placement.entity).cloned()
                };
                if let Some(named) = named.flatten() {
                    let entity = self.file.entity(placement.entity);
                    self.place(entity, named, placement).map_err(|fault| fault.spoiling(entity))?;
                }
            }
            check_elements(self.document.model.faces.len() + self.document.model.curves.len())?;
        }
        Ok(())
    }

    fn make_room(&mut self, entity: Entity<'_>, shape: &Shape, uses: usize) -> Result<(), Error> {
        // Even the least free curve takes the memory of about this many points.
        const OVERHEAD: usize = 32;
        let size: usize = match shape {
            Shape::Face(face) => {
                let trims = face.loops.iter().flat_map(|one| &one.curves).map(trim_points);
                trims.sum::<usize>() + spline_points(face.surface.knots())
            }
            Shape::Curves(curves) => {
                curves.iter().map(|curve| OVERHEAD + spline_points([curve.knots()])).sum()
            }
        };
        let taken = self.room.take(size.saturating_mul(uses));
        taken.map_err(|error| error.at(entity.line()).within(format_args!("entity {}", entity.kind)))
    }

    fn place(&mut self, entity: Entity<'_>, (shape, name): Named, placement: &Placement) -> Result<()> {
        let Placement { setting, is_reversed, .. } = placement;
        let name = name.or_else(|| setting.name.as_deref().map(String::from));
        match shape.placed(&setting.frame, *is_reversed)? {
            Shape::Face(mut face) => {
                (face.name, face.part, face.tint) = (name, setting.part, face.tint.or(setting.tint));
                self.document.model.faces.push(*face);
                self.document.origins.push(Origin { what: title(entity.kind), line: entity.line() });
            }
            Shape::Curves(curves) => self.document.model.curves.extend(curves.into_iter().map(|curve| {
                let mut wire = Wire::new(curve);
                wire.name.clone_from(&name);
                wire
            })),
        }
        Ok(())
    }
}

fn read_all(file: &File<'_>, entities: &[usize], has_names: bool) -> Vec<Result<Named>> {
    let read = |&index: &usize| {
        let entity = file.entity(index);
        Ok((Shape::read(entity)?, has_names.then(|| style::name(entity)).flatten()))
    };
    #[cfg(feature = "threads")]
    if entities.len() > 32 && rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        return entities.par_iter().map(read).collect();
    }
    entities.iter().map(read).collect()
}

/// What a face of this type is called in messages.
fn title(kind: u16) -> &'static str {
    macro_rules! titles {
        ($($kind:literal)*) => {
            match kind {
                $($kind => concat!("entity ", $kind),)*
                _ => "entity",
            }
        };
    }
    titles!(108 114 118 120 122 128 140 143 144 196 198 402 510)
}
