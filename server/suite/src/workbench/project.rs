//! The test's file in the user's project, and its export.

use super::Workbench;
use super::draft::{Draft, fingerprint};
use crate::files::{MarkdownKind, files_under, is_markdown, load, markdown_kind, name_of, shown};
use crate::invalid;
use crate::markdown::{Author, Document, with_line_ends_of};
use footlight_driver::{ContextOptions, Id, lasting_id};
use footlight_protocol::Failure;
use footlight_protocol::test::{ExportFormat, Mode, TestFile, slug};
use footlight_session::{Lease, Owner, Result, write_atomically};
use serde_json::{Map, Value, json};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// Footlight may be started in a home folder.
const MAX_FILES_SEARCHED: usize = 200_000;
pub(super) const TEST_FOLDER: &str = "tests";
const REPLACED_KEPT: usize = 20;
const FILE_POLL: Duration = Duration::from_millis(500);

impl Workbench {
    pub(super) fn project(&self) -> &Path {
        self.session().policy().project()
    }

    fn markdown_path(&self, path: &str) -> Result<PathBuf> {
        let real = self.session().policy().check_path(Path::new(path))?;
        if is_markdown(&real) {
            Ok(real)
        } else {
            Err(invalid(format!("{path} is not a Markdown file, whose name ends in .md.")))
        }
    }

    pub async fn list_tests(&self) -> Vec<TestFile> {
        let project = self.project().to_owned();
        let list = move || {
            let describe = |path: PathBuf| {
                let loaded = load(&path, &project);
                let document = loaded.as_ref().ok().cloned().unwrap_or_default();
                TestFile {
                    path: shown(&path, &project),
                    name: name_of(&document, Some(&path)),
                    steps: document.steps.len(),
                    problem: loaded.err().map(|it| it.message),
                }
            };
            let is_inside = |path: &PathBuf| dunce::canonicalize(path).is_ok_and(|real| real.starts_with(&project));
            let mut files: Vec<_> = files_under(&project, false).take(MAX_FILES_SEARCHED).collect();
            files.sort();
            files
                .into_iter()
                .filter(|path| {
                    is_markdown(path) && is_inside(path) && markdown_kind(path, &project, false) == MarkdownKind::Test
                })
                .map(describe)
                .collect()
        };
        tokio::task::spawn_blocking(list).await.unwrap_or_default()
    }

    pub async fn new_test(&self, name: &str) -> Result {
        let lease = self.session().lease(Owner::Replacement).await?;
        self.replace_draft(Draft { document: Document::named(name), ..Draft::default() }, &lease).await
    }

    pub async fn open_test(&self, path: &str) -> Result {
        let lease = self.session().lease(Owner::Replacement).await?;
        self.replace_draft(self.read_draft(path)?, &lease).await
    }

    fn read_draft(&self, path: &str) -> Result<Draft> {
        let path = self.markdown_path(path)?;
        let document = load(&path, self.project())?;
        let saved = Some(fingerprint(&document.to_markdown()));
        Ok(Draft { path: Some(shown(&path, self.project())), saved, document })
    }

    /// Takes up what an editor has done to the test's file, unless the draft has changes of its own.
    pub(super) async fn reopen_if_changed(&self, lease: &Lease) -> Result {
        let old = self.timeline.lock().draft.finished(self.session().secrets());
        let Some(path) = old.path.as_deref().filter(|_| old.is_saved()) else { return Ok(()) };
        if !self.markdown_path(path)?.exists() {
            self.timeline.lock().draft.saved = None;
            return self.store().await;
        }
        let draft = self.read_draft(path)?;
        if draft.saved == old.saved {
            return Ok(());
        }
        // What Undo brings back is then no longer taken for the file's text.
        self.timeline.lock().saved_as(path, &draft.document.to_markdown());
        self.put_draft(draft, lease).await
    }

    /// As `reopen_if_changed`, for a caller that has no lease.
    pub async fn refresh_from_file(&self) -> Result {
        match self.session().owner() {
            None => self.reopen_if_changed(&self.session().lease(Owner::Replacement).await?).await,
            Some(_) => Ok(()),
        }
    }

