//! The Timeline tab: the steps and calls of a trace or of the session, each of which shows its moment.

mod bar;
mod history;
mod model;
mod upload;

pub use bar::MomentBar;
pub use history::HistoryStrip;
pub use model::TimelineModel;
pub use upload::accept_dropped_traces;

use crate::call_log::{status_mark, status_name};
use crate::model::{Panel, use_model};
use crate::widgets::{duration, flag, scroll_into_view};
use footlight_protocol::methods::{self};
use footlight_protocol::timeline::{Phase, TimelineAction, TracedTest};
use leptos::ev::KeyboardEvent;
use leptos::html::{Button, Li};
use leptos::prelude::*;

#[component]
pub fn TimelineTab() -> impl IntoView {
    let model = use_model();
    let timeline = model.timeline;
    let trace = Memo::new(move |_| timeline.list.read().trace.clone());
    let actions = move || timeline.list.read().actions.clone();
    let key = |action: &TimelineAction| (action.id, action.title.clone(), action.picture);
    let note = move |text: Option<String>, label: &'static str| {
        text.map(|text| view! { <p class="timeline-note" role="note" aria-label=label data-tone="warning">{text}</p> })
    };
    let on_key = move |event: KeyboardEvent| {
        match event.key().as_str() {
            "ArrowDown" | "ArrowRight" => model.walk(1),
            "ArrowUp" | "ArrowLeft" => model.walk(-1),
            _ => return,
        }
        event.prevent_default();
    };
    let active = move || timeline.chosen.get().map(|(action, _)| format!("action-{action}"));
    view! {
        <div class="panel" role="tabpanel" aria-label="Timeline">
            <TestChoice />
            {move || note(trace.get().and_then(|trace| trace.notice), "Notice")}
            {move || note(trace.get().and_then(|trace| trace.difference), "Why it is flaky")}
            <div class="film" role="group" aria-label="Film strip" on:keydown=on_key>
                <For each=actions key=key children=|action| view! { <FilmFrame action /> } />
            </div>
            <Show when=move || !timeline.list.read().actions.is_empty() fallback=Nothing>
                <ol class="panel-scroll actions" role="listbox" aria-label="Actions" tabindex="0" aria-activedescendant=active on:keydown=on_key>
                    <For each=actions key=key children=|action| view! { <Row action /> } />
                </ol>
            </Show>
            <SourceLines />
            <Show when=move || trace.read().is_none() && !timeline.list.read().actions.is_empty()><SaveTrace /></Show>
        </div>
    }
}

#[component]
fn Nothing() -> impl IntoView {
    view! {
        <div class="empty">
            <h2>"Nothing has happened yet"</h2>
            <p>"Each action is kept here with snapshots of the page. To open a Playwright trace, drop its zip on this window."</p>
        </div>
    }
}

#[component]
fn TestChoice() -> impl IntoView {
    let model = use_model();
    let tests = Memo::new(move |_| model.timeline.list.read().trace.as_ref().map(|it| (it.tests.clone(), it.chosen)));
    let choose = move |event| {
        if let Ok(index) = event_target_value(&event).parse() {
            model.act(methods::ChooseTrace { index });
        }
    };
    move || {
        let (tests, chosen) = tests.get()?;
        let option = |(index, TracedTest { title, has_failed, retry, problem })| {
            let mark = if problem.is_some() {
                "?"
            } else if has_failed {
                "✗"
            } else {
                "✓"
            };
            let retry = if retry > 0 { format!(" (retry {retry})") } else { String::new() };
            view! { <option value=index prop:selected=index == chosen>{format!("{mark} {title}{retry}")}</option> }
        };
        Some(view! {
            <div class="panel-toolbar">
                <select class="field" aria-label="Test" on:change=choose>{tests.into_iter().enumerate().map(option).collect_view()}</select>
            </div>
        })
    }
}

#[component]
fn FilmFrame(action: TimelineAction) -> impl IntoView {
    let model = use_model();
    let TimelineAction { id, title, status, picture, is_step, .. } = action;
    let is_chosen = Memo::new(move |_| model.timeline.is_chosen(id));
    let frame = NodeRef::<Button>::new();
    Effect::new(move || {
        if let Some(frame) = frame.get().filter(|_| is_chosen.get() && model.panel.get() == Panel::Timeline) {
            request_animation_frame(move || scroll_into_view(&frame));
        }
    });
    picture.filter(|_| !is_step).map(|picture| {
        view! {
            <button node_ref=frame aria-label=title.clone() title=title data-status=status_name(status) aria-current=move || flag(is_chosen.get()) on:click=move |_| model.show_moment(id, Phase::After)>
                <img alt="" loading="lazy" src=format!("/pictures/{picture}") />
            </button>
        }
    })
}

#[component]
fn Row(action: TimelineAction) -> impl IntoView {
    let model = use_model();
    let TimelineAction { id, title, status, place, is_step, depth, duration_ms, .. } = action;
    let is_chosen = Memo::new(move |_| model.timeline.is_chosen(id));
    let row = NodeRef::<Li>::new();
    Effect::new(move || {
        if let Some(row) = row.get().filter(|_| is_chosen.get() && model.panel.get() == Panel::Timeline) {
            request_animation_frame(move || scroll_into_view(&row));
        }
    });
    view! {
        <li
            node_ref=row
            id=format!("action-{id}")
            role="option"
            class:step=is_step
            aria-selected=move || flag(is_chosen.get())
            data-status=status_name(status)
            style=("--depth", depth.to_string())
            title=place
            on:click=move |_| model.show_moment(id, Phase::After)
        >
            {status_mark(status)}
            <code class="truncate" title=title.clone()>{title.clone()}</code>
            <span class="duration">{duration(duration_ms)}</span>
        </li>
    }
}

#[component]
fn SourceLines() -> impl IntoView {
    let model = use_model();
    let source = Memo::new(move |_| {
        model.view.read().moment.as_ref().and_then(|it| Some((it.place.clone()?, it.source.clone())))
    });
    move || {
        let (place, lines) = source.get()?;
        let own = place.rsplit(':').next().and_then(|line| line.parse().ok());
        let line = |(number, text): (usize, String)| {
            view! { <span aria-current=flag(Some(number) == own)><span class="muted">{number}</span>{text}</span> }
        };
        Some(view! {
            <figure class="traced-source" aria-label="Source">
                <figcaption class="truncate" title=place.clone()><code>{place.clone()}</code></figcaption>
                {(!lines.is_empty()).then(|| view! { <pre tabindex="0">{lines.into_iter().map(line).collect_view()}</pre> })}
            </figure>
        })
    }
}

#[component]
fn SaveTrace() -> impl IntoView {
    let model = use_model();
    let path = RwSignal::new("test-results/trace.zip".to_owned());
    let save = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let on_saved = move |saved: methods::SavedTest| {
            model.toasts.show(crate::toasts::Tone::Success, format!("Saved {}", saved.path))
        };
        model.act_then(methods::SaveTrace { path: path.get_untracked() }, on_saved);
    };
    view! {
        <form class="panel-toolbar save-trace" on:submit=save>
            <div class="field"><input aria-label="Path of the trace" bind:value=path /></div>
            <button class="button small">"Save trace"</button>
        </form>
    }
}
