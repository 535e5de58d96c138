//! Lists that may be long, held in no more memory than what they stand for.

use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, IgnoredAny, SeqAccess, Visitor};

use crate::MAX_ELEMENTS;

/// Faces or curves. Those past the limit are only counted.
pub struct Elements<T> {
    pub kept: Vec<T>,
    pub count: usize,
}

impl<T> Default for Elements<T> {
    fn default() -> Self {
        Self { kept: Vec::new(), count: 0 }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Elements<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Elements<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while self.count < MAX_ELEMENTS
            && let Some(item) = items.next_element()?
        {
            self.kept.push(item);
            self.count += 1;
        }
        while items.next_element::<IgnoredAny>()?.is_some() {
            self.count += 1;
        }
        Ok(self)
    }
}

// The levels of a map's lists.
pub const NET: usize = 0;
pub const ROW: usize = 1;
pub const POINT: usize = 2;

/// The numbers of some nested lists, end to end.
#[derive(Default)]
pub struct Numbers {
    pub values: Vec<f64>,
    /// The length of the first list at each level.
    lengths: [Option<usize>; 3],
    /// The first list that is not as long as the first of its level.
    odd: Option<Odd>,
}

#[derive(Clone, Copy)]
pub struct Odd {
    pub level: usize,
    /// Its row, and its place in that.
    pub place: [usize; 2],
    pub len: usize,
}

impl Numbers {
    pub fn len(&self, level: usize) -> usize {
        self.lengths[level].unwrap_or(0)
    }

    /// The first list at a level, if its length will not do, or else any that is unlike the first of its own.
    pub fn first_unlike(&self, level: usize, will_do: impl Fn(usize) -> bool) -> Option<Odd> {
        let len = self.len(level);
        if will_do(len) { self.odd } else { Some(Odd { level, place: [0; 2], len }) }
    }
}

/// Lists from level `FIRST` down to `LAST`, whose items are numbers. A curve is a net of one row.
pub struct Nested<const FIRST: usize, const LAST: usize>(pub Numbers);

impl<'de, const FIRST: usize, const LAST: usize> Deserialize<'de> for Nested<FIRST, LAST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Enough for a bicubic patch.
        let mut numbers = Numbers { values: Vec::with_capacity(64), ..Numbers::default() };
        numbers.lengths[..FIRST].fill(Some(1));
        List::<LAST> { numbers: &mut numbers, level: FIRST, place: [0; 2] }.deserialize(deserializer)?;
        Ok(Self(numbers))
    }
}

/// One list, on its way into `numbers`.
struct List<'a, const LAST: usize> {
    numbers: &'a mut Numbers,
    level: usize,
    place: [usize; 2],
}

impl<'de, const LAST: usize> DeserializeSeed<'de> for List<'_, LAST> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, const LAST: usize> Visitor<'de> for List<'_, LAST> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.level {
            POINT => "a point in brackets: a curve has a list of points, and a face a list of rows of points",
            _ => "a list",
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let (Self { numbers, level, place }, mut len) = (self, 0);
        if level == LAST {
            while let Some(number) = items.next_element()? {
                numbers.values.push(number);
                len += 1;
            }
        } else {
            let within = |index| if level == NET { [index, 0] } else { [place[0], index] };
            while items
                .next_element_seed(List::<LAST> { numbers, level: level + 1, place: within(len) })?
                .is_some()
            {
                len += 1;
            }
        }
        if *numbers.lengths[level].get_or_insert(len) != len {
            numbers.odd.get_or_insert(Odd { level, place, len });
        }
        Ok(())
    }
}
