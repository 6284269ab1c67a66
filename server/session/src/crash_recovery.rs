//! Remembers the last page, to be offered again after a crash.

use crate::Session;
use footlight_driver::{Browser, Event};

#[derive(Default)]
pub(crate) struct CrashRecovery {
    last: Option<(String, Browser)>,
    has_crashed: bool,
}

impl Session {
    pub(crate) fn track_crash_recovery(&self, event: &Event) {
        match event {
            // A test closes its browser when it is done.
            _ if self.options().is_guest => {}
            Event::FrameNavigated { .. } | Event::Page { .. } => {
                if let Some(page) =
                    self.shown_page().filter(|page| !page.address().starts_with("about:") && !page.is_crashed())
                {
                    let last = Some((page.address(), page.context().browser().clone()));
                    *self.0.crash_recovery.lock() = CrashRecovery { last, has_crashed: false };
                }
            }
            Event::PageCrashed { page } if self.0.tabs.lock().shown == Some(*page) => {
                self.0.crash_recovery.lock().has_crashed = true;
                self.refresh_view();
            }
            _ => {}
        }
    }

    pub(crate) fn lost_address(&self) -> Option<String> {
        let CrashRecovery { last, has_crashed } = &*self.0.crash_recovery.lock();
        last.as_ref().filter(|(_, browser)| *has_crashed || !browser.is_connected()).map(|(address, _)| address.clone())
    }
}
