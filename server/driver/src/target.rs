//! One CDP target's settings: what it has been sent, and what it still needs.

use crate::cdp::Command;
use crate::cdp::Session;
use crate::cdp::commands::page;
use crate::context::InitScript;
use crate::{Id, Result};
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared};
use serde::Deserialize;
use std::borrow::Cow;
use std::collections::HashMap;
use std::time::Duration;
use tokio::time::Instant;

/// A frame in a process of its own that takes longer must not hold up the rest of the page.
pub(crate) const RESPONSE_TIMEOUT: Duration = Duration::from_millis(400);

/// Each takes the settings of those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum TargetKind {
    Worker,
    ServiceWorker,
    Frame,
    Page,
}

pub(crate) struct Target {
    pub session: Session,
    pub kind: TargetKind,
    /// The last command sent for each setting.
    applied: HashMap<Cow<'static, str>, Command>,
    /// CDP's identifier for each init script.
    scripts: HashMap<Id, Shared<BoxFuture<'static, Result<String>>>>,
    /// It has not been given its first scripts, which its blank document runs too.
    is_new: bool,
    /// The last question of whether it is alive, and when that was asked.
    ping: Option<(Instant, Shared<BoxFuture<'static, ()>>)>,
}

type Replies = Vec<BoxFuture<'static, Result>>;

/// One thing to keep set, on targets of kind `reach` and above.
pub(crate) struct Setting {
    reach: TargetKind,
    /// Whether it differs from what a new target has anyway.
    is_set: bool,
    command: Command,
    /// The command that undoes it, where that is another.
    undo: Option<Command>,
}

pub(crate) fn set(reach: TargetKind, is_set: bool, command: impl Into<Command>) -> Setting {
    Setting { reach, is_set, command: command.into(), undo: None }
}

/// For a command that takes one switch, which a new target has off.
pub(crate) fn flag<Params: Into<Command>>(reach: TargetKind, command: fn(bool) -> Params, on: bool) -> Setting {
    set(reach, on, command(on))
}

impl Setting {
    pub fn undone_by(self, command: impl Into<Command>) -> Self {
        Self { undo: Some(command.into()), ..self }
    }
}

impl Target {
    pub fn new(session: Session, kind: TargetKind) -> Self {
        Self { session, kind, applied: HashMap::new(), scripts: HashMap::new(), is_new: true, ping: None }
    }

    /// Whether its script lets it answer. Once that has been waited for in vain, it is not waited for again.
    pub fn responds(&mut self) -> impl Future<Output = bool> + use<> {
        let open = self.ping.take().filter(|(_, answer)| answer.clone().now_or_never().is_none());
        let (asked, answer) = open.unwrap_or_else(|| {
            (Instant::now(), self.session.run(page::EnableParams::default()).map(drop).boxed().shared())
        });
        self.ping = Some((asked, answer.clone()));
        tokio::time::timeout_at(asked + RESPONSE_TIMEOUT, answer).map(|answer| answer.is_ok())
    }

    /// Sends what has changed since the last time.
    pub fn apply(&mut self, wanted: &[Setting], sent: &mut Replies) {
        for setting in wanted.iter().filter(|setting| self.kind >= setting.reach) {
            let name = &setting.command.method;
            let command = setting.undo.as_ref().filter(|_| !setting.is_set).unwrap_or(&setting.command);
            if self.applied.get(name).map_or(setting.is_set, |applied| applied != command) {
                sent.push(self.session.run(command.clone()).boxed());
                self.applied.insert(name.clone(), command.clone());
            }
        }
    }

    pub fn apply_scripts(&mut self, wanted: &[&InitScript], sent: &mut Replies) {
        #[derive(Deserialize)]
        struct Added {
            identifier: String,
        }

        let is_new = std::mem::take(&mut self.is_new);
        for script in wanted {
            self.scripts.entry(script.id).or_insert_with(|| {
                let added = self.session.call::<Added>(page::AddScriptToEvaluateOnNewDocumentParams {
                    world_name: script.world.map(str::to_owned),
                    run_immediately: Some(is_new || script.world.is_some()),
                    ..page::AddScriptToEvaluateOnNewDocumentParams::new(&*script.source)
                });
                let added = added.map(|added| added.map(|added| added.identifier)).boxed().shared();
                sent.push(added.clone().map(|added| added.map(drop)).boxed());
                added
            });
        }
        for (_, added) in self.scripts.extract_if(|id, _| !wanted.iter().any(|it| it.id == *id)) {
            let session = self.session.clone();
            let remove =
                async move { session.run(page::RemoveScriptToEvaluateOnNewDocumentParams::new(added.await?)).await };
            sent.push(remove.boxed());
        }
    }
}
