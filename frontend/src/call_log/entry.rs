//! One entry of the call log, which opens to the calls inside it.

use super::snapshots::Snapshots;
use crate::console::{ExplanationView, ShownValue, ValueView, json_excerpt};
use crate::model::use_model;
use crate::toasts::Tone;
use crate::widgets::{Icon, IconButton, Message, duration, shortened};
use footlight_protocol::call_log::Caller;
use footlight_protocol::call_log::{Kind, LogEntry, LoggedCall, Outcome, OutputLine, Status};
use footlight_protocol::methods::{self};
use leptos::prelude::*;

const PREVIEW_LENGTH: usize = 200;
const CODE_LENGTH: usize = 5000;

pub fn status_name(status: Status) -> &'static str {
    match status {
        Status::InProgress => "running",
        Status::Done => "done",
        Status::Error => "error",
    }
}

pub fn status_mark(status: Status) -> AnyView {
    match status {
        Status::InProgress => view! { <span class="spinner" /> }.into_any(),
        Status::Done => view! { <Icon name="check" /> }.into_any(),
        Status::Error => view! { <Icon name="x" /> }.into_any(),
    }
}

pub fn waiting_for(entry: &LogEntry) -> Option<String> {
    let call = entry
        .calls
        .iter()
        .rfind(|call| call.status == Status::InProgress)
        .filter(|_| entry.status == Status::InProgress)?;
    let wait = call.log.last().unwrap_or(&call.title).trim();
    Some(if wait.starts_with("waiting") { wait.to_owned() } else { format!("waiting: {wait}") })
}

