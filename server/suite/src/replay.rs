//! Runs one step of a Markdown test. The Test tab, Verify and `footlight run` all do it this way.

use footlight_driver::Id;
use footlight_protocol::inspect::Suggestion;
use footlight_protocol::test::StepText;
use footlight_protocol::{ErrorCode, Failure};
use footlight_script::{Console, Entry, StepReport, Timeouts};
use footlight_session::{Result, Session, Variables, milliseconds, string_literals};
use serde_json::json;
use std::time::Duration;
use tokio_util::sync::CancellationToken;

pub struct Replay<'a> {
    pub console: &'a Console,
    /// The tab that is `page` to the test.
    pub page: Id,
    pub stop: &'a CancellationToken,
}

impl Replay<'_> {
    /// Gives the code that a step of words alone was resolved to. `variables` are the test's names for its tabs.
    pub async fn step(&self, text: &StepText, timeouts: Timeouts, variables: Variables) -> Result<Option<String>> {
        if text.code.is_empty() {
            let followed = footlight_autopilot::follow_words(
                self.console.session(),
                &text.description,
                variables,
                timeouts.expect,
            );
            let code = self.stop.run_until_cancelled(followed).await.ok_or(footlight_driver::Error::Cancelled)??;
            return Ok(Some(code).filter(|code| !code.is_empty()));
        }
        let entry = Entry {
            operation: "run_step",
            code: &text.code,
            timeouts,
            page: Some(self.page),
            stop: self.stop.clone(),
            fence: None,
        };
        self.console
            .run_entry(entry)
            .await
            .map(|_| None)
            .map_err(|failure| with_safe_repairs(self.noting_variables(failure, &text.code), &text.code))
    }

    /// Tells the plugins of a step that has ended. One that was stopped has neither passed nor failed.
    pub async fn report(&self, text: &StepText, failure: Option<&Failure>, duration: Duration) {
        if failure.is_none_or(|failure| failure.code != ErrorCode::Cancelled) {
            let mask = self.console.session().secrets().mask();
            let (status, error) = (failure.map_or("passed", |_| "failed"), failure.map(|it| mask.text(&it.message)));
            let step = StepReport { text: &mask.step(text), status, duration_ms: milliseconds(duration), error };
            self.console.plugins().after_step(&step).await;
        }
    }

    /// A variable that is not declared is undefined here, though `footlight run` would find it.
    fn noting_variables(&self, mut failure: Failure, code: &str) -> Failure {
        let (session, ends_name) = (self.console.session(), |it: char| !it.is_ascii_alphanumeric() && it != '_');
        let mut names = code.split("process.env.").skip(1).filter_map(|rest| rest.split(ends_name).next());
        if let Some(name) =
            names.find(|name| !session.options().is_trusted && !session.secrets().values().contains_key(*name))
        {
            let advice = format!(
                "process.env.{name} is undefined here. Declare it in the test's front matter: secrets: [{name}]"
            );
            failure.message = format!("{}\n{advice}", failure.message.trim_end());
        }
        failure
    }
}

/// Fails unless each has a value, from memory, the environment or `.env`.
pub fn require_secrets(session: &Session, names: &[String]) -> Result {
    session.secrets().declare(names);
    let known = session.secrets().values();
    let missing: Vec<_> = names.iter().filter(|name| !known.contains_key(*name)).cloned().collect();
    if missing.is_empty() {
        return Ok(());
    }
    let message = format!(
        "The test needs a value for {}. Set it in the environment or in .env, or enter it when Footlight asks.",
        missing.join(", ")
    );
    Err(crate::invalid(message).with("secrets", missing))
}

/// Leaves only the fixes that mend a locator within the code, and that cannot turn a wrong result into a right one.
pub fn with_safe_repairs(failure: Failure, code: &str) -> Failure {
    let Some(mut explanation) = failure.explanation() else { return failure };
    let failed = failure.details.get("locator").and_then(|locator| locator.as_str()).unwrap_or_default();
    let headline = failure
        .message
        .lines()
        .find(|line| line.starts_with("expect(") || line.contains(" expect("))
        .unwrap_or_default();
    let only_looks_for_it =
        ["toBeVisible", "toBeAttached", "toBeInViewport", "toHaveCount"].iter().any(|it| headline.contains(it));
    let names_its_text = ["getByText(", "hasText", "text=", "text("].iter().any(|it| failed.contains(*it));
    let only_waits = failure.message.lines().next().is_some_and(|line| line.contains(".waitFor:"));
    let keeps_words = |fix: &Suggestion| words_of(failed).iter().all(|words| words_of(&fix.code).contains(words));
    let count = explanation.count;
    let is_safe = |fix: &Suggestion| match failure.code {
        _ if fix.entry == fix.code && code.trim() != failed => false,
        // With one match, the element is the right one and what it says is wrong.
        ErrorCode::AssertionFailed if count == 1 => false,
        // There, the words of the locator are the expected value.
        ErrorCode::AssertionFailed if only_looks_for_it || names_its_text => keeps_words(fix),
        _ if only_waits => keeps_words(fix),
        _ => true,
    };
    explanation.suggestions.retain(is_safe);
    failure.with("explanation", json!(explanation))
}

/// The texts and names that a locator asks for, as opposed to roles, selectors and test ids.
fn words_of(locator: &str) -> Vec<String> {
    let is_structure = |text: &String| {
        let quoted = footlight_protocol::code::quote(text, Default::default());
        let has_words = text.contains("text");
        !has_words
            && ["getByRole(", "locator(", "getByTestId("]
                .iter()
                .any(|call| locator.contains(&format!("{call}{quoted}")))
    };
    let patterns = locator.split(['(', ' ']).filter(|part| part.starts_with('/')).map(str::to_owned);
    string_literals(locator).into_iter().filter(|text| !is_structure(text)).chain(patterns).collect()
}
