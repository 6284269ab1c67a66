//! The Autopilot tab: a goal or a conversation, and its steps as they happen.

mod model_dialog;
mod steps;

pub use model_dialog::restore_choice;

use crate::connection;
use crate::model::{Panel, use_model};
use crate::toasts::Tone;
use crate::widgets::{Icon, LineForm, scroll_into_view};
use footlight_protocol::goal::{GoalStatus, Question, QuestionKind, Remark, Tokens};
use footlight_protocol::methods::{self, Request};
use leptos::ev::KeyboardEvent;
use leptos::html::Div;
use leptos::prelude::*;
use leptos::task::spawn_local;

const SHOP_GOAL: &str = "Go to /login, type demo into Username, type footlight into Password, click Sign in, then check that the page says Hello";

#[component]
pub fn AutopilotTab() -> impl IntoView {
    let model = use_model();
    let is_designing = Memo::new(move |_| !model.goal.read().conversation.is_empty());
    let is_idle = Memo::new(move |_| model.goal.read().status == GoalStatus::Idle);
    let question = Memo::new(move |_| model.goal.read().question.clone());
    let text = RwSignal::new(if is_designing.get_untracked() {
        String::new()
    } else {
        model.goal.read_untracked().goal.clone()
    });
    let end = NodeRef::<Div>::new();
    let progress = Memo::new(move |_| {
        model.goal.with(|it| (it.steps.len(), it.conversation.len(), it.status, it.question.is_some()))
    });
    Effect::new(move || end.get().zip(Some(progress.get())).iter().for_each(|(end, _)| scroll_into_view(end)));
    let remark = |Remark { is_from_user, text }| view! { <li class="remark" data-from=if is_from_user { "user" } else { "assistant" }>{text}</li> };
    let conversation = Memo::new(move |_| model.goal.read().conversation.clone());
    view! {
        <div class="panel autopilot" role="tabpanel" aria-label="Autopilot">
            <GoalForm text is_designing />
            <div class="panel-scroll" tabindex="0">
                <Show when=move || is_idle.get() && !is_designing.get() && question.read().is_none()><Welcome text /></Show>
                <ol class="conversation" aria-label="Conversation">{move || conversation.get().into_iter().map(remark).collect_view()}</ol>
                <Show when=move || !is_designing.get() || model.goal.read().status.is_under_way()><steps::Steps /></Show>
                <Show when=move || !is_designing.get()><Ending /></Show>
                {move || question.get().map(|question| view! { <QuestionCard question /> })}
                <div node_ref=end />
            </div>
            <Footer />
        </div>
    }
}

#[component]
fn GoalForm(text: RwSignal<String>, is_designing: Memo<bool>) -> impl IntoView {
    let model = use_model();
    let status = Memo::new(move |_| model.goal.read().status);
    // The server's copy has its passwords masked. It comes anew with each run, also of a goal that is the same.
    let goal = Memo::new(move |_| model.goal.with(|it| (it.goal.clone(), it.run)));
    Effect::new(move || {
        let (goal, _) = goal.get();
        // A message that is being typed stays, whatever the last one has set going.
        if !is_designing.get() {
            text.set(goal);
        }
    });
    Effect::new(move || {
        if is_designing.get() {
            text.set(String::new());
        }
    });
    let start = move || {
        let words = text.get_untracked();
        if words.trim().is_empty() || status.get_untracked().is_under_way() {
            return;
        }
        if is_designing.get_untracked() {
            text.set(String::new());
            let reply = connection::call(methods::Say { text: words.clone() });
            spawn_local(async move {
                let Err(failure) = reply.await else { return };
                model.toasts.show(Tone::Error, failure.message);
                text.try_update(|text| text.is_empty().then(|| *text = words));
            });
        } else {
            model.act(methods::RunGoal { goal: words, max_steps: None });
        }
    };
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.shift_key() && !event.is_composing() {
            event.prevent_default();
            start();
        }
    };
    let button = move |class, icon: &'static str, name, request: Request| view! { <button class=class on:click=move |_| model.act(request.clone())><Icon name=icon />{name}</button> };
    let stop = move || button("button danger small", "square", "Stop", Request::from(methods::Cancel {}));
    let controls = move || {
        match (status.get(), is_designing.get()) {
        (GoalStatus::Running, _) => (button("button small", "pause", "Pause", Request::from(methods::PauseGoal {})), stop()).into_any(),
        (GoalStatus::Paused, _) => (button("button primary small", "play", "Resume", Request::from(methods::ResumeGoal {})), stop()).into_any(),
        (_, is_designing) => view! {
            {is_designing.then(|| (
                button("button quiet small", "x", "End conversation", Request::from(methods::EndConversation {})),
                button("button small", "lightbulb", "Suggest a step", Request::from(methods::Say { text: "Suggest the next step.".to_owned() })),
            ))}
            <button class="button primary small" disabled=move || text.read().trim().is_empty() on:click=move |_| start()>
                <Icon name=if is_designing { "send" } else { "sparkles" } />{if is_designing { "Send" } else { "Run goal" }}
            </button>
        }.into_any(),
    }
    };
    view! {
        <div class="goal-form">
            <textarea
                class="text-area"
                aria-label=move || if is_designing.get() { "Message" } else { "Goal" }
                placeholder=move || if is_designing.get() { "Answer, or say what to do next" } else { "What should be done in the page?" }
                readonly=move || status.get().is_under_way() && !is_designing.get()
                bind:value=text
                on:keydown=on_key
            />
            <div class="form-actions">{controls}</div>
        </div>
    }
}

