//! The panels beside the live view.

use crate::autopilot::AutopilotTab;
use crate::call_log::{CallLog, CallLogActions};
use crate::debug::SourceTab;
use crate::inspect::Inspect;
use crate::model::{Panel, use_model};
use crate::test_tab::TestTab;
use crate::widgets::{Kept, Tabs};
use leptos::prelude::*;

const PANELS: &[(Panel, &str)] = &[
    (Panel::CallLog, "Call log"),
    (Panel::Timeline, "Timeline"),
    (Panel::Test, "Test"),
    (Panel::Autopilot, "Autopilot"),
    (Panel::Inspect, "Inspect"),
];

/// The calls of the user's own test have no snapshots, and so no timeline.
const DEBUG_PANELS: &[(Panel, &str)] = &[(Panel::Source, "Source"), PANELS[0], PANELS[2], PANELS[3], PANELS[4]];

#[component]
pub fn SidePanel() -> impl IntoView {
    let model = use_model();
    let panel = model.panel;
    let is_debugging = Memo::new(move |_| model.is_debugging());
    let tabs = move || if is_debugging.get() { DEBUG_PANELS } else { PANELS };
    let shows_log = move || panel.get() == Panel::CallLog;
    view! {
        <aside class="side-panel" aria-label="Side panel">
            <div class="panel-header">
                {move || view! { <Tabs class="panel-tabs" label="Panels" chosen=panel tabs=tabs() /> }}
                <Show when=shows_log><CallLogActions /></Show>
            </div>
            <Kept shown=panel own=Panel::Source><SourceTab /></Kept>
            <Kept shown=panel own=Panel::CallLog><CallLog /></Kept>
            <Kept shown=panel own=Panel::Timeline><crate::timeline::TimelineTab /></Kept>
            <Kept shown=panel own=Panel::Test><TestTab /></Kept>
            <Kept shown=panel own=Panel::Autopilot><AutopilotTab /></Kept>
            <Kept shown=panel own=Panel::Inspect><Inspect /></Kept>
        </aside>
    }
}
