//! Writes or changes a step.

use footlight_protocol::test::StepText;
use leptos::ev::{KeyboardEvent, SubmitEvent};
use leptos::html::Input;
use leptos::prelude::*;

#[component]
pub fn StepForm(
    text: StepText,
    button: &'static str,
    on_submit: impl Fn(StepText) + Copy + 'static,
    on_cancel: impl Fn() + Copy + 'static,
) -> impl IntoView {
    let (description, code) = (RwSignal::new(text.description), RwSignal::new(text.code));
    let first = NodeRef::<Input>::new();
    first.on_load(|field| drop(field.focus()));
    let submit = move || on_submit(StepText { description: description.get_untracked(), code: code.get_untracked() });
    let on_key = move |event: KeyboardEvent| match event.key().as_str() {
        "Escape" => on_cancel(),
        "Enter" if event.ctrl_key() || event.meta_key() => submit(),
        _ => {}
    };
    view! {
        <form class="step-form" on:keydown=on_key on:submit=move |event: SubmitEvent| { event.prevent_default(); submit() }>
            <div class="field"><input node_ref=first aria-label="Step in words" placeholder="What the step does, such as: Click Sign in" bind:value=description /></div>
            <textarea class="text-area code" aria-label="Step code" placeholder="Playwright code. With none, the words are followed." spellcheck="false" bind:value=code />
            <div class="form-actions">
                <button type="button" class="button small" on:click=move |_| on_cancel()>"Cancel"</button>
                <button class="button primary small" disabled=move || description.read().trim().is_empty() && code.read().trim().is_empty()>{button}</button>
            </div>
        </form>
    }
}
