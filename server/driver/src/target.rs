//! One CDP target's settings: what it has been sent, and what it still needs.

use crate::cdp::{Session, without_nulls};
use crate::context::InitScript;
use crate::{Id, Result};
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::HashMap;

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
    applied: HashMap<&'static str, Command>,
    /// CDP's identifier for each init script.
    scripts: HashMap<Id, Shared<BoxFuture<'static, Result<String>>>>,
}

type Command = (&'static str, Value);
type Replies = Vec<BoxFuture<'static, Result>>;

/// One thing to keep set, on targets of kind `reach` and above.
pub(crate) struct Setting {
    reach: TargetKind,
    /// Whether it differs from what a new target has anyway.
    is_set: bool,
    command: Command,
    /// The command that undoes it, where that is another.
    undo: Option<&'static str>,
}

pub(crate) fn set(reach: TargetKind, is_set: bool, method: &'static str, params: Value) -> Setting {
    Setting { reach, is_set, command: (method, without_nulls(params)), undo: None }
}

pub(crate) fn flag(reach: TargetKind, method: &'static str, name: &str, on: bool) -> Setting {
    set(reach, on, method, json!({ name: on }))
}

impl Setting {
    pub fn undone_by(self, method: &'static str) -> Self {
        Self { undo: Some(method), ..self }
    }
}

impl Target {
    pub fn new(session: Session, kind: TargetKind) -> Self {
        Self { session, kind, applied: HashMap::new(), scripts: HashMap::new() }
    }

    /// Sends what has changed since the last time.
    pub fn apply(&mut self, wanted: &[Setting], sent: &mut Replies) {
        for setting in wanted.iter().filter(|setting| self.kind >= setting.reach) {
            let name = setting.command.0;
            let undo = setting.undo.filter(|_| !setting.is_set);
            let command = undo.map_or_else(|| setting.command.clone(), |undo| (undo, json!({})));
            if self.applied.get(name).map_or(setting.is_set, |applied| *applied != command) {
                sent.push(self.session.run(command.0, command.1.clone()).boxed());
                self.applied.insert(name, command);
            }
        }
    }

    pub fn apply_scripts(&mut self, wanted: &[&InitScript], sent: &mut Replies) {
        #[derive(Deserialize)]
        struct Added {
            identifier: String,
        }

        for script in wanted {
            self.scripts.entry(script.id).or_insert_with(|| {
                let params = without_nulls(json!({ "source": script.source, "worldName": script.world, "runImmediately": script.world.is_some() }));
                let added = self.session.call::<Added>("Page.addScriptToEvaluateOnNewDocument", params);
                let added = added.map(|added| added.map(|added| added.identifier)).boxed().shared();
                sent.push(added.clone().map(|added| added.map(drop)).boxed());
                added
            });
        }
        for (_, added) in self.scripts.extract_if(|id, _| !wanted.iter().any(|it| it.id == *id)) {
            let session = self.session.clone();
            let remove = async move {
                session.run("Page.removeScriptToEvaluateOnNewDocument", json!({ "identifier": added.await? })).await
            };
            sent.push(remove.boxed());
        }
    }
}
