//! The user's plugins. Each runs in a worker of its own, so that it can fail alone. See `runtime/src/plugins.ts`.

use crate::TestToExport;
use crate::console::entry_settings;
use crate::host::{Process, Worker, WorkerRole};
use crate::wire::Job;
use crate::wire::ToWorker;
use footlight_driver::{Error, lasting_id};
use footlight_protocol::call_log::Caller;
use footlight_protocol::test::{PluginFormat, StepText};
use footlight_protocol::{ErrorCode, Failure, invalid};
use footlight_session::{Result, Session};
use futures_util::future::join_all;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use tokio::sync::{Mutex, OnceCell};
use ts_rs::TS;

/// Of each operation and assertion, and of any stretch of the plugin's own computing.
const OPERATION_TIME: Duration = Duration::from_secs(5);
/// For loading, and for a hook, which a test waits for.
const SHORT_TIME: Duration = Duration::from_secs(10);
/// For what the user has asked for, and can stop.
const LONG_TIME: Duration = Duration::from_secs(300);
const MAX_FAILURES_IN_A_ROW: u32 = 3;

/// What each file offers. It is read once for all sessions, so that a plugin costs a session nothing until it is used.
static MANIFESTS: LazyLock<parking_lot::Mutex<HashMap<PathBuf, Reading>>> = LazyLock::new(Default::default);
type Reading = Arc<OnceCell<Result<Manifest>>>;

#[derive(Debug, Clone, Deserialize, TS)]
pub struct PluginCommand {
    pub name: String,
    pub summary: String,
}

#[derive(Debug, Clone, Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Manifest {
    commands: Vec<PluginCommand>,
    export_formats: Vec<PluginFormat>,
    has_step_hook: bool,
    has_reset: bool,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct StepReport<'a> {
    #[serde(flatten)]
    pub text: &'a StepText,
    pub status: StepOutcome,
    pub duration_ms: u64,
    pub error: Option<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum StepOutcome {
    Passed,
    Failed,
}

#[derive(Serialize, TS)]
#[serde(tag = "call", rename_all = "camelCase")]
pub enum PluginRequest<'a> {
    Describe,
    Command { name: &'a str, args: &'a str },
    Export { name: &'a str, test: &'a TestToExport },
    ResetAppState,
    OnStep { step: &'a StepReport<'a> },
}

struct Plugin {
    session: Session,
    path: PathBuf,
    manifest: Manifest,
    /// Held for the whole of a request, since a worker runs one at a time.
    worker: Mutex<Option<Worker>>,
    hook_failures: AtomicU32,
}

pub struct Plugins {
    loaded: Vec<Plugin>,
    failures: Vec<Failure>,
}

impl Plugin {
    fn new(session: &Session, path: &Path, manifest: Manifest) -> Self {
        Self {
            session: session.clone(),
            path: path.to_owned(),
            manifest,
            worker: Mutex::default(),
            hook_failures: 0.into(),
        }
    }

    async fn load(session: &Session, path: &Path) -> Result<Self> {
        let reading = MANIFESTS.lock().entry(path.to_owned()).or_default().clone();
        let read = async || {
            let described =
                Self::new(session, path, Manifest::default()).ask(PluginRequest::Describe, false, SHORT_TIME).await;
            let unreadable = |error: serde_json::Error| Failure::new(ErrorCode::ScriptError, error.to_string());
            let manifest = described.and_then(|described| serde_json::from_value(described).map_err(unreadable));
            manifest.inspect_err(|failure| eprintln!("footlight: {failure}"))
        };
        Ok(Self::new(session, path, reading.get_or_init(read).await.clone()?))
    }

    async fn ask(&self, request: PluginRequest<'_>, needs_page: bool, limit: Duration) -> Result<Value> {
        let (stop, mut worker) = (self.session.stop_signal(), self.worker.lock().await);
        let work = async {
            let page = if needs_page { self.session.usable_page().await?.id() } else { 0 };
            let worker = match worker.take().filter(|worker| !worker.has_ended()) {
                Some(living) => worker.insert(living),
                None => worker.insert(Worker::start(Process::spawn()?, &self.session, WorkerRole::Plugin).await?),
            };
            let (id, file) = (lasting_id(), self.session.policy().project().join(&self.path));
            let job = Job::Plugin { file: &file, request }.to_json();
            let mut settings = entry_settings(&self.session, id, page, OPERATION_TIME.into());
            if page != 0 {
                settings.env.extend(self.session.secrets().values());
            }
            let ended = stop.child_token();
            let mut run = std::pin::pin!(worker.run(id, ToWorker::Job { job, settings }, &ended));
            if let Ok(result) = tokio::time::timeout(limit, &mut run).await {
                return result;
            }
            ended.cancel();
            run.await.map_err(|_| Error::Timeout(limit.as_millis()).into())
        };
        let blame = |failure: Failure| {
            let cause = failure.message.replace(crate::console::VARIABLES_LOST, "");
            Failure::new(failure.code, format!("The plugin {} failed: {}", self.path.display(), cause.trim_end()))
                .with(|details| details.plugin = Some(self.path.display().to_string()))
        };
        work.await.map(|outcome| outcome.value.unwrap_or_default()).map_err(blame)
    }

