//! Where the autopilot meets the test in hand: its runs become tests, and its conversations add steps.

use super::Workbench;
use super::draft::Draft;
use crate::invalid;
use crate::markdown::{Document, Step};
use footlight_autopilot::{Performed, TestSoFar};
use footlight_driver::lasting_id;
use footlight_protocol::agent::ActionResult;
use footlight_protocol::agent::AgentRequest;
use footlight_protocol::agent::AgentStatus;
use footlight_protocol::goal::{GoalResult, Remark};
use footlight_protocol::test::StepText;
use footlight_session::RedactedJson;
use footlight_session::{Owner, Result, Variables, clipped_to};
use futures_util::future::BoxFuture;
use std::time::Duration;

const LONGEST_NAME: usize = 60;

// A future is compiled in the crate that polls it, so the large ones are boxed to keep them out of the binary's.
impl Workbench {
    pub fn run_goal<'a>(&'a self, goal: &'a str, max_steps: Option<usize>) -> BoxFuture<'a, Result<GoalResult>> {
        Box::pin(async move { self.autopilot.run_goal(goal, max_steps).await })
    }

    /// The answer is not masked yet.
    pub fn answer_agent<'a>(
        &'a self,
        request: AgentRequest,
        timeout: Option<Duration>,
    ) -> BoxFuture<'a, Result<RedactedJson>> {
        Box::pin(async move {
            if let AgentRequest::ResetAppState(params) = &request {
                let _lease = self.session().lease(Owner::Agent).await?;
                if let Some(result) = self.console.plugins().reset_app_state().await {
                    let code = "// A plugin has reset the app".to_owned();
                    let done = ActionResult { status: AgentStatus::Ok, matched_element_id: None, code, dialog: None };
                    return result.map(|()| self.session().secrets().reply(params, done));
                }
            }
            self.agent.answer(request, timeout).await
        })
    }

    /// Each step with the picture that the Autopilot tab has of it.
    async fn steps_of(&self, performed: &Performed, is_first: bool) -> Vec<Step> {
        let texts: Vec<_> = if is_first { performed.as_test().collect() } else { performed.steps.clone() };
        let (mut shown, mask, mut steps) =
            (self.autopilot.view().steps.into_iter(), self.session().secrets().mask(), Vec::new());
        for text in texts {
            let has_it =
                |it: &footlight_protocol::goal::GoalStep| mask.written_code(&it.text.code).contains(&text.code);
            let picture = shown
                .clone()
                .position(|it| has_it(&it))
                .and_then(|at| shown.nth(at)?.picture)
                .and_then(|id| self.session().log().picture(id));
            let mut step = Step::generated(lasting_id(), text);
            if let Some(picture) = picture {
                step.picture = self.keep_thumbnail(picture).await;
            }
            steps.push(step);
        }
        steps
    }

    pub async fn save_goal_as_test(&self) -> Result {
        let lease = self.session().lease(Owner::Replacement).await?;
        let performed = self
            .autopilot
            .last_run()
            .filter(|run| !run.steps.is_empty())
            .ok_or_else(|| invalid("No step of the autopilot has worked yet."))?;
        let title = performed.goal.split_once(": ").map_or(performed.goal.as_str(), |(title, _)| title);
        let mut document = Document::named(&clipped_to(title, LONGEST_NAME));
        document.steps = self.steps_of(&performed, true).await;
        document.header.flutter = self.shows_flutter().await;
        self.replace_draft(Draft { document, ..Draft::default() }, &lease).await?;
        self.timeline.lock().variables = performed.variables;
        Ok(())
    }

    /// Starts a new test, and gives the assistant's first words.
    pub async fn design_test(&self, name: &str) -> Result<String> {
        self.new_test(name).await?;
        self.converse(None).await
    }

    pub fn converse<'a>(&'a self, words: Option<&'a str>) -> BoxFuture<'a, Result<String>> {
        Box::pin(async move {
            let page = self.session().page_in_view().await?;
            let test = {
                let timeline = self.timeline.lock();

                let steps: Vec<StepText> = timeline.steps().iter().map(|step| step.text.clone()).collect();
                TestSoFar {
                    name: timeline.draft.name(),
                    variables: self.variables_for_new_steps(&timeline, &page),
                    steps,
                }
            };
            let is_first = test.steps.is_empty();
            let (reply, performed) = self.autopilot.converse(test, words).await?;
            let steps = self.steps_of(&performed, is_first).await;
            self.timeline.lock().variables = performed.variables;
            self.add_steps(steps).await.map(|()| reply)
        })
    }

    pub async fn end_conversation(&self) -> Result {
        self.session().ensure_not_held_by(Owner::Autopilot)?;
        self.autopilot.end_conversation();
        self.store().await
    }

    pub(super) fn masked_conversation(&self) -> Vec<Remark> {
        let mask = self.session().secrets().mask();
        self.autopilot
            .conversation()
            .into_iter()
            .map(|remark| Remark { text: mask.named(&remark.text), ..remark })
            .collect()
    }

    /// Those of the run that the browser is in, or else fresh ones that make this tab `page`.
    pub(super) fn variables_for_new_steps(
        &self,
        timeline: &super::Timeline,
        page: &footlight_driver::Page,
    ) -> Variables {
        let has_its_tabs = timeline.variables.tab("page").is_some_and(|id| self.session().page(id).is_ok());
        let mut variables = if has_its_tabs && !timeline.is_at_start() {
            timeline.variables.clone()
        } else {
            Variables::starting_at(page.id())
        };
        timeline.steps().iter().for_each(|step| variables.avoid(&step.text.code));
        variables
    }
}
