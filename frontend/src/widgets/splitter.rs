//! A bar that resizes the pane after it, by pointer or by arrow keys.

use crate::browser;
use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::html::Div;
use leptos::prelude::*;

const KEY_STEP: f64 = 24.0;

/// The side of the window that the pane lies on.
#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    Right,
    Bottom,
}

impl Edge {
    fn setting(self) -> &'static str {
        if self == Self::Right { "sideWidth" } else { "consoleHeight" }
    }

    /// The pane's size in pixels, once a person has chosen one.
    pub fn size(self) -> RwSignal<Option<f64>> {
        RwSignal::new(browser::load(self.setting()))
    }

    fn along(self, horizontal: f64, vertical: f64) -> f64 {
        if self == Self::Right { horizontal } else { vertical }
    }

    fn measure(self, element: Option<web_sys::Element>) -> f64 {
        element
            .map(|element| element.get_bounding_client_rect())
            .map_or(0.0, |rect| self.along(rect.width(), rect.height()))
    }
}

#[component]
pub fn Splitter(edge: Edge, size: RwSignal<Option<f64>>, label: &'static str) -> impl IntoView {
    let bar = NodeRef::<Div>::new();
    // The styles clamp the size, so it is measured and not taken from the signal.
    let pane_size = move || edge.measure(bar.get_untracked().and_then(|bar| bar.next_element_sibling()));
    let share = RwSignal::new(30.0);
    let resize = move |to: f64| {
        size.set(Some(to.round()));
        browser::save(edge.setting(), &to.round());
        share.set((100.0 * to / edge.measure(document().document_element())).round().clamp(0.0, 100.0));
    };
    let position = move |event: &PointerEvent| edge.along(event.client_x().into(), event.client_y().into());
    // Where the pane's far side is, while a drag is under way.
    let anchor = StoredValue::new(None);
    let grab = move |event: PointerEvent| {
        event.prevent_default();
        anchor.set_value(Some(position(&event) + pane_size()));
        let _ = event_target::<web_sys::Element>(&event).set_pointer_capture(event.pointer_id());
    };
    let nudge = move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowLeft" | "ArrowUp" => resize(pane_size() + KEY_STEP),
        "ArrowRight" | "ArrowDown" => resize(pane_size() - KEY_STEP),
        _ => {}
    };
    view! {
        <div
            node_ref=bar
            class="splitter"
            role="separator"
            tabindex="0"
            aria-label=label
            aria-orientation=if edge == Edge::Right { "vertical" } else { "horizontal" }
            aria-valuenow=move || share.get().to_string()
            on:pointerdown=grab
            on:pointermove=move |event| anchor.get_value().into_iter().for_each(|anchor| resize(anchor - position(&event)))
            on:lostpointercapture=move |_| anchor.set_value(None)
            on:keydown=nudge
        />
    }
}
