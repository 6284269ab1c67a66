//! Changes to the test's steps.

use super::Workbench;
use crate::invalid;
use crate::markdown::{Step, is_variable_name};
use footlight_driver::{Id, lasting_id};
use footlight_protocol::call_log::Status;
use footlight_protocol::test::{StepText, TestEdit};
use footlight_protocol::{ErrorCode, Failure};
use footlight_script::{Problem, check_length};
use footlight_session::Result;

impl Workbench {
    pub async fn edit_test(&self, mut edit: TestEdit) -> Result {
        if let TestEdit::Add { text: StepText { code, .. }, .. } | TestEdit::Update { code: Some(code), .. } = &edit {
            check_length(code)?;
            self.session().secrets().suspect_typed_by(code);
        }
        if let TestEdit::Add { text, .. } = &mut edit
            && text.description.trim().is_empty()
            && !text.code.trim().is_empty()
        {
            *text = self.plain_step(&text.code).await?;
        }
        if let TestEdit::Add { text: StepText { description: words, .. }, .. }
        | TestEdit::Update { description: Some(words), .. } = &edit
        {
            check_length(words)?;
            footlight_autopilot::note_passwords(words, self.session().secrets());
        }
        let adds = matches!(edit, TestEdit::Add { .. });
        self.timeline.lock().edit(edit)?;
        if adds {
            self.note_flutter().await;
        }
        self.store().await
    }

    /// Masked first, since the words for a step quote its code and may cut a secret short.
    pub(super) async fn plain_step(&self, code: &str) -> Result<StepText> {
        let problem = |problems: Vec<Problem>| {
            let code = Problem::code_of(&problems, ErrorCode::InvalidRequest);
            Failure::new(code, problems.into_iter().map(|it| it.message).collect::<Vec<_>>().join("\n"))
        };
        footlight_script::plain_step(&self.session().secrets().mask().code(code)).await.map_err(problem)
    }

    /// Adds an entry of the call log where the test has got to.
    pub async fn add_to_test(&self, entry: Id) -> Result {
        let entry = self
            .session()
            .log()
            .entry(entry)
            .filter(|entry| entry.status != Status::InProgress && entry.operation != "command");
        let entry = entry.ok_or_else(|| invalid("The call log has no such entry of code that has ended."))?;
        let translation = entry
            .outcome
            .as_ref()
            .and_then(|it| it.javascript.as_deref())
            .or(entry.error.as_ref().and_then(|it| it.javascript()));
        let text = self.plain_step(translation.unwrap_or(&entry.code)).await?;
        self.add_steps(vec![Step::new(lasting_id(), text)]).await
    }

    /// For steps that have just been done, so that a paused run goes on after them.
    pub(super) async fn add_steps(&self, steps: Vec<Step>) -> Result {
        {
            let mut timeline = self.timeline.lock();
            let before = timeline.next;
            timeline.insert(steps, before)?;
        }
        self.note_flutter().await;
        self.store().await
    }

    pub async fn set_secret(&self, name: &str, value: &str) -> Result {
        if !is_variable_name(name) || value.is_empty() {
            return Err(invalid("A secret needs a value, and a name of letters, digits and underscores."));
        }
        self.session().secrets().set(name, value);
        self.store().await
    }
}
