//! Named checkpoints of the browser, the test and the conversation. What the app's server knows is not in them.

use super::Workbench;
use super::draft::Draft;
use footlight_protocol::texts::Exact;

use crate::{counted, invalid};
use footlight_driver::Id;
use footlight_protocol::test::Mode;
use footlight_session::{Owner, Result, SessionFolder, Variables, write_atomically};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const FOLDER: &str = "checkpoints";
const LONGEST_NAME: usize = 60;
const LOST_KEPT: usize = 20;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Checkpoint {
    /// A `BrowserState`, with its secrets sealed.
    browser: Value,
    draft: Draft,
    /// The step that the test was paused before.
    next: Option<Id>,
    /// The test's variable for each tab.
    tabs: Vec<Option<String>>,
    conversation: Vec<footlight_protocol::goal::Remark>,
}

/// One that was deleted or overwritten. It is kept in memory alone, so that its cookies do leave the disk.
pub(super) struct Lost {
    pub name: String,
    bytes: Vec<u8>,
}

/// Any name makes one file inside the folder.
fn file_of(name: &str) -> Result<String> {
    if name.trim().is_empty() || name.len() > LONGEST_NAME {
        return Err(invalid(format!("A checkpoint needs a name, of at most {LONGEST_NAME} bytes.")));
    }
    let encoded: String = url::form_urlencoded::byte_serialize(name.trim().as_bytes()).collect();
    Ok(format!("{FOLDER}/{}.json", encoded.replace('.', "%2E").replace('*', "%2A")))
}

impl Workbench {
    fn folder(&self) -> Result<&SessionFolder> {
        self.storage.folder.as_ref().ok_or_else(|| invalid("This session has no data folder to keep checkpoints in."))
    }

    pub(super) fn checkpoints(&self) -> Vec<String> {
        let files = self.storage.folder.iter().flat_map(|folder| folder.list(FOLDER));
        let decode = |file: String| {
            Some(url::form_urlencoded::parse(file.strip_suffix(".json")?.as_bytes()).next()?.0.into_owned())
        };
        let mut names: Vec<_> = files.filter_map(decode).collect();
        names.sort();
        names
    }

    fn known_checkpoint(&self, name: &str) -> Result<String> {
        let (file, known) = (file_of(name)?, self.checkpoints());
        let others = if known.is_empty() {
            "There are none yet.".to_owned()
        } else {
            format!("There are: {}.", known.join(", "))
        };
        if self.folder()?.path(&file).exists() {
            Ok(file)
        } else {
            Err(invalid(format!("There is no checkpoint {name:?}. {others}")))
        }
    }

    pub async fn save_checkpoint(&self, name: &str) -> Result {
        let (file, session) = (file_of(name)?, self.session());
        let mut browser = json!(session.browser_state().await?);
        session.secrets().mask().seal(&mut browser);
        let pages = session.usable_page().await?.context().pages();
        let checkpoint = {
            let timeline = self.timeline.lock();
            let tabs = pages.iter().map(|page| timeline.variables.of_tab(page.id()).map(str::to_owned)).collect();
            Checkpoint {
                browser,
                draft: timeline.draft.finished(session.secrets()),
                next: timeline.next,
                tabs,
                conversation: self.masked_conversation(),
            }
        };
        let overwritten = self.read_for_undo(name)?;
        self.folder()?.write(&file, &self.session().secrets().mask().redact(Exact(&checkpoint))).await?;
        self.keep_for_undo(overwritten);
        self.store().await
    }

    pub async fn restore_checkpoint(&self, name: &str, unless_steps_are_dropped: bool) -> Result {
        let (file, session) = (self.known_checkpoint(name)?, self.session());
        let Checkpoint { mut browser, draft, next, tabs, conversation } =
            self.folder()?.read(&file)?.ok_or_else(|| invalid("The checkpoint has gone."))?;
        let lease = session.lease(Owner::Replacement).await?;
        let current = self.timeline.lock().draft.finished(session.secrets());
        let mut kept: Vec<_> = draft.document.steps.iter().map(|step| &step.text).collect();
        let mut dropped = 0;
        for step in &current.document.steps {
            match kept.iter().position(|text| **text == step.text) {
                Some(at) => drop(kept.swap_remove(at)),
                None => dropped += 1,
            }
        }
        if unless_steps_are_dropped && dropped > 0 && !current.is_saved() {
            let message = format!("The test has {} that “{name}” lacks.", counted(dropped, "unsaved step"));
            return Err(invalid(message).with(|details| details.dropped_steps = Some(dropped)));
        }
        while let Err(secret) = session.secrets().mask().unseal(&mut browser) {
            if session.secrets().values().contains_key(&secret) {
                return Err(invalid(format!("The checkpoint does not fit the value that {secret} has now.")));
            }
            crate::stepper::require_secrets(session, "The checkpoint", &[secret])?;
        }
        let state = serde_json::from_value(browser)
            .map_err(|error| invalid(format!("The checkpoint cannot be read: {error}")))?;
        session.set_base_url(draft.document.header.base_url.as_deref()).await?;
        let pages = session.restore_browser_state(&state).await?;
        self.replace_draft(draft, &lease).await?;
        self.autopilot.set_conversation(conversation);
        let mut variables = Variables::default();
        for (page, name) in pages.iter().zip(&tabs) {
            name.iter().for_each(|name| variables.set_tab(page.id(), name));
        }
        // The variables of the other tabs have to lead to the new ones.
        let others = tabs
            .iter()
            .enumerate()
            .filter_map(|(index, name)| Some((index, name.as_deref().filter(|name| *name != "page")?)));
        let code: Vec<_> = others.map(|(index, name)| format!("const {name} = context.pages()[{index}];")).collect();
        if !code.is_empty() {
            self.console.execute(&code.join("\n"), self.timeout).await?;
        }
        {
            let mut timeline = self.timeline.lock();
            (timeline.variables, timeline.next) = (variables, next);
            timeline.was_helped = true;
            timeline.mode = if next.is_some() { Mode::Paused } else { Mode::Idle };
        }
        self.store().await
    }

    pub async fn delete_checkpoint(&self, name: &str) -> Result {
        let file = self.known_checkpoint(name)?;
        self.keep_for_undo(self.read_for_undo(name)?);
        self.folder()?.remove(&file);
        self.store().await
    }

    /// Gives the name of the checkpoint that is back. If it takes another's place, the next undo brings that back.
    pub async fn undo_checkpoint(&self) -> Result<String> {
        let nothing = || invalid("No checkpoint has been deleted or overwritten since Footlight started.");
        let lost = self.lost_checkpoints.lock().pop().ok_or_else(nothing)?;
        let (name, displaced) = (lost.name.clone(), self.read_for_undo(&lost.name)?);
        let written = write_atomically(&self.folder()?.path(&file_of(&name)?), &lost.bytes);
        self.keep_for_undo(if written.is_ok() { displaced } else { Some(lost) });
        written?;
        self.store().await.map(|()| name)
    }

    fn read_for_undo(&self, name: &str) -> Result<Option<Lost>> {
        let bytes = std::fs::read(self.folder()?.path(&file_of(name)?)).ok();
        Ok(bytes.map(|bytes| Lost { name: name.trim().to_owned(), bytes }))
    }

    fn keep_for_undo(&self, lost: Option<Lost>) {
        let mut all = self.lost_checkpoints.lock();
        all.extend(lost);
        if all.len() > LOST_KEPT {
            all.remove(0);
        }
    }
}
