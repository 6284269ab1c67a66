//! Who makes a request, and so keeps the record of it.

use super::{Request, Traffic};
use crate::service_worker::ServiceWorker;
use crate::{Context, Event, Id, Page, Result};
use parking_lot::{MappedMutexGuard, MutexGuard};

#[derive(Clone)]
pub(crate) enum Requester {
    /// With its frames and its web workers.
    Page(Page),
    ServiceWorker(ServiceWorker),
}

impl Requester {
    pub fn request(self, id: Id) -> Option<Request> {
        let is_known = self.traffic().by_id(id).is_some();
        is_known.then_some(Request { requester: self, id })
    }

    pub(super) fn page(&self) -> Option<&Page> {
        match self {
            Self::Page(page) => Some(page),
            Self::ServiceWorker(_) => None,
        }
    }

    pub(super) fn context(&self) -> &Context {
        match self {
            Self::Page(page) => page.context(),
            Self::ServiceWorker(worker) => worker.context(),
        }
    }

    pub(super) fn is_intercepting(&self) -> bool {
        self.page().map_or_else(|| self.context().settings().intercepting, Page::is_intercepting)
    }

    pub(super) fn emit(&self, event: &Event) {
        match self {
            Self::Page(page) => page.emit(event),
            Self::ServiceWorker(worker) => worker.context().emit(event),
        }
    }

    pub(super) fn traffic(&self) -> MappedMutexGuard<'_, Traffic> {
        match self {
            Self::Page(page) => MutexGuard::map(page.state(), |state| &mut state.traffic),
            Self::ServiceWorker(worker) => MutexGuard::map(worker.state().lock(), |state| &mut state.traffic),
        }
    }

    /// Changes the records, and wakes whoever waits on them.
    pub(super) fn update<T>(&self, change: impl FnOnce(&mut Traffic) -> T) -> T {
        match self {
            Self::Page(page) => page.update(|state| change(&mut state.traffic)),
            Self::ServiceWorker(worker) => worker.state().update(|state| change(&mut state.traffic)),
        }
    }

    /// Waits until `check` gives an answer. Fails if the requester ends first.
    pub(super) async fn wait<T>(&self, check: impl Fn(&Traffic) -> Option<Result<T>>) -> Result<T> {
        match self {
            Self::Page(page) => page.wait(|state| check(&state.traffic)).await,
            Self::ServiceWorker(worker) => worker.wait(|state| check(&state.traffic)).await,
        }
    }
}
