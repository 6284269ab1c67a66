//! Why a call fails. Each part finds causes and weighs them, and the heaviest comes first.

mod cause;
mod clues;
mod errors;
mod fix_rule;
mod gist;
mod history;
mod locator;
mod navigation;
mod past;
mod patterns;
mod requests;
mod waiting;

pub use fix_rule::FixRule;
pub(crate) use gist::gist;
pub use history::PastRequest;
pub(crate) use requests::{has_noise_word, problem_of};

use crate::activity::now;
use crate::picker::looking;
use crate::{LocatorRequirement, Result, Session};
use cause::Cause;
use footlight_driver::{Awaited, Demand, Expectation, Locator, Need, OptionQuery, Page};
use footlight_protocol::inspect::Explanation;
use std::time::Duration;
use tokio::time::{Instant, timeout};

/// With no cause in sight, a failed call is watched for as long again as it waited, up to this.
const MAX_GRACE: Duration = Duration::from_millis(600);
const GRACE_POLL: Duration = Duration::from_millis(40);

/// A call that is to be explained.
#[derive(Clone)]
pub struct Inquiry {
    pub page: Page,
    /// For an assertion on the page itself, it has no steps.
    pub locator: Option<Locator>,
    pub requirement: LocatorRequirement,
    pub rule: FixRule,
    pub expectation: Option<Expectation>,
    pub options: Option<Vec<OptionQuery>>,
    pub awaited: Option<Awaited>,
    pub state: CallState,
    /// The message that it failed with.
    pub error: Option<String>,
    /// In milliseconds since 1970.
    pub started_at: f64,
    /// Those of a page that we were not there to hear.
    pub requests: Vec<PastRequest>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum CallState {
    /// Only its locator is asked about.
    NotMade,
    Waiting,
    Failed,
    TimedOut,
}

impl Inquiry {
    pub fn of_page(page: Page, state: CallState) -> Self {
        Self {
            page,
            locator: None,
            requirement: LocatorRequirement::One(Need::None),
            rule: FixRule::SameTarget,
            expectation: None,
            options: None,
            awaited: None,
            state,
            error: None,
            started_at: now(),
            requests: Vec::new(),
        }
    }

    pub fn of_locator(locator: Locator, requirement: LocatorRequirement, rule: FixRule, state: CallState) -> Self {
        Self { requirement, rule, locator: Some(locator.clone()), ..Self::of_page(locator.page().clone(), state) }
    }

    fn demand(&self) -> Demand {
        Demand {
            need: if let LocatorRequirement::One(need) = self.requirement { need } else { Need::None },
            takes_all: self.requirement == LocatorRequirement::Many,
            wants_absence: self.requirement == LocatorRequirement::Absence,
            expectation: self.expectation.clone(),
            options: self.options.clone(),
        }
    }

    /// Whether the call would go through now. `None` if that cannot be told.
    async fn is_met(&self) -> Option<bool> {
        let progress = looking();
        progress.bound(self.locator.as_ref()?.meets(&self.demand(), &progress)).await.ok()
    }

    /// Whether it comes to be met within this time. It looks at least once.
    async fn is_met_within(&self, time: Duration) -> bool {
        let end = Instant::now() + time;
        let attempt = || async {
            let is_met = self.is_met().await.ok_or(())?;
            Ok((is_met || Instant::now() >= end).then_some(is_met))
        };
        footlight_driver::retry(GRACE_POLL, |(): &()| false, attempt).await.unwrap_or(false)
    }
}

impl Session {
    pub async fn explain(&self, inquiry: &Inquiry) -> Result<Explanation> {
        if let Some(cause) = inquiry.error.as_deref().and_then(navigation::invalid_url) {
            return Ok(cause::ranked(vec![cause], Explanation::default()));
        }
        let gave_up = Instant::now();
        let waited = Duration::from_secs_f64((now() - inquiry.started_at).max(0.0) / 1000.0);
        let moment = self.moment_in(&inquiry.page);
        let is_live_locator = inquiry.state == CallState::NotMade && moment.is_none();
        let was_met = async { if is_live_locator { None } else { inquiry.is_met().await } };
        let (was_met, history) = tokio::join!(was_met, self.history_of(inquiry));
        if was_met == Some(true) && inquiry.state == CallState::Waiting {
            return Ok(Explanation::default());
        }

        let mut causes = Vec::new();
        let mut explanation = Explanation::default();
        let is_silent = inquiry.locator.is_some() && was_met.is_none() && !inquiry.page.responds().await;
        if is_silent {
            causes.push(Cause::new(cause::LIKELY, "The page does not answer: a script keeps it busy."));
        } else if let Some(locator) = inquiry.locator.as_ref().filter(|locator| !locator.steps().is_empty()) {
            match self.diagnose_locator(inquiry, locator).await {
                Ok((links, cause)) => {
                    explanation = links;
                    causes.extend(cause);
                }
                Err(failure) if inquiry.state == CallState::NotMade => return Err(failure),
                Err(_) => {}
            }
        }
        if inquiry.state == CallState::NotMade && causes.is_empty() {
            return Ok(explanation);
        }

        // Where a trace has no snapshot, an empty page stands in.
        let is_unseen = is_silent || moment.as_ref().is_some_and(|shown| !shown.moment.has_snapshot);
        let clues = async { if is_unseen { Vec::new() } else { self.find_clues(inquiry).await } };
        let (mut clues, elsewhere) = tokio::join!(clues, clues::in_other_tabs(inquiry, explanation.count));
        if let Some(moment) = &moment {
            self.date_clues(&mut clues, inquiry, moment, &history).await;
        }
        causes.extend(navigation::causes(&history, &clues));
        causes.extend(inquiry.awaited.iter().flat_map(|awaited| patterns::causes(awaited, &history)));
        causes.extend(requests::causes(&history));
        causes.extend(errors::causes(&history));
        causes.extend(clues.into_iter().filter_map(|clue| clues::cause_of(clue, &history)));
        causes.extend(elsewhere);
        if let Some(moment) = &moment {
            if was_met == Some(false) && causes.iter().all(|cause| cause.weight < cause::ELSEWHERE) {
                causes.extend(self.find_elsewhere(inquiry, moment).await);
            }
            return Ok(cause::ranked(causes, explanation));
        }

        // An action that could have gone through at once has failed for something else.
        let may_be_late = was_met == Some(false) || (was_met == Some(true) && inquiry.expectation.is_some());
        if inquiry.state == CallState::TimedOut && may_be_late {
            let has_cause = causes.iter().any(|cause| cause.weight >= cause::LIKELY);
            let grace = if has_cause { Duration::ZERO } else { waited.min(MAX_GRACE) };
            if timeout(grace + MAX_GRACE, inquiry.is_met_within(grace)).await == Ok(true) {
                causes.retain(|cause| cause.is_about_request());
                causes.push(cause::lateness(gave_up.elapsed()));
            }
        }
        Ok(cause::ranked(causes, explanation))
    }
}
