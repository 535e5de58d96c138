//! Compiling lists.
//!
//! Under `COMPILE_AND_EXECUTE` the host executes its pieces as they are compiled, and is *live*. But a live list
//! cannot be ended between Begin and End. So a primitive that may hold our commands is only compiled, and is run at
//! its End. Nothing can be asked inside a primitive, so the delay does not show.

use evalmesh::gl::{INVALID_OPERATION, LINE_LOOP, POINTS};

use super::Piece;
use crate::context::{Command, Context};
use crate::draw::{Attribute, Setting, Source};
use crate::enums::*;
use crate::host;

/// The list being compiled.
pub struct Recording {
    pub name: u32,
    pub mode: Enum,
    /// Whether the name has no list until this one is done.
    pub is_new: bool,
    commands: Vec<Command>,
    /// How many of the commands have been executed.
    executed: usize,
    /// The host's list that is being compiled.
    piece: Piece,
    live: bool,
    /// Whether the list so far is known to leave a primitive open.
    open: bool,
    /// The mode of the last Begin.
    primitive: Enum,
    /// Whether that Begin was recorded as a command of ours, and awaits its End.
    began_ourselves: bool,
    /// Whether the list so far defines or enables a map.
    sets_up_maps: bool,
    /// Whether there is an End with no Begin before it.
    stray_end: bool,
    /// The last `glArrayElement`, if its values are yet to be read, and the attributes that have been set since.
    element: Option<(usize, [bool; 4])>,
}

impl Recording {
    pub fn note_setting(&mut self, attribute: Attribute, setting: Setting) {
        self.piece.settings.get_or_insert_default()[attribute as usize] = Some(setting);
        if let Some((_, set_since)) = &mut self.element {
            set_since[attribute as usize] = true;
        }
    }

    /// # Safety
    ///
    /// The enabled arrays must have such an element.
    pub unsafe fn note_element(&mut self, element: usize) {
        self.element = Some((element, [false; 4]));
        // The arrays cannot change before the primitive ends, and only its last element matters.
        if !self.open {
            self.read_element();
        }
    }

    fn read_element(&mut self) {
        // A live primitive ends in its own piece, after which the host can be asked.
        let Some((element, set_since)) = self.element.take().filter(|_| !(self.live && self.open)) else {
            return;
        };
        for attribute in Attribute::ALL.into_iter().filter(|&attribute| !set_since[attribute as usize]) {
            let Some(source) = Source::enabled(attribute) else { continue };
            // SAFETY: the caller of `note_element` vouched for it.
            if let Some(setting) = unsafe { source.fetch(element) } {
                self.note_setting(attribute, setting);
            }
        }
    }

    /// Whether the host can be left to call the list, inside a primitive or outside, with no word to us.
    fn is_plain(&self) -> bool {
        let [Command::Host(piece)] = &self.commands[..] else { return false };
        let harmless = match piece.leaves_open {
            Some(open) => !open && !self.stray_end,
            None => piece.settings.is_none(),
        };
        harmless && piece.list == self.name
    }
}

impl Context {
    /// `glNewList`
    pub fn new_list(&mut self, name: u32, mode: Enum) {
        if name == 0
            || !matches!(mode, COMPILE | COMPILE_AND_EXECUTE)
            || self.is_open()
            || self.recording.is_some()
        {
            return host::new_list(name, mode);
        }
        // A list that is executed as it is compiled may call its old self, which has to stay whole till the end.
        let (live, is_new) = (mode == COMPILE_AND_EXECUTE, !self.is_list(name));
        let list = if live || self.group.is_hidden(name) { self.group.hide() } else { name };
        host::new_list(list, mode);
        self.recording = Some(Recording {
            name,
            mode,
            is_new,
            commands: Vec::new(),
            executed: 0,
            piece: Piece::plain(list),
            live,
            open: false,
            primitive: 0,
            began_ourselves: false,
            sets_up_maps: false,
            stray_end: false,
            element: None,
        });
        self.review_interest();
    }

    /// `glEndList`
    pub fn end_list(&mut self) {
        if self.recording.as_ref().is_some_and(|recording| recording.open && recording.mode != COMPILE) {
            return self.raise(INVALID_OPERATION);
        }
        let Some(mut recording) = self.recording.take() else { return host::end_list() };
        self.close_piece(&mut recording);
        let hidden = self.group.is_hidden(recording.name);
        if let Some(Command::Host(first)) = recording.commands.first()
            && first.list != recording.name
            && !hidden
        {
            // The host must have the name in use, but need not keep the old list.
            host::new_list(recording.name, COMPILE);
            host::call_list(first.list);
            host::end_list();
        }
        self.group.define(recording.name, (hidden || !recording.is_plain()).then_some(recording.commands));
        self.review_interest();
    }

