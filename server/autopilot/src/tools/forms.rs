//! The tools that tick boxes, choose options, upload files and fill whole forms.

use super::perform::Call;
use super::target::Found;
use super::{FieldValue, FormField, Reply, Target, Toolbox};
use crate::invalid;
use footlight_driver::{Choice, Field, FieldKind, FieldOption, Files, Locator, OptionQuery, PointerOptions, Progress};
use footlight_protocol::code::{Language, quote};
use footlight_protocol::view::Button;
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::{Result, Wording, one_line, one_or_list};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const OPTIONS_LISTED: usize = 20;

/// By its label, or else by that in another case, or else by its value. `None` if the list has no such option.
fn option_named<'a>(options: &'a [FieldOption], name: &str) -> Result<Option<&'a FieldOption>> {
    let label = one_line(name);
    let tests: [&dyn Fn(&FieldOption) -> bool; 3] =
        [&|it| it.label == label, &|it| it.label.to_lowercase() == label.to_lowercase(), &|it| it.value == name];
    for test in tests {
        let fitting: Vec<_> = options.iter().filter(|option| test(option)).collect();
        let Some(first) = fitting.first() else { continue };
        if fitting.iter().all(|option| option.value == first.value) {
            return Ok(Some(first));
        }
        let describe = |FieldOption { value, group, .. }: &&FieldOption| match group.as_str() {
            "" => format!("{value:?}"),
            group => format!("{value:?} (in {group:?})"),
        };
        let values: Vec<_> = fitting.iter().take(OPTIONS_LISTED).map(describe).collect();
        let message =
            format!("{} options have the label {name:?}. Give one by its value: {}.", fitting.len(), values.join(", "));
        return Err(Failure::new(ErrorCode::StrictModeViolation, message));
    }
    Ok(None)
}

impl FieldValue {
    fn texts(&self) -> Vec<String> {
        match self {
            Self::Text(text) => vec![text.clone()],
            Self::Flag(flag) => vec![flag.to_string()],
            Self::Number(number) => vec![number.to_string()],
            Self::List(texts) => texts.clone(),
        }
    }
}

impl Toolbox {
    pub(super) async fn check(&mut self, target: &Target, checked: bool) -> Result<Reply> {
        let found = self.find(target, "check").await?;
        self.set_checked(&found, checked).await
    }

    async fn set_checked(&mut self, found: &Found, checked: bool) -> Result<Reply> {
        let work = move |it: Locator, progress: Arc<Progress>| async move {
            it.set_checked(checked, &PointerOptions::default(), &progress).await
        };
        self.on_element(found, found.subject.check(checked), "check", work).await
    }

    pub(super) async fn select(&mut self, target: &Target, names: &[String]) -> Result<Reply> {
        let found = self.find(target, "selectOption").await?;
        self.select_in(&found, names).await
    }

    async fn select_in(&mut self, found: &Found, names: &[String]) -> Result<Reply> {
        let (options, chosen) = self.options_named(found, names).await?;
        let is_by_label = chosen.iter().all(|it| options.iter().filter(|other| other.label == it.label).count() == 1);
        let choices: Vec<_> =
            chosen.iter().map(|it| Choice { value: it.value.clone(), label: it.label.clone() }).collect();
        let wording = found.subject.select(&choices, is_by_label);
        self.confirm(&wording.words, &chosen.iter().map(|it| it.label.as_str()).collect::<Vec<_>>()).await?;
        let query = |FieldOption { label, value, .. }| match is_by_label {
            true => (OptionQuery { label: Some(label), ..OptionQuery::default() }, None),
            false => (OptionQuery { value: Some(value), ..OptionQuery::default() }, None),
        };
        let queries = chosen.into_iter().map(query).collect();
        let work = move |it: Locator, progress: Arc<Progress>| async move {
            it.select_option(queries, false, &progress).await.map(drop)
        };
        self.on_element(found, wording, "selectOption", work).await
    }

    /// All of the list's options, and those that are named. It waits for them, since a list may be filled late.
    async fn options_named(&self, found: &Found, names: &[String]) -> Result<(Vec<FieldOption>, Vec<FieldOption>)> {
        let list = &found.subject.words;
        let look = || async {
            let Field { kind, is_multiple, options, .. } = self.field_of(found).await?;
            if kind != FieldKind::Select {
                return Err(invalid(format!(
                    "Element is not a <select> element: {list}. Click it, and then its option."
                )));
            }
            if names.len() != 1 && !is_multiple {
                return Err(invalid(format!("Give one option, since {list} takes just one.")));
            }
            let chosen: Result<Option<Vec<_>>> =
                names.iter().map(|name| Ok(option_named(&options, name)?.cloned())).collect();
            Ok(chosen?.map(|chosen| (options, chosen)))
        };
        if let Some(found) = self.poll(found.element.frame().page(), look).await? {
            return Ok(found);
        }
        let options = self.field_of(found).await?.options;
        let missing = names.iter().find(|name| matches!(option_named(&options, name), Ok(None)));
        let known: Vec<_> = options.iter().take(OPTIONS_LISTED).map(|option| format!("{:?}", option.label)).collect();
        let message = format!(
            "There is no option {:?} in {list}.\nIts options are {}.",
            missing.map_or("", String::as_str),
            known.join(", ")
        );
        Err(Failure::new(ErrorCode::Timeout, message))
    }