/// The line under the code: what it waits for, what it gave, or why it failed.
fn preview(entry: &LogEntry) -> Option<String> {
    let line = match (&entry.outcome, &entry.error) {
        (_, Some(failure)) => failure.message.lines().next()?.to_owned(),
        (Some(Outcome { kind: Kind::Action, .. }), _) => entry.output.last()?.text.clone(),
        (Some(outcome), _) if outcome.r#type == "image" => "a picture".to_owned(),
        (Some(Outcome { value: Some(value), r#type, .. }), _) if !value.is_string() || r#type == "string" => {
            json_excerpt(value, PREVIEW_LENGTH)
        }
        (Some(outcome), _) => outcome.text(),
        (None, None) => waiting_for(entry)?,
    };
    Some(shortened(&line, PREVIEW_LENGTH))
}

#[component]
pub fn Entry(entry: RwSignal<LogEntry>) -> impl IntoView {
    let status = Memo::new(move |_| entry.read().status);
    let line = Memo::new(move |_| preview(&entry.read()));
    // Of the user's own test, the calls are what there is to see.
    let starts_open = entry.read_untracked().operation == Caller::TestRun;
    let is_open = RwSignal::new(starts_open);
    let label = move || match status.get() {
        Status::InProgress => "In progress",
        Status::Done => "Done",
        Status::Error => "Error",
    };
    view! {
        <details
            class="entry"
            open=starts_open
            data-status=move || status_name(status.get())
            data-operation=move || entry.read().operation.to_string()
            on:toggle=move |event| is_open.set(event_target::<web_sys::Element>(&event).has_attribute("open"))
        >
            <summary class="entry-summary">
                <span class="entry-status" role="img" aria-label=label>{move || status_mark(status.get())}</span>
                <code class="entry-code">{move || shortened(entry.read().code.trim(), CODE_LENGTH)}</code>
                <span class="duration">{move || entry.read().duration_ms.map(duration)}</span>
                {move || line.get().map(|line| view! { <code class="entry-preview">{line}</code> })}
            </summary>
            <Show when=move || is_open.get()><Body entry /></Show>
        </details>
    }
}

#[component]
fn Body(entry: RwSignal<LogEntry>) -> impl IntoView {
    let model = use_model();
    let console = model.console;
    let add_to_test = move |_| {
        let request = methods::AddToTest { entry: entry.read_untracked().id };
        model.act_then(request, move |_| model.toasts.show(Tone::Success, "Added to the test".to_owned()));
    };
    let can_add = move || {
        entry.with(|entry| {
            entry.status != Status::InProgress
                && match entry.operation {
                    Caller::Agent | Caller::Mcp => !entry.code.starts_with("// "),
                    other => other == Caller::Person,
                }
        })
    };
    let has_value = |outcome: &&Outcome| outcome.kind == Kind::Extraction || outcome.value.is_some();
    let result = Memo::new(move |_| {
        entry.read().outcome.as_ref().filter(has_value).map(|it| (it.r#type.clone(), ShownValue::of(it)))
    });
    let error = Memo::new(move |_| entry.read().error.clone());
    let output = Memo::new(move |_| entry.read().output.clone());
    let line = |OutputLine { level, text }| view! { <Message level text /> };
    let call = move |id| {
        let call = Memo::new(move |_| entry.read().calls.iter().find(|call| call.id == id).cloned());
        // The steps that begin with this call, each with its depth.
        let new_steps = Memo::new(move |_| {
            let calls = &entry.read().calls;
            let place = calls.iter().position(|call| call.id == id)?;
            let (own, last) = (&calls[place].steps, calls[..place].last().map_or(&[][..], |call| &call.steps));
            let shared = own.iter().zip(last).take_while(|(own, last)| own == last).count();
            Some(own.iter().cloned().enumerate().skip(shared).collect::<Vec<_>>())
        });
        let heading = |(depth, title): (usize, String)| view! { <li class="call-step" style=("--depth", depth.to_string())>{title}</li> };
        view! {
        {move || new_steps.get().unwrap_or_default().into_iter().map(heading).collect_view()}
        {move || call.get().map(|call| view! { <Call call /> })}
        }
    };
    view! {
        <div class="entry-body">
            <div class="entry-meta">
                <span class="badge">{move || entry.read().operation.to_string()}</span>
                {move || result.get().map(|(kind, _)| view! { <span class="badge">{kind}</span> })}
                {move || error.read().as_ref().map(|error| view! { <span class="badge" data-tone="error">{error.code.to_string()}</span> })}
                <span class="spacer" />
                <Show when=can_add><button class="button quiet small" on:click=add_to_test><Icon name="list-plus" />"Add to test"</button></Show>
                <IconButton icon="pencil" label="Put in the editor" on_click=move || console.offer(&entry.with_untracked(|entry| entry.code.clone())) />
            </div>
            {move || result.get().map(|(_, value)| view! { <ValueView class="entry-value" value /> })}
            {move || error.get().map(|error| view! {
                <pre class="entry-value" data-tone="error" tabindex="0">{error.message.trim_end().to_owned()}</pre>
                {error.explanation().map(|explanation| view! { <ExplanationView explanation /> })}
            })}
            <Show when=move || !output.read().is_empty()>
                <h3 class="caption">"Output"</h3>
                <ul class="messages">{move || output.get().into_iter().map(line).collect_view()}</ul>
            </Show>
            <Show when=move || !entry.read().calls.is_empty()>
                <h3 class="caption">
                    {move || match entry.read().dropped_calls {
                        0 => "Calls".to_owned(),
                        dropped => format!("Calls (after {dropped} that are not kept)"),
                    }}
                </h3>
                <ol><For each=move || entry.with(|entry| entry.calls.iter().map(|call| call.id).collect::<Vec<_>>()) key=|id| *id children=call /></ol>
            </Show>
        </div>
    }
}

#[component]
fn Call(call: LoggedCall) -> impl IntoView {
    // A test has many calls, so those that have worked take one line.
    let is_past = call.place.is_some() && call.status == Status::Done;
    let waits = call.log.iter().map(|line| view! { <li>{line.trim().to_owned()}</li> }).collect_view();
    view! {
        <li class="call" data-status=status_name(call.status) style=("--depth", call.steps.len().to_string())>
            {status_mark(call.status)}
            <code>{call.title.clone()}</code>
            <span class="duration">{call.duration_ms.map(duration)}</span>
            {call.place.clone().map(|place| view! { <span class="call-place">{place}</span> })}
            {(!call.log.is_empty() && !is_past).then(|| view! { <ul class="call-waits">{waits}</ul> })}
            {call.before.or(call.after).map(|_| view! { <Snapshots call=call.clone() /> })}
        </li>
    }
}
