//! The cookies and the web storage of the tab in view.

use super::values::JsonTree;
use super::{Empty, Search, SearchBar, Subject};
use crate::model::use_model;
use crate::widgets::IconButton;
use footlight_protocol::methods::{self};
use footlight_protocol::panels::{Storage, StoredItem};
use leptos::prelude::*;
use serde_json::Value;
use std::time::Duration;

/// Nothing tells when a script changes them.
const POLL: Duration = Duration::from_secs(1);

#[component]
pub fn StorageList() -> impl IntoView {
    let (model, search) = (use_model(), Search::default());
    let tick = Trigger::new();
    if let Ok(timer) = set_interval_with_handle(move || tick.notify(), POLL) {
        on_cleanup(move || timer.clear());
    }
    let storage = model.follow(Subject::Storage, move || {
        tick.track();
        model.log.track();
        Some(methods::GetStorage {})
    });
    let found = move |pick: fn(Storage) -> Vec<StoredItem>| {
        let mut items = storage.get().map(pick).unwrap_or_default();
        items.retain(|item| search.finds(&[&item.name, &item.value]));
        items
    };
    let group = move |label: &'static str, pick| {
        let key = |item: &StoredItem| (item.name.clone(), item.value.clone(), item.traits.clone());
        view! {
            <Show when=move || !found(pick).is_empty()>
                <section class="stored" aria-label=label>
                    <h3 class="caption">{label}</h3>
                    <ul><For each=move || found(pick) key=key children=|item| view! { <Item item /> } /></ul>
                </section>
            </Show>
        }
    };
    let is_empty =
        move || storage.read().is_some() && found(|it| [it.cookies, it.local, it.session].concat()).is_empty();
    view! {
        <SearchBar search />
        <div class="panel-scroll" role="tabpanel" aria-label="Storage" tabindex="0">
            {group("Cookies", |it| it.cookies)}
            {group("Local storage", |it| it.local)}
            {group("Session storage", |it| it.session)}
            <Show when=is_empty><Empty search nothing_yet="The page has no cookies and has stored nothing." /></Show>
        </div>
    }
}

#[component]
fn Item(item: StoredItem) -> impl IntoView {
    let console = use_model().console;
    let StoredItem { name, value, traits, removal } = item;
    let label = format!("Remove {name}");
    let data = serde_json::from_str(&value).ok().filter(|data: &Value| data.is_object() || data.is_array());
    view! {
        <li>
            <div class="spacer">
                <JsonTree name data=data.unwrap_or(value.into()) />
                {(!traits.is_empty()).then(|| view! { <p class="muted">{traits.join(" · ")}</p> })}
            </div>
            <IconButton icon="trash" label on_click=move || console.submit(removal.clone()) />
        </li>
    }
}
