//! The page's console messages and network requests, newest first.

use super::Search;
use crate::model::use_model;
use crate::widgets::{Message, duration};
use footlight_protocol::inspect::{PageMessage, PageRequest};
use leptos::prelude::*;

#[component]
fn Empty(search: Search, nothing_yet: &'static str) -> impl IntoView {
    view! { <p class="empty">{move || if search.is_empty() { nothing_yet } else { "Nothing matches the search." }}</p> }
}

#[component]
pub fn Messages(search: Search) -> impl IntoView {
    let messages = use_model().inspector.messages;
    let found = move || {
        let mut rows = messages.get();
        rows.retain(|(_, row)| row.with_untracked(|message| search.finds(&[&message.level, &message.text])));
        rows
    };
    let row = |(_, message): (_, ArcRwSignal<PageMessage>)| {
        move || message.with(|message| view! { <Message level=message.level.clone() text=message.text.clone() /> })
    };
    view! {
        <div class="panel-scroll" role="tabpanel" aria-label="Console" tabindex="0">
            <ul class="messages"><For each=move || found().into_iter().rev() key=|(id, _)| *id children=row /></ul>
            <Show when=move || found().is_empty()><Empty search nothing_yet="The page has logged nothing yet." /></Show>
        </div>
    }
}

/// The end of a URL says the most, and the whole is in its tooltip.
fn short_url(url: &str) -> String {
    let after_scheme = url.split_once("://").map_or(url, |(_, rest)| rest);
    after_scheme
        .find('/')
        .map(|path| &after_scheme[path..])
        .filter(|path| *path != "/")
        .unwrap_or(after_scheme)
        .to_owned()
}

fn status(request: &PageRequest) -> String {
    match (request.status, &request.failure) {
        (Some(status), _) => status.to_string(),
        (None, Some(_)) => "failed".to_owned(),
        (None, None) => "…".to_owned(),
    }
}

#[component]
pub fn Requests(search: Search) -> impl IntoView {
    let requests = use_model().inspector.requests;
    let found = move || {
        let mut rows = requests.get();
        rows.retain(|(_, row)| {
            row.with_untracked(|it| search.finds(&[&it.method, &it.url, &it.resource_type, &status(it)]))
        });
        rows
    };
    let row = |(_, request): (_, ArcRwSignal<PageRequest>)| {
        move || {
            let request = request.get();
            let has_failed = request.status.map_or(request.failure.is_some(), |status| status >= 400);
            view! {
                <tr data-tone=has_failed.then_some("error")>
                    <td>{request.method.clone()}</td>
                    <td class="truncate" title=request.url.clone()>{short_url(&request.url)}</td>
                    <td title=request.failure.clone()>{status(&request)}</td>
                    <td>{request.resource_type.clone()}</td>
                    <td>{request.duration_ms.map(duration)}</td>
                </tr>
            }
        }
    };
    view! {
        <div class="panel-scroll" role="tabpanel" aria-label="Network" tabindex="0">
            <table class="requests">
                <thead><tr><th>"Method"</th><th>"URL"</th><th>"Status"</th><th>"Type"</th><th>"Time"</th></tr></thead>
                <tbody><For each=move || found().into_iter().rev() key=|(id, _)| *id children=row /></tbody>
            </table>
            <Show when=move || found().is_empty()><Empty search nothing_yet="The page has made no request yet." /></Show>
        </div>
    }
}
