//! What is kept for each GL context.

mod command;
mod interest;
pub mod registry;
pub mod thread;

use std::sync::Arc;

use evalmesh::gl::{self, Attribute, Error, Saved};

pub use self::command::{Command, Map, Points};
use self::interest::Interest;
pub use self::interest::Topic;
use crate::draw::{HostSink, Setting};
use crate::enums::*;
use crate::host::{self, Profile};
use crate::lists::{Group, Recording};

pub struct Context {
    pub evaluator: gl::Context<HostSink>,
    pub profile: Profile,
    pub group: Arc<Group>,
    /// The list being compiled.
    pub recording: Option<Recording>,
    /// Whether the last primitive that was compiled held a command of ours.
    pub last_primitive_cut: bool,
    /// The host has it too, but cannot be asked between Begin and End.
    pub list_base: u32,
    /// Whether a primitive has begun and not ended. One that is only being compiled does not count.
    open: bool,
    /// Our part of each entry in the host's attribute stack, with the list base if that was saved.
    stack: Vec<(Saved, Option<u32>)>,
    /// The first error since the last `glGetError`, once one of ours has followed it or is it.
    error: Option<Enum>,
    interest: Interest,
}

impl Context {
    fn new(profile: Profile, group: Arc<Group>) -> Self {
        Self {
            evaluator: gl::Context::with_sink(HostSink::new(profile)).without_threads(),
            profile,
            group,
            recording: None,
            last_primitive_cut: false,
            list_base: 0,
            open: false,
            stack: Vec::new(),
            error: None,
            interest: Interest::default(),
        }
    }

    #[inline]
    fn is_busy(&self) -> bool {
        self.open || self.recording.is_some()
    }

    pub fn is_open(&self) -> bool {
        self.open
    }

    /// Notes that the host has begun or ended a primitive.
    pub fn set_open(&mut self, open: bool) {
        self.open = open;
        // The sink does nothing on either, so the mode is of no account, and only a repeat can fail.
        _ = if open { self.evaluator.begin(gl::POINTS) } else { self.evaluator.end() };
    }

    /// Whether `glEvalCoord` would make a vertex.
    pub fn evaluates(&self) -> bool {
        self.evaluator.evaluated().iter().any(Option::is_some)
    }

    /// Works out which calls we need to see. To be called when the enable flags change, or compiling starts or ends.
    pub fn review_interest(&mut self) {
        let (evaluated, recording) = (self.evaluator.evaluated(), self.recording.is_some());
        for attribute in Attribute::ALL {
            let mapped = evaluated.iter().flatten().any(|&choice| choice.contains(attribute));
            self.evaluator.sink_mut().current.follow(attribute, mapped);
            self.interest.set(Topic::Setting(attribute), mapped || recording);
        }
        self.interest.set(Topic::Primitives, self.evaluates() || recording);
    }

    /// `glBegin`
    pub fn begin(&mut self, mode: Enum) {
        if mode > PATCHES {
            host::begin(mode);
        } else if self.recording.is_some() {
            self.record_begin(mode);
        } else {
            self.prepare_primitive();
            host::begin(mode);
            self.set_open(true);
        }
    }

    /// Asks the host, while it can still be asked, for what evaluated vertices will overwrite.
    pub fn prepare_primitive(&mut self) {
        if !self.open {
            self.evaluator.sink_mut().current.prepare_primitive();
        }
    }

    /// `glEnd`
    pub fn end(&mut self) {
        if self.recording.is_some() {
            return self.record_end();
        }
        host::end();
        self.set_open(false);
    }

    /// Notes a call that sets a current value.
    #[inline]
    pub fn note_setting(&mut self, attribute: Attribute, setting: Setting) {
        match &mut self.recording {
            Some(recording) => recording.note_setting(attribute, setting),
            None => self.evaluator.sink_mut().current.set(attribute, Some(setting)),
        }
    }

    /// Notes a `glArrayElement`.
    ///
    /// # Safety
    ///
    /// The enabled arrays must have such an element.
    pub unsafe fn note_element(&mut self, element: usize) {
        match &mut self.recording {
            // SAFETY: the caller's.
            Some(recording) => unsafe { recording.note_element(element) },
            // SAFETY: the caller's.
            None if self.open => unsafe { self.evaluator.sink_mut().current.note_element(element) },
            None => self.evaluator.sink_mut().current.forget(),
        }
    }

    fn push_attrib(&mut self, mask: Enum) {
        if !self.open && self.stack.len() < self.profile.attrib_depth {
            self.stack.push((self.evaluator.save(mask), (mask & LIST_BIT != 0).then_some(self.list_base)));
        }
        host::push_attrib(mask);
    }

    fn pop_attrib(&mut self) {
        if let Some((saved, list_base)) = self.stack.pop_if(|_| !self.open) {
            self.evaluator.restore(&saved);
            self.list_base = list_base.unwrap_or(self.list_base);
            self.evaluator.sink_mut().current.forget();
            self.review_interest();
        }
        host::pop_attrib();
    }

    /// Keeps a call's error for `glGetError`, unless the host or we have an earlier one.
    #[inline]
    pub fn report<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.inspect_err(|error| self.raise(error.code())).ok()
    }

    #[cold]
    pub fn raise(&mut self, code: Enum) {
        // Between Begin and End our only error is INVALID_OPERATION, and this raises just that in the host.
        let earlier = host::get_error();
        if !self.open {
            self.error.get_or_insert(if earlier == 0 { code } else { earlier });
            self.interest.set(Topic::Errors, true);
        }
    }

    /// `glGetError`
    pub fn take_error(&mut self) -> Enum {
        let later = host::get_error();
        if self.open {
            return later;
        }
        self.interest.set(Topic::Errors, false);
        self.error.take().unwrap_or(later)
    }
}
