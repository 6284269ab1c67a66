//! Named checkpoints of the browser, the test and the conversation. What the app's server knows is not in them.

use super::Workbench;
use super::timeline::Draft;
use crate::invalid;
use footlight_driver::Id;
use footlight_protocol::test::Mode;
use footlight_session::{Result, SessionFolder, Variables};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const FOLDER: &str = "checkpoints";
const LONGEST_NAME: usize = 60;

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
                draft: timeline.draft.masked(session.secrets()),
                next: timeline.next,
                tabs,
                conversation: self.masked_conversation(),
            }
        };
        self.folder()?.write(&file, &checkpoint).await?;
        self.store().await
    }

    pub async fn restore_checkpoint(&self, name: &str) -> Result {
        let (file, session) = (self.known_checkpoint(name)?, self.session());
        let Checkpoint { mut browser, draft, next, tabs, conversation } =
            self.folder()?.read(&file)?.ok_or_else(|| invalid("The checkpoint has gone."))?;
        self.timeline.lock().require_rest()?;
        self.autopilot.require_rest()?;
        while let Err(secret) = session.secrets().mask().unseal(&mut browser) {
            if session.secrets().values().contains_key(&secret) {
                return Err(invalid(format!("The checkpoint does not fit the value that {secret} has now.")));
            }
            crate::replay::require_secrets(session, &[secret])?;
        }
        let state = serde_json::from_value(browser)
            .map_err(|error| invalid(format!("The checkpoint cannot be read: {error}")))?;
        session.set_base_url(draft.document.header.base_url.as_deref()).await?;
        let pages = session.restore_browser_state(&state).await?;
        self.replace_draft(draft).await?;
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
            timeline.mode = if next.is_some() { Mode::Paused } else { Mode::Idle };
        }
        self.store().await
    }

    pub async fn delete_checkpoint(&self, name: &str) -> Result {
        self.folder()?.remove(&self.known_checkpoint(name)?);
        self.store().await
    }
}
