//! Adds the explanation to an entry's failure, with each fix written into the entry.

use crate::Console;
use crate::assist::AssistRequest;
use crate::outline::statement_start;
use footlight_protocol::call_log::Caller;
use footlight_protocol::code::describe;
use footlight_protocol::inspect::{Explanation, Suggestion};
use footlight_protocol::locator::Step;
use footlight_protocol::{ErrorCode, FailedLocator, Failure};
use footlight_session::{CallState, FixRule, Inquiry, Result};
use std::time::Duration;

/// The error matters more than its explanation, so it is not held up for long.
const EXPLAIN_TIMEOUT: Duration = Duration::from_secs(6);

/// The entry with this line before the statement at a position, or before its last.
fn with_line_before(code: &str, position: Option<(u32, u32)>, line: &str) -> String {
    let (before, after) = code.split_at(statement_start(code, position).unwrap_or(0));
    let margin = before.rsplit('\n').next().unwrap_or_default();
    if margin.trim().is_empty() {
        format!("{before}{line}\n{margin}{after}")
    } else {
        format!("{before}{line} {after}")
    }
}

impl Console {
    pub async fn explain(&self, code: &str) -> Result<Explanation> {
        let no_locator =
            || footlight_protocol::invalid("There is no locator in that code. Give one such as getByRole('button').");
        let (locator, requirement) = self.locate(code).await?.ok_or_else(no_locator)?;
        let inquiry = Inquiry::of_locator(locator.clone(), requirement, FixRule::Any, CallState::NotMade);
        let mut explanation = self.session().explain(&inquiry).await?;
        self.write_fixes(&mut explanation, code, None, locator.steps(), Caller::Person).await;
        Ok(explanation)
    }

    pub(crate) async fn explained(&self, mut failure: Failure, code: &str, caller: Caller) -> Failure {
        let steps = match failure.details.locator.take() {
            Some(FailedLocator::Steps(steps)) => steps,
            _ => Vec::new(),
        };
        let explain = async {
            let inquiry = self.inquiry_into(&failure, &steps).await?;
            let mut explanation = self.session().explain(&inquiry).await.ok()?;
            self.write_fixes(&mut explanation, code, Some(&failure), &steps, caller).await;
            Some(explanation).filter(|it| !it.links.is_empty() || !it.reasons.is_empty())
        };
        failure.details.explanation = tokio::time::timeout(EXPLAIN_TIMEOUT, explain).await.ok().flatten();
        if !steps.is_empty() {
            failure.details.locator = Some(FailedLocator::Code(describe(&steps)));
        }
        failure
    }

    /// The entry may have caught the failure of a call, and ended for something else.
    async fn inquiry_into(&self, failure: &Failure, steps: &[Step]) -> Option<Inquiry> {
        let last = self.worker().await.ok()?.last_inquiry()?;
        let is_about_page = match failure.code {
            ErrorCode::Timeout | ErrorCode::AssertionFailed | ErrorCode::NavigationFailed => true,
            ErrorCode::StrictModeViolation | ErrorCode::ScriptError => !steps.is_empty(),
            _ => false,
        };
        if !is_about_page || last.page.dialog().is_some() || self.session().page(last.page.id()).is_err() {
            return None;
        }
        if last.state != CallState::NotMade && last.locator.as_ref().map_or(&[][..], |it| it.steps()) == steps {
            return Some(last);
        }
        Some(Inquiry::of_page(last.page, CallState::Failed))
    }

    async fn write_fixes(
        &self,
        explanation: &mut Explanation,
        code: &str,
        failure: Option<&Failure>,
        failed: &[Step],
        caller: Caller,
    ) {
        let suggestions = std::mem::take(&mut explanation.suggestions);
        let (openers, locators): (Vec<_>, Vec<_>) = suggestions.into_iter().partition(|fix| fix.opens);
        for opener in openers {
            let entry = match failure.and_then(|it| it.details.javascript.as_deref()) {
                Some(translated) => with_line_before(translated, None, &opener.code),
                None => with_line_before(code, failure.and_then(Failure::position), &opener.code),
            };
            explanation.suggestions.push(Suggestion { entry, ..opener });
        }
        if locators.is_empty() {
            return;
        }

        let Ok((worker, page)) = self.ready().await else { return };
        let fixes = locators.iter().map(|fix| fix.steps.as_slice()).collect();
        let entries: Vec<Option<String>> =
            worker.assist(page, &AssistRequest::Repair { code, failed, fixes }).await.unwrap_or_default();
        for (fix, entry) in locators.into_iter().zip(entries) {
            let entry = match entry {
                Some(entry) if entry != code => entry,
                // The locator is made where it cannot be changed, such as in a helper of an earlier entry.
                Some(_) if caller != Caller::Step => format!("{}\n// Try {}", code.trim_end(), fix.code),
                _ => continue,
            };
            explanation.suggestions.push(Suggestion { entry, ..fix });
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_click_goes_before_the_statement_that_failed() {
        for (code, position, entry) in [
            ("await a(); await b();", Some((1, 18)), "await a(); open(); await b();"),
            (
                "for (;;) {\n  await a\n    .b();\n}\nc();",
                Some((3, 6)),
                "for (;;) {\n  open();\n  await a\n    .b();\n}\nc();",
            ),
            (
                "function f() { return a.b(); }\nawait f();",
                Some((1, 25)),
                "function f() { return a.b(); }\nopen();\nawait f();",
            ),
            ("await a();\nawait b();", None, "await a();\nopen();\nawait b();"),
        ] {
            assert_eq!(super::with_line_before(code, position, "open();"), entry);
        }
    }
}
