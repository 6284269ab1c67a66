//! Actions on fields: text, keys, options and files.

use super::{Attempt, Locator, Watch};
use crate::cdp::commands::dom;
use crate::engine::{ElementId, Op, OptionQuery};
use crate::world::function_call;
use crate::{Browser, Error, Handle, Progress, Result, next_id};
use base64::prelude::{BASE64_STANDARD, Engine};
use footlight_protocol::view::FilePayload;
use serde::Deserialize;
use serde_json::Value;
use std::path::{Path, PathBuf};
use ts_rs::TS;

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Files {
    Paths(Vec<PathBuf>),
    Payloads(Vec<FilePayload>),
}

/// Larger files would not fit in a message, and can only be named to a browser on this machine.
const MAX_SENT_BYTES: u64 = 50 << 20;

async fn write(path: &Path, FilePayload { name, base64, .. }: FilePayload) -> Result {
    let bytes = BASE64_STANDARD.decode(base64).map_err(|error| Error::invalid(format!("{name}: {error}")))?;
    let made = tokio::fs::create_dir_all(path.parent().unwrap_or(path)).await;
    made.and(tokio::fs::write(path, bytes).await).map_err(|error| Error::file(path, &error))
}

impl Files {
    /// A folder with these files, whose names are paths that start with its own name.
    pub async fn folder_of(payloads: Vec<FilePayload>, browser: &Browser) -> Result<Self> {
        let root = browser.downloads_folder().join(next_id().to_string());
        let mut folder = None;
        for payload in payloads {
            let is_name = |part: &std::path::Component| matches!(part, std::path::Component::Normal(_));
            let inside: PathBuf = Path::new(&payload.name).components().filter(is_name).collect();
            folder = folder.or(inside.iter().next().map(|name| root.join(name)));
            write(&root.join(inside), payload).await?;
        }
        Ok(Self::Paths(folder.into_iter().collect()))
    }

    /// For a snap, or a browser on another machine, our paths may lead nowhere.
    async fn for_browser(self, browser: &Browser) -> Result<Self> {
        let size = |path: &PathBuf| path.metadata().ok().filter(std::fs::Metadata::is_file).map(|file| file.len());
        let fits =
            |paths: &[PathBuf]| paths.iter().map(size).sum::<Option<u64>>().is_some_and(|all| all <= MAX_SENT_BYTES);
        match &self {
            Self::Paths(paths) if !browser.sees_our_files() && fits(paths) => {
                Ok(Self::Payloads(self.into_payloads().await?))
            }
            _ => Ok(self),
        }
    }

    pub(super) async fn into_payloads(self) -> Result<Vec<FilePayload>> {
        let paths = match self {
            Self::Paths(paths) => paths,
            Self::Payloads(payloads) => return Ok(payloads),
        };
        let mut payloads = Vec::new();
        for path in paths {
            let bytes = tokio::fs::read(&path).await.map_err(|error| Error::file(&path, &error))?;
            payloads.push(FilePayload {
                name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
                mime_type: mime_guess::from_path(&path).first_or_octet_stream().to_string(),
                base64: BASE64_STANDARD.encode(bytes),
            });
        }
        Ok(payloads)
    }
}

/// Text for the call log. It is whole or absent, since a part of a secret would not be masked.
fn quoted(text: &str) -> String {
    const MAX_LENGTH: usize = 1000;
    format!("\"{}\"", if text.len() > MAX_LENGTH { "…" } else { text })
}

impl Locator {
    pub async fn fill(&self, value: &str, force: bool, progress: &Progress) -> Result {
        let op = Op::Fill { value: value.to_owned(), force };
        let attempt = Attempt::new("fill", (!force).then_some("visible, enabled and editable"));
        let watch = Watch::attempting(attempt).with_call(format!("  fill({})", quoted(value)));
        let needs_input: bool = self.until(&op, watch, progress).await?.value()?;
        progress.before_input(self.page(), None).await;
        match value {
            _ if !needs_input => Ok(()),
            "" => self.page().press("Delete", None).await,
            _ => self.page().insert_text(value).await,
        }
    }

