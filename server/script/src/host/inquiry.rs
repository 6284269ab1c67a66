//! What would be asked about a call if it failed, and what a fix may change in it.

use super::calls::Call;
use footlight_driver::{Locator, Page};
use footlight_protocol::call_log::Caller;
use footlight_session::{CallState, FixRule, Inquiry};

impl Call {
    /// `None` for a call that waits for nothing in the page. `api` is its name in Playwright.
    pub fn inquiry(&self, api: &str, page: Page, locator: Option<Locator>, caller: Caller) -> Option<Inquiry> {
        let mut inquiry = Inquiry::of_page(page, CallState::Failed);
        match self {
            Self::Wait { log, awaited: None } if log.is_empty() => return None,
            Self::Wait { awaited, .. } => inquiry.awaited.clone_from(awaited),
            Self::Expect { expectation } => inquiry.expectation = Some(expectation.clone()),
            Self::SelectOption { options, .. } if options.iter().all(|option| option.element.is_none()) => {
                inquiry.options = Some(options.clone());
            }
            Self::Goto { .. } | Self::Reload { .. } | Self::GoHistory { .. } | Self::WaitForFunction(_) => {}
            _ if locator.is_none() => return None,
            _ => {}
        }
        if let Some(locator) = locator {
            let is_check = matches!(self, Self::Expect { .. } | Self::WaitFor { .. });
            inquiry.rule = match (is_check, caller) {
                (true, _) => FixRule::of_check(locator.steps(), inquiry.expectation.as_ref(), caller),
                // A step's fix is applied with one click.
                (false, Caller::Step) => FixRule::SameTarget,
                (false, _) => FixRule::Any,
            };
            inquiry.requirement = self.requirement(api);
            inquiry.locator = Some(locator);
        }
        Some(inquiry)
    }
}
