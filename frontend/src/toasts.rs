//! Short notices over the live view.

use crate::model::use_model;
use crate::widgets::Icon;
use leptos::prelude::*;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Success,
    Info,
    Error,
}

#[derive(Clone)]
struct Toast {
    id: u64,
    tone: Tone,
    text: String,
}

/// A new one takes the place of the last, so that what shows is always about the latest entry.
#[derive(Clone, Copy, Default)]
pub struct Toasts {
    current: RwSignal<Option<Toast>>,
    last_id: StoredValue<u64>,
}

impl Toasts {
    pub fn show(self, tone: Tone, text: String) {
        *self.last_id.write_value() += 1;
        let id = self.last_id.get_value();
        let headline = text.lines().next().unwrap_or_default().trim_end_matches(':');
        let text = if tone == Tone::Error { headline.to_owned() } else { text };
        self.current.set(Some(Toast { id, tone, text }));
        let life = Duration::from_secs(if tone == Tone::Error { 6 } else { 4 });
        set_timeout(
            move || self.current.maybe_update(|current| current.take_if(|toast| toast.id == id).is_some()),
            life,
        );
    }

    pub fn clear(self) {
        self.current.set(None);
    }
}

#[component]
pub fn ToastArea() -> impl IntoView {
    let toasts = use_model().toasts;
    let toast = |Toast { tone, text, .. }| {
        let (tone, icon) = match tone {
            Tone::Success => ("success", "circle-check"),
            Tone::Info => ("info", "info"),
            Tone::Error => ("error", "circle-alert"),
        };
        view! { <div class="toast" data-tone=tone><Icon name=icon /><span>{text}</span></div> }
    };
    view! {
        <div class="toasts" role="status" aria-label="Notifications">
            <For each=move || toasts.current.get() key=|toast| toast.id children=toast />
        </div>
    }
}
