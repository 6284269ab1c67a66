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

/// The option that a key moves to: the next, the last, or the next that starts with a letter.
fn moved(options: &[SelectOption], from: usize, key: &str) -> Option<usize> {
    let usable = |index: &usize| !options[*index].disabled;
    let starts_with_key = |index: &usize| options[*index].label.to_lowercase().starts_with(&key.to_lowercase());
    match key {
        "ArrowDown" => (from + 1..options.len()).find(usable),
        "ArrowUp" => (0..from).rfind(usable),
        "Home" => (0..options.len()).find(usable),
        "End" => (0..options.len()).rfind(usable),
        _ if key.chars().count() == 1 => (from + 1..options.len()).chain(0..from).filter(usable).find(starts_with_key),
        _ => None,
    }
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
    let on_key = move |event: KeyboardEvent| {
        event.prevent_default();
        match event.key().as_str() {
            "Enter" | " " | "Tab" => choose(active.get_untracked()),
            "Escape" => decline(model, id),
            key => moved(&options, active.get_untracked(), key).into_iter().for_each(|index| active.set(index)),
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
