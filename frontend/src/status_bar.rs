//! The status bar.

use crate::model::{Link, use_model};
use leptos::prelude::*;

#[component]
pub fn StatusBar() -> impl IntoView {
    let model = use_model();
    let browser = Memo::new(move |_| match (model.link.get(), &*model.view.read()) {
        (Link::Lost, _) => ("reconnecting", "warning"),
        (_, view) if view.session_name.is_empty() => ("starting", "warning"),
        (_, view) if view.browser_connected => ("connected", "success"),
        _ => ("disconnected", "error"),
    });
    view! {
        <footer class="status-bar">
            <span>"Session: "<b>{move || model.view.read().session_name.clone()}</b></span>
            <span>"Test: "<b>"none"</b></span>
            <span data-tone=move || browser.get().1>"Browser: "<b>{move || browser.get().0}</b></span>
            <span>"Mode: "<b>{move || if model.inspector.is_picking.get() { "pick" } else { "console" }}</b></span>
        </footer>
    }
}
