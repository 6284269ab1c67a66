//! The test in hand, with its undo history and what is known of each step. A plain model, with no browser in it.

use super::draft::{Draft, fingerprint, shown_text};
use crate::invalid;
use crate::markdown::{Author, Document, MAX_STEPS, Step, tidy};
use crate::test_settings::TestSettings;
use footlight_driver::{Id, lasting_id};
use footlight_protocol::test::{Mode, SecretView, StepRun, StepStatus, StepText, StepView, TestEdit, TestView};
use footlight_session::{Mask, Result, Secrets, StepEffect, Variables};

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

const UNDO_DEPTH: usize = 100;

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
    pub summary: Option<Summary>,
    /// Why the recording may not replay.
    pub warning: Option<String>,
    /// Those of the run that the browser is in.
    pub settings: Option<Arc<TestSettings>>,
    /// How much of the test's time that run has used.
    pub spent: Duration,
    /// Counts the changes to what the test does.
    pub revision: u64,
    /// The session's count of actions after the last step that passed.
    pub actions_of_steps: u64,
    /// A step that has run was changed, moved or deleted since.
    pub has_strayed: bool,
    /// Between two steps, something else was done to the page.
    pub was_helped: bool,
    pub tried: Vec<TriedEntry>,
}

#[derive(Clone)]
pub struct Summary {
    pub text: String,
    pub has_passed: bool,
    pub caveat: Option<String>,
}

/// A console entry that has worked while the test was paused.
pub struct TriedEntry {
    /// As it was typed, and as the step that it would make.
    pub codes: Vec<String>,
    /// The session's count of actions before it and after it.
    pub actions: [u64; 2],
}

