//! What a fix may change in a call.

use footlight_driver::{Expectation, Fix};
use footlight_protocol::call_log::Caller;
use footlight_protocol::locator::Step;

/// The name of one of these is what the page says, where that of a control is only how to find it.
const CONTENT_ROLES: [&str; 9] =
    ["alert", "alertdialog", "cell", "dialog", "gridcell", "heading", "listitem", "row", "status"];

/// Which fixes may be offered. Each kind is among those of the one before it.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum FixRule {
    Any,
    /// Those for the scope and the record that the locator meant.
    SameTarget,
    /// An assertion on another element would check another thing, so only a slip of the locator is mended.
    SlipsOnly,
    /// The words of the locator are what the call expects of the page.
    SameWords,
}

impl FixRule {
    /// For a wait or an assertion. A fix must never turn a wrong result into a pass.
    pub fn of_check(steps: &[Step], expectation: Option<&Expectation>, caller: Caller) -> Self {
        let checks_presence = expectation
            .is_none_or(|it| matches!(&*it.matcher, "toBeVisible" | "toBeAttached" | "toBeInViewport" | "toHaveCount"));
        let names_content =
            steps.last().is_some_and(|last| matches!(last, Step::Role(it) if CONTENT_ROLES.contains(&&*it.role)));
        // A step's fix is applied with one click.
        let words_are_checked = finds_by_text(steps) || (checks_presence && (names_content || caller == Caller::Step));
        if words_are_checked { Self::SameWords } else { Self::SlipsOnly }
    }

    /// `count` is that of the locator that failed.
    pub(super) fn allows(self, fix: &Fix, count: usize) -> bool {
        match self {
            Self::Any => true,
            Self::SameTarget => fix.keeps_target,
            Self::SlipsOnly => fix.keeps_target && (count > 1 || (count == 0 && (fix.keeps_words || fix.is_slip))),

            Self::SameWords => fix.keeps_target && (count > 1 || (count == 0 && fix.keeps_words)),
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
    use super::{Caller, Expectation, Fix, FixRule};
    use footlight_protocol::selector;

    #[test]
    fn the_words_that_a_check_looks_for_are_its_expected_text() {
        for (caller, matcher, locator, rule) in [
            (Caller::Person, "toBeVisible", "#a", FixRule::SlipsOnly),
            (Caller::Person, "toBeVisible", r#"internal:role=button[name="Pay"i]"#, FixRule::SlipsOnly),
            (Caller::Person, "toBeVisible", r#"internal:role=heading[name="Paid"i]"#, FixRule::SameWords),
            (Caller::Step, "toBeVisible", "#a", FixRule::SameWords),
            (Caller::Step, "toHaveText", "#a", FixRule::SlipsOnly),
            (Caller::Person, "toHaveText", "p:has-text('Paid')", FixRule::SameWords),
            (Caller::Step, "toHaveText", r#"li >> internal:has="internal:text=\"Paid\"i""#, FixRule::SameWords),
        ] {
            let expectation = Expectation { matcher: matcher.to_owned(), ..Expectation::default() };
            assert_eq!(FixRule::of_check(&selector::parse(locator), Some(&expectation), caller), rule, "{locator}");
        }
    }

    #[test]
    fn a_repair_never_changes_the_target_or_the_words_that_a_step_checks() {
        use FixRule::*;
        for (rule, keeps_target, keeps_words, count, is_allowed) in [
            (Any, false, false, 0, true),
            (SameTarget, false, true, 0, false),
            (SameTarget, true, false, 0, true),
            (SlipsOnly, true, true, 1, false),
            (SlipsOnly, true, false, 0, false),
            (SlipsOnly, true, true, 0, true),
            (SameWords, true, false, 0, false),
            (SameWords, true, true, 0, true),
            (SameWords, true, true, 1, false),
            (SameWords, true, false, 2, true),
            (SameWords, false, true, 2, false),
        ] {
            let fix = Fix {
                locator: Vec::new(),
                score: 1.0,
                reason: None,
                keeps_target,
                keeps_words,
                is_slip: false,
                works: true,
                is_secret_field: false,
            };
            assert_eq!(rule.allows(&fix, count), is_allowed, "{rule:?} on {count} matches: {fix:?}");
        }
    }
}
