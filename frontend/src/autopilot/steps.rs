//! The autopilot's steps: those that are done, the current one, and what it is thinking.

use crate::call_log::{status_mark, status_name};
use crate::model::use_model;
use crate::widgets::Thumbnail;
use footlight_protocol::Id;
use footlight_protocol::call_log::Status;
use footlight_protocol::goal::GoalStep;
use leptos::prelude::*;

#[component]
pub fn Steps() -> impl IntoView {
    let model = use_model();
    let ids = move || model.goal.read().steps.iter().map(|step| step.id).collect::<Vec<_>>();
    view! {
        <ol class="steps goal-steps" aria-label="Autopilot steps">
            <For each=ids key=|id| *id children=|id| view! { <Step id /> } />
            <Show when=move || model.goal.read().thinking.is_some()>
                <li class="step" data-status="thinking">
                    <span class="step-mark" role="img" aria-label="Thinking"><span class="spinner" /></span>
                    <div class="step-main">
                        <p class="step-words muted">"Thinking…"</p>
                        <p class="step-thought">{move || model.goal.read().thinking.clone()}</p>
                    </div>
                </li>
            </Show>
        </ol>
    }
}

#[component]
fn Step(id: Id) -> impl IntoView {
    let model = use_model();
    let step = Memo::new(move |_| model.goal.read().steps.iter().find(|step| step.id == id).cloned());
    move || {
        let GoalStep { text, words, status, error, picture, .. } = step.get()?;
        let label = match status {
            Status::InProgress => "Current",
            Status::Done => "Done",
            Status::Error => "Failed",
        };
        Some(view! {
            <li class="step" data-status=status_name(status) aria-current=(status == Status::InProgress).then_some("step")>
                <span class="step-mark" role="img" aria-label=label>{status_mark(status)}</span>
                <div class="step-main">
                    <p class="step-words">{text.description}</p>
                    {(!words.is_empty()).then(|| view! { <p class="step-thought">{words}</p> })}
                    {(!text.code.is_empty()).then(|| view! { <code class="step-code">{text.code}</code> })}
                </div>
                {picture.map(|picture| view! { <Thumbnail picture /> })}
                {error.map(|error| view! { <div class="step-error"><pre data-tone="error">{error}</pre></div> })}
            </li>
        })
    }
}
