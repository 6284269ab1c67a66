//! The list of a `<select>`, which is native UI and so in no picture.

use super::prompts::{answer, decline};
use crate::model::use_model;
use crate::widgets::{flag, percent, scroll_into_view};
use footlight_protocol::view::{Prompt, PromptAnswer, SelectOption};
use footlight_protocol::{Id, Rect};
use leptos::ev::KeyboardEvent;
use leptos::html::Div;
use leptos::prelude::*;

#[component]
pub fn SelectList() -> impl IntoView {
    let model = use_model();
    let prompt = Memo::new(move |_| model.view.read().prompt.clone());
    let list = |prompt| match prompt {
        Prompt::Select { id, name, rect, options } => Some(view! { <List id name rect options /> }),
        _ => None,
    };
    view! { <For each=move || prompt.get() key=Prompt::id children=list /> }
}

/// Letters that come within this time of each other spell one word, as in a browser's own list.
const TYPE_AHEAD_MS: f64 = 1000.0;
const PAGE_OF_OPTIONS: usize = 10;

/// The option that a key moves to.
fn moved(options: &[SelectOption], from: usize, key: &str) -> Option<usize> {
    let usable = |index: &usize| !options[*index].disabled;
    match key {
        "ArrowDown" => (from + 1..options.len()).find(usable),
        "ArrowUp" => (0..from).rfind(usable),
        "PageDown" => (from + 1..options.len()).filter(usable).take(PAGE_OF_OPTIONS).last(),
        "PageUp" => (0..from).rev().filter(usable).take(PAGE_OF_OPTIONS).last(),
        "Home" => (0..options.len()).find(usable),
        "End" => (0..options.len()).rfind(usable),
        _ => None,
    }
}

/// The option that starts with what has been typed. One letter, again and again, walks through those that start with it.
fn spelt(options: &[SelectOption], from: usize, typed: &str) -> Option<usize> {
    let first = typed.chars().next()?;
    let (start, word) =
        if typed.chars().all(|it| it == first) { (from + 1, first.to_string()) } else { (from, typed.to_owned()) };
    let fits = |index: &usize| !options[*index].disabled && options[*index].label.to_lowercase().starts_with(&word);
    (start..options.len()).chain(0..start.min(options.len())).find(fits)
}

#[component]
fn List(id: Id, name: String, rect: Rect, options: Vec<SelectOption>) -> impl IntoView {
    let model = use_model();
    let size = model.page_size.get_untracked();
    let active = RwSignal::new(options.iter().position(|option| option.selected).unwrap_or(0));
    let choose =
        move |index| answer(model, PromptAnswer { id, accept: true, index: Some(index), ..PromptAnswer::default() });
    let list = NodeRef::<Div>::new();
    list.on_load(|list| drop(list.focus()));
    Effect::new(move || {
        document().get_element_by_id(&format!("option-{}", active.get())).iter().for_each(scroll_into_view)
    });

    let option = |(index, option): &(usize, &SelectOption)| {
        let (index, disabled) = (*index, option.disabled);
        view! {
            <div role="option" id=format!("option-{index}") aria-selected=move || flag(active.get() == index) aria-disabled=flag(disabled) on:click=move |_| if !disabled { choose(index) }>
                {option.label.clone()}
            </div>
        }
    };
    let numbered: Vec<_> = options.iter().enumerate().collect();
    let groups = numbered.chunk_by(|(_, one), (_, other)| one.group == other.group).map(|group| {
        let rows = group.iter().map(option).collect_view();
        match group[0].1.group.clone() {
            Some(label) => view! { <div role="group" aria-label=label.clone()><div class="caption" aria-hidden="true">{label.clone()}</div>{rows}</div> }.into_any(),
            None => rows.into_any(),
        }
    });
    let groups = groups.collect_view();
    let typed = StoredValue::new((String::new(), f64::MIN));
    let on_key = move |event: KeyboardEvent| {
        event.prevent_default();
        let (key, (word, time)) = (event.key(), typed.get_value());
        let word = if event.time_stamp() - time < TYPE_AHEAD_MS { word } else { String::new() };
        let next = match key.as_str() {
            "Enter" | "Tab" => return choose(active.get_untracked()),
            " " if word.is_empty() => return choose(active.get_untracked()),
            "ArrowUp" | "ArrowDown" if event.alt_key() && !event.repeat() => return choose(active.get_untracked()),
            "Escape" => return decline(model, id),
            key if key.chars().count() == 1 => {
                let word = word + &key.to_lowercase();
                let next = spelt(&options, active.get_untracked(), &word);
                typed.set_value((word, event.time_stamp()));
                next
            }
            key => moved(&options, active.get_untracked(), key),
        };
        if let Some(next) = next {
            active.set(next);
        }
    };
    view! {
        <div
            node_ref=list
            class="select-list"
            class:above={rect.y > 0.55 * f64::from(size.height)}
            role="listbox"
            tabindex="0"
            aria-label=if name.is_empty() { "Options".to_owned() } else { name }
            aria-activedescendant=move || format!("option-{}", active.get())
            style=("--x", percent(rect.x, size.width))
            style=("--y", percent(rect.y, size.height))
            style=("--width", percent(rect.width, size.width))
            style=("--height", percent(rect.height, size.height))
            on:keydown=on_key
        >
            {groups}
        </div>
    }
}
