//! The page's console messages, newest first.

use super::values::ObjectTree;
use super::{Empty, Search, SearchBar};
use crate::model::use_model;
use crate::widgets::{flag, level_of, scroll_into_view};
use footlight_protocol::inspect::PageMessage;
use footlight_protocol::panels::ActivityList;
use leptos::html::Li;
use leptos::prelude::*;

#[component]
pub fn Messages() -> impl IntoView {
    let (model, search) = (use_model(), Search::default());
    let (inspector, until) = (model.inspector, Memo::new(move |_| model.moment_time().unwrap_or(f64::INFINITY)));
    // A message that an explanation points to must not be hidden by an old search.
    Effect::new(move || {
        if inspector.marked_message.read().is_some() {
            search.0.set(String::new());
        }
    });
    let found = move || {
        let mut rows = inspector.messages.get();
        rows.retain(|(_, row)| row.read_untracked().timestamp <= until.get());
        rows.retain(|(_, row)| {
            row.with_untracked(|it| search.finds(&[&it.level, &it.text, it.source.as_deref().unwrap_or_default()]))
        });
        rows
    };
    let row = |(_, message): (_, ArcRwSignal<PageMessage>)| {
        // It is sent again with each new secret, which must not close its objects.
        let message = Memo::new(move |_| message.get());
        move || view! { <Row message=message.get() /> }
    };
    view! {
        <SearchBar search clears=ActivityList::Messages />
        <div class="panel-scroll" role="tabpanel" aria-label="Console" tabindex="0">
            <ul class="messages"><For each=move || found().into_iter().rev() key=|(id, _)| *id children=row /></ul>
            <Show when=move || found().is_empty()><Empty search nothing_yet="The page has logged nothing yet." /></Show>
        </div>
    }
}

/// `app.js:12`, without the folders and the query.
fn file_and_line(source: &str) -> String {
    let (url, line) = source.rsplit_once(':').unwrap_or((source, ""));
    let path = url.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/');
    format!("{}:{line}", path.rsplit('/').next().unwrap_or_default())
}

#[component]
fn Row(message: PageMessage) -> impl IntoView {
    let marked = use_model().inspector.marked_message;
    let PageMessage { id, level, text, source, objects, .. } = message;
    let (tone, level) = level_of(level);
    let row = NodeRef::<Li>::new();
    Effect::new(move || {
        if let Some(row) = row.get().filter(|_| marked.get() == Some(id)) {
            request_animation_frame(move || scroll_into_view(&row));
        }
    });
    // A message that is nothing but its object is shown by that.
    let text = Some(text).filter(|text| !matches!(objects.as_slice(), [only] if only.preview == *text));
    view! {
        <li class="message" node_ref=row data-tone=tone aria-current=move || flag(marked.get() == Some(id))>
            <span class="message-level">{level}</span>
            <div class="message-body">
                {text.map(|text| view! { <pre>{text}</pre> })}
                {objects.into_iter().map(|value| view! { <ObjectTree value /> }).collect_view()}
            </div>
            {source.map(|source| view! { <span class="message-source truncate" title=source.clone()>{file_and_line(&source)}</span> })}
        </li>
    }
}