    /// Ends the last result if the test's file is no longer what was run.
    pub async fn check_file(&self) {
        let Some(path) = self.timeline.lock().draft.path.clone().filter(|_| self.session().owner().is_none()) else {
            return;
        };
        let time = self.project().join(&path).metadata().and_then(|file| file.modified()).ok();
        if self.storage.file_seen.lock().replace((path.clone(), time)) == Some((path.clone(), time)) {
            return;
        }
        let on_disk = self.read_draft(&path).ok().and_then(|draft| draft.saved);
        {
            let mut timeline = self.timeline.lock();
            if on_disk == timeline.draft.saved {
                return;
            }
            timeline.forget_verdicts();
            if timeline.mode == Mode::Idle {
                timeline.runs.clear();
            }
            if time.is_none() {
                timeline.draft.saved = None;
            }
            let is_saved = timeline.draft.finished(self.session().secrets()).is_saved();
            let sequel =
                if is_saved { "The next run takes it as it is now." } else { "These steps are your own copy." };
            timeline.say(format!("{path} has changed on disk. {sequel}"));
        }
        self.publish().await;
    }

    pub(super) fn follow_file(self: &Arc<Self>) {
        let workbench = Arc::downgrade(self);
        tokio::spawn(self.session().closed().clone().run_until_cancelled_owned(async move {
            loop {
                tokio::time::sleep(FILE_POLL).await;
                let Some(workbench) = workbench.upgrade() else { return };
                if workbench.session().is_watched() {
                    workbench.check_file().await;
                }
            }
        }));
    }

    /// Undo brings the old draft back. In case of a restart, one that was never saved is also copied aside.
    pub(super) async fn replace_draft(&self, draft: Draft, lease: &Lease) -> Result {
        let old = self.timeline.lock().draft.finished(self.session().secrets());
        if let Some(folder) = self.storage.folder.as_ref().filter(|_| !old.is_saved()) {
            write_atomically(
                &folder.path(&format!("replaced/{}.md", lasting_id())),
                old.document.to_markdown().as_bytes(),
            )?;
            folder.keep_newest("replaced", REPLACED_KEPT);
        }
        self.put_draft(draft, lease).await
    }

    async fn put_draft(&self, draft: Draft, _: &Lease) -> Result {
        self.session().secrets().declare(&draft.document.header.secrets);
        self.timeline.lock().replace(draft)?;
        self.store().await
    }

    /// Gives the path. It writes over no text that the draft has not seen, unless told to.
    pub async fn save_test(&self, path: Option<&str>, overwrite: bool) -> Result<String> {
        if let Some((path, format)) = path.and_then(|path| Some((path, export_format_of(path)?))) {
            return self.write_new(path, &self.export_test(&format, None).await?, overwrite);
        }
        if self.timeline.lock().draft.path.is_none() {
            let base_url = self.session().lasting_base_url();
            let header = &mut self.timeline.lock().draft.document.header;
            header.base_url = header.base_url.take().or(base_url);
        }
        let draft = self.timeline.lock().draft.finished(self.session().secrets());
        draft.document.check_unmasked()?;
        let usual = format!("{TEST_FOLDER}/{}.md", slug(&draft.name()));
        let path = path.or(draft.path.as_deref()).unwrap_or(&usual);
        if !is_markdown(Path::new(path)) {
            return Err(unknown_ending(path));
        }
        let real = self.markdown_path(path)?;
        let (path, text) = (shown(&real, self.project()), draft.document.to_markdown());
        let on_disk = load(&real, self.project()).ok().map(|document| document.to_markdown());
        let is_ours = draft.path.as_ref() == Some(&path);
        let is_unchanged = is_ours && on_disk.as_deref().map(fingerprint) == draft.saved;
        if real.exists() && !overwrite && on_disk.as_ref() != Some(&text) && !is_unchanged {
            let cause = if is_ours { "has changed since it was opened" } else { "exists already" };
            return Err(invalid(format!("{path} {cause}. Save under another name, or overwrite it."))
                .with(|details| details.conflict = Some(path.to_owned())));
        }
        // A file that says the same is left as it is, in whatever encoding it has.
        if on_disk.as_ref() != Some(&text) {
            let original = draft.path.as_ref().and_then(|own| std::fs::read_to_string(self.project().join(own)).ok());
            let original = original.unwrap_or_default();
            write_atomically(&real, with_line_ends_of(&original, &text).as_bytes())?;
        }
        self.timeline.lock().saved_as(&path, &text);
        self.publish().await;
        Ok(path)
    }

