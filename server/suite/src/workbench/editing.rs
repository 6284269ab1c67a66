//! Changes to the test's steps.

use super::Workbench;
use crate::invalid;
use crate::markdown::{Author, MASKED_CODE, Step};
use footlight_driver::{Id, lasting_id};
use footlight_protocol::call_log::Caller;
use footlight_protocol::call_log::Status;
use footlight_protocol::test::{StepText, TestEdit};
use footlight_protocol::{ErrorCode, Failure};
use footlight_script::{Problem, check_length};
use footlight_session::Result;

impl Workbench {
    pub async fn edit_test(&self, mut edit: TestEdit) -> Result {
        let adds = matches!(edit, TestEdit::Add { .. });
        let turn = if adds { Some(self.adding.lock().await) } else { None };
        let mut author = Author::Person;
        match &mut edit {
            TestEdit::Add { text, .. } if text.description.trim().is_empty() && !text.code.trim().is_empty() => {
                *text = self.plain_step(&self.accept_code(&text.code).await?).await?;
                author = Author::Footlight;
            }
            TestEdit::Add { text, .. } => {
                self.accept_words(&text.description)?;
                text.code = self.accept_code(&text.code).await?;
            }
            TestEdit::Update { step, description, code } => {
                let shown = self.test().steps.into_iter().find(|it| it.id == *step).unwrap_or_default().text;
                if let Some(words) = description.as_ref().filter(|words| **words != shown.description) {
                    self.accept_words(words)?;
                }
                if let Some(code) = code.as_mut().filter(|code| **code != shown.code) {
                    *code = self.accept_code(code).await?;
                }
            }
            TestEdit::Adopt { code, .. } => *code = self.plain_step(&self.accept_code(code).await?).await?.code,
            _ => {}
        }
        self.timeline.lock().edit(edit, author, &self.session().secrets().mask())?;
        drop(turn);
        if adds {
            self.note_flutter().await;
        }
        self.store().await
    }

    fn accept_words(&self, words: &str) -> Result {
        check_length(words)?;
        footlight_autopilot::note_passwords(words, self.session().secrets());
        Ok(())
    }

    /// Learns the secrets of code that is to be a step's, and gives it in JavaScript.
    async fn accept_code(&self, code: &str) -> Result<String> {
        check_length(code)?;
        let code = self.console.translate(code).await?.unwrap_or_else(|| code.to_owned());
        self.session().secrets().suspect_typed_by(&code);
        self.session().secrets().suspect_sent_by(&code);
        check_unmasked(&code).map(|()| code)
    }

    /// Its secrets are replaced first, since the words for a step quote its code and may cut one short.
    pub async fn plain_step(&self, code: &str) -> Result<StepText> {
        check_unmasked(code)?;
        let problem = |problems: Vec<Problem>| {
            let code = Problem::code_of(&problems, ErrorCode::InvalidRequest);
            Failure::new(code, problems.into_iter().map(|it| it.message).collect::<Vec<_>>().join("\n"))
        };
        footlight_script::plain_step(&self.session().secrets().mask().written_code(code)).await.map_err(problem)
    }

    /// Adds an entry of the call log where the test has got to.
    pub async fn add_to_test(&self, entry: Id) -> Result {
        let _turn = self.adding.lock().await;
        let entry = self
            .session()
            .log()
            .entry(entry)
            .filter(|entry| entry.status != Status::InProgress && entry.operation != Caller::Command);
        let entry = entry.ok_or_else(|| invalid("The call log has no such entry of code that has ended."))?;
        let translation = entry
            .outcome
            .as_ref()
            .and_then(|it| it.javascript.as_deref())
            .or(entry.error.as_ref().and_then(|it| it.details.javascript.as_deref()));
        let text = self.plain_step(translation.unwrap_or(&entry.code)).await?;
        self.add_steps(vec![Step::generated(lasting_id(), text)]).await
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
}

fn check_unmasked(code: &str) -> Result {
    match footlight_session::masked_line(code) {
        Some(line) => Err(invalid(format!("Line {}: {MASKED_CODE}.", line + 1))),
        None => Ok(()),
    }
}
