//! The list of a `<select>` or a `<datalist>`, which is native UI and so in no picture.

use super::prompts::answer;
use crate::connection;
use crate::model::use_model;
use crate::widgets::{flag, focus, percent, scroll_into_view};
use footlight_protocol::methods::{self};
use footlight_protocol::view::{Input, Prompt, PromptAnswer, SelectOption};
use footlight_protocol::{Id, Rect};
use leptos::ev::KeyboardEvent;
use leptos::html::Div;
use leptos::prelude::*;

#[component]
pub fn SelectList() -> impl IntoView {
    let model = use_model();
    let prompt = Memo::new(move |_| model.view.read().prompt.clone());
    let list = |prompt| match prompt {
        Prompt::Select { id, name, rect, options, .. } => Some(view! { <List id name rect options takes_keys=true /> }),
        Prompt::Suggestions { id, name, rect, options, .. } => {
            Some(view! { <List id name rect options takes_keys=false /> })
        }
        _ => None,
    };
    view! { <For each=move || prompt.get() key=Prompt::id children=list /> }
}

#[component]
fn List(id: Id, name: String, rect: Rect, options: Vec<SelectOption>, takes_keys: bool) -> impl IntoView {
    let model = use_model();
    let size = model.page_size.get_untracked();
    let active = Memo::new(move |last| match model.view.read().prompt {
        Some(Prompt::Select { active, .. }) => Some(active),
        Some(Prompt::Suggestions { active, .. }) => active,
        _ => last.copied().unwrap_or_default(),
    });
    let choose =
        move |index| answer(model, PromptAnswer { id, accept: true, index: Some(index), ..PromptAnswer::default() });
    let list = NodeRef::<Div>::new();
    list.on_load(move |list| takes_keys.then(|| list.focus()).map_or((), drop));
    let active_id = move || Some(format!("option-{}", active.get()?));
    Effect::new(move || active_id().and_then(|id| document().get_element_by_id(&id)).iter().for_each(scroll_into_view));
    // A press on the picture is the server's to judge, since one on the `<select>` itself must not open it again.
    let presses = window_event_listener(leptos::ev::pointerdown, move |event| {
        let target = event_target::<web_sys::Element>(&event);
        if !target.closest(".select-list, .screen-picture").is_ok_and(|found| found.is_some()) {
            connection::send(methods::AnswerPrompt(PromptAnswer { id, ..PromptAnswer::default() }));
        }
    });
    on_cleanup(move || presses.remove());

    let option = |(index, option): &(usize, &SelectOption)| {
        let (index, disabled) = (*index, option.disabled);
        view! {
            <div role="option" id=format!("option-{index}") aria-selected=move || flag(active.get() == Some(index)) aria-disabled=flag(disabled) on:click=move |_| if !disabled { choose(index) }>
                {option.label.clone()}
                {option.note.clone().map(|note| view! { " "<span class="muted">{note}</span> })}
            </div>
        }
    };
    let numbered: Vec<_> = options.iter().enumerate().filter(|(_, option)| !option.hidden).collect();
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
        let key = event.key();
        if !event.get_modifier_state(&key) {
            connection::send(methods::SendInput(Input::KeyDown { key: key.clone() }));
            connection::send(methods::SendInput(Input::KeyUp { key }));
        }
    };
    // When it has closed, the keys go on to the page.
    on_cleanup(move || {
        let is_unfocused = |active: web_sys::Element| active.matches("body, .select-list").unwrap_or(false);
        if takes_keys && document().active_element().is_none_or(is_unfocused) {
            focus(document().query_selector(".screen-keyboard").ok().flatten());
        }
    });
    view! {
        <div
            node_ref=list
            class="select-list"
            class:above={rect.y > 0.55 * f64::from(size.height)}
            role="listbox"
            tabindex="0"
            aria-label=if name.is_empty() { "Options".to_owned() } else { name }
            aria-activedescendant=active_id
            style=("--x", percent(rect.x, size.width))
            style=("--y", percent(rect.y, size.height))
            style=("--width", percent(rect.width, size.width))
            style=("--height", percent(rect.height, size.height))
            on:keydown=on_key
            on:mousedown=move |event| if !takes_keys { event.prevent_default() }
        >
            {groups}
        </div>
    }
}
