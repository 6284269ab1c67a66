//! `addLocatorHandler`: clearing an overlay out of the way before an action or an assertion.

use super::Locator;
use crate::engine::{Op, State, WaitState};
use crate::{Event, Id, Page, Progress, Result, next_id};
use footlight_protocol::code::describe;

#[derive(Clone)]
pub(crate) struct LocatorHandler {
    id: Id,
    locator: Locator,
    no_wait_after: bool,
    is_running: bool,
    /// It has run, and its element must now go away.
    is_clearing: bool,
}

/// Ends a handler's turn, however the action that started it ends.
struct Turn<'a>(&'a Page, Id);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.with_handler(self.1, |handler| handler.is_clearing = false);
    }
}

impl Page {
    pub fn add_locator_handler(&self, locator: Locator, no_wait_after: bool) -> Id {
        let id = next_id();
        let handler = LocatorHandler { id, locator, no_wait_after, is_running: false, is_clearing: false };
        self.state().locator_handlers.push(handler);
        id
    }

    pub fn remove_locator_handler(&self, id: Id) {
        self.update(|state| state.locator_handlers.extract_if(.., |handler| handler.id == id).next());
    }

    pub fn locator_handler_done(&self, id: Id) {
        self.with_handler(id, |handler| handler.is_running = false);
    }

    fn with_handler(&self, id: Id, change: impl FnOnce(&mut LocatorHandler)) {
        self.update(|state| state.locator_handlers.iter_mut().find(|handler| handler.id == id).map(change));
    }

    /// Runs each handler whose element is showing. Says whether there are handlers to come back for.
    pub(super) async fn run_locator_handlers(&self, progress: &Progress) -> Result<bool> {
        let handlers = self.state().locator_handlers.clone();
        // The actions inside a handler must not start it again.
        if handlers.iter().any(|handler| handler.is_running || handler.is_clearing) {
            return Ok(true);
        }
        let unlogged = Progress::with_timeout(std::time::Duration::ZERO);
        for LocatorHandler { id, locator, no_wait_after, .. } in &handlers {
            if !locator.now(&Op::Is { state: State::Visible }, &unlogged).await?.value::<bool>()? {
                continue;
            }
            let code = describe(&locator.steps);
            progress.log(format!("  found {code}, intercepting action to run the handler"));
            self.with_handler(*id, |handler| (handler.is_running, handler.is_clearing) = (true, true));
            let _turn = Turn(self, *id);
            self.emit(&Event::LocatorHandler { page: self.id(), handler: *id });
            let is_running = |handler: &LocatorHandler| handler.id == *id && handler.is_running;
            self.wait(|state| (!state.locator_handlers.iter().any(is_running)).then_some(Ok(()))).await?;
            if !no_wait_after {
                progress.log(format!("  locator handler has finished, waiting for {code} to be hidden"));
                locator.now(&Op::WaitFor { state: WaitState::Hidden }, progress).await?;
            }
        }
        Ok(!handlers.is_empty())
    }
}
