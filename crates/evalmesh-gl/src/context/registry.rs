//! Every context of the process, by its window system's handle.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::Context;
use crate::host::{Api, Marker, Profile, Tag};
use crate::lists::Group;

/// A `GLXContext`, `EGLContext` or `OSMesaContext`. Zero is none.
pub type Handle = usize;

static ENTRIES: Mutex<BTreeMap<Handle, Arc<Entry>>> = Mutex::new(BTreeMap::new());

pub struct Entry {
    pub handle: Handle,
    group: Arc<Group>,
    /// If we did not see the context being made, we will not see it go, and its handle may come to mean another.
    adopted: bool,
    /// What tells an adopted context from a later one of its group.
    tag: Option<Tag>,
    /// Made when the context is first current, if it is of a kind that we serve.
    state: OnceLock<Option<(Api, Home)>>,
}

/// Where a context is while no thread is using it.
type Home = Mutex<Option<Box<Context>>>;

impl Entry {
    /// Takes the context, which must be current, until it is [put back](Self::put_back).
    pub fn take(&self) -> Option<Box<Context>> {
        self.home()?.take()
    }

    pub fn put_back(&self, context: Box<Context>) {
        if let Some(mut home) = self.home() {
            *home = Some(context);
        }
    }

    fn home(&self) -> Option<MutexGuard<'_, Option<Box<Context>>>> {
        self.state().as_ref()?.1.lock().ok()
    }

    #[inline]
    fn state(&self) -> &Option<(Api, Home)> {
        let new = |api| Box::new(Context::new(Profile::current(api), self.group.clone()));
        self.state.get_or_init(|| Api::current().map(|api| (api, Mutex::new(Some(new(api))))))
    }

    /// Whether the current context, which has this entry's handle, is still the one that the entry was made for.
    pub fn is_valid(&self) -> bool {
        let same_api = || Api::current() == self.state().as_ref().map(|(api, _)| *api);
        let same_group = || self.group.marker.as_ref().is_none_or(Marker::is_here);
        !self.adopted || same_api() && same_group() && self.tag.as_ref().is_none_or(Tag::is_here)
    }
}

fn entries() -> MutexGuard<'static, BTreeMap<Handle, Arc<Entry>>> {
    ENTRIES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Notes a new context, which shares the lists of `share`.
pub fn created(handle: Handle, share: Handle) {
    let mut entries = entries();
    let group =
        if share == 0 { Some(Arc::default()) } else { entries.get(&share).map(|old| old.group.clone()) };
    match group.filter(|_| handle != 0) {
        Some(group) => entries.insert(
            handle,
            Arc::new(Entry { handle, group, adopted: false, tag: None, state: OnceLock::new() }),
        ),
        None => entries.remove(&handle),
    };
}

/// Forgets a context. Its state lasts while it is still current somewhere, as in the host.
pub fn destroyed(handle: Handle) {
    entries().remove(&handle);
}

/// The entry of the current context, which has this handle. `can_ask` is false between Begin and End.
pub fn current(handle: Handle, can_ask: bool) -> Option<Arc<Entry>> {
    let known = entries().get(&handle).cloned();
    if !can_ask {
        return known.filter(|entry| entry.state.get().is_some());
    }
    known.filter(|entry| entry.is_valid()).or_else(|| Some(adopt(handle)))
}

fn adopt(handle: Handle) -> Arc<Entry> {
    let desktop = Api::current() == Some(Api::Desktop);
    // Held throughout, or two threads could each plant a marker in one group.
    let mut entries = entries();
    let mut groups = entries.values().map(|entry| &entry.group);
    let shared = groups.find(|group| desktop && group.marker.as_ref().is_some_and(Marker::is_here)).cloned();
    let group = shared.unwrap_or_else(|| Arc::new(Group::new(desktop.then(Marker::plant))));
    let tag = (desktop && Profile::current(Api::Desktop).vertex_array_objects).then(Tag::plant);
    let entry = Arc::new(Entry { handle, group, adopted: true, tag, state: OnceLock::new() });
    entry.state();
    entries.insert(handle, entry.clone());
    entry
}
