//! The host's current values, which evaluation must not change.
//!
//! The only way to give the host a vertex's colour is to make that the current colour, so the old one is put back
//! after each vertex. Then `glVertex`, in all its forms, is none of our business. But between Begin and End the host
//! cannot be asked for the old colour. So while a colour map is on, we ask once and then follow the calls that set it.

use evalmesh::gl::{Attribute, Attributes};

use super::{Setting, Source, attribute};

#[derive(Default)]
pub struct Current([Value; 4]);

#[derive(Default)]
struct Value {
    followed: bool,
    known: Option<Setting>,
    /// Where `glArrayElement` takes it from, in this primitive.
    source: Option<Source>,
}

impl Current {
    /// Says whether the calls that set an attribute are reported from now on.
    pub fn follow(&mut self, attribute: Attribute, followed: bool) {
        match followed {
            true => self.0[attribute as usize].followed = true,
            false => self.0[attribute as usize] = Value::default(),
        }
    }

    #[inline]
    pub fn set(&mut self, attribute: Attribute, setting: Option<Setting>) {
        let value = &mut self.0[attribute as usize];
        if value.followed {
            value.known = setting;
        }
    }

    /// To be called when the values may have changed unreported.
    pub fn forget(&mut self) {
        self.0.iter_mut().for_each(|value| value.known = None);
    }

    /// Asks the host for those of `choice` that are not known.
    #[inline]
    pub fn learn(&mut self, choice: Attributes) {
        attribute::each(choice, |attribute| {
            _ = self.0[attribute as usize].known.get_or_insert_with(|| Setting::query(attribute))
        });
    }

    /// Asks the host for all that could be needed before the coming primitive ends.
    pub fn prepare_primitive(&mut self) {
        for (attribute, value) in
            Attribute::ALL.into_iter().zip(&mut self.0).filter(|(_, value)| value.followed)
        {
            value.known.get_or_insert_with(|| Setting::query(attribute));
            value.source = Source::enabled(attribute).map(Source::held);
        }
    }

    /// Notes a `glArrayElement` in the primitive that was prepared for.
    ///
    /// # Safety
    ///
    /// The enabled arrays must have such an element.
    pub unsafe fn note_element(&mut self, element: usize) {
        for value in &mut self.0 {
            if let Some(source) = &value.source {
                // SAFETY: the caller's.
                value.known = unsafe { source.peek(element) };
            }
        }
    }

    /// Runs `draw`, and then puts back those of `choice`, whether they are followed or not. No primitive may be open.
    pub fn borrow(&mut self, choice: Attributes, draw: impl FnOnce()) {
        self.learn(choice);
        draw();
        self.restore(choice);
        self.0.iter_mut().filter(|value| !value.followed).for_each(|value| value.known = None);
    }

    /// Puts back those of `choice`.
    #[inline(always)]
    pub fn restore(&self, choice: Attributes) {
        attribute::each(
            choice,
            #[inline(always)]
            |attribute| {
                _ = self.0[attribute as usize].known.as_ref().inspect(|setting| setting.apply(attribute))
            },
        );
    }
}
