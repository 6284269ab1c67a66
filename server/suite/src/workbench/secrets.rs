//! Setting and removing secrets, and taking one out of a step that has turned out to type it.

use super::Workbench;
use crate::invalid;
use crate::markdown::{Author, is_variable_name};
use footlight_driver::Id;
use footlight_protocol::test::StepText;
use footlight_session::Result;
use std::time::Instant;

impl Workbench {
    pub async fn set_secret(&self, name: &str, value: &str) -> Result {
        if !is_variable_name(name) || value.is_empty() {
            return Err(invalid("A secret needs a value, and a name of letters, digits and underscores."));
        }
        let was = self.session().secrets().values().remove(name);
        self.session().secrets().set(name, value);
        if was.is_some_and(|was| was != value) {
            self.timeline.lock().forget_verdicts();
        }
        self.store().await
    }

    /// The test stops declaring it, unless a step still uses it.
    pub async fn remove_secret(&self, name: &str) -> Result {
        if self.session().secrets().list().iter().all(|secret| secret.name != name) {
            return Err(invalid(format!("There is no secret named {name:?}.")));
        }
        // What has the value in it now keeps its variable. From here on, the value is ordinary text.
        let secrets = self.session().secrets();
        self.session().log().rewrite_code(&secrets.mask());
        self.history.send_replace(self.history());
        self.timeline.lock().finish_drafts(secrets);
        secrets.remove(name);
        self.timeline.lock().undeclare(name)?;
        self.store().await
    }

    /// After a person's step has run: a literal that it has typed into a password field becomes its variable.
    pub(super) fn replace_typed_passwords(&self, step: Id, started: Instant) {
        let (typed, mask) = (self.session().secrets().typed_since(started), self.session().secrets().mask());
        let mut timeline = self.timeline.lock();
        let step = timeline.draft.document.steps.iter_mut().find(|it| it.id == step);
        let Some(step) = step.filter(|step| !typed.is_empty() && step.author != Author::Footlight) else { return };
        let code =
            typed.iter().fold(step.text.code.clone(), |code, password| mask.own_code_that_typed(&code, password));
        if code != step.text.code || code.is_empty() {
            let text = StepText { description: mask.own_words_that_typed(&step.text.description), code };
            if text != step.text {
                step.set_text(text);
                step.author = Author::Person;
            }
        }
    }
}
