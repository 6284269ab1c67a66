//! Snippets that are kept by name, in this browser. Only code that has run is pinned, since its secrets are masked.

use crate::browser;
use crate::model::use_model;
use crate::widgets::{IconButton, LineForm, Modal};
use leptos::prelude::*;
use std::collections::BTreeMap;

const PINS: &str = "pins";

/// The code of each, by its name.
#[derive(Clone, Copy)]
pub struct Pins(RwSignal<BTreeMap<String, String>>);

impl Pins {
    pub fn load() -> Self {
        let pins = RwSignal::new(browser::load(PINS).unwrap_or_default());
        // Another tab has changed them.
        window_event_listener_untyped("storage", move |_| pins.set(browser::load(PINS).unwrap_or_default()));
        Self(pins)
    }

    fn change(self, change: impl FnOnce(&mut BTreeMap<String, String>)) {
        self.0.update(change);
        browser::save(PINS, &*self.0.read_untracked());
    }
}

#[component]
pub fn PinButton(pins: Pins) -> impl IntoView {
    let console = use_model().console;
    let (is_asking, name) = (RwSignal::new(false), RwSignal::new(String::new()));
    let has_run = move || console.has_run.read().as_ref() == Some(&*console.text.read());
    let pin = move |name: String| {
        pins.change(|pins| drop(pins.insert(name.trim().to_owned(), console.text.get_untracked())));
        is_asking.set(false);
    };
    let ask = move || {
        name.set(String::new());
        is_asking.set(true);
    };
    view! {
        <IconButton icon="pin" label="Pin the snippet that has run" disabled=Signal::derive(move || !has_run()) on_click=ask />
        <Show when=move || is_asking.get()>
            <Modal title="Pin snippet" on_close=move || is_asking.set(false)>
                <LineForm label="Name" button="Pin" text=name on_submit=pin />
                <Show when=move || pins.0.read().contains_key(name.read().trim())><p class="muted">"It replaces the snippet of that name."</p></Show>
            </Modal>
        </Show>
    }
}

#[component]
pub fn PinList(pins: Pins) -> impl IntoView {
    let console = use_model().console;
    let chip = move |(name, code): (String, String)| {
        let (label, own, title) = (format!("Unpin {name}"), name.clone(), code.clone());
        // Its code goes to the editor, so that a slip loses nothing.
        let unpin = move || {
            let mut removed = None;
            pins.change(|pins| removed = pins.remove(&own));
            if let Some(code) = removed.filter(|_| console.text.read_untracked().trim().is_empty()) {
                console.offer(&code);
            }
        };
        view! {
            <li>
                <button class="button quiet small" title=title on:click=move |_| console.offer(&code)><span class="truncate">{name}</span></button>
                <IconButton icon="x" label on_click=unpin />
            </li>
        }
    };
    view! {
        <Show when=move || !pins.0.read().is_empty()>
            <ul class="pins" aria-label="Pinned snippets">{move || pins.0.get().into_iter().map(chip).collect_view()}</ul>
        </Show>
    }
}
