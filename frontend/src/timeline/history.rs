//! How many the editor's locator matched after each action.

use crate::connection;
use crate::model::{Panel, use_model};
use crate::widgets::flag;
use footlight_protocol::methods::{self};
use footlight_protocol::timeline::{CountAt, Phase};
use leptos::prelude::*;
use std::time::Duration;

/// Each answer takes the drawing of many pages, so it is not asked for at every key.
const TYPING_PAUSE: Duration = Duration::from_millis(400);

#[component]
pub fn HistoryStrip() -> impl IntoView {
    let model = use_model();
    let question = Memo::new(move |_| {
        let is_looking_back = model.view.read().moment.is_some() || model.panel.get() == Panel::Timeline;
        let last = model.timeline.list.read().actions.last().map(|action| action.id)?;
        (is_looking_back && model.console.preview.read().count.is_some()).then(|| (model.console.text.get(), last))
    });
    let counts = RwSignal::new(Vec::new());
    Effect::new(move || {
        counts.set(Vec::new());
        let Some(asked) = question.get() else { return };
        let is_current = move |asked: &(String, u64)| question.try_get_untracked().flatten().as_ref() == Some(asked);
        let ask = async move {
            if is_current(&asked)
                && let Ok(history) = connection::call(methods::GetLocatorHistory { code: asked.0.clone() }).await
                && is_current(&asked)
            {
                counts.set(history.counts);
            }
        };
        set_timeout(move || leptos::task::spawn_local(ask), TYPING_PAUSE);
    });
    let cell = move |CountAt { action, count }| {
        let title =
            model.timeline.list.read_untracked().actions.iter().find(|it| it.id == action).map(|it| it.title.clone());
        let label = format!("{count} after {}", title.unwrap_or_default());
        let tone = match count {
            0 => None,
            1 => Some("success"),
            _ => Some("warning"),
        };
        view! {
            <button class="badge" data-tone=tone aria-label=label.clone() title=label aria-current=move || flag(model.timeline.is_chosen(action)) on:click=move |_| model.show_moment(action, Phase::After)>
                {count}
            </button>
        }
    };
    view! {
        <Show when=move || !counts.read().is_empty()>
            <div class="locator-history" role="group" aria-label="Matches after each action">
                <span class="muted">"After each action"</span>
                {move || counts.get().into_iter().map(cell).collect_view()}
            </div>
        </Show>
    }
}
