//! The Inspect tab: the picked element, the accessibility tree, and the page's console, network, storage and device.

mod device;
mod internals;
mod messages;
mod model;
mod network;
mod picked;
mod request;
mod routes;
mod storage;
mod tree;
mod values;

pub use model::{InspectorModel, Subject};

use crate::model::use_model;
use crate::widgets::{Icon, IconButton, Kept, Tabs};
use footlight_protocol::methods::{self};
use footlight_protocol::panels::{ActivityList, Pair};
use leptos::prelude::*;

const SUBJECTS: &[(Subject, &str)] = &[
    (Subject::Elements, "Elements"),
    (Subject::Console, "Console"),
    (Subject::Network, "Network"),
    (Subject::Storage, "Storage"),
    (Subject::Device, "Device"),
];

/// What is typed in a search field.
#[derive(Clone, Copy, Default)]
struct Search(RwSignal<String>);

impl Search {
    fn is_empty(self) -> bool {
        self.0.read().trim().is_empty()
    }

    /// Every word must be in one of the texts.
    fn finds(self, texts: &[&str]) -> bool {
        self.is_empty() || {
            let text = texts.join(" ").to_lowercase();
            self.0.read().to_lowercase().split_whitespace().all(|word| text.contains(word))
        }
    }
}

#[component]
pub fn Inspect() -> impl IntoView {
    let subject = use_model().inspector.subject;
    view! {
        <div class="panel" role="tabpanel" aria-label="Inspect">
            <div class="panel-toolbar subjects"><Tabs class="segmented" label="Inspect" chosen=subject tabs=SUBJECTS /></div>
            <Kept shown=subject own=Subject::Elements><picked::PickedCard /><tree::AccessibilityTree /></Kept>
            <Kept shown=subject own=Subject::Console><messages::Messages /></Kept>
            <Kept shown=subject own=Subject::Network><network::Requests /></Kept>
            <Kept shown=subject own=Subject::Storage><storage::StorageList /></Kept>
            <Kept shown=subject own=Subject::Device><device::Device /></Kept>
        </div>
    }
}

#[component]
fn SearchBar(search: Search, #[prop(optional)] clears: Option<ActivityList>) -> impl IntoView {
    let model = use_model();
    view! {
        <div class="panel-toolbar">
            <div class="field"><Icon name="search" /><input type="search" aria-label="Search" placeholder="Search" bind:value=search.0 /></div>
            {clears.map(|_| view! { <IconButton icon="ban" label="Clear" on_click=move || model.act(methods::ClearActivity { only: clears }) /> })}
        </div>
    }
}

#[component]
fn Empty(search: Search, nothing_yet: &'static str) -> impl IntoView {
    view! { <p class="empty">{move || if search.is_empty() { nothing_yet } else { "Nothing matches the search." }}</p> }
}

#[component]
fn Pairs(label: &'static str, pairs: Vec<Pair>) -> impl IntoView {
    let pair = |Pair { name, value }| view! { <div><dt>{name}</dt><dd>{value}</dd></div> };
    (!pairs.is_empty()).then(|| {
        view! {
            <section class="pairs" aria-label=label>
                <h3 class="caption">{label}</h3>
                <dl>{pairs.into_iter().map(pair).collect_view()}</dl>
            </section>
        }
    })
}
