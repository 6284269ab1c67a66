//! The window's layout.

use crate::call_log::Lightbox;
use crate::console::Console;
use crate::live_view::LiveView;
use crate::model::Model;
use crate::side_panel::SidePanel;
use crate::status_bar::StatusBar;
use crate::top_bar::TopBar;
use crate::widgets::{Edge, Splitter};
use leptos::prelude::*;

/// In the document, since a sprite in a file is asked for again as icons appear, and the server may be gone by then.
const ICONS: &str = include_str!("../../assets/icons.svg");

#[component]
pub fn App() -> impl IntoView {
    let model = Model::connect();
    provide_context(model);
    model.follow_timeline();
    crate::timeline::accept_dropped_traces(model);
    crate::double_click::guard();
    window_event_listener(leptos::ev::keydown, move |event| {
        if event.key() == "Escape" {
            model.inspector.stop_picking();
        }
    });
    let (side_width, console_height) = (Edge::Right.size(), Edge::Bottom.size());
    let pixels = |size: RwSignal<Option<f64>>| move || size.get().map(|size| format!("{size}px"));
    view! {
        <div class="app" style=("--side-width", pixels(side_width)) style=("--console-height", pixels(console_height))>
            <TopBar />
            <main class="workspace">
                <LiveView />
                <Splitter edge=Edge::Right size=side_width label="Resize side panel" />
                <SidePanel />
            </main>
            <Splitter edge=Edge::Bottom size=console_height label="Resize console" />
            <Console />
            <StatusBar />
        </div>
        <Lightbox />
        <div hidden=true inner_html=ICONS />
    }
}
