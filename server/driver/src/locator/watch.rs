//! What the retry loop has seen of an element, and how the call log tells it.

use crate::Progress;
use crate::engine::{FailureKind, Reply, Stage};
use parking_lot::Mutex;
use serde_json::Value;

/// By default it logs only what a wait or an assertion has found.
#[derive(Default)]
pub(super) struct Watch {
    /// Whether the log names the element once it is found, as it does for an action and not for a read.
    names_element: bool,
    /// A line that follows the element.
    call: Option<String>,
    attempt: Option<Attempt>,
    pub seen: Mutex<Seen>,
}

/// An action that waits for its element to be ready.
pub(super) struct Attempt {
    /// Such as `click action`.
    pub name: String,
    /// The states that it waits for, such as `visible and stable`.
    pub states: Option<&'static str>,
    /// What it does between those checks and its input.
    pub preparations: Vec<String>,
}

#[derive(Default)]
pub(super) struct Seen {
    pub key: Option<String>,
    /// What an assertion last found.
    pub received: Option<Value>,
    pub has_looked: bool,
    resolution: Option<String>,
    has_begun: bool,
}

impl Attempt {
    pub fn new(action: &str, states: Option<&'static str>) -> Self {
        Self { name: format!("{action} action"), states, preparations: Vec::new() }
    }

    fn lines(&self, stage: Stage) -> Vec<String> {
        let mut lines = Vec::from_iter(self.states.map(|states| format!("  waiting for element to be {states}")));
        let skipped = match stage {
            Stage::Frame | Stage::Checks => return lines,
            Stage::Scroll => 1,
            Stage::Input => 0,
        };
        lines.extend(self.preparations.iter().rev().skip(skipped).rev().cloned());
        lines
    }
}

impl Watch {
    pub fn finding() -> Self {
        Self { names_element: true, ..Self::default() }
    }

    pub fn attempting(attempt: Attempt) -> Self {
        Self { attempt: Some(attempt), ..Self::finding() }
    }

    pub fn with_call(self, call: String) -> Self {
        Self { call: Some(call), ..self }
    }

    /// An attempt that has failed after the engine was content.
    pub fn missed(&self, reason: &str, progress: &Progress) {
        progress.log(format!("  {reason}"));
        progress.log_details(Vec::from_iter(self.retrying()));
    }

    pub fn saw(&self, reply: &Reply, progress: &Progress) {
        let attempt_lines = |stage| self.attempt.as_ref().map(|it| it.lines(stage)).unwrap_or_default();
        match reply {
            Reply::Done { element: Some(element), .. } => {
                self.found(element.resolution.as_ref(), progress);
                progress.log_details(attempt_lines(Stage::Input));
            }
            Reply::Failed { element, kind, stage, .. }
                if element.is_some() || matches!(kind, FailureKind::Detached) =>
            {
                self.found(element.as_ref().and_then(|element| element.resolution.as_ref()), progress);
                progress.log_details(attempt_lines(stage.unwrap_or(Stage::Checks)));
            }
            Reply::Waiting { resolution, reason: Some(reason), stage: Stage::Frame, .. } => {
                self.name_element(resolution.as_ref(), progress);
                progress.log(format!("  {reason}"));
            }
            Reply::Waiting { resolution, reason, stage, .. } if resolution.is_some() || reason.is_some() => {
                let mut lines = attempt_lines(*stage);
                if self.names_element {
                    self.found(resolution.as_ref(), progress);
                } else {
                    lines.extend(resolution.iter().map(|line| format!("  {line}")));
                }
                lines.extend(reason.iter().map(|line| format!("  {line}")));
                if let Some(last) = lines.last() {
                    progress.show(last);
                }
                lines.extend(self.retrying());
                progress.log_details(lines);
            }
            _ => {}
        }
    }

    fn retrying(&self) -> Option<String> {
        self.attempt.as_ref().map(|attempt| format!("retrying {}", attempt.name))
    }

    /// A handle has no `resolution`.
    fn name_element(&self, resolution: Option<&String>, progress: &Progress) {
        let Some(line) = resolution else { return };
        let before = self.seen.lock().resolution.replace(line.clone());
        if before.as_ref() != Some(line) {
            progress.log(format!("  {line}"));
        }
    }

    fn found(&self, resolution: Option<&String>, progress: &Progress) {
        if !self.names_element {
            return;
        }
        self.name_element(resolution, progress);
        let has_begun = std::mem::replace(&mut self.seen.lock().has_begun, true);
        if !has_begun {
            progress.log_details(Vec::from_iter(self.call.clone()));
            if let Some(attempt) = &self.attempt {
                progress.log(format!("attempting {}", attempt.name));
            }
        }
    }
}
