//! What the tab in view emulates, with a way to change that and to undo it.

use crate::model::use_model;
use footlight_protocol::Size;
use footlight_protocol::methods::{self};
use leptos::prelude::*;

#[component]
pub fn Device() -> impl IntoView {
    let model = use_model();
    let emulation = Memo::new(move |_| model.view.read().emulation.clone());
    let devices = RwSignal::new(Vec::new());
    model.act_then(methods::ListDevices {}, move |reply| drop(devices.try_set(reply.devices)));
    let (width, height) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let size = Memo::new(move |_| emulation.read().viewport.unwrap_or_else(|| model.page_size.get()));
    Effect::new(move || {
        width.set(size.get().width.to_string());
        height.set(size.get().height.to_string());
    });
    let emulate = move |device, viewport| model.act(methods::Emulate { device, viewport });
    let resize = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let side = |text: RwSignal<String>| text.read_untracked().parse().unwrap_or(0);
        emulate(None, Some(Size { width: side(width), height: side(height) }));
    };
    let option = move |name: String| {
        let own = name.clone();
        view! { <option prop:selected=move || emulation.read().device.as_ref() == Some(&own)>{name}</option> }
    };
    let traits = move || {
        emulation
            .get()
            .traits
            .into_iter()
            .map(|it| view! { <li class="badge" data-tone="info">{it}</li> })
            .collect_view()
    };
    view! {
        <div class="panel-scroll device" role="tabpanel" aria-label="Device">
            <label>
                <span class="caption">"Device"</span>
                <select class="field" disabled=move || model.is_debugging() on:change=move |event| emulate(Some(event_target_value(&event)), None)>
                    <option disabled prop:selected=move || emulation.read().device.is_none()>"None"</option>
                    {move || devices.get().into_iter().map(option).collect_view()}
                </select>
            </label>
            <form on:submit=resize>
                <h3 class="caption">"Viewport"</h3>
                <div class="field"><input type="number" aria-label="Width" required bind:value=width /></div>
                "×"
                <div class="field"><input type="number" aria-label="Height" required bind:value=height /></div>
                <button class="button" disabled=move || model.is_debugging()>"Resize"</button>
            </form>
            <Show when=move || !emulation.read().traits.is_empty()>
                <section aria-label="Also emulated"><h3 class="caption">"Also emulated"</h3><ul>{traits}</ul></section>
            </Show>
            <p class="muted">
                {move || if model.is_debugging() {
                    "The test's own Playwright decides what its page emulates."
                } else {
                    "A page that reads the user agent needs a reload."
                }}
            </p>
            <button class="button" disabled=move || !emulation.read().can_reset on:click=move |_| emulate(None, None)>"Reset"</button>
        </div>
    }
}