    pub async fn focus(&self, progress: &Progress) -> Result {
        self.until(&Op::Focus { caret_to_start: false }, Watch::finding(), progress).await.map(drop)
    }

    pub async fn blur(&self, progress: &Progress) -> Result {
        self.until(&Op::Blur, Watch::finding(), progress).await.map(drop)
    }

    pub async fn press(&self, key: &str, delay: Option<f64>, no_wait_after: bool, progress: &Progress) -> Result {
        let watch = Watch::finding().with_call(format!("elementHandle.press({})", quoted(key)));
        self.until(&Op::Focus { caret_to_start: true }, watch, progress).await?;
        let page = self.page();
        progress.before_input(page, None).await;
        let mark = page.before_action();
        match page.press(key, delay).await {
            // A key that closes its page has been pressed.
            Err(Error::Closed) => return Ok(()),
            pressed => pressed?,
        }
        if !no_wait_after {
            page.round_trip().await;
            page.navigation_settled(mark, progress).await;
        }
        Ok(())
    }

    pub async fn type_text(&self, text: &str, delay: Option<f64>, progress: &Progress) -> Result {
        let watch = Watch::finding().with_call(format!("elementHandle.type({})", quoted(text)));
        self.until(&Op::Focus { caret_to_start: true }, watch, progress).await?;
        progress.before_input(self.page(), None).await;
        self.page().type_text(text, delay).await
    }

    pub async fn select_text(&self, force: bool, progress: &Progress) -> Result {
        let watch = Watch::attempting(Attempt::new("selectText", (!force).then_some("visible")));
        self.until(&Op::SelectText { force }, watch, progress).await.map(drop)
    }

    /// An option may be named by a handle in place of its query. Gives the values that are now selected.
    pub async fn select_option(
        &self,
        wanted: Vec<(OptionQuery, Option<Handle>)>,
        force: bool,
        progress: &Progress,
    ) -> Result<Vec<String>> {
        let mut options = Vec::new();
        for (query, handle) in wanted {
            let element = match handle {
                Some(handle) => Some(handle.in_engine().await?.1),
                None => None,
            };
            options.push(OptionQuery { element, ..query });
        }
        let watch = Watch::attempting(Attempt::new("select option", (!force).then_some("visible and enabled")));
        self.until(&Op::SelectOption { options, force }, watch, progress).await?.value()
    }

    pub async fn set_input_files(&self, files: Files, progress: &Progress) -> Result {
        let files = files.for_browser(self.page().context().browser()).await?;
        let (count, directory) = match &files {
            Files::Paths(paths) => (paths.len(), paths.iter().any(|path| path.is_dir())),
            Files::Payloads(payloads) => (payloads.len(), false),
        };
        if directory && count > 1 {
            return Err(Error::invalid("File paths must be all files or a single directory"));
        }
        let mut done = self.until(&Op::FileInput { count, directory }, Watch::finding(), progress).await?;
        let input: ElementId = crate::engine::typed(done.value.take())?;
        let files = match files {
            Files::Paths(paths) if !paths.is_empty() => {
                let handle = done.handle(input).await?;
                let mut params = dom::SetFileInputFilesParams::new(
                    paths.iter().map(|path| path.to_string_lossy().into_owned()).collect(),
                );
                params.object_id = handle.object().object_id.clone().map(Into::into);
                // A folder is read after the command has been answered.
                let changed = "input=>new Promise(done=>input.addEventListener('input',()=>done(),{once:true}))";
                let input = done.world.element_object(input).await?;
                let changed = directory.then(|| done.world.call(function_call(changed, [input.as_argument()])));
                let scripted = self.page().scripted_input();
                handle.world().command::<Value>(params.into()).await?;
                if let Some(changed) = changed {
                    changed.await?;
                }
                if let Some(scripted) = scripted {
                    scripted.end().await;
                }
                done.world.release(&input);
                return Ok(());
            }
            Files::Paths(_) => Vec::new(),
            Files::Payloads(payloads) => payloads,
        };
        done.world.ask::<Value>(Some(input), &Op::SetFiles { files }).await.map(drop)
    }
}
