//! Keeps a workbench in its session's folder. A step is shown to nobody until it is on the disk.

use super::Workbench;
use super::draft::Draft;
use crate::stepper::variables_in;
use footlight_driver::{Id, Page};
use footlight_protocol::call_log::Caller;
use footlight_protocol::texts::Exact;
use footlight_session::{Result, SessionFolder, write_atomically};
use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

const RECORD: &str = "session.json";
const DRAFT: &str = "test.json";
const HISTORY: &str = "history.json";
const CONVERSATION: &str = "conversation.json";
const THUMBNAILS_KEPT: usize = 1000;
const STOP_TIMEOUT: Duration = Duration::from_secs(1);
/// Long enough for a step's effect to be drawn and cast.
const DRAWING_TIME: Duration = Duration::from_millis(300);
/// Publishing takes time in proportion to the test, so a long one is published less often.
const PAUSE_PER_STEP: Duration = Duration::from_micros(200);

/// What it takes to open a session again.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SessionRecord {
    pub name: String,
    pub base_url: Option<String>,
    /// Closed by its user, and kept only for its draft or its checkpoints.
    pub is_closed: bool,
    /// Names only, so that values from the environment are masked from the start.
    secrets: Vec<String>,
}

pub(super) struct Storage {
    pub folder: Option<SessionFolder>,
    /// The test's file and its time, when it was last looked at.
    pub file_seen: Mutex<Option<(String, Option<std::time::SystemTime>)>>,
    stored: tokio::sync::Mutex<Stored>,
    ending: CancellationToken,
    log_writer: Mutex<Option<JoinHandle<()>>>,
    publish_requests: watch::Sender<()>,
}

#[derive(Default)]
struct Stored {
    draft: Draft,
    history: Vec<String>,
    conversation: Vec<footlight_protocol::goal::Remark>,
    record: SessionRecord,
    /// The folder has been given up, and nothing more may be written to it.
    has_ended: bool,
}

impl SessionRecord {
    pub fn read(folder: &SessionFolder) -> Option<Self> {
        folder.read(RECORD).inspect_err(|failure| eprintln!("footlight: {failure}")).ok().flatten()
    }
}

impl Storage {
    pub fn new(folder: Option<SessionFolder>) -> Self {
        Self {
            folder,
            file_seen: Mutex::default(),
            stored: tokio::sync::Mutex::default(),
            ending: CancellationToken::new(),
            log_writer: Mutex::default(),
            publish_requests: watch::Sender::default(),
        }
    }
}

impl Workbench {
    pub(super) fn load(self: &Arc<Self>) {
        let (session, mut masks) = (self.session(), self.session().secrets().watch());
        let workbench = Arc::downgrade(self);
        tokio::spawn(session.closed().clone().run_until_cancelled_owned(async move {
            while let (Ok(()), Some(workbench)) = (masks.changed().await, workbench.upgrade()) {
                workbench.publish().await;
            }
        }));
        let (workbench, mut requests) = (Arc::downgrade(self), self.storage.publish_requests.subscribe());
        tokio::spawn(async move {
            while let (Ok(()), Some(workbench)) = (requests.changed().await, workbench.upgrade()) {
                workbench.publish().await;
                let steps = workbench.timeline.lock().steps().len();
                drop(workbench);
                tokio::time::sleep(PAUSE_PER_STEP * steps.try_into().unwrap_or(u32::MAX)).await;
            }
        });
        let Some(folder) = &self.storage.folder else { return };
        let log_writer = session.keep_log_in(folder.clone(), self.storage.ending.clone());
        *self.storage.log_writer.lock() = Some(tokio::spawn(log_writer));
        let draft: Draft = self.read(DRAFT);
        session
            .secrets()
            .declare(&[self.read::<SessionRecord>(RECORD).secrets, draft.document.header.secrets.clone()].concat());
        self.timeline.lock().draft = draft;
        self.history.send_replace(self.read(HISTORY));
        self.autopilot.set_conversation(self.read(CONVERSATION));
    }

    /// A damaged file costs only what was in it, and the call log says so.
    fn read<T: DeserializeOwned + Default>(&self, name: &str) -> T {
        let read = self.storage.folder.as_ref().map_or(Ok(None), |folder| folder.read(name));
        read.unwrap_or_else(|failure| {
            eprintln!("footlight: {failure}");
            self.session().log().note_failure(Caller::OpenSession, name, &failure);
            None
        })
        .unwrap_or_default()
    }

    pub async fn publish(&self) {
        // The view carries the problem.
        let _ = self.store().await;
    }

    /// For what changes at each step of a run, and loses nothing by being shown a moment later.
    pub(super) fn publish_soon(&self) {
        self.storage.publish_requests.send_replace(());
    }

    /// Writes what has changed, and then shows it. If the disk refuses, the work is still in memory.
    pub async fn store(&self) -> Result {
        let mut stored = self.storage.stored.lock().await;
        let secrets = self.session().secrets();
        let (draft, mut view) = {
            let timeline = self.timeline.lock();
            let draft = timeline.draft.finished(secrets);
            let view = timeline.view(&draft, secrets);
            (draft, view)
        };
        let result = self.write_changes(&mut stored, draft).await;
        view.storage_problem = result.as_ref().err().map(|failure| failure.message.clone());
        view.checkpoints = self.checkpoints();
        view.lost_checkpoint = self.lost_checkpoints.lock().last().map(|lost| lost.name.clone());
        view.plugin_formats = self.console.plugins().export_formats();
        if let Ok(debugger) = self.debugger() {
            let (halt, debug) = debugger.view(&view.steps.iter().map(|step| step.id).collect::<Vec<_>>());
            view.halt = halt;
            view.debug = Some(debug);
        }
        self.view.send_if_modified(|last| std::mem::replace(last, view.clone()) != view);
        result
    }