    pub fn record_begin(&mut self, mode: Enum) {
        let Some(mut recording) = self.recording.take() else { return };
        // Mesa makes a strip of a loop whose Begin ends a list. One that may be cut is therefore begun by us.
        if mode == LINE_LOOP && !recording.open && (self.evaluates() || recording.sets_up_maps) {
            recording.began_ourselves = true;
            self.recording = Some(recording);
            return self.record(Command::Begin(mode));
        }
        if recording.live && !recording.open && (self.evaluates() || self.group.has_fragments()) {
            self.close_piece(&mut recording);
            recording.open = true;
            self.open_piece(&mut recording);
        }
        (recording.open, recording.primitive, recording.piece.leaves_open) = (true, mode, Some(true));
        host::begin(mode);
        self.set_open(recording.live);
        self.recording = Some(recording);
    }

    pub fn record_end(&mut self) {
        if self.recording.as_mut().is_some_and(|recording| std::mem::take(&mut recording.began_ourselves)) {
            return self.record(Command::End);
        }
        let Some(mut recording) = self.recording.take() else { return };
        host::end();
        self.set_open(false);
        recording.read_element();
        recording.stray_end |= !recording.open;
        (recording.open, recording.piece.leaves_open) = (false, Some(false));
        if recording.mode == COMPILE_AND_EXECUTE && !recording.live {
            self.close_piece(&mut recording);
            self.open_piece(&mut recording);
            return self.resume(recording);
        }
        self.recording = Some(recording);
    }

    pub fn record(&mut self, command: Command) {
        let Some(mut recording) = self.recording.take() else { return };
        if recording.live && recording.open {
            if self.pass_plain_call(&command) {
                return self.recording = Some(recording);
            }
            // No map was on at Begin, so no command of ours was expected. The primitive has to start again.
            host::end();
            self.set_open(false);
            recording.piece.leaves_open = Some(false);
            self.close_piece(&mut recording);
            self.open_piece(&mut recording);
            host::begin(recording.primitive);
            recording.piece.leaves_open = Some(true);
        }
        self.close_piece(&mut recording);
        recording.open =
            recording.mode == COMPILE_AND_EXECUTE && self.leaves_open(&command, recording.open, 0);
        recording.sets_up_maps |= matches!(command, Command::Map(_) | Command::Enable(_));
        recording.commands.push(command);
        self.open_piece(&mut recording);
        self.resume(recording);
    }

    /// The commands that ran meanwhile took it that nothing was being compiled.
    fn resume(&mut self, recording: Recording) {
        self.recording = Some(recording);
        self.review_interest();
    }

    /// Gives the host a command that calls only lists which it has whole, and says whether it was one.
    fn pass_plain_call(&self, command: &Command) -> bool {
        let whole = |name| self.group.is_whole(name);
        match command {
            Command::CallList(name) if whole(*name) => host::call_list(*name),
            Command::CallLists(offsets)
                if offsets.iter().all(|offset| whole(self.list_base.wrapping_add(*offset))) =>
            {
                host::call_offsets(offsets)
            }
            _ => return false,
        }
        true
    }

    fn close_piece(&mut self, recording: &mut Recording) {
        recording.read_element();
        host::end_list();
        if recording.piece.leaves_open == Some(true) {
            // Mesa keeps the last vertices of an unfinished primitive for the next that it compiles, in any list.
            self.group.compile_for_nothing(|| {
                host::begin(POINTS);
                host::vertex(0., 0., 0., 1.);
                host::end();
            });
        }
        recording.commands.push(Command::Host(std::mem::replace(&mut recording.piece, Piece::plain(0))));
        if recording.live {
            recording.executed = recording.commands.len();
            self.lose_track();
        }
    }

    /// Catches up with what is to be executed, if no primitive is open, and begins the next piece.
    fn open_piece(&mut self, recording: &mut Recording) {
        recording.live = recording.mode == COMPILE_AND_EXECUTE && !recording.open;
        if recording.live {
            recording.commands[recording.executed..].iter().for_each(|command| self.run(command, 0));
            recording.executed = recording.commands.len();
        }
        recording.piece = Piece::plain(self.group.hide());
        host::new_list(recording.piece.list, if recording.live { COMPILE_AND_EXECUTE } else { COMPILE });
    }
}
