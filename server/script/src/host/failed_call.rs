//! The call on a locator that has failed, from which it is decided what a fix may change.

use super::calls::Call;
use footlight_driver::Locator;
use footlight_protocol::call_log::Caller;
use footlight_protocol::locator::Step;
use footlight_session::{FixRule, LocatorRequirement};

pub struct FailedCall {
    pub locator: Locator,
    pub requirement: LocatorRequirement,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// An action or a read.
    Use,
    /// A wait or an assertion that the element is there.
    CheckPresence,
    /// An assertion about its text, value or state.
    CheckContent,
}

impl Purpose {
    pub fn of(call: &Call) -> Self {
        match call {
            Call::WaitFor { .. } => Self::CheckPresence,
            Call::Expect { expectation } => match expectation.matcher.as_str() {
                "toBeVisible" | "toBeAttached" | "toBeInViewport" | "toHaveCount" => Self::CheckPresence,
                _ => Self::CheckContent,
            },
            _ => Self::Use,
        }
    }

    /// A step's fix is applied with one click, and must never turn a wrong result into a pass.
    pub fn fix_rule(self, caller: Caller, steps: &[Step]) -> FixRule {
        match (caller, self) {
            (Caller::Step, Purpose::Use) => FixRule::SameTarget,
            (Caller::Step, Purpose::CheckContent) if !finds_by_text(steps) => FixRule::SameTargetUnlessFound,
            (Caller::Step, _) => FixRule::SameWords,
            (_, Purpose::Use) => FixRule::Any,
            _ => FixRule::SameTarget,
        }
    }
}

fn finds_by_text(steps: &[Step]) -> bool {
    steps.iter().any(|step| match step {
        Step::Text { .. } | Step::HasText { .. } => true,
        Step::Selector { selector } => ["text=", "text(", "text-is("].iter().any(|engine| selector.contains(engine)),
        step => step.clone().inner_mut().is_some_and(|inner| finds_by_text(inner)),
    })
}

#[cfg(test)]
mod tests {
    use super::{Caller, FixRule, Purpose};
    use footlight_protocol::selector;

    #[test]
    fn a_step_that_checks_something_gets_the_narrowest_repairs() {
        for (caller, purpose, locator, rule) in [
            (Caller::Person, Purpose::Use, "#a", FixRule::Any),
            (Caller::Person, Purpose::CheckPresence, "#a", FixRule::SameTarget),
            (Caller::Step, Purpose::Use, "#a", FixRule::SameTarget),
            (Caller::Step, Purpose::CheckPresence, "#a", FixRule::SameWords),
            (Caller::Step, Purpose::CheckContent, "#a", FixRule::SameTargetUnlessFound),
            (Caller::Step, Purpose::CheckContent, "p:has-text('Paid')", FixRule::SameWords),
            (
                Caller::Step,
                Purpose::CheckContent,
                r#"li >> internal:has="internal:text=\"Paid\"i""#,
                FixRule::SameWords,
            ),
        ] {
            assert_eq!(purpose.fix_rule(caller, &selector::parse(locator)), rule, "{caller} on {locator}");
        }
    }
}
