//! Compiling lists.
//!
//! A primitive is *cut* if it holds a command of ours. We then begin and end it ourselves, around host lists of bare
//! vertices, for two reasons. Under `COMPILE_AND_EXECUTE` the host executes its pieces as they are compiled, and is
//! *live*, and a live list cannot be ended between Begin and End. And Mesa mishandles a list that is.
//!
//! But the host draws whole primitives faster, and Begin comes before any cut. So under `COMPILE` we take a primitive
//! only if a cut is likely. Under `COMPILE_AND_EXECUTE` we take it unless a cut is very unlikely, and run it at its End.
//! Nothing can be asked inside a primitive, so the delay does not show.

use evalmesh::gl::{Attribute, INVALID_OPERATION, POINTS};

use super::Piece;
use crate::context::{Command, Context};
use crate::draw::{Setting, Source};
use crate::enums::*;
use crate::host;

/// After this many primitives with no cut, a live list is taken to be ordinary geometry. Each primitive that we take
/// costs two of the host's lists, and Mesa needs time in proportion to their number to make another.
const ORDINARY: usize = 1024;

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
    /// The mode of that primitive, if its Begin is in one of the host's lists.
    begun_by_host: Option<Enum>,
    /// The number of primitives since the last cut.
    uncut: usize,
    /// Whether the list so far defines or enables a map.
    sets_up_maps: bool,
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
        let Some((element, set_since)) = self.element.take() else { return };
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
            Some(open) => !open,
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
            begun_by_host: None,
            uncut: 0,
            sets_up_maps: false,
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
        let likely_cut = std::mem::take(&mut self.last_primitive_cut) || self.evaluates();
        let Some(recording) = &mut self.recording else { return };
        recording.uncut += 1;
        let must_not_cut = recording.mode == COMPILE_AND_EXECUTE && recording.uncut <= ORDINARY;
        if likely_cut || recording.sets_up_maps || must_not_cut {
            return self.record(Command::Begin(mode));
        }
        (recording.open, recording.begun_by_host, recording.piece.leaves_open) =
            (true, Some(mode), Some(true));
        let live = recording.live;
        host::begin(mode);
        self.set_open(live);
    }

    pub fn record_end(&mut self) {
        let Some(recording) = &mut self.recording else { return };
        if recording.begun_by_host.take().is_none() || recording.piece.leaves_open.is_none() {
            return self.record(Command::End);
        }
        host::end();
        recording.read_element();
        (recording.open, recording.piece.leaves_open) = (false, Some(false));
        self.set_open(false);
    }

    pub fn record(&mut self, command: Command) {
        let live = self.recording.as_ref().filter(|recording| recording.live);
        if let Some(mode) = live.and_then(|recording| recording.begun_by_host) {
            // The geometry was not ordinary after all. The host can call its own lists; else the primitive starts again.
            match command {
                Command::CallList(name) if self.group.is_whole(name) => return host::call_list(name),
                Command::CallLists(ref offsets)
                    if offsets
                        .iter()
                        .all(|offset| self.group.is_whole(self.list_base.wrapping_add(*offset))) =>
                {
                    return host::call_offsets(offsets);
                }
                _ => self.record_end(),
            }
            self.record(Command::Begin(mode));
        }
        let Some(mut recording) = self.recording.take() else { return };
        self.close_piece(&mut recording);
        if recording.open && !matches!(command, Command::End) {
            (self.last_primitive_cut, recording.uncut) = (true, 0);
        }
        recording.open = match command {
            // What these lists will hold is known only if they run now.
            Command::CallList(_) | Command::CallLists(_) if recording.mode == COMPILE => recording.open,
            _ => self.leaves_open(&command, recording.open, 0),
        };
        recording.sets_up_maps |= matches!(command, Command::Map(_) | Command::Enable(_));
        recording.commands.push(command);
        self.open_piece(&mut recording);
        // The commands that ran meanwhile took it that nothing was being compiled.
        self.recording = Some(recording);
        self.review_interest();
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
