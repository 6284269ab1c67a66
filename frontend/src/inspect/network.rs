//! The page's requests, newest first.

use super::request::RequestView;
use super::routes::RouteList;
use super::{Empty, Search, SearchBar};
use crate::model::use_model;
use crate::widgets::{duration, flag, scroll_into_view};
use footlight_protocol::inspect::PageRequest;
use footlight_protocol::panels::ActivityList;
use leptos::html::Tr;
use leptos::prelude::*;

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

pub fn status(request: &PageRequest) -> String {
    match (request.status, &request.failure) {
        (None, Some(_)) if request.was_cancelled() => "cancelled".to_owned(),
        (None, Some(_)) => "failed".to_owned(),
        (Some(status), Some(_)) if !request.was_cancelled() => format!("{status}, cut off"),
        (Some(status), _) => status.to_string(),
        (None, None) => "…".to_owned(),
    }
}

#[component]
pub fn Requests() -> impl IntoView {
    let (model, search) = (use_model(), Search::default());
    let (inspector, until) = (model.inspector, Memo::new(move |_| model.moment_time().unwrap_or(f64::INFINITY)));
    let found = move || {
        let mut rows = inspector.requests.get();
        rows.retain(|(_, row)| row.read_untracked().timestamp <= until.get());
        rows.retain(|(_, row)| {
            row.with_untracked(|it| search.finds(&[&it.method, &it.url, &it.resource_type, &status(it)]))
        });
        rows
    };
    let opened = Memo::new(move |_| {
        let id = inspector.opened_request.get()?;
        inspector.requests.get().iter().any(|(each, _)| *each == id).then_some(id)
    });
    let details = move || {
        let id = opened.get()?;
        let (_, row) = untrack(|| inspector.requests.get()).into_iter().find(|(each, _)| *each == id)?;
        Some(view! { <RequestView request=Memo::new(move |_| row.get()) /> })
    };
    view! {
        <SearchBar search clears=ActivityList::Requests />
        <RouteList />
        <div class="panel-scroll" role="tabpanel" aria-label="Network" tabindex="0">
            <table class="requests">
                <thead><tr><th>"Method"</th><th>"URL"</th><th>"Status"</th><th>"Type"</th><th>"Time"</th></tr></thead>
                <tbody><For each=move || found().into_iter().rev() key=|(id, _)| *id children=|(id, request)| view! { <Row id request=request.into() /> } /></tbody>
            </table>
            <Show when=move || found().is_empty()><Empty search nothing_yet="The page has made no request yet." /></Show>
        </div>
        {details}
    }
}

#[component]
fn Row(id: u64, request: RwSignal<PageRequest>) -> impl IntoView {
    let opened = use_model().inspector.opened_request;
    let is_open = Memo::new(move |_| opened.get() == Some(id));
    let row = NodeRef::<Tr>::new();
    Effect::new(move || {
        if let Some(row) = row.get().filter(|_| is_open.get()) {
            request_animation_frame(move || scroll_into_view(&row));
        }
    });
    view! {
        <tr node_ref=row data-tone=move || request.read().has_failed().then_some("error") on:click=move |_| opened.set(Some(id))>
            <td>{move || request.read().method.clone()}</td>
            <td class="truncate" title=move || request.read().url.clone()>
                <button aria-expanded=move || flag(is_open.get())>{move || short_url(&request.read().url)}</button>
            </td>
            <td title=move || request.read().failure.clone()>{move || status(&request.read())}</td>
            <td>{move || request.read().resource_type.clone()}</td>
            <td>{move || request.read().duration_ms.map(duration)}</td>
        </tr>
    }
}
