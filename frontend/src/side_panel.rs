//! The panels beside the live view.

use crate::autopilot::AutopilotTab;
use crate::call_log::{CallLog, CallLogActions};
use crate::debug::SourceTab;
use crate::inspect::Inspect;
use crate::model::{Panel, use_model};
use crate::test_tab::TestTab;
use crate::widgets::Tabs;
use leptos::prelude::*;

/// The first is only for `footlight debug`.
const PANELS: &[(Panel, &str)] = &[
    (Panel::Source, "Source"),
    (Panel::CallLog, "Call log"),
    (Panel::Test, "Test"),
    (Panel::Autopilot, "Autopilot"),
    (Panel::Inspect, "Inspect"),
];

#[component]
pub fn SidePanel() -> impl IntoView {
    let model = use_model();
    let panel = model.panel;
    let is_debugging = Memo::new(move |_| model.is_debugging());
    let tabs = move || &PANELS[usize::from(!is_debugging.get())..];
    let shows_log = move || panel.get() == Panel::CallLog;
    view! {
        <aside class="side-panel" aria-label="Side panel">
            <div class="panel-header">
                {move || view! { <Tabs class="panel-tabs" label="Panels" chosen=panel tabs=tabs() /> }}
                <Show when=shows_log><CallLogActions /></Show>
            </div>
            <Kept panel=Panel::Source><SourceTab /></Kept>
            <Kept panel=Panel::CallLog><CallLog /></Kept>
            <Kept panel=Panel::Test><TestTab /></Kept>
            <Kept panel=Panel::Autopilot><AutopilotTab /></Kept>
            <Kept panel=Panel::Inspect><Inspect /></Kept>
        </aside>
    }
}

/// A panel is made when it is first shown, and from then on only hidden, so that what was typed or opened in it stays.
#[component]
fn Kept(panel: Panel, children: ChildrenFn) -> impl IntoView {
    let shown = use_model().panel;
    let was_shown = Memo::new(move |was| was == Some(&true) || shown.get() == panel);
    view! { <div class="panel" hidden=move || shown.get() != panel><Show when=move || was_shown.get()>{children()}</Show></div> }
}
