//! Calling lists.

use evalmesh::gl::Attribute;

use super::Piece;
use super::group::List;
use crate::context::{Command, Context};
use crate::host;

impl Context {
    /// `glCallList`, from within `depth` lists.
    pub fn call_list(&mut self, name: u32, depth: u32) {
        if depth >= self.profile.list_depth {
            return;
        }
        match self.group.get(name) {
            List::Plain => self.call_piece(&Piece::plain(name)),
            List::Recipe(commands) => commands.iter().for_each(|command| self.run(command, depth + 1)),
            List::Absent => {}
        }
    }

    /// `glCallLists`, likewise.
    pub fn call_lists(&mut self, offsets: &[u32], depth: u32) {
        let base = self.list_base;
        let names = offsets.iter().map(|offset| base.wrapping_add(*offset));
        if depth < self.profile.list_depth && self.group.all_plain(names.clone()) {
            host::call_offsets(offsets);
            self.lose_track();
        } else {
            names.for_each(|name| self.call_list(name, depth));
        }
    }

    pub fn call_piece(&mut self, piece: &Piece) {
        if piece.leaves_open == Some(true) {
            self.prepare_primitive();
        }
        host::call_list(piece.list);
        if let Some(open) = piece.leaves_open {
            self.set_open(open);
        }
        self.lose_track();
        for (attribute, setting) in
            Attribute::ALL.into_iter().zip(piece.settings.iter().flat_map(|all| **all))
        {
            if let Some(setting) = setting.filter(|_| self.is_open()) {
                // Mesa drops a value that no vertex follows in an unfinished primitive.
                setting.apply(attribute);
                self.evaluator.sink_mut().current.set(attribute, Some(setting));
            }
        }
    }

    /// Outside a primitive, a list of the host's may have done anything to the current values.
    pub(super) fn lose_track(&mut self) {
        if !self.is_open() {
            self.evaluator.sink_mut().current.forget();
        }
    }

    /// Whether a primitive would be open after `command`, given whether one is before it.
    pub(super) fn leaves_open(&self, command: &Command, open: bool, depth: u32) -> bool {
        let call = |open, name| match self.group.get(name) {
            List::Recipe(commands) if depth < self.profile.list_depth => {
                commands.iter().fold(open, |open, command| self.leaves_open(command, open, depth + 1))
            }
            _ => open,
        };
        match command {
            Command::Host(piece) => piece.leaves_open.unwrap_or(open),
            Command::Begin(_) => true,
            Command::End => false,
            Command::CallList(name) => call(open, *name),
            Command::CallLists(offsets) => {
                offsets.iter().map(|offset| self.list_base.wrapping_add(*offset)).fold(open, call)
            }
            _ => open,
        }
    }

    /// `glIsList`
    pub fn is_list(&self, name: u32) -> bool {
        let in_host = host::is_list(name) != 0;
        match (&self.recording, self.group.get(name)) {
            (Some(recording), _) if recording.name == name && recording.is_new => false,
            (_, List::Absent) => false,
            _ => in_host,
        }
    }

    /// `glDeleteLists`
    pub fn delete_lists(&mut self, first: u32, range: i32) {
        if range <= 0 || self.is_open() {
            return host::delete_lists(first, range);
        }
        let names = first..=first.saturating_add(range as u32 - 1);
        if let Some(recording) = &mut self.recording {
            recording.is_new |= names.contains(&recording.name);
        }
        self.group.delete(names, self.recording.as_ref().map(|recording| recording.name));
    }

    /// Lets the host make the list `name` in a way that we do not see, as `glXUseXFont` does. `make` is given the
    /// name to use.
    pub fn import_list(&mut self, name: u32, make: impl FnOnce(u32)) {
        if self.recording.is_some() || self.is_open() {
            return make(name);
        }
        let hidden = self.group.is_hidden(name);
        let list = if hidden { self.group.hide() } else { name };
        make(list);
        self.group.define(name, hidden.then(|| vec![Command::Host(Piece::plain(list))]));
    }

    /// Whether the `count` names from `first` on mean to the program what they mean to the host.
    pub fn all_plain(&self, first: u32, count: u32) -> bool {
        self.group.all_plain((0..count).map(|offset| first.wrapping_add(offset)))
    }
}