/// What a step does. Its words matter only if it has no code.
fn deed(step: &Step) -> (Id, &str) {
    (step.id, if step.text.code.is_empty() { &step.text.description } else { &step.text.code })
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

    pub fn set_effect(&mut self, step: Id, effect: Option<StepEffect>) {
        if let Ok(at) = self.index(step) {
            self.draft.document.steps[at].effect = effect.map(Arc::new);
        }
    }

    pub fn say(&mut self, text: String) {
        self.summary = Some(Summary { text, has_passed: false, caveat: None });
    }

    /// No earlier result speaks for the test any more.
    pub fn forget_verdicts(&mut self) {
        self.summary = None;
        self.revision += 1;
        for run in self.runs.values_mut() {
            (run.verdict, run.other_effect) = (None, None);
        }
    }

    /// A step's result holds only while it and all the steps before it are as they were.
    fn forget_stale_results(&mut self, before: &Draft) {
        let (old, new) = (&before.document, &self.draft.document);
        let same = old.steps.iter().zip(&new.steps).take_while(|(old, new)| deed(old) == deed(new)).count();
        let same = if old.header.base_url == new.header.base_url { same } else { 0 };
        if same == old.steps.len() && same == new.steps.len() {
            return;
        }
        let kept: HashSet<_> = new.steps.iter().map(deed).collect();
        for step in &old.steps[same..] {
            let Some(run) = self.runs.get_mut(&step.id) else { continue };
            if matches!(run.status, StepStatus::Passed | StepStatus::Running) {
                self.has_strayed = true;
            }
            // At a pause the ticks tell what the page has been through.
            if run.status == StepStatus::Running || (run.status == StepStatus::Passed && self.mode == Mode::Idle) {
                run.status = StepStatus::NotRun;
                run.duration_ms = None;
            }
            if !kept.contains(&deed(step)) {
                self.runs.remove(&step.id);
            }
        }
        self.forget_verdicts();
    }

    /// If the step that is next has been done in the console, the run goes on after it and does not do it again.
    pub fn count_tried_step(&mut self) {
        let step = self.next.and_then(|id| self.index(id).ok()).map(|at| &self.steps()[at]);
        let Some(step) = step.filter(|_| self.mode == Mode::Paused) else { return };
        let is_it = |entry: &TriedEntry| entry.codes.iter().any(|code| code.trim() == step.text.code.trim());
        let Some(at) = self.tried.iter().position(is_it) else { return };
        let (id, [before, after]) = (step.id, self.tried[at].actions);
        self.was_helped |= before != self.actions_of_steps;
        self.actions_of_steps = after;
        self.tried.drain(..=at);
        self.next = self.after(id);
        self.runs.insert(id, StepRun { status: StepStatus::Passed, ..StepRun::default() });
        self.say(format!("Step {} was done in the console.", self.index(id).unwrap_or_default() + 1));
    }

    /// Makes a change that Undo takes back whole.
    fn change<T>(&mut self, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let before = self.draft.clone();
        let result = change(self);
        if result.is_err() {
            self.draft = before;
        } else if self.draft != before {
            self.forget_stale_results(&before);
            self.undo.push(before);
            self.undo.drain(..self.undo.len().saturating_sub(UNDO_DEPTH));
            self.redo.clear();
            self.summary = None;
        }
        result
    }

    pub fn replace(&mut self, draft: Draft) -> Result {
        self.mode = Mode::Idle;
        self.next = None;
        self.warning = None;
        self.runs.clear();
        self.forget_verdicts();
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
            draft.path = Some(path.to_owned());
            draft.saved = Some(fingerprint(text));
        }
    }

    pub fn insert(&mut self, steps: Vec<Step>, before: Option<Id>) -> Result {
        if steps.iter().any(|step| step.text == StepText::default()) {
            return Err(invalid("A step needs words or code."));
        }
        if self.steps().len() + steps.len() > MAX_STEPS {
            let message = format!("A test has at most {MAX_STEPS} steps.");
            return Err(footlight_protocol::Failure::over_limit(message));
        }
        let at = before.map_or(Ok(self.steps().len()), |id| self.index(id))?;
        self.change(|timeline| {
            timeline.draft.document.steps.splice(at..at, steps);
            Ok(())
        })
    }

    /// `author` is that of the text which the edit brings.
    pub fn edit(&mut self, edit: TestEdit, author: Author, mask: &Mask) -> Result {
        let place = self.next.and_then(|id| self.index(id).ok());
        self.apply(edit, author, mask)?;
        // If the step that was next has gone, the one that has taken its place is.
        if self.next.is_some_and(|id| self.index(id).is_err()) {
            self.next = place.and_then(|index| self.steps().get(index)).map(|step| step.id);
        }
        self.count_tried_step();
        Ok(())
    }

    pub fn finish_drafts(&mut self, secrets: &Secrets) {
        for draft in self.undo.iter_mut().chain(&mut self.redo).chain([&mut self.draft]) {
            *draft = draft.finished(secrets);
        }
    }

    pub fn undeclare(&mut self, secret: &str) -> Result {
        self.change(|timeline| {
            let document = &mut timeline.draft.document;
            if !document.needed_secrets().iter().any(|name| name == secret) {
                document.header.secrets.retain(|name| name != secret);
            }
            Ok(())
        })
    }

    /// An editor sends back all that it was shown. Only what differs from that is the person's change.
    fn update(&mut self, at: usize, description: Option<String>, code: Option<String>, mask: &Mask) -> Result {
        let step = &mut self.draft.document.steps[at];
        let shown = shown_text(step, mask);
        let mut text = tidy(StepText {
            description: description.unwrap_or_else(|| shown.description.clone()),
            code: code.unwrap_or_else(|| shown.code.clone()),
        });
        if text == StepText::default() {
            return Err(invalid("A step needs words or code."));
        }
        if text == shown {
            return Ok(());
        }
        if text.description != shown.description {
            text.description = mask.own_words(&text.description);
        }
        if text.code != shown.code {
            text.code = mask.own_code(&text.code);
        }
        step.set_text(text);
        step.author = Author::Person;
        Ok(())
    }

    fn apply(&mut self, edit: TestEdit, author: Author, mask: &Mask) -> Result {
        match edit {
            TestEdit::Add { text, before } => {
                let text = StepText { description: mask.own_words(&text.description), code: mask.own_code(&text.code) };
                let mut step = Step::new(lasting_id(), text);
                step.author = author;
                let id = step.id;
                self.insert(vec![step], before)?;
                // A step that is put where a run has paused has yet to run.
                self.next = if self.mode == Mode::Paused && before == self.next { Some(id) } else { self.next };
                Ok(())
            }
            TestEdit::Update { step, description, code } => {
                let at = self.index(step)?;
                self.change(|timeline| {
                    let before = timeline.steps()[at].text.code.clone();
                    timeline.update(at, description, code, mask)?;
                    // Other code is meant to do something else, as a repair is not.
                    let step = &mut timeline.draft.document.steps[at];
                    step.effect.take_if(|_| step.text.code != before);
                    Ok(())
                })
            }
            TestEdit::Adopt { step, code } => {
                let at = self.index(step)?;
                self.change(|timeline| timeline.update(at, None, Some(code), mask))
            }
            TestEdit::ForgetEffect { step } => {
                let at = self.index(step)?;
                self.forget_verdicts();
                self.change(|timeline| {
                    timeline.draft.document.steps[at].effect = None;
                    Ok(())
                })
            }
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
                self.insert(vec![Step::generated(lasting_id(), text)], self.after(step))
            }
            TestEdit::Repair { step, suggestion } => {
                let explanation = self.runs.get(&step).and_then(|run| run.error.as_ref()?.explanation());
                let fix = explanation.and_then(|it| it.suggestions.into_iter().nth(suggestion));
                let code = fix.ok_or_else(|| invalid("The step has no such repair."))?.entry;
                self.apply(TestEdit::Adopt { step, code }, author, mask)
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
                to.push(left.clone());
                self.forget_stale_results(&left);
                self.summary = None;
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
            all_secrets: secrets.list(),
            missing_secrets: draft
                .document
                .needed_secrets()
                .into_iter()
                .filter(|it| !values.contains_key(it))
                .collect(),
            summary: self.summary.as_ref().map(|summary| summary.text.clone()),
            has_passed: self.summary.as_ref().is_some_and(|summary| summary.has_passed),
            caveat: self.summary.as_ref().and_then(|summary| summary.caveat.clone()),
            warning: self.warning.clone().filter(|_| !self.summary.as_ref().is_some_and(|it| it.has_passed)),
            ..TestView::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The steps `a()`, `b()` and `c()`, with the ids 1 to 3, all of which have passed.
    fn passed() -> Timeline {
        let mut timeline = Timeline::default();
        for (id, code) in (1..).zip(["a()", "b()", "c()"]) {
            timeline
                .insert(vec![Step::new(id, StepText { description: String::new(), code: code.to_owned() })], None)
                .unwrap();
            timeline.run_of(id).status = StepStatus::Passed;
        }
        timeline
    }

    fn edit(timeline: &mut Timeline, edit: TestEdit) -> Result {
        timeline.edit(edit, Author::Person, &Mask::default())
    }

    /// Each step's code, with a tick if it counts as passed.
    fn shown(timeline: &Timeline) -> String {
        let has_passed = |step: &Step| timeline.runs.get(&step.id).is_some_and(|run| run.status == StepStatus::Passed);
        timeline.steps().iter().map(|step| step.text.code.clone() + if has_passed(step) { "✓" } else { "" }).collect()
    }

    #[test]
    fn a_tick_stays_only_while_its_step_and_those_before_it_do_the_same() {
        for (change, expected) in [
            (TestEdit::Update { step: 2, description: Some("Words".to_owned()), code: None }, "a()✓b()✓c()✓"),
            (TestEdit::Update { step: 2, description: None, code: Some("x()".to_owned()) }, "a()✓x()c()"),
            (TestEdit::Delete { step: 1 }, "b()c()"),
            (TestEdit::Move { step: 3, before: Some(2) }, "a()✓c()b()"),
        ] {
            let mut timeline = passed();
            edit(&mut timeline, change).unwrap();
            assert_eq!(shown(&timeline), expected);
        }
    }

    #[test]
    fn an_edit_that_fails_changes_nothing_and_undo_takes_back_a_whole_one() {
        let mut timeline = passed();
        assert!(edit(&mut timeline, TestEdit::Move { step: 1, before: Some(9) }).is_err());
        assert_eq!(shown(&timeline), "a()✓b()✓c()✓");
        for (change, expected) in
            [(TestEdit::Delete { step: 3 }, "a()✓b()✓"), (TestEdit::Undo, "a()✓b()✓c()"), (TestEdit::Redo, "a()✓b()✓")]
        {
            edit(&mut timeline, change).unwrap();
            assert_eq!(shown(&timeline), expected);
        }
    }

    #[test]
    fn a_paused_run_goes_on_with_the_step_that_takes_the_place_of_the_next() {
        let mut timeline = Timeline { mode: Mode::Paused, next: Some(2), ..passed() };
        edit(&mut timeline, TestEdit::Delete { step: 2 }).unwrap();
        assert_eq!(timeline.next, Some(3));

        timeline.tried.push(TriedEntry { codes: vec!["c()".to_owned()], actions: [1, 2] });
        timeline.count_tried_step();
        assert_eq!((timeline.next, timeline.was_helped), (None, true));
    }
}
