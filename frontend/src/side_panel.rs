//! The panels beside the live view.

use crate::autopilot::AutopilotTab;
use crate::call_log::{CallLog, CallLogActions};
use crate::inspect::Inspect;
use crate::model::{Panel, use_model};
use crate::test_tab::TestTab;
use crate::widgets::Tabs;
use leptos::prelude::*;

#[component]
pub fn SidePanel() -> impl IntoView {
    let panel = use_model().panel;
    let shows_log = move || panel.get() == Panel::CallLog;
    let shown = Memo::new(move |_| panel.get());
    let body = move || match shown.get() {
        Panel::CallLog => view! { <CallLog /> }.into_any(),
        Panel::Test => view! { <TestTab /> }.into_any(),
        Panel::Autopilot => view! { <AutopilotTab /> }.into_any(),
        Panel::Inspect => view! { <Inspect /> }.into_any(),
    };
    view! {
        <aside class="side-panel" aria-label="Side panel">
            <div class="panel-header">
                <Tabs class="panel-tabs" label="Panels" chosen=panel tabs=&[(Panel::CallLog, "Call log"), (Panel::Test, "Test"), (Panel::Autopilot, "Autopilot"), (Panel::Inspect, "Inspect")] />
                <Show when=shows_log><CallLogActions /></Show>
            </div>
            {body}
        </aside>
    }
}
