//! A run's report: its actions, what it saw before each, and the page's errors.

use crate::observation::Observation;
use base64::prelude::{BASE64_STANDARD, Engine};
use footlight_protocol::Id;
use footlight_protocol::goal::{GoalStatus, GoalStep, GoalView, Tokens};
use footlight_session::Session;
use footlight_session::html::{block, page};
use maud::{Markup, html};

#[derive(Default)]
pub struct Record(Vec<Entry>);

#[derive(PartialEq)]
enum Entry {
    Observation(String),
    PageError(String),
    Step(Id),
}

impl Record {
    pub fn observed(&mut self, observation: &Observation) {
        self.page_failed(observation.page_errors.clone());
        self.0.push(Entry::Observation(observation.text.clone()));
    }

    pub fn page_failed(&mut self, errors: Vec<String>) {
        self.0.extend(errors.into_iter().map(Entry::PageError));
    }

    pub fn acted(&mut self, step: Id) {
        if !self.0.contains(&Entry::Step(step)) {
            self.0.push(Entry::Step(step));
        }
    }

    pub fn html(&self, view: &GoalView, planner: &str, session: &Session) -> String {
        let mask = session.secrets().mask();
        let view = mask.redact(view.clone());
        let (class, status) = match view.status {
            GoalStatus::Done => ("passed", "done"),
            GoalStatus::Stopped => ("flaky", "stopped"),
            _ => ("failed", "failed"),
        };
        let Tokens { input, output } = view.tokens;
        let body = html! {
            header {
                h1 { "Goal report" }
                span class={ "badge " (class) } { (status) }
                time { (planner) @if input + output > 0 { ", " (input) " tokens in, " (output) " out" } }
            }
            p { b { (mask.text(&view.goal)) } }
            p { (view.summary) }
            @for entry in &self.0 {
                @match entry {
                    Entry::Observation(seen) => {
                        @let seen = mask.text(seen);
                        @let title = seen.lines().nth(1).unwrap_or_default();
                        (section(false, "observation", "observation", title, html! { div { (block("source", &seen)) } }))
                    }
                    Entry::PageError(error) => {
                        (section(true, "flaky", "page error", mask.text(error).lines().next().unwrap_or_default(), html! {}))
                    }
                    Entry::Step(id) => @for step in view.steps.iter().filter(|it| it.id == *id) { (step_section(step, session)) },
                }
            }
        };
        page("Goal report", body)
    }
}

fn section(is_open: bool, class: &str, badge: &str, title: &str, body: Markup) -> Markup {
    html! {
        details.test open[is_open] {
            summary { span class={ "badge " (class) } { (badge) } span.title { (title) } }
            div.attempt { (body) }
        }
    }
}

fn step_section(step: &GoalStep, session: &Session) -> Markup {
    let (class, badge) = if step.error.is_none() { ("passed", "done") } else { ("failed", "failed") };
    let body = html! {
        div {
            (block("advice", &step.words))
            (block("source", &step.text.code))
            (block("error", step.error.as_deref().unwrap_or_default()))
        }
        @if let Some(picture) = step.picture.and_then(|id| session.log().picture(id)) {
            figure { img alt="The page after this step" src={ "data:image/jpeg;base64," (BASE64_STANDARD.encode(picture.jpeg)) }; }
        }
    };
    section(true, class, badge, &step.text.description, body)
}
