//! A test as a Markdown file. Saving writes anew only what has changed, so prose and layout stay as they were.

mod front_matter;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use front_matter::{Header, TOO_DEEP, is_variable_name};

use footlight_protocol::Id;
use footlight_protocol::test::StepText;
use serde::{Deserialize, Serialize};

pub const MOST_STEPS: usize = 5000;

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
    /// The prose and blank lines between the last step and this one.
    lead: String,
    source: Option<Source>,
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

    pub fn line(&self) -> Option<usize> {
        self.source.as_ref().map(|source| source.line)
    }

    /// What the file said is of no more use once the step says something else, and it may hold a password.
    pub fn forget_old_text(&mut self) {
        if let Some(source) = &mut self.source
            && source.text != self.text
        {
            (source.written, source.text) = (String::new(), StepText::default());
        }
    }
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
