//! What the last entry came to: a result, or an error with its explanation.

use super::ExplanationView;
use super::value::{LONGEST_SHOWN, ShownValue, ValueView};
use crate::model::use_model;
use crate::widgets::{CopyButton, Icon, Message, SecretRequest, duration, shortened};
use footlight_protocol::Failure;
use footlight_protocol::call_log::{Kind, Outcome, OutputLine};
use footlight_protocol::inspect::Explanation;
use leptos::prelude::*;

#[component]
pub fn Output() -> impl IntoView {
    let (console, diagnosis) = (use_model().console, use_model().log.diagnosis);
    let is_waiting = Memo::new(move |_| diagnosis.read().is_some());
    let last = move || {
        let last = console.last.read();
        let (code, result) = last.as_ref()?;
        let javascript = result.as_ref().map_or_else(
            |failure| failure.details.javascript.as_deref().map(str::to_owned),
            |it| it.javascript.clone(),
        );
        let card = match result {
            Ok(Outcome { kind: Kind::Action, .. }) => None,
            Ok(outcome) => Some(result_card(outcome)),
            Err(failure) if let Some(name) = failure.missing_secrets().into_iter().next() => {
                let (code, only_asks) = (code.clone(), failure.details.only_asks.is_some());
                let takes_focus = *console.text.read_untracked() == code;
                let on_set = move || {
                    console.focus();
                    if only_asks { console.last.set(None) } else { console.submit(code.clone()) }
                };
                Some(view! { <SecretRequest name on_set takes_focus /> }.into_any())
            }
            Err(failure) => Some(view! { <ErrorCard code=code.clone() failure=failure.clone() /> }.into_any()),
        };
        // The editor may have moved on, and the result must not pass for that of its text.
        let (own, has_card) = (code.clone(), card.is_some());
        let origin = move || {
            (has_card && *console.text.read() != own)
                .then(|| view! { <p class="output-origin muted truncate">"From "<code>{own.clone()}</code></p> })
        };
        let printed = view! { <Printed code=code.clone() /> };
        Some((origin, javascript.map(|javascript| view! { <Translation javascript /> }), printed, card))
    };
    view! {
        <div class="output">
            <p class="output-hint">
                <span><kbd>"Enter"</kbd>" runs"</span>
                <span><kbd>"Shift"</kbd>" + "<kbd>"Enter"</kbd>" adds a line"</span>
                <span><kbd>"↑"</kbd>" "<kbd>"↓"</kbd>" history"</span>
                <span><kbd>"Tab"</kbd>" completes"</span>
                <span><kbd>"/"</kbd>" commands"</span>
            </p>
            <Show when=move || is_waiting.get() fallback=move || last><WaitingCard call=diagnosis.into() /></Show>
        </div>
    }
}

/// What the entry has printed. The call log brings that, and may come after the result.
#[component]
fn Printed(code: String) -> impl IntoView {
    let log = use_model().log;
    let lines = Memo::new(move |_| log.output_of(&code));
    let line = |OutputLine { level, text }| view! { <Message level text /> };
    view! {
        <Show when=move || !lines.read().is_empty()>
            <ul class="messages printed" aria-label="Printed" tabindex="0">{move || lines.get().into_iter().map(line).collect_view()}</ul>
        </Show>
    }
}

#[component]
fn Translation(javascript: String) -> impl IntoView {
    view! {
        <div class="translation" role="note">
            <span class="badge" data-tone="info">"Ran as JavaScript"</span>
            <pre tabindex="0">{javascript.trim().to_owned()}</pre>
            <CopyButton label="Copy JavaScript" text=javascript />
        </div>
    }
}

/// Not a component, which would need a copy of the outcome.
fn result_card(outcome: &Outcome) -> AnyView {
    let last = use_model().console.last;
    // A string is copied as it is, since quotes and escapes would only be in the way.
    let text = Signal::derive(move || match &*last.read() {
        Some((_, Ok(it))) => it.value.as_ref().and_then(|it| it.as_str()).map_or_else(|| it.text(), str::to_owned),
        _ => String::new(),
    });
    let (kind, time, value) = (outcome.r#type.clone(), duration(outcome.duration_ms), ShownValue::of(outcome));
    view! {
        <section class="result" aria-label="Result">
            <header class="result-header">
                <h2 class="caption">"→ RESULT"</h2>
                <span class="badge">{kind}</span>
                <span class="duration spacer">{time}</span>
                <CopyButton label="Copy result" text />
            </header>
            <ValueView class="result-value" value />
        </section>
    }
    .into_any()
}

#[component]
fn ErrorCard(code: String, failure: Failure) -> impl IntoView {
    let console = use_model().console;
    let message = shortened(&failure.message, LONGEST_SHOWN);
    let (headline, rest) = message.split_once('\n').unwrap_or((&message, ""));
    let rest = Some(rest.trim_matches('\n').to_owned()).filter(|rest| !rest.is_empty());
    let allow = move |_| console.allow_evaluate_and_run(code.clone());
    view! {
        <section class="error-card" aria-label="Error">
            <header class="error-header">
                <Icon name="circle-alert" />
                <h2 class="caption">{failure.code.to_string()}</h2>
                <pre tabindex="0">{headline.to_owned()}</pre>
                {failure.details.allow.is_some().then(|| view! { <button class="button primary small" on:click=allow>"Allow evaluate and run again"</button> })}
                <CopyButton label="Copy error" text=failure.message.clone() />
            </header>
            <div class="error-body">
                {failure.explanation().map(|explanation| view! { <ExplanationView explanation /> })}
                {rest.map(|rest| view! { <pre class="error-log" tabindex="0">{rest}</pre> })}
            </div>
        </section>
    }
}

/// A call that has yet to end, with what seems to hold it up.
#[component]
fn WaitingCard(call: Signal<Option<(String, Explanation)>>) -> impl IntoView {
    let title = move || call.get().map(|(title, _)| title);
    let explanation = Memo::new(move |_| call.get().map(|(_, explanation)| explanation));
    view! {
        <section class="error-card" aria-label="Waiting call" data-tone="warning">
            <header class="error-header">
                <span class="spinner" />
                <h2 class="caption">"WAITING"</h2>
                <pre tabindex="0">{title}</pre>
            </header>
            <div class="error-body">{move || explanation.get().map(|explanation| view! { <ExplanationView explanation /> })}</div>
        </section>
    }
}