    /// For a file that is not the draft's own. Gives its path.
    pub(super) fn write_new(&self, path: &str, text: &str, overwrite: bool) -> Result<String> {
        let real = self.session().policy().check_path(Path::new(path))?;
        let path = shown(&real, self.project());
        if real.exists() && !overwrite {
            return Err(invalid(format!("{path} exists already. Save under another name, or overwrite it."))
                .with(|details| details.conflict = Some(path.clone())));
        }
        write_atomically(&real, text.as_bytes())?;
        Ok(path)
    }

    /// Of all the steps, unless some are `chosen`.
    pub async fn export_test(&self, to: &ExportFormat, chosen: Option<&[Id]>) -> Result<String> {
        self.refresh_from_file().await?;
        let mut draft = {
            let timeline = self.timeline.lock();
            let mut draft = timeline.draft.clone();
            draft.document.steps.retain(|step| chosen.is_none_or(|chosen| chosen.contains(&step.id)));
            for step in draft.document.steps.iter_mut().filter(|step| step.text.code.is_empty()) {
                step.text.code = timeline.runs.get(&step.id).and_then(|run| run.resolved.clone()).unwrap_or_default();
                step.author = Author::Person;
            }
            draft.finished(self.session().secrets())
        };
        self.export_document(&mut draft.document, draft.path.as_deref(), to).await
    }

    pub(super) async fn export_document(
        &self,
        document: &mut Document,
        path: Option<&str>,
        to: &ExportFormat,
    ) -> Result<String> {
        document.header.base_url = document.header.base_url.take().or(self.session().lasting_base_url());
        document.header.flutter = document.header.flutter || self.shows_flutter().await;
        let (name, options) = (name_of(document, path.map(Path::new)), emulation(&self.session().options().context));
        crate::export::export(document, name, to, options, self.console.plugins()).await
    }

    pub(super) async fn shows_flutter(&self) -> bool {
        let Some(page) = self.session().shown_page() else { return false };
        page.is_flutter().await
    }

    /// For when steps have been taken on the page in view. The test's file then says so, for `footlight export`.
    pub(super) async fn note_flutter(&self) {
        if self.shows_flutter().await {
            self.timeline.lock().draft.document.header.flutter = true;
        }
    }
}

/// That of a file which Playwright Test or pytest would run.
pub(super) fn export_format_of(path: &str) -> Option<ExportFormat> {
    match path.rsplit_once('.')? {
        (_, "py") => Some(ExportFormat::Python),
        (name, language @ ("ts" | "js")) if name.ends_with(".spec") || name.ends_with(".test") => {
            Some(ExportFormat::named(language))
        }
        _ => None,
    }
}

pub(super) fn unknown_ending(path: &str) -> Failure {
    invalid(format!("{path} must end in .md, .spec.ts, .spec.js or .py."))
}

/// What the session emulates that a test would not by itself. Credentials stay out of an export.
fn emulation(options: &ContextOptions) -> Map<String, Value> {
    const NAMES: [&str; 9] = [
        "viewport",
        "deviceScaleFactor",
        "isMobile",
        "hasTouch",
        "userAgent",
        "locale",
        "timezoneId",
        "ignoreHTTPSErrors",
        "testIdAttribute",
    ];
    let (own, usual) = (json!(options), json!(ContextOptions::default()));
    NAMES
        .into_iter()
        .filter(|name| own[name] != usual[name] && !own[name].is_null())
        .map(|name| (name.to_owned(), own[name].clone()))
        .collect()
}
