//! The status bar.

use crate::model::{Link, use_model};
use footlight_protocol::test::Mode;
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
    let test = move || {
        model.test.with(|test| match test.steps.len() {
            0 if !test.can_undo => "none".to_owned(),
            1 => format!("{} (1 step)", test.name),
            count => format!("{} ({count} steps)", test.name),
        })
    };
    let mode = move || match model.test.read().mode {
        _ if model.inspector.is_picking.get() => "pick",
        _ if model.view.read().moment.is_some() => "snapshot",
        _ if model.goal.read().status.is_under_way() => "autopilot",
        Mode::Idle if model.is_debugging() => "debug",
        Mode::Idle => "console",
        Mode::Recording => "record",
        Mode::Running => "run",
        Mode::Paused => "debug",
        Mode::Verifying => "verify",
    };
    let emulation = Memo::new(move |_| model.view.read().emulation.clone());
    let emulated = move || {
        let footlight_protocol::panels::Emulation { device, viewport, traits, .. } = emulation.get();
        let size = viewport.map(|size| format!("{} × {}", size.width, size.height));
        device.unwrap_or_else(|| size.into_iter().chain(traits.into_iter().take(2)).collect::<Vec<_>>().join(", "))
    };
    view! {
        <footer class="status-bar">
            <span>"Session: "<b>{move || model.view.read().session_name.clone()}</b></span>
            <span>"Test: "<b>{test}</b></span>
            <span data-tone=move || browser.get().1>"Browser: "<b>{move || browser.get().0}</b></span>
            <span>"Mode: "<b>{mode}</b></span>
            <Show when=move || emulation.with(|it| it.can_reset || it.device.is_some()) && model.view.read().moment.is_none()>
                <button data-tone="info" on:click=move |_| model.inspect(crate::inspect::Subject::Device)>"Emulating: "<b>{emulated}</b></button>
            </Show>
            <crate::shortcuts::Shortcuts />
        </footer>
    }
}
