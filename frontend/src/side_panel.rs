//! The panels beside the live view.

use crate::call_log::{CallLog, CallLogActions};
use crate::inspect::Inspect;
use crate::model::{Panel, use_model};
use crate::widgets::Tabs;
use leptos::prelude::*;

#[component]
pub fn SidePanel() -> impl IntoView {
    let panel = use_model().panel;
    let shows_log = move || panel.get() == Panel::CallLog;
    view! {
        <aside class="side-panel" aria-label="Side panel">
            <div class="panel-header">
                <Tabs class="panel-tabs" label="Panels" chosen=panel tabs=&[(Panel::CallLog, "Call log"), (Panel::Inspect, "Inspect")] />
                <Show when=shows_log><CallLogActions /></Show>
            </div>
            <Show when=shows_log fallback=Inspect><CallLog /></Show>
        </aside>
    }
}
