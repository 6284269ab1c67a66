//! The test in hand, with its undo history and what is known of each step. A plain model, with no browser in it.

use crate::files::name_of;
use crate::invalid;
use crate::markdown::{Document, MOST_STEPS, Step, tidy};
use footlight_driver::{Id, lasting_id};
use footlight_protocol::test::{Halt, Mode, SecretView, StepRun, StepText, StepView, TestEdit, TestView};
use footlight_session::{Result, Secrets, Variables};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::hash::Hasher;
use std::path::Path;

const UNDO_DEPTH: usize = 100;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    pub document: Document,
    pub path: Option<String>,
    /// The `fingerprint` of the file's text when it was last opened or saved.
    pub saved: Option<u64>,
}

/// Stands for a text that may hold a password. It is stored, so it must be the same in every build.
pub fn fingerprint(text: &str) -> u64 {
    let mut hasher = siphasher::sip::SipHasher13::new();
    hasher.write(text.as_bytes());
    hasher.finish()
}

#[derive(Default)]
pub struct Timeline {
    pub draft: Draft,
    undo: Vec<Draft>,
    redo: Vec<Draft>,
    pub runs: HashMap<Id, StepRun>,
    pub mode: Mode,
    /// The step that a paused run goes on with, and that new steps are put before.
    pub next: Option<Id>,
    /// The tabs of the run or the recording that the browser is in.
    pub variables: Variables,
    pub summary: Option<String>,
    pub halt: Option<Halt>,
}

impl Draft {
    pub fn name(&self) -> String {
        name_of(&self.document, self.path.as_deref().map(Path::new))
    }

    /// As it may leave memory: its steps read their secrets from variables, which its header declares.
    pub fn masked(&self, secrets: &Secrets) -> Self {
        let (mut draft, mask) = (self.clone(), secrets.mask());
        for step in &mut draft.document.steps {
            step.text = mask.step(&step.text);
            step.forget_old_text();
        }
        let Document { header, steps, .. } = &mut draft.document;
        for name in secrets.names() {
            if !header.secrets.contains(&name) && steps.iter().any(|step| uses(&step.text, &name)) {
                header.secrets.push(name);
            }
        }
        draft
    }

    pub fn is_saved(&self) -> bool {
        self.saved.map_or(self.document.steps.is_empty(), |saved| saved == fingerprint(&self.document.to_markdown()))
    }
}

fn uses(text: &StepText, name: &str) -> bool {
    let is_in = |text: &str, sign: &str| {
        let reference = format!("{sign}{name}");
        text.split(&reference)
            .skip(1)
            .any(|after| !after.starts_with(|it: char| it.is_ascii_alphanumeric() || it == '_'))
    };
    is_in(&text.code, "process.env.")
        || (text.code.is_empty() && ["$", "${"].iter().any(|sign| is_in(&text.description, sign)))
}

impl Timeline {
    pub fn steps(&self) -> &[Step] {
        &self.draft.document.steps
    }

    pub fn index(&self, id: Id) -> Result<usize> {
        self.draft.document.position(id).ok_or_else(|| invalid(format!("The test has no step with the id {id}.")))
    }

    pub fn after(&self, id: Id) -> Option<Id> {
        self.steps().get(self.index(id).ok()? + 1).map(|step| step.id)
    }

    /// Whether a new step would be the first.
    pub fn is_at_start(&self) -> bool {
        self.steps().first().is_none_or(|first| Some(first.id) == self.next)
    }

    pub fn run_of(&mut self, id: Id) -> &mut StepRun {
        self.runs.entry(id).or_default()
    }

    pub fn require_rest(&self) -> Result {
        match self.mode {
            Mode::Idle | Mode::Paused => Ok(()),
            Mode::Recording => Err(invalid("A recording is under way. Stop it first.")),
            Mode::Running | Mode::Verifying => Err(invalid("The test is running. Stop it first.")),
        }
    }

    /// Makes a change that Undo takes back whole.
    fn change<T>(&mut self, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let before = self.draft.clone();
        let result = change(self);
        if result.is_err() {
            self.draft = before;
        } else if self.draft != before {
            self.undo.push(before);
            self.undo.drain(..self.undo.len().saturating_sub(UNDO_DEPTH));
            self.redo.clear();
            self.summary = None;
        }
        result
    }

    pub fn replace(&mut self, draft: Draft) -> Result {
        self.require_rest()?;
        (self.mode, self.next) = (Mode::Idle, None);
        self.runs.clear();
        self.change(|timeline| {
            timeline.draft = draft;
            Ok(())
        })
    }

    /// Older versions of the draft are now measured against this file too.
    pub fn saved_as(&mut self, path: &str, text: &str) {
        let was = self.draft.path.clone();
        let is_same_test = |draft: &&mut Draft| draft.path == was;
        for draft in self.undo.iter_mut().rev().take_while(is_same_test).chain(&mut self.redo).chain([&mut self.draft])
        {
            (draft.path, draft.saved) = (Some(path.to_owned()), Some(fingerprint(text)));
        }
    }

