//! Saving and restoring state. No bit saves a map's control points, orders or domain.

use super::context::Settings;
use super::enums::*;
use super::{Context, Error, Sink};

/// The depth that OpenGL guarantees.
const STACK_DEPTH: usize = 16;

/// State put aside by [`Context::save`].
#[derive(Clone, Copy, Debug)]
pub struct Saved<T = f32> {
    mask: Enum,
    settings: Settings<T>,
}

impl<S: Sink> Context<S> {
    /// `glPushAttrib`, on a stack 16 deep. Bits that do not concern evaluators are ignored.
    ///
    /// | Bit | Saves |
    /// | --- | --- |
    /// | [`ENABLE_BIT`] | the enable flags |
    /// | [`EVAL_BIT`] | the enable flags and both grids |
    /// | [`CURRENT_BIT`] | the current values |
    /// | [`TEXTURE_BIT`] | the active texture unit |
    pub fn push_attrib(&mut self, mask: Enum) -> Result<(), Error> {
        self.outside_begin()?;
        if self.stack.len() == STACK_DEPTH {
            return Err(Error::StackOverflow);
        }
        self.stack.push(self.save(mask));
        Ok(())
    }

    /// `glPopAttrib`
    pub fn pop_attrib(&mut self) -> Result<(), Error> {
        self.outside_begin()?;
        let saved = self.stack.pop().ok_or(Error::StackUnderflow)?;
        self.restore(&saved);
        Ok(())
    }

    /// What [`push_attrib`](Self::push_attrib) would save, for a GL layer that has a stack of its own.
    pub fn save(&self, mask: Enum) -> Saved<S::Real> {
        Saved { mask, settings: self.settings }
    }

    /// Puts back what was [saved](Self::save).
    pub fn restore(&mut self, &Saved { mask, settings: saved }: &Saved<S::Real>) {
        let settings = &mut self.settings;
        if mask & (ENABLE_BIT | EVAL_BIT) != 0 {
            settings.flags = saved.flags;
        }
        if mask & EVAL_BIT != 0 {
            (settings.curve_grid, settings.surface_grid) = (saved.curve_grid, saved.surface_grid);
        }
        if mask & CURRENT_BIT != 0 {
            settings.current = saved.current;
        }
        if mask & TEXTURE_BIT != 0 {
            settings.texture_unit = saved.texture_unit;
        }
    }
}