    /// Its calls and its output go in an entry of the call log.
    async fn ask_in_log(&self, title: &str, request: PluginRequest<'_>, limit: Duration) -> Result {
        let entry = self.session.log().open(Caller::Plugin, &format!("// {}: {title}", self.path.display()));
        let result = self.ask(request, true, limit).await.map(drop);
        entry.end(result.clone().map(|()| None));
        result
    }
}

impl Plugins {
    /// One that cannot be loaded is reported, and left out.
    pub async fn load(session: &Session) -> Self {
        let (paths, mut plugins) = (&session.options().plugins, Self { loaded: Vec::new(), failures: Vec::new() });
        for (path, plugin) in paths.iter().zip(join_all(paths.iter().map(|path| Plugin::load(session, path))).await) {
            match plugin {
                Ok(plugin) => plugins.add(plugin),
                Err(failure) => {
                    session.log().note_failure(Caller::Plugin, &format!("// {}", path.display()), &failure);
                    plugins.failures.push(failure);
                }
            }
        }
        plugins
    }

    /// A name belongs to the first plugin that has it.
    fn add(&mut self, mut plugin: Plugin) {
        let (Manifest { commands, export_formats, .. }, formats) = (&mut plugin.manifest, self.export_formats());
        let commands = commands.extract_if(.., |it| self.commands().any(|other| other.name == it.name));
        let formats = export_formats.extract_if(.., |it| formats.iter().any(|other| other.name == it.name));
        for name in commands.map(|it| it.name).chain(formats.map(|it| it.name)) {
            let clash = invalid(format!("Its {name:?} is left out, since an earlier plugin has one of that name."));
            plugin.session.log().note_failure(Caller::Plugin, &format!("// {}", plugin.path.display()), &clash);
        }
        self.loaded.push(plugin);
    }

    /// Why some could not be loaded.
    pub fn failures(&self) -> &[Failure] {
        &self.failures
    }

    pub fn commands(&self) -> impl Iterator<Item = &PluginCommand> {
        self.loaded.iter().flat_map(|plugin| &plugin.manifest.commands)
    }

    pub fn export_formats(&self) -> Vec<PluginFormat> {
        self.loaded.iter().flat_map(|plugin| plugin.manifest.export_formats.clone()).collect()
    }

    /// Of two that offer the same, the first in `footlight.toml` is used.
    fn offering(&self, offers: impl Fn(&Manifest) -> bool) -> Option<&Plugin> {
        self.loaded.iter().find(|plugin| offers(&plugin.manifest))
    }

    async fn text_from(
        plugin: Option<&Plugin>,
        request: PluginRequest<'_>,
        needs_page: bool,
    ) -> Option<Result<String>> {
        let answer = plugin?.ask(request, needs_page, LONG_TIME).await;
        Some(answer.map(|text| text.as_str().unwrap_or_default().to_owned()))
    }

    /// `None` if no plugin has the command.
    pub async fn run_command(&self, name: &str, args: &str) -> Option<Result<String>> {
        let plugin = self.offering(|manifest| manifest.commands.iter().any(|command| command.name == name));
        Self::text_from(plugin, PluginRequest::Command { name, args }, true).await
    }

    /// `None` if no plugin has the format.
    pub async fn export(&self, name: &str, test: &TestToExport) -> Option<Result<String>> {
        let plugin = self.offering(|manifest| manifest.export_formats.iter().any(|format| format.name == name));
        Self::text_from(plugin, PluginRequest::Export { name, test }, false).await
    }

    /// `None` if no plugin supplies it.
    pub async fn reset_app_state(&self) -> Option<Result> {
        let Some(plugin) = self.offering(|manifest| manifest.has_reset) else {
            // The one that has failed may be the one that resets the app's server.
            let unloaded = |failure| invalid(format!("The app was not reset, since a plugin did not load. {failure}"));
            return self.failures.first().map(|failure| Err(unloaded(failure)));
        };
        Some(plugin.ask_in_log("resetAppState", PluginRequest::ResetAppState, LONG_TIME).await)
    }

    /// A hook that fails is reported, and changes nothing for the test.
    pub async fn after_step(&self, step: &StepReport<'_>) {
        let is_on = |plugin: &&Plugin| plugin.hook_failures.load(Ordering::Relaxed) < MAX_FAILURES_IN_A_ROW;
        for plugin in self.loaded.iter().filter(|plugin| plugin.manifest.has_step_hook).filter(is_on) {
            match plugin.ask_in_log("onStep", PluginRequest::OnStep { step }, SHORT_TIME).await {
                Err(failure) if failure.code != ErrorCode::Cancelled => {
                    plugin.hook_failures.fetch_add(1, Ordering::Relaxed);
                    eprintln!("footlight: {}", plugin.session.secrets().mask().text(&failure.message));
                    if !is_on(&plugin) {
                        let notice =
                            format!("This hook has failed {MAX_FAILURES_IN_A_ROW} times in a row, and is now off.");
                        plugin.session.log().print("notice", &notice);
                    }
                }
                _ => plugin.hook_failures.store(0, Ordering::Relaxed),
            }
        }
    }
}
