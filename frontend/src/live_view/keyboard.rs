//! The page's keyboard: a hidden text field, so that paste and input methods work as they do anywhere.

use crate::model::{Model, use_model};
use crate::shortcuts::Shortcut;
use crate::{browser, connection};
use footlight_protocol::methods::{self};
use footlight_protocol::view::Input;
use leptos::ev::{ClipboardEvent, KeyboardEvent};
use leptos::html::Textarea;
use leptos::prelude::*;
use std::collections::BTreeMap;

const DOUBLE_PRESS_MS: f64 = 600.0;

fn send(input: Input) {
    connection::send(methods::SendInput(input));
}

/// The key by the name that the server knows, or `None` if the field should make text of it.
fn key_name(event: &KeyboardEvent) -> Option<String> {
    let key = event.key();
    let makes_text = event.is_composing() || event.get_modifier_state("AltGraph");
    match key.as_str() {
        _ if makes_text => None,
        "Dead" | "Process" | "Unidentified" => None,
        // The browser may run on another system than this one, and Command should mean there what it means here.
        "Meta" => Some("ControlOrMeta".to_owned()),
        _ => Some(key),
    }
}

#[component]
pub fn Keyboard(field: NodeRef<Textarea>) -> impl IntoView {
    let model = use_model();
    let console = model.console;
    follow_copies(model);
    // By physical key, since Shift may change a key's name between its press and its release.
    let held = StoredValue::new(BTreeMap::<String, String>::new());
    let last_escape = StoredValue::new(f64::MIN);
    // A field that is removed while it has the focus is blurred after its values have gone.
    let release_all = move || {
        held.try_update_value(std::mem::take)
            .unwrap_or_default()
            .into_values()
            .for_each(|key| send(Input::KeyUp { key }))
    };

    let is_second_escape =
        move |now: f64| now - std::mem::replace(&mut *last_escape.write_value(), now) < DOUBLE_PRESS_MS;

    let on_down = move |event: KeyboardEvent| {
        let Some(key) = key_name(&event).filter(|_| Shortcut::of(&event).is_none()) else { return };
        let shortcut = (event.ctrl_key() || event.meta_key()).then(|| key.to_lowercase());
        match (key.as_str(), shortcut.as_deref()) {
            // The paste event brings the text of this machine's clipboard.
            (_, Some("v")) => return,
            ("Insert", _) if event.shift_key() => return,
            ("Escape", _) if !event.repeat() && is_second_escape(event.time_stamp()) => return console.focus(),
            _ => {}
        }
        event.prevent_default();
        held.write_value().insert(event.code(), key.clone());
        send(Input::KeyDown { key });
    };
    let on_up = move |event: KeyboardEvent| {
        // While Command is down, macOS reports no other key's release.
        if event.key() == "Meta" {
            return release_all();
        }
        held.write_value().remove(&event.code()).into_iter().for_each(|key| send(Input::KeyUp { key }));
    };
    let on_paste = |event: ClipboardEvent| {
        event.prevent_default();
        let text = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok());
        text.filter(|text| !text.is_empty()).into_iter().for_each(|text| send(Input::Paste { text }));
    };
    let flush = move || {
        if let Some(field) = field.try_get_untracked().flatten().filter(|field| !field.value().is_empty()) {
            send(Input::Text { text: field.value() });
            field.set_value("");
        }
    };
    view! {
        <textarea
            node_ref=field
            class="screen-keyboard"
            aria-label="Page keyboard input"
            aria-describedby="keyboard-hint"
            autocapitalize="off"
            autocomplete="off"
            spellcheck="false"
            on:keydown=on_down
            on:keyup=on_up
            on:paste=on_paste
            on:blur=move |_| release_all()
            on:input=move |event| if !js_sys::Reflect::get(&event, &"isComposing".into()).is_ok_and(|it| it.is_truthy()) { flush() }
            on:compositionend=move |_| flush()
        />
    }
}

/// What a person copies in the page goes on to their own clipboard.
fn follow_copies(model: Model) {
    // Another session's count, or a first one, is no copy.
    let copies = Memo::new(move |_| {
        model.view.with(|view| (view.current.is_some().then(|| view.session_name.clone()), view.copies))
    });
    Effect::new(move |earlier: Option<(Option<String>, u64)>| {
        let (session, count) = copies.get();
        let has_copied = earlier.is_some_and(|(own, known)| own == session && count > known);
        if has_copied && document().has_focus().unwrap_or(false) {
            leptos::task::spawn_local(async move {
                let copied = connection::call(methods::GetCopiedText {}).await.map(|copied| copied.0.text);
                if let Some(text) = copied.ok().filter(|text| !text.is_empty()) {
                    browser::copy(&text).await;
                }
            });
        }
        (session, count)
    });
}
