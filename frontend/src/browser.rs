//! The browser that shows the console: its storage and clipboard.

use leptos::prelude::{RwSignal, Set, window};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;

/// The version of what is stored. A change of shape gets a new one, with a migration from the old.
const PREFIX: &str = "footlight.v1.";

type Area = Result<Option<web_sys::Storage>, wasm_bindgen::JsValue>;

fn read<T: DeserializeOwned>(area: Area, name: &str) -> Option<T> {
    serde_json::from_str(&area.ok()??.get_item(&format!("{PREFIX}{name}")).ok()??).ok()
}

/// Storage may be full or forbidden, and the console works without it.
fn write<T: Serialize>(area: Area, name: &str, value: &T) {
    if let (Ok(Some(storage)), Ok(text)) = (area, serde_json::to_string(value)) {
        let _ = storage.set_item(&format!("{PREFIX}{name}"), &text);
    }
}

pub fn load<T: DeserializeOwned>(name: &str) -> Option<T> {
    read(window().local_storage(), name)
}

pub fn save<T: Serialize>(name: &str, value: &T) {
    write(window().local_storage(), name, value);
}

/// For text that is being typed, which may hold a password: it outlives a reload, and goes with the tab.
pub fn load_draft(name: &str) -> String {
    read(window().session_storage(), name).unwrap_or_default()
}

pub fn save_draft(name: &str, text: &str) {
    write(window().session_storage(), name, &text);
}

/// Says whether the text reached the clipboard.
pub async fn copy(text: &str) -> bool {
    if window().is_secure_context()
        && wasm_bindgen_futures::JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok()
    {
        return true;
    }
    copy_by_selection(text).unwrap_or(false)
}

/// The clipboard API is absent when the console is reached over plain HTTP from another machine.
fn copy_by_selection(text: &str) -> Option<bool> {
    let document: web_sys::HtmlDocument = window().document()?.dyn_into().ok()?;
    let focused = document.active_element()?.dyn_into::<web_sys::HtmlElement>().ok()?;
    let field: web_sys::HtmlTextAreaElement = document.create_element("textarea").ok()?.dyn_into().ok()?;
    field.set_value(text);
    document.body()?.append_child(&field).ok()?;
    field.select();
    let copied = document.exec_command("copy").ok();
    field.remove();
    focused.focus().ok().and(copied)
}

/// Follows the system's theme.
pub fn prefers_dark() -> RwSignal<bool> {
    let query = window().match_media("(prefers-color-scheme: dark)").ok().flatten();
    let is_dark = RwSignal::new(query.as_ref().is_some_and(|query| query.matches()));
    if let Some(query) = query {
        let watched = query.clone();
        let follow = Closure::<dyn Fn()>::new(move || is_dark.set(watched.matches())).into_js_value();
        query.set_onchange(Some(follow.unchecked_ref()));
    }
    is_dark
}
