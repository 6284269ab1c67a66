//! A test as a Markdown file. Saving writes anew only what has changed, so prose and layout stay as they were.

mod front_matter;
mod read;
mod splice;
#[cfg(test)]
mod tests;
mod write;

pub use front_matter::{Header, TOO_DEEP, is_variable_name};
pub use splice::with_line_ends_of;

use footlight_protocol::Id;
use footlight_protocol::test::StepText;
use footlight_session::without_comments;
use serde::{Deserialize, Serialize};

pub const MAX_STEPS: usize = 5000;
pub const MASKED_CODE: &str = "the code has •••••• where a secret was masked, so it no longer does what it did. \
    Put back what stood there, or write the bullets as \\u2022 if the page shows them";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Document {
    pub header: Header,
    pub steps: Vec<Step>,
    /// Absent for a test that has not come from a file.
    layout: Option<Layout>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Layout {
    /// With its `---` lines; empty if there is none.
    front_matter: String,
    header: Header,
    step_count: usize,
    /// Whether every item has the same number, as some write lists to keep diffs small.
    repeats_number: bool,
    intro: String,
    outro: String,
    has_crlf: bool,
    has_bom: bool,
    lacks_last_newline: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    pub id: Id,
    pub text: StepText,
    pub picture: Option<Id>,
    pub breakpoint: bool,
    /// What it did to the page when it was recorded. A draft keeps it, and a test's file does not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effect: Option<std::sync::Arc<footlight_session::StepEffect>>,
    /// The prose and blank lines between the last step and this one.
    lead: String,
    source: Option<Source>,
    #[serde(skip)]
    pub author: Author,
}

/// Who wrote a step as it is now.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Author {
    /// It is as its file or the stored draft has it.
    #[default]
    File,
    Person,
    Footlight,
}

/// A step as its file has it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Source {
    index: usize,
    line: usize,
    /// Such as `-` or `2.`.
    marker: String,
    written: String,
    text: StepText,
    language: String,
    /// Prose inside the item, without its indent: before the code, and after it.
    notes: [String; 2],
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{line}: {cause}")]
pub struct Unclear {
    pub line: usize,
    pub cause: String,
}

impl Step {
    pub fn new(id: Id, text: StepText) -> Self {
        Self { id, text: tidy(text), ..Self::default() }
    }

    /// A step that Footlight has written.
    pub fn generated(id: Id, text: StepText) -> Self {
        Self { author: Author::Footlight, ..Self::new(id, text) }
    }

    pub fn uses(&self, secret: &str) -> bool {
        let StepText { description, code } = &self.text;
        let is_named_in_words = || has_word(description, secret) && description.contains('$');
        if code.is_empty() {
            is_named_in_words()
        } else {
            code.contains("env") && has_word(code, secret) && has_word(&without_comments(code), secret)
        }
    }

    pub fn line(&self) -> Option<usize> {
        self.source.as_ref().map(|source| source.line)
    }

    /// The rest of its item stays as the file has it. What it said before is let go, since that may hold a password.
    pub fn set_text(&mut self, text: StepText) {
        if let Some(source) = self.source.as_mut().filter(|source| source.text != text) {
            (source.written, source.text) = source.spliced(&text).map(|item| (item, text.clone())).unwrap_or_default();
        }
        self.text = text;
    }
}

pub fn has_word(text: &str, word: &str) -> bool {
    text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').any(|each| each == word)
}

/// As it will read back from a file.
pub fn tidy(StepText { description, code }: StepText) -> StepText {
    let code = code.replace("\r\n", "\n").replace('\r', "\n");
    let first_line = code[..code.len() - code.trim_start().len()].rfind('\n').map_or(0, |end| end + 1);
    StepText { description: footlight_session::one_line(&description), code: code[first_line..].trim_end().to_owned() }
}

impl Document {
    pub fn named(name: &str) -> Self {
        let name = Some(name.trim().to_owned()).filter(|name| !name.is_empty());
        Self { header: Header { name, ..Header::default() }, ..Self::default() }
    }

    /// Its name, or else its first heading.
    pub fn title(&self) -> Option<&str> {
        let heading = || self.layout.as_ref()?.intro.lines().find_map(|line| line.strip_prefix("# ")).map(str::trim);
        self.header.name.as_deref().or_else(heading)
    }

    /// The declared secrets that some step uses. A module that a step imports may use any.
    pub fn needed_secrets(&self) -> Vec<String> {
        let imports = |step: &Step| {
            let code = &step.text.code;
            (code.contains("import") || code.contains("require")) && footlight_script::Outline::of(code).loads_modules
        };
        let has_imports = self.steps.iter().any(imports);
        let is_used = |name: &&String| has_imports || self.steps.iter().any(|step| step.uses(name));
        self.header.secrets.iter().filter(is_used).cloned().collect()
    }

    /// Fails if a mask stands in the code of a step.
    pub fn check_unmasked(&self) -> footlight_session::Result {
        match self.steps.iter().position(|step| footlight_session::masked_line(&step.text.code).is_some()) {
            Some(index) => Err(crate::invalid(format!("Step {}: {MASKED_CODE}.", index + 1))),
            None => Ok(()),
        }
    }

    pub fn position(&self, id: Id) -> Option<usize> {
        self.steps.iter().position(|step| step.id == id)
    }

    /// The prose before the step stays where it was.
    pub fn remove(&mut self, index: usize) -> Step {
        let mut step = self.steps.remove(index);
        let lead = std::mem::take(&mut step.lead);
        let rest = self
            .steps
            .get_mut(index)
            .map(|next| &mut next.lead)
            .or(self.layout.as_mut().map(|layout| &mut layout.outro));
        if let Some(rest) = rest.filter(|_| !lead.trim().is_empty()) {
            // The step may come back above it, and must not take it for more of its words.
            let gap = if lead.starts_with('\n') { "" } else { "\n" };
            rest.insert_str(0, &format!("{gap}{lead}"));
        }
        step
    }
}
