//! A modal dialog, and a form of one line.

use super::{Icon, IconButton};
use crate::model::use_model;
use footlight_protocol::methods::{self};
use leptos::html::{Dialog, Div};
use leptos::prelude::*;

/// Open for as long as it is shown.
#[component]
pub fn Modal(title: &'static str, on_close: impl Fn() + 'static, children: Children) -> impl IntoView {
    let dialog = NodeRef::<Dialog>::new();
    dialog.on_load(|dialog| {
        drop(dialog.show_modal());
        super::focus(dialog.query_selector(".modal-body :is(input, button)").ok().flatten());
    });
    // It would be hidden with its panel, and still keep every click from the rest of the window.
    let panel = use_model().panel;
    Effect::new(move |opened_in: Option<crate::model::Panel>| {
        if let Some(dialog) = dialog.get_untracked().filter(|_| opened_in.is_some_and(|it| it != panel.get_untracked()))
        {
            dialog.close();
        }
        panel.get()
    });
    view! {
        <dialog class="modal" aria-label=title node_ref=dialog on:close=move |_: web_sys::Event| on_close()>
            <header>
                <h2>{title}</h2>
                <IconButton icon="x" label="Close" large=true on_click=move || dialog.get().iter().for_each(|dialog| dialog.close()) />
            </header>
            <div class="modal-body">{children()}</div>
        </dialog>
    }
}

/// A field and its button. The text stays until the caller clears it, so that a refusal loses nothing.
#[component]
pub fn LineForm(
    #[prop(into)] label: String,
    button: &'static str,
    #[prop(optional)] text: RwSignal<String>,
    #[prop(optional, into)] placeholder: Option<String>,
    #[prop(optional)] is_secret: bool,
    #[prop(optional, into)] disabled: Signal<bool>,
    on_submit: impl Fn(String) + 'static,
) -> impl IntoView {
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        on_submit(text.get_untracked());
    };
    view! {
        <form class="line-form" on:submit=submit>
            <div class="field">
                <input
                    type=if is_secret { "password" } else { "text" }
                    aria-label=label.clone()
                    placeholder=placeholder.unwrap_or(label)
                    autocomplete="off"
                    spellcheck="false"
                    bind:value=text
                />
            </div>
            <button class="button" disabled=move || disabled.get() || text.read().trim().is_empty()>{button}</button>
        </form>
    }
}

/// Asks for the value of a secret.
#[component]
pub fn SecretRequest(
    name: String,
    #[prop(optional, into)] on_set: Option<Callback<()>>,
    #[prop(optional)] takes_focus: bool,
) -> impl IntoView {
    let (model, label, shown) = (use_model(), format!("Value of {name}"), name.clone());
    let set = move |value| {
        model.act_then(methods::SetSecret { name: name.clone(), value }, move |_| {
            if let Some(on_set) = on_set {
                on_set.try_run(());
            }
        });
    };
    let notice = NodeRef::<Div>::new();
    notice.on_load(move |notice| super::focus(notice.query_selector("input").ok().flatten().filter(|_| takes_focus)));
    view! {
        <div node_ref=notice class="notice secret-request" data-tone="warning">
            <p><Icon name="key-round" /><span><code>{shown}</code>" needs a value. It is kept in memory only."</span></p>
            <LineForm label button="Set" is_secret=true on_submit=set />
        </div>
    }
}

/// A dialog shows its own failures, since it covers the toasts.
pub fn problem_view(problem: RwSignal<Option<footlight_protocol::Failure>>) -> impl IntoView {
    move || {
        problem
            .get()
            .map(|failure| view! { <pre class="notice" role="alert" data-tone="error">{failure.message}</pre> })
    }
}
