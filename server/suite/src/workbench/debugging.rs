//! A workbench's part in `footlight debug`: it shows the run.

use super::Workbench;

use crate::debug::Debugger;
use crate::invalid;
use footlight_session::Result;
use std::sync::{Arc, Weak};

impl Workbench {
    pub(crate) fn attach_debugger(self: &Arc<Self>, debugger: &Arc<Debugger>) {
        if self.debugger.set(Arc::downgrade(debugger)).is_err() {
            return;
        }
        let (workbench, mut changes) = (self.clone(), debugger.watch());
        changes.mark_changed();
        tokio::spawn(self.session().closed().clone().run_until_cancelled_owned(async move {
            while changes.changed().await.is_ok() {
                workbench.publish().await;
            }
        }));
    }

    pub fn debugger(&self) -> Result<Arc<Debugger>> {
        self.debugger
            .get()
            .and_then(Weak::upgrade)
            .ok_or_else(|| invalid("No run is paused. Start one with footlight debug."))
    }

    /// Stops what is running in the session, which may be the user's own test.
    pub fn cancel(&self) {
        self.session().stop();
        if let Ok(debugger) = self.debugger() {
            debugger.stop_if_running();
        }
    }
}
