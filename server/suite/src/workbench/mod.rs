//! A session with all that a person keeps in it: its console, the test that they are working on, and its history.

mod agent_steps;
mod checkpoints;
mod debugging;
mod draft;
mod editing;
mod goals;
mod history;

mod project;
mod recording;
mod replay;
mod running;
mod secrets;
mod storage;
mod timeline;
mod verifying;

pub use storage::SessionRecord;

use crate::Flags;
use crate::debug::Debugger;
use crate::playwright::PreparedProject;
use footlight_agent::Agent;
use footlight_autopilot::{Autopilot, Settings};
use footlight_protocol::test::TestView;
use footlight_script::Console;
use footlight_session::{Session, SessionFolder};
use parking_lot::Mutex;
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;
use timeline::Timeline;
use tokio::sync::watch;

pub struct Workbench {
    console: Arc<Console>,
    agent: Agent,
    autopilot: Autopilot,
    /// Of each operation and assertion, in the console.
    timeout: Duration,
    timeline: Mutex<Timeline>,
    view: watch::Sender<TestView>,
    history: watch::Sender<Vec<String>>,
    recording: tokio::sync::Mutex<Option<recording::Recording>>,
    /// Held while a step is made, so that steps come in the order in which they were added.
    adding: tokio::sync::Mutex<()>,
    storage: storage::Storage,
    flags: Flags,
    /// What the last run in the Test tab has had set up. It stays, so that the page can still be looked at.
    prepared: Mutex<Option<PreparedProject>>,
    debugger: OnceLock<Weak<Debugger>>,
    lost_checkpoints: Mutex<Vec<checkpoints::Lost>>,
}

impl Workbench {
    /// With a folder, it starts from what is stored there, and keeps it up to date.
    pub async fn open(
        console: impl Into<Arc<Console>>,
        settings: Settings,
        flags: Flags,
        folder: Option<SessionFolder>,
    ) -> Arc<Self> {
        let (console, timeout) = (console.into(), settings.timeout);
        let autopilot = Autopilot::new(console.session(), settings.clone(), folder.clone());
        let workbench = Arc::new(Self {
            timeout,
            agent: Agent::new(console.session(), settings, autopilot.shared_tools().clone()),
            autopilot,
            console,
            timeline: Mutex::default(),
            view: watch::Sender::default(),
            history: watch::Sender::default(),
            recording: tokio::sync::Mutex::default(),
            adding: tokio::sync::Mutex::default(),
            storage: storage::Storage::new(folder),
            flags,
            prepared: Mutex::default(),
            debugger: OnceLock::new(),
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
}
