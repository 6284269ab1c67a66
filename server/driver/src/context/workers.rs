//! A context's workers.

use super::{Context, ContextOptions, InitScript, ServiceWorkers};
use crate::bundles::page_script;
use crate::{Id, Result, ServiceWorker, Subject, next_id};
use std::sync::LazyLock;

/// The init script that keeps pages from registering service workers, if the options ask for that.
pub(super) fn blocking_script(options: &ContextOptions) -> Option<&'static InitScript> {
    static SCRIPT: LazyLock<Option<InitScript>> = LazyLock::new(|| {
        let source = format!("{}()", page_script("block-service-workers").ok()?).into();
        Some(InitScript { id: next_id(), page: None, source, world: None })
    });
    (options.service_workers == ServiceWorkers::Block).then(|| SCRIPT.as_ref())?
}

impl Context {
    /// A page's web worker or a service worker, as a place to run code in.
    pub fn worker(&self, id: Id) -> Result<Subject> {
        let of_page = self.all_pages().into_iter().find(|page| page.has_worker(id)).map(|it| Subject::Worker(it, id));
        let own = || self.service_workers().into_iter().find(|worker| worker.id() == id).map(Subject::ServiceWorker);
        of_page.or_else(own).ok_or_else(|| self.gone())
    }

    pub(crate) fn service_workers(&self) -> Vec<ServiceWorker> {
        self.0.service_workers.lock().clone()
    }

    pub(crate) fn add_service_worker(&self, worker: ServiceWorker) {
        let announcement = worker.announcement();
        self.0.service_workers.lock().push(worker);
        self.emit(&announcement);
    }

    pub(crate) fn remove_service_worker(&self, id: Id) {
        self.0.service_workers.lock().retain(|worker| worker.id() != id);
    }
}
