//! A session with all that a person keeps in it: its console, the test that they are working on, and its history.

mod checkpoints;
mod draft;
mod editing;
mod goals;
mod history;
mod mcp_tools;
mod project;
mod recording;
mod running;
mod secrets;
mod storage;
mod timeline;

pub use mcp_tools::{McpAnswer, mcp_tools};
pub use storage::SessionRecord;

use footlight_autopilot::{Autopilot, Settings};
use footlight_protocol::test::{Halt, TestView};
use footlight_script::Console;
use footlight_session::{Session, SessionFolder};
use parking_lot::Mutex;
use std::sync::Arc;
use std::time::Duration;
use timeline::Timeline;
use tokio::sync::{Notify, watch};

pub struct Workbench {
    console: Console,
    autopilot: Autopilot,
    /// Of each operation and assertion, in the console and in the Test tab.
    timeout: Duration,
    timeline: Mutex<Timeline>,
    view: watch::Sender<TestView>,
    history: watch::Sender<Vec<String>>,
    recording: tokio::sync::Mutex<Option<recording::Recording>>,
    storage: storage::Storage,
    resumed: Notify,
    lost_checkpoints: Mutex<Vec<checkpoints::Lost>>,
}

impl Workbench {
    /// With a folder, it starts from what is stored there, and keeps it up to date.
    pub async fn open(console: Console, settings: Settings, folder: Option<SessionFolder>) -> Arc<Self> {
        let workbench = Arc::new(Self {
            timeout: settings.timeout,
            autopilot: Autopilot::new(console.session(), settings, folder.clone()),
            console,
            timeline: Mutex::default(),
            view: watch::Sender::default(),
            history: watch::Sender::default(),
            recording: tokio::sync::Mutex::default(),
            storage: storage::Storage::new(folder),
            resumed: Notify::new(),
            lost_checkpoints: Mutex::default(),
        });
        workbench.load();
        workbench.follow_file();
        crate::commands::report_clashes(&workbench);
        workbench.publish().await;
        workbench
    }

    pub fn console(&self) -> &Console {
        &self.console
    }

    pub fn session(&self) -> &Session {
        self.console.session()
    }

    pub fn autopilot(&self) -> &Autopilot {
        &self.autopilot
    }

    pub fn timeout(&self) -> Duration {
        self.timeout
    }

    /// Every step in it is on the disk.
    pub fn test(&self) -> TestView {
        self.view.borrow().clone()
    }

    pub fn watch_test(&self) -> watch::Receiver<TestView> {
        self.view.subscribe()
    }

    /// Shows where a run has halted, and waits until someone lets it go on.
    pub(crate) async fn halt(&self, halt: Halt, when_shown: impl FnOnce()) {
        let resumed = self.resumed.notified();
        self.timeline.lock().halt = Some(halt);
        self.publish().await;
        when_shown();
        self.session().closed().run_until_cancelled(resumed).await;
        self.timeline.lock().halt = None;
        self.publish().await;
    }

    pub fn resume_run(&self) -> footlight_session::Result {
        self.timeline.lock().halt.as_ref().ok_or_else(|| crate::invalid("No run is halted."))?;
        self.resumed.notify_waiters();
        Ok(())
    }
}