    /// It stops at the first field that fails. Those before it stay filled, and stay steps.
    pub(super) async fn fill_form(&mut self, fields: &[FormField]) -> Result<Reply> {
        if fields.is_empty() {
            return Err(invalid("Give at least one field."));
        }
        let mut reply = Reply::default();
        for (index, field) in fields.iter().enumerate() {
            reply = self.fill_field(field).await.map_err(|mut failure| {
                let done = if index == 0 { "" } else { ", and those before it are filled" };
                failure.message = format!("Field {} of {} failed{done}. {}", index + 1, fields.len(), failure.message);
                failure
            })?;
        }
        Ok(reply)
    }

    async fn fill_field(&mut self, FormField { value, target }: &FormField) -> Result<Reply> {
        let texts = value.texts();
        let text = self.with_secrets(&texts.concat())?;
        // A text that misses its field may be taken for a password, which `true` must not be.
        let (found, field) = match value {
            FieldValue::Text(_) | FieldValue::Number(_) => self.find_field(target, &text).await?,
            FieldValue::Flag(_) | FieldValue::List(_) => {
                let found = self.find(target, "check").await?;
                let field = self.field_of(&found).await?;
                (found, field)
            }
        };
        if matches!(field.kind, FieldKind::Text | FieldKind::Picked | FieldKind::Editor) {
            if matches!(value, FieldValue::Flag(_) | FieldValue::List(_)) {
                return Err(invalid(format!("Give a text for {}.", found.subject.words)));
            }
            return self.type_into(&found, &field, &text).await;
        }
        let found = Found { text_to_type: None, ..found };
        match (field.kind, text.parse()) {
            (FieldKind::Checkable, Ok(checked)) => self.set_checked(&found, checked).await,
            (FieldKind::Checkable, Err(_)) => Err(invalid(format!("Give true or false for {}.", found.subject.words))),
            (FieldKind::File, _) => self.set_files(&found, &texts).await,
            _ => self.select_in(&found, &texts).await,
        }
    }

    /// The element is a file input, or what opens a chooser. With none, it answers the chooser that is open.
    pub(super) async fn upload(&mut self, target: &Target, paths: &[String]) -> Result<Reply> {
        let files = self.files_to_upload(paths)?;
        if target.is_given() {
            let found = self.find(target, "setInputFiles").await?;
            if self.field_of(&found).await?.kind == FieldKind::File {
                return self.set_files(&found, paths).await;
            }
            let spot = self.target_of(&found.element).into();
            self.click(&spot, Button::Left, false, &[]).await?;
        }
        let page = self.free_page().await?;
        self.collect_events();
        let (variable, input) = self.chooser.take().ok_or_else(|| match target.is_given() {
            true => invalid("The element was clicked, but it opened no file chooser, and it is no file input."),
            false => invalid("No file chooser is open. Name the file input, or the button that opens one."),
        })?;
        let wording =
            Wording::new(format!("Upload {}", paths.join(", ")), format!("{variable}.setFiles({})", listed(paths)));
        let work = move |progress: Arc<Progress>| async move { Ok(input.set_input_files(files, &progress).await?) };
        self.perform(&page, Call::on_page(wording, "setFiles"), work).await
    }

    async fn set_files(&mut self, found: &Found, paths: &[String]) -> Result<Reply> {
        let files = self.files_to_upload(paths)?;
        let words = format!(
            "Upload {} in {}",
            if paths.is_empty() { "nothing".to_owned() } else { paths.join(", ") },
            found.subject.words
        );
        let wording = Wording::new(words, format!("{}.setInputFiles({})", found.subject.code, listed(paths)));
        let work =
            move |it: Locator, progress: Arc<Progress>| async move { it.set_input_files(files, &progress).await };
        self.on_element(found, wording, "setInputFiles", work).await
    }

    /// A page can talk a model into an upload, so `.env`, `.git` and the data folder are out of its reach.
    fn files_to_upload(&self, paths: &[String]) -> Result<Files> {
        let policy = self.session.policy();
        let check = |path: &String| {
            let real = policy.check_upload(Path::new(path))?;
            if self.guard.is_some() && (!real.starts_with(policy.project()) || has_hidden_file(&real, policy.project()))
            {
                let message = format!(
                    "An agent may not upload {path}: it is outside the project, is hidden, or holds a hidden file."
                );
                return Err(Failure::new(ErrorCode::NotAllowed, message));
            }
            Ok(real)
        };
        paths.iter().map(check).collect::<Result<Vec<PathBuf>>>().map(Files::Paths)
    }
}

fn has_hidden_file(path: &Path, project: &Path) -> bool {
    let real = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let is_hidden =
        real.strip_prefix(project).unwrap_or(&real).iter().any(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_link = path.is_symlink();
    is_hidden
        || (!is_link && path.read_dir().into_iter().flatten().flatten().any(|it| has_hidden_file(&it.path(), project)))
}

fn listed(paths: &[String]) -> String {
    one_or_list(paths.iter().map(|path| quote(path, Language::JavaScript)).collect())
}
