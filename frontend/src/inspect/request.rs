//! One request, opened under the list.

use super::Pairs;
use super::network::status;
use super::values::JsonTree;
use crate::connection::{self, Latest};
use crate::model::use_model;
use crate::toasts::Tone;
use crate::widgets::{CopyButton, IconButton, Tabs, shortened};
use footlight_protocol::inspect::PageRequest;
use footlight_protocol::methods::{self};
use footlight_protocol::panels::{Body, RequestDetails, TimeSpan};
use leptos::prelude::*;

const TEXT_LENGTH: usize = 50_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Response,
    Headers,
    Payload,
    Timing,
}

const PARTS: &[(Part, &str)] =
    &[(Part::Response, "Response"), (Part::Headers, "Headers"), (Part::Payload, "Payload"), (Part::Timing, "Timing")];

/// A mask in code would be taken for a mistake.
fn runnable(code: &str) -> String {
    code.replace("••••••", "REDACTED")
}

#[component]
pub fn RequestView(request: Memo<PageRequest>) -> impl IntoView {
    let model = use_model();
    let part = model.inspector.request_part;
    let reply = RwSignal::new(None);
    let reads = Latest::default();
    Effect::new(move || {
        let request = request.read().id;
        reads.run(async move {
            reply.try_set(Some(connection::call(methods::GetRequest { request }).await));
        });
    });
    let details = Memo::new(move |_| reply.get().and_then(Result::ok));
    let problem = move || match &*reply.read() {
        Some(Ok(details)) => details.problem.clone(),
        Some(Err(failure)) => Some(failure.message.clone()),
        None => None,
    };
    let code = move |pick: fn(&RequestDetails) -> &str| details.read_untracked().as_ref().map(|it| runnable(pick(it)));
    let copy = move |pick| {
        let Some(code) = code(pick) else { return };
        leptos::task::spawn_local(async move {
            match crate::browser::copy(&code).await {
                true => model.toasts.show(Tone::Success, "Copied".to_owned()),
                false => model.toasts.show(Tone::Error, "Your browser did not allow copying.".to_owned()),
            }
        });
    };
    let mock = move |_| {
        if let Some(code) = code(|it| &it.mock) {
            model.console.offer(&code);
        }
    };
    let content = move || {
        let details = details.get()?;
        Some(match part.get() {
            Part::Headers => view! {
                <Pairs label="Response headers" pairs=details.response_headers />
                <Pairs label="Request headers" pairs=details.request_headers />
            }
            .into_any(),
            Part::Payload => body_view(details.payload),
            Part::Response => body_view(details.body),
            Part::Timing => timing_view(details.timing),
        })
    };
    let is_unread = move || details.read().is_none();
    view! {
        <section class="request" aria-label="Request">
            <div class="request-row">
                <span class="badge" data-tone=move || request.read().has_failed().then_some("error")>{move || status(&request.read())}</span>
                <h2 class="truncate" title=move || request.read().url.clone()>{move || request.with(|it| format!("{} {}", it.method, it.url))}</h2>
                <CopyButton label="Copy URL" text=Signal::derive(move || request.read().url.clone()) />
                <IconButton icon="x" label="Close request" on_click=move || model.inspector.opened_request.set(None) />
            </div>
            {move || problem().map(|problem| view! { <p class="request-problem" data-tone="error">{problem}</p> })}
            <div class="request-row">
                <button class="button small" title="Put a page.route for it in the editor" disabled=is_unread on:click=mock>"Mock this"</button>
                <span class="muted">"Copy as"</span>
                <button class="button quiet small" aria-label="Copy as waitForResponse" disabled=is_unread on:click=move |_| copy(|it| &it.wait_for_response)>"waitForResponse"</button>
                <button class="button quiet small" aria-label="Copy as request" disabled=is_unread on:click=move |_| copy(|it| &it.replay)>"request"</button>
            </div>
            <div class="request-row"><Tabs class="segmented" label="Parts of the request" chosen=part tabs=PARTS /></div>
            <div class="request-part" role="tabpanel" aria-label="Request details" tabindex="0">{content}</div>
        </section>
    }
}

fn body_view(body: Option<Body>) -> AnyView {
    match body {
        Some(Body::Json(data) | Body::Form(data)) => {
            view! { <JsonTree name=String::new() data starts_open=true /> }.into_any()
        }
        Some(Body::Text(text)) if !text.is_empty() => view! { <pre>{shortened(&text, TEXT_LENGTH)}</pre> }.into_any(),
        Some(Body::Note(note)) => view! { <p class="muted">{note}</p> }.into_any(),
        _ => view! { <p class="muted">"There is none."</p> }.into_any(),
    }
}

fn timing_view(phases: Vec<TimeSpan>) -> AnyView {
    let Some(total) = phases.last().map(|last| (last.start_ms + last.duration_ms).max(0.1)) else {
        return view! { <p class="muted">"It has none: it has not ended, or did not go over the network."</p> }
            .into_any();
    };
    let share = move |time: f64| format!("{}%", (time / total * 100.0) as u32);
    let phase = move |TimeSpan { name, start_ms, duration_ms }| {
        let tenths = (duration_ms * 10.0) as u64;
        view! {
            <tr>
                <th scope="row">{name}</th>
                <td><span style=("--start", share(start_ms)) style=("--length", share(duration_ms)) /></td>
                <td>{format!("{}.{} ms", tenths / 10, tenths % 10)}</td>
            </tr>
        }
    };
    view! { <table class="timing">{phases.into_iter().map(phase).collect_view()}</table> }.into_any()
}