    async fn write_changes(&self, stored: &mut Stored, draft: Draft) -> Result {
        let Some(folder) = self.storage.folder.as_ref().filter(|_| !stored.has_ended) else { return Ok(()) };
        // Each of these has had its secrets taken out in the way that suits it.
        let mask = self.session().secrets().mask();
        if draft != stored.draft {
            if draft == Draft::default() {
                folder.remove(DRAFT)
            } else {
                folder.write(DRAFT, &mask.redact(Exact(&draft))).await?
            }
            stored.draft = draft;
        }
        let history = self.history();
        if history != stored.history {
            folder.write(HISTORY, &mask.redact(Exact(&history))).await?;
            stored.history = history;
        }
        let conversation = self.masked_conversation();
        if conversation != stored.conversation {
            folder.write(CONVERSATION, &mask.redact(Exact(&conversation))).await?;
            stored.conversation = conversation;
        }
        let session = self.session();
        let values = session.secrets().values();
        let is_read = |name: &String| stored.history.iter().any(|line| variables_in(line).any(|read| read == name));
        let secrets =
            session.secrets().names().into_iter().filter(|it| values.contains_key(it) || is_read(it)).collect();
        let record = SessionRecord {
            name: session.name(),
            base_url: session.options().context.base_url.clone(),
            is_closed: false,
            secrets,
        };
        if record != stored.record {
            folder.write(RECORD, &mask.redact(Exact(&record))).await?;
            stored.record = record;
        }
        Ok(())
    }

    /// Stores everything, for the next start to reopen.
    pub async fn put_away(&self) {
        // What is running ends first, so that the log and the history have it.
        self.session().stop();
        let _ = tokio::time::timeout(STOP_TIMEOUT, self.console.wait_for_idle()).await;
        tokio::task::yield_now().await;
        self.publish().await;
        self.storage.ending.cancel();
        let log_writer = self.storage.log_writer.lock().take();
        if let Some(log_writer) = log_writer {
            let _ = log_writer.await;
        }
        self.storage.stored.lock().await.has_ended = true;
    }

    /// Ends the session. Its folder goes too, unless it holds a draft or a checkpoint, and then this gives its record.
    pub async fn close(&self) -> Option<SessionRecord> {
        let mut kept = None;
        self.session().stop();
        let _ = self.stop_recording().await;
        let _ = tokio::time::timeout(STOP_TIMEOUT, self.console.wait_for_idle()).await;
        self.session().log().clear();
        self.put_away().await;
        if let Some(folder) = &self.storage.folder {
            if folder.holds_work() {
                let record = SessionRecord { is_closed: true, ..self.storage.stored.lock().await.record.clone() };
                let _ = folder.write(RECORD, &self.session().secrets().mask().redact(Exact(&record))).await;
                kept = Some(record);
            } else {
                folder.discard();
            }
            folder.release();
        }
        self.session().close().await;
        kept
    }

    /// A picture of the call log or of a step, as JPEG.
    pub fn picture(&self, id: Id) -> Option<Vec<u8>> {
        let stored = || {
            let folder = self.storage.folder.as_ref()?;
            ["thumbnails", "pictures"]
                .iter()
                .find_map(|kind| std::fs::read(folder.path(&format!("{kind}/{id}.jpg"))).ok())
        };
        self.session().log().picture(id).map(|picture| picture.jpeg.to_vec()).or_else(stored)
    }

    pub(super) async fn keep_thumbnail(&self, picture: footlight_driver::Picture) -> Option<Id> {
        let (folder, id) = (self.storage.folder.clone()?, picture.id);
        let write = move || {
            folder.keep_newest("thumbnails", THUMBNAILS_KEPT);
            write_atomically(&folder.path(&format!("thumbnails/{id}.jpg")), &picture.covered()?.jpeg).ok()
        };
        tokio::task::spawn_blocking(write).await.ok()?.map(|()| id)
    }

    /// Gives a step that has run the picture of its last snapshot. It is drawn once the run no longer needs the time.
    pub(super) fn draw_step(self: &Arc<Self>, step: Id, picture: Id) {
        let workbench = self.clone();
        tokio::spawn(self.storage.ending.clone().run_until_cancelled_owned(async move {
            while workbench.session().owner().is_some() {
                tokio::time::sleep(DRAWING_TIME).await;
            }
            workbench.session().past_picture(picture).await?;
            let id = workbench.keep_thumbnail(workbench.session().log().picture(picture)?).await?;
            workbench.timeline.lock().draft.document.steps.iter_mut().find(|it| it.id == step)?.picture = Some(id);
            workbench.publish_soon();
            Some(())
        }));
    }

    /// Gives a recorded step a picture of what it has led to, in a moment.
    pub(super) fn picture_step(self: &Arc<Self>, step: Id, page: &Page) {
        let (workbench, mut pictures) = (self.clone(), page.pictures());
        tokio::spawn(self.storage.ending.clone().run_until_cancelled_owned(async move {
            tokio::time::sleep(DRAWING_TIME).await;
            let picture =
                tokio::time::timeout(5 * DRAWING_TIME, pictures.wait_for(Option::is_some)).await.ok()?.ok()?.clone()?;
            let id = workbench.keep_thumbnail(picture).await?;
            workbench.timeline.lock().draft.document.steps.iter_mut().find(|it| it.id == step)?.picture = Some(id);
            workbench.publish().await;
            Some(())
        }));
    }
}
