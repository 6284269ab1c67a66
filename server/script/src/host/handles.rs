//! The page objects that a snippet holds by id.

use footlight_driver::{Error, Event, Handle, Id, Result};
use parking_lot::Mutex;
use std::collections::{HashMap, VecDeque};

/// The arguments of older console messages are let go, or a page that logs in a loop would fill our memory.
const CONSOLE_ARGUMENTS_KEPT: usize = 2000;

#[derive(Default)]
pub struct Handles(Mutex<Table>);

#[derive(Default)]
struct Table {
    handles: HashMap<Id, Handle>,
    from_console: VecDeque<Id>,
    /// The size at which to look for handles of documents that are gone.
    sweep_at: usize,
}

impl Handles {
    pub fn keep(&self, handle: Handle) -> Handle {
        let mut table = self.0.lock();
        if table.handles.len() >= table.sweep_at {
            table.handles.retain(|_, handle| !handle.is_stale());
            table.sweep_at = 2 * table.handles.len() + CONSOLE_ARGUMENTS_KEPT;
        }
        table.handles.insert(handle.id(), handle.clone());
        handle
    }

    pub fn keep_from(&self, event: &Event) {
        match event {
            Event::FileChooser { element, .. } => drop(self.keep(element.clone())),
            Event::Console { args, .. } => {
                let ids: Vec<_> = args.iter().map(|arg| self.keep(arg.clone()).id()).collect();
                let Table { handles, from_console, .. } = &mut *self.0.lock();
                from_console.extend(ids);
                for id in from_console.drain(..from_console.len().saturating_sub(CONSOLE_ARGUMENTS_KEPT)) {
                    handles.remove(&id);
                }
            }
            _ => {}
        }
    }

    pub fn get(&self, id: Id) -> Result<Handle> {
        self.0
            .lock()
            .handles
            .get(&id)
            .cloned()
            .ok_or_else(|| Error::InvalidArgument("JSHandle is disposed!".to_owned()))
    }

    pub fn dispose(&self, id: Id) {
        self.0.lock().handles.remove(&id);
    }
}
