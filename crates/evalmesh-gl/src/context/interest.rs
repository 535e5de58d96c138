//! Whether any context cares about a kind of call. While none does, such calls go straight to the host.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use evalmesh::gl::Attribute;

/// A kind of call that programs make very often.
#[derive(Clone, Copy)]
pub enum Topic {
    /// Those that set an attribute's current value.
    Setting(Attribute),
    /// `glBegin`, `glArrayElement` and the calling of lists.
    Primitives,
    /// `glGetError`
    Errors,
}

const TOPICS: usize = Attribute::ALL.len() + 2;

/// How many contexts care about each topic. A thread needs to see only its own context's part.
static COUNTS: [AtomicU32; TOPICS] = [const { AtomicU32::new(0) }; TOPICS];

impl Topic {
    #[inline(always)]
    fn index(self) -> usize {
        match self {
            Self::Setting(attribute) => attribute as usize,
            Self::Primitives => TOPICS - 2,
            Self::Errors => TOPICS - 1,
        }
    }

    #[inline(always)]
    pub fn is_watched(self) -> bool {
        COUNTS[self.index()].load(Relaxed) != 0
    }
}

/// The topics that one context cares about.
#[derive(Default)]
pub struct Interest([bool; TOPICS]);

impl Interest {
    pub fn set(&mut self, topic: Topic, cares: bool) {
        self.set_at(topic.index(), cares);
    }

    fn set_at(&mut self, index: usize, cares: bool) {
        match (std::mem::replace(&mut self.0[index], cares), cares) {
            (false, true) => _ = COUNTS[index].fetch_add(1, Relaxed),
            (true, false) => _ = COUNTS[index].fetch_sub(1, Relaxed),
            _ => {}
        }
    }
}

impl Drop for Interest {
    fn drop(&mut self) {
        (0..TOPICS).for_each(|index| self.set_at(index, false));
    }
}
