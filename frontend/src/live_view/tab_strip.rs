//! The browser's tabs.

use crate::model::use_model;
use crate::widgets::{Icon, IconButton, flag, scroll_into_view};
use footlight_protocol::Id;
use footlight_protocol::view::Browse;
use leptos::html::Li;
use leptos::prelude::*;

#[component]
pub fn TabStrip() -> impl IntoView {
    let model = use_model();
    let ids = move || model.view.with(|view| view.tabs.iter().map(|tab| tab.id).collect::<Vec<_>>());
    view! {
        <div class="tab-strip">
            <ul aria-label="Browser tabs"><For each=ids key=|id| *id children=|id| view! { <PageTab id /> } /></ul>
            <IconButton icon="plus" label="New tab" on_click=move || model.browse(Browse::NewTab) />
            <p class="keyboard-hint" id="keyboard-hint">"Press "<kbd>"Esc"</kbd>" twice to leave the page"</p>
        </div>
    }
}

#[component]
fn PageTab(id: Id) -> impl IntoView {
    let model = use_model();
    let tab = Memo::new(move |_| model.view.read().tabs.iter().find(|tab| tab.id == id).cloned());
    let title = move || tab.get().map(|tab| if tab.title.is_empty() { tab.url } else { tab.title }).unwrap_or_default();
    let (item, is_shown) = (NodeRef::<Li>::new(), Memo::new(move |_| model.view.read().shown == Some(id)));
    // A title that comes late makes the tab wider.
    Effect::new(move || {
        tab.track();
        if let Some(item) = item.get().filter(|_| is_shown.get()) {
            request_animation_frame(move || scroll_into_view(&item));
        }
    });
    view! {
        <li node_ref=item class="page-tab">
            <button class="page-tab-title" aria-current=move || flag(is_shown.get()) on:click=move |_| model.browse(Browse::SelectTab { tab: id })>
                <Show when=move || tab.read().as_ref().is_some_and(|tab| tab.loading) fallback=|| view! { <Icon name="globe" /> }>
                    <span class="spinner" role="img" aria-label="Loading" />
                </Show>
                <span class="truncate">{title}</span>
                <Show when=move || model.view.read().current == Some(id)>
                    <span class="badge" data-tone="info" title="In snippets, page is this tab">"page"</span>
                </Show>
            </button>
            <IconButton icon="x" label=Signal::derive(move || format!("Close tab {}", title())) on_click=move || model.browse(Browse::CloseTab { tab: id }) />
        </li>
    }
}
