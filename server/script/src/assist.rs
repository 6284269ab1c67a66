//! Help with the editor's text: its locator, completions and repairs. The runtime's `language/` reads the text.

use crate::Console;
use crate::host::{Target, Worker};
use footlight_driver::{Id, Locator};
use footlight_protocol::inspect::Completions;
use footlight_protocol::inspect::{Explanation, Preview, Suggestion};
use footlight_protocol::locator::Step;
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::{FixRule, LocatorRequirement, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// None of these runs the user's code.
#[derive(Serialize, TS)]
#[serde(tag = "op", rename_all = "camelCase")]
pub enum AssistRequest<'a> {
    /// The last locator in the text, which may be unfinished or in any language. Gives `Located`, or null.
    Locate { code: &'a str },
    /// Gives `Completions`.
    Complete { before: &'a str },
    /// Gives null unless the text is in another language, and can be put into JavaScript.
    Translate { code: &'a str },
    /// Gives the text with each fix in place of the locator that failed, or the fix alone if that is not found in it.
    /// A fix that would fail in the same way gives null.
    Repair { code: &'a str, failed: &'a [Step], fixes: Vec<&'a [Step]> },
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub(crate) struct Located {
    target: Target,
    /// The method or matcher that the text goes on to call on it, under its JavaScript name.
    method: Option<String>,
}

impl Console {
    async fn locate(&self, code: &str) -> Result<Option<(Locator, LocatorRequirement)>> {
        crate::check_length(code)?;
        let (worker, page) = self.ready().await?;
        let Some(Located { target, method }) = worker.assist(page, &AssistRequest::Locate { code }).await.flatten()
        else {
            return Ok(None);
        };
        let locator = Locator::new(self.session().frame(target.frame)?, None, target.steps, false);
        Ok(Some((locator, LocatorRequirement::of_method(&method.unwrap_or_default()))))
    }

    /// The last locator in the text, if the text alone says which it is.
    pub async fn read_locator(&self, code: &str) -> Result<Option<Locator>> {
        Ok(self.locate(code).await?.map(|(locator, _)| locator))
    }

    /// What the last locator in the text matches now. The text is read, never run.
    pub async fn preview(&self, code: &str) -> Result<Preview> {
        let Some((locator, _)) = self.locate(code).await? else { return Ok(Preview::default()) };
        match self.session().preview(&locator).await {
            // Half of a selector is nothing to complain about yet.
            Err(failure) if failure.code == ErrorCode::InvalidSelector => Ok(Preview::default()),
            preview => preview,
        }
    }

    pub async fn explain(&self, code: &str) -> Result<Explanation> {
        let no_locator = || {
            Failure::new(
                ErrorCode::InvalidRequest,
                "There is no locator in that code. Give one such as getByRole('button').",
            )
        };
        let (locator, requirement) = self.locate(code).await?.ok_or_else(no_locator)?;
        let (worker, page) = self.ready().await?;
        self.explain_within(&worker, page, code, &locator, requirement, FixRule::Any).await
    }

    /// Explains a locator of `code`, and writes each fix into that text.
    pub(crate) async fn explain_within(
        &self,
        worker: &Worker,
        page: Id,
        code: &str,
        locator: &Locator,
        requirement: LocatorRequirement,
        rule: FixRule,
    ) -> Result<Explanation> {
        let mut explanation = self.session().explain(locator, requirement, rule).await?;
        if !explanation.suggestions.is_empty() {
            let fixes = explanation.suggestions.iter().map(|fix| fix.steps.as_slice()).collect();
            let entries: Option<Vec<Option<String>>> =
                worker.assist(page, &AssistRequest::Repair { code, failed: locator.steps(), fixes }).await;
            if let Some(entries) = entries {
                let written = explanation.suggestions.drain(..).zip(entries);
                explanation.suggestions =
                    written.filter_map(|(fix, entry)| Some(Suggestion { entry: entry?, ..fix })).collect();
            }
        }
        Ok(explanation)
    }

    /// The JavaScript that the code would run as, if it is in another of Playwright's languages.
    pub async fn translate(&self, code: &str) -> Result<Option<String>> {
        Ok(self.worker().await?.assist(0, &AssistRequest::Translate { code }).await.flatten())
    }

    /// Completions for the text before the cursor.
    pub async fn complete(&self, before: &str) -> Result<Completions> {
        crate::check_length(before)?;
        let (worker, page) = self.ready().await?;
        Ok(worker.assist(page, &AssistRequest::Complete { before }).await.unwrap_or_default())
    }
}