    pub fn insert(&mut self, steps: Vec<Step>, before: Option<Id>) -> Result {
        if steps.iter().any(|step| step.text == StepText::default()) {
            return Err(invalid("A step needs words or code."));
        }
        if self.steps().len() + steps.len() > MOST_STEPS {
            let message = format!("A test has at most {MOST_STEPS} steps.");
            return Err(footlight_protocol::Failure::over_limit(message));
        }
        let at = before.map_or(Ok(self.steps().len()), |id| self.index(id))?;
        self.change(|timeline| {
            timeline.draft.document.steps.splice(at..at, steps);
            Ok(())
        })
    }

    pub fn edit(&mut self, edit: TestEdit) -> Result {
        let place = self.next.and_then(|id| self.index(id).ok());
        self.apply(edit)?;
        // If the step that was next has gone, the one that has taken its place is.
        if self.next.is_some_and(|id| self.index(id).is_err()) {
            self.next = place.and_then(|index| self.steps().get(index)).map(|step| step.id);
        }
        Ok(())
    }

    fn apply(&mut self, edit: TestEdit) -> Result {
        match edit {
            TestEdit::Add { text, before } => {
                let step = Step::new(lasting_id(), text);
                let id = step.id;
                self.insert(vec![step], before)?;
                // A step that is put where a run has paused has yet to run.
                self.next = if self.mode == Mode::Paused && before == self.next { Some(id) } else { self.next };
                Ok(())
            }
            TestEdit::Update { step, description, code } => self.change(|timeline| {
                let at = timeline.index(step)?;
                let old = timeline.steps()[at].text.clone();
                let text = tidy(StepText {
                    description: description.unwrap_or(old.description),
                    code: code.unwrap_or(old.code.clone()),
                });
                if text == StepText::default() {
                    return Err(invalid("A step needs words or code."));
                }
                if text.code != old.code || text.code.is_empty() {
                    timeline.runs.remove(&step);
                }
                timeline.draft.document.steps[at].text = text;
                Ok(())
            }),
            TestEdit::Move { step, before } if before == Some(step) => Ok(()),
            TestEdit::Move { step, before } => self.change(|timeline| {
                let at = timeline.index(step)?;
                let moved = timeline.draft.document.remove(at);
                let to = before.map_or(Ok(timeline.steps().len()), |id| timeline.index(id))?;
                timeline.draft.document.steps.insert(to, moved);
                Ok(())
            }),
            TestEdit::Delete { step } => self.change(|timeline| {
                let at = timeline.index(step)?;
                timeline.draft.document.remove(at);
                Ok(())
            }),
            TestEdit::Accept { step, offer } => {
                self.index(step)?;
                let offers = &mut self.run_of(step).offers;
                let text = (offer < offers.len())
                    .then(|| offers.remove(offer))
                    .ok_or_else(|| invalid("That is no longer on offer."))?;
                self.insert(vec![Step::new(lasting_id(), text)], self.after(step))
            }
            TestEdit::Repair { step, suggestion } => {
                let explanation = self.runs.get(&step).and_then(|run| run.error.as_ref()?.explanation());
                let fix = explanation.and_then(|it| it.suggestions.into_iter().nth(suggestion));
                let code = fix.ok_or_else(|| invalid("The step has no such repair."))?.entry;
                self.apply(TestEdit::Update { step, description: None, code: Some(code) })
            }
            TestEdit::Breakpoint { step, on } => {
                self.index(step).map(|at| self.draft.document.steps[at].breakpoint = on)
            }
            TestEdit::Rename { name } => self.change(|timeline| {
                timeline.draft.document.header.name = Document::named(&name).header.name;
                Ok(())
            }),
            TestEdit::Undo | TestEdit::Redo => {
                let (from, to, verb) = if edit == TestEdit::Undo {
                    (&mut self.undo, &mut self.redo, "undo")
                } else {
                    (&mut self.redo, &mut self.undo, "redo")
                };
                let draft = from.pop().ok_or_else(|| invalid(format!("There is nothing to {verb}.")))?;
                let left = std::mem::replace(&mut self.draft, draft);
                // What was known of a step is not known of another version of it.
                let is_same = |id: &Id| {
                    [&left, &self.draft]
                        .map(|it| it.document.steps.iter().find(|step| step.id == *id).map(|step| &step.text))
                };
                self.runs.retain(|id, _| is_same(id)[0] == is_same(id)[1]);
                to.push(left);
                Ok(())
            }
        }
    }

    /// `draft` is the masked one.
    pub fn view(&self, draft: &Draft, secrets: &Secrets) -> TestView {
        let step = |step: &Step| StepView {
            id: step.id,
            text: step.text.clone(),
            picture: step.picture,
            breakpoint: step.breakpoint,
            run: self.runs.get(&step.id).cloned().unwrap_or_default(),
        };
        let values = secrets.values();
        let secret = |name: &String| SecretView { name: name.clone(), has_value: values.contains_key(name) };
        TestView {
            name: draft.name(),
            path: draft.path.clone(),
            is_saved: draft.is_saved(),
            steps: draft.document.steps.iter().map(step).collect(),
            mode: self.mode,
            next: self.next,
            can_undo: !self.undo.is_empty(),
            can_redo: !self.redo.is_empty(),
            secrets: draft.document.header.secrets.iter().map(secret).collect(),
            summary: self.summary.clone(),
            halt: self.halt.clone(),
            ..TestView::default()
        }
    }
}
