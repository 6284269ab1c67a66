//! The Inspect tab: the picked element, the accessibility tree, and the page's console and network.

mod activity;
mod model;
mod picked;
mod tree;

pub use model::InspectorModel;

use crate::model::use_model;
use crate::widgets::{Icon, IconButton, Tabs};
use footlight_protocol::methods::{self};
use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Elements,
    Console,
    Network,
}

const SUBJECTS: &[(Subject, &str)] =
    &[(Subject::Elements, "Elements"), (Subject::Console, "Console"), (Subject::Network, "Network")];

/// What is typed in the search field.
#[derive(Clone, Copy)]
struct Search(Memo<String>);

impl Search {
    fn is_empty(self) -> bool {
        self.0.read().is_empty()
    }

    /// Every word must be in one of the texts.
    fn finds(self, texts: &[&str]) -> bool {
        self.is_empty() || {
            let text = texts.join(" ").to_lowercase();
            self.0.read().split_whitespace().all(|word| text.contains(word))
        }
    }
}

#[component]
pub fn Inspect() -> impl IntoView {
    let model = use_model();
    let subject = RwSignal::new(Subject::Elements);
    let typed = RwSignal::new(String::new());
    let search = Search(Memo::new(move |_| typed.read().trim().to_lowercase()));
    let body = move || match subject.get() {
        Subject::Elements => view! { <tree::AccessibilityTree search /> }.into_any(),
        Subject::Console => view! { <activity::Messages search /> }.into_any(),
        Subject::Network => view! { <activity::Requests search /> }.into_any(),
    };
    view! {
        <div class="panel" role="tabpanel" aria-label="Inspect">
            <picked::PickedCard />
            <div class="panel-toolbar">
                <Tabs class="segmented" label="Inspect" chosen=subject tabs=SUBJECTS />
                <div class="field"><Icon name="search" /><input type="search" aria-label="Search" placeholder="Search" bind:value=typed /></div>
                <Show when=move || subject.get() != Subject::Elements>
                    <IconButton icon="ban" label="Clear" on_click=move || model.act(methods::ClearActivity {}) />
                </Show>
            </div>
            {body}
        </div>
    }
}
