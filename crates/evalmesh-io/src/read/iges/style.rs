//! Colours and names. One that cannot be read is left off, as the shape is still right.

use super::file::Entity;

/// The colours numbered from 1.
const STANDARD: [[u8; 3]; 8] =
    [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 0], [1, 0, 1], [0, 1, 1], [1, 1, 1]];

pub fn tint(entity: Entity<'_>) -> Option<[f64; 4]> {
    let [red, green, blue] = match i64::from(entity.color) {
        0 => return None,
        number @ 1.. => STANDARD.get(number as usize - 1)?.map(f64::from),
        pointer => {
            let percentages = entity.follow(-pointer).ok()?.read_as(314, "a colour", |p| p.reals()).ok()?;
            percentages.map(|percentage| (percentage / 100.).clamp(0., 1.))
        }
    };
    Some([red, green, blue, 1.])
}

pub fn is_name(entity: &Entity<'_>) -> bool {
    (entity.kind, entity.form) == (406, 15)
}

/// The name among its properties.
pub fn name(entity: Entity<'_>) -> Option<String> {
    let property = entity.read(|p| Ok(p.properties())).ok()?.into_iter().find(is_name)?;
    property.read(|p| p.real().and_then(|_| p.text())).ok()?
}