#[component]
fn Welcome(text: RwSignal<String>) -> impl IntoView {
    let model = use_model();
    let advice = move || match model.goal.read().model {
        Some(_) => {
            "Say what you want done. Each step shows here, and a run that works can be saved as a test that needs no model."
        }
        None => "With no model, spell the steps out in ordinary words. A run that works can be saved as a test.",
    };
    view! {
        <div class="empty">
            <Icon name="sparkles" />
            <h2>"Give it a goal"</h2>
            <p>{advice}</p>
            <Show when=move || model.shop.read().is_some()><button class="button" on:click=move |_| text.set(SHOP_GOAL.to_owned())>"Use an example"</button></Show>
            <h3 class="caption">"Or design a test by conversation"</h3>
            <LineForm label="Name of the test" placeholder="Such as: login flow" button="Begin" on_submit=move |name| model.act(methods::DesignTest { name }) />
        </div>
    }
}

#[component]
fn QuestionCard(question: Question) -> impl IntoView {
    let model = use_model();
    let answer = move |approve, text| model.act(methods::AnswerGoal { approve: Some(approve), text });
    let controls = match question.kind {
        QuestionKind::Approval => view! {
            <div class="form-actions">
                <button class="button small" on:click=move |_| answer(false, None)>"Refuse"</button>
                <button class="button primary small" on:click=move |_| answer(true, None)>"Allow"</button>
            </div>
        }.into_any(),
        kind => view! { <LineForm label="Your answer" button="Answer" is_secret={kind == QuestionKind::Secret} on_submit=move |text| answer(true, Some(text)) /> }.into_any(),
    };
    let is_from_outside = move || !model.goal.read().status.is_under_way();
    view! {
        <section class="notice question" role="alert" aria-label="Question" data-tone="warning">
            <Show when=is_from_outside><h2>"An MCP agent asks"</h2></Show>
            <p>{question.text}</p>
            {controls}
        </section>
    }
}

#[component]
fn Ending() -> impl IntoView {
    let model = use_model();
    let ending = Memo::new(move |_| {
        model.goal.with(|it| {
            (
                it.status,
                it.summary.clone(),
                it.report,
                it.steps.iter().any(|step| step.error.is_none() && !step.text.code.is_empty()),
            )
        })
    });
    let save = move |_| {
        model.act_then(methods::SaveGoalAsTest {}, move |_| {
            model.panel.set(Panel::Test);
            model.toasts.show(Tone::Success, "The steps that worked are now the test".to_owned());
        });
    };
    move || {
        let (status, summary, report, has_steps) = ending.get();
        let (tone, title) = match status {
            GoalStatus::Idle | GoalStatus::Running => return None,
            GoalStatus::Paused => ("info", "Paused"),
            GoalStatus::Done => ("success", "Done"),
            GoalStatus::Failed => ("error", "Failed"),
            GoalStatus::Stopped => ("warning", "Stopped"),
        };
        let is_paused = status == GoalStatus::Paused;
        Some(view! {
            <section class="notice ending" role="status" aria-label="Outcome" data-tone=tone>
                <h2>{title}</h2>
                <p>{if is_paused { "Take over in the page or the console, then resume.".to_owned() } else { summary }}</p>
                <div class="form-actions" hidden=is_paused>
                    {report.map(|id| view! { <a class="button small" href=format!("/reports/{id}") target="_blank"><Icon name="file-text" />"Report"</a> })}
                    {has_steps.then(|| view! { <button class="button primary small" on:click=save><Icon name="list-checks" />"Save as test"</button> })}
                </div>
            </section>
        })
    }
}

#[component]
fn Footer() -> impl IntoView {
    let model = use_model();
    let is_choosing = RwSignal::new(false);
    let tokens = move || match model.goal.read().tokens {
        Tokens { input: 0, output: 0 } => None,
        Tokens { input, output } => Some(format!("Tokens: {input} in, {output} out")),
    };
    view! {
        <div class="autopilot-footer">
            <button class="button quiet small" title="Choose a model" disabled=move || model.goal.read().status.is_under_way() on:click=move |_| is_choosing.set(true)>
                <Icon name="settings-2" />
                <span class="truncate">{move || model.goal.read().model.clone().unwrap_or_else(|| "Built-in planner (no model)".to_owned())}</span>
            </button>
            <span class="muted">{tokens}</span>
            <Show when=move || is_choosing.get()><model_dialog::ModelDialog close=move || is_choosing.set(false) /></Show>
        </div>
    }
}
