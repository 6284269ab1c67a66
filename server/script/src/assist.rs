//! Help with the editor's text: its locator, completions and repairs. The runtime's `language/` reads the text.

use crate::Console;
use crate::host::Target;
use footlight_driver::{Id, Locator};
use footlight_protocol::ErrorCode;
use footlight_protocol::inspect::Completions;
use footlight_protocol::inspect::Preview;
use footlight_protocol::locator::Step;
use footlight_session::{LocatorRequirement, Result};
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
    /// Gives the text with each fix in place of the locator that failed, or as it is if that is not found in it.
    /// A fix that would fail in the same way gives null.
    Repair { code: &'a str, failed: &'a [Step], fixes: Vec<&'a [Step]> },
    /// Gives the `ActiveRoute`s that are left.
    Routes { remove: Option<Id> },
}

#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub(crate) struct Located {
    target: Target,
    /// The method or matcher that the text goes on to call on it, under its JavaScript name.
    method: Option<String>,
}

impl Console {
    pub(crate) async fn locate(&self, code: &str) -> Result<Option<(Locator, LocatorRequirement)>> {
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

    /// Those of the console's worker, after removing the one with this id, if any.
    pub async fn routes(&self, remove: Option<Id>) -> Result<Vec<footlight_protocol::panels::ActiveRoute>> {
        if remove.is_some() {
            self.session().admit_person().await?;
        }
        let routes = self.worker().await?.assist(0, &AssistRequest::Routes { remove }).await;
        routes.ok_or_else(|| footlight_protocol::invalid("The console is too busy to list its routes."))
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
