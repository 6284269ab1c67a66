//! The Source tab: the stack, the file of the chosen frame, and breakpoints.

use super::EditPreview;
use crate::connection;
use crate::model::{Model, Panel, use_model};
use crate::toasts::Tone;
use crate::widgets::{Icon, IconButton, flag, focus};
use footlight_protocol::debug::{DebugView, SourceEdit, SourceLine};
use footlight_protocol::methods::{self};
use leptos::html::Ol;
use leptos::prelude::*;
use leptos::task::spawn_local;

fn select<T: PartialEq + Send + Sync + 'static>(model: Model, read: fn(&DebugView) -> T) -> Memo<T> {
    Memo::new(move |_| read(model.test.read().debug.as_ref().unwrap_or(&DebugView::default())))
}

#[component]
pub fn SourceTab() -> impl IntoView {
    let model = use_model();
    let stack = select(model, |debug| debug.stack.clone());
    let breakpoints = select(model, |debug| debug.breakpoints.clone());
    // A frame or a breakpoint that was clicked. Otherwise the innermost frame is shown.
    let chosen = RwSignal::new(None::<SourceLine>);
    Effect::new(move || {
        stack.track();
        chosen.set(None);
    });
    let shown = Memo::new(move |_| chosen.get().or_else(|| stack.read().first().cloned()));
    let depth =
        Signal::derive(move || stack.read().iter().position(|frame| Some(frame) == shown.read().as_ref()).unwrap_or(0));

    let place = move |place: SourceLine| {
        let (own, text, function) = (place.clone(), place.to_string(), place.function.clone());
        view! {
            <button class="source-place" aria-current=move || flag(shown.read().as_ref() == Some(&own)) on:click=move |_| chosen.set(Some(place.clone()))>
                <code class="truncate">{text}</code>
                <span class="muted truncate">{function}</span>
            </button>
        }
    };
    let breakpoint = move |breakpoint: SourceLine| {
        let remove = methods::SetBreakpoint { path: breakpoint.path.clone(), line: breakpoint.line, on: false };
        let label = format!("Remove the breakpoint at {breakpoint}");
        view! { <li>{place(breakpoint)}<IconButton icon="x" label on_click=move || model.act(remove.clone()) /></li> }
    };
    view! {
        <div class="panel" role="tabpanel" aria-label="Source">
            <Show when=move || shown.read().is_some() fallback=NoSource>
                <ol class="source-places" aria-label="Stack">{move || stack.get().into_iter().map(|frame| view! { <li>{place(frame)}</li> }).collect_view()}</ol>
                <RecordedSteps depth />
                <SourceFile shown breakpoints />
            </Show>
            <Show when=move || !breakpoints.read().is_empty()>
                <h2 class="caption source-caption">"Breakpoints"</h2>
                <ul class="source-places" aria-label="Breakpoints">{move || breakpoints.get().into_iter().map(breakpoint).collect_view()}</ul>
            </Show>
        </div>
    }
}

#[component]
fn NoSource() -> impl IntoView {
    view! {
        <div class="empty">
            <Icon name="file-text" />
            <h2>"No call yet"</h2>
            <p>"The test's source shows here from its first Playwright call."</p>
        </div>
    }
}

#[component]
fn SourceFile(shown: Memo<Option<SourceLine>>, breakpoints: Memo<Vec<SourceLine>>) -> impl IntoView {
    let model = use_model();
    let path = Memo::new(move |_| shown.get().map(|place| place.path).unwrap_or_default());
    let current = Memo::new(move |_| shown.read().as_ref().map_or(0, |place| place.line));
    let revision = select(model, |debug| debug.source_revision);
    let halt = Memo::new(move |_| model.test.read().halt.as_ref().map(|halt| (halt.id, halt.error.is_some())));
    let file = RwSignal::new((String::new(), String::new()));
    Effect::new(move || {
        // The user may have edited it between two holds.
        halt.track();
        revision.track();
        let wanted = path.get();
        spawn_local(async move {
            let reply = connection::call(methods::GetSource { path: wanted.clone() }).await;
            let text = match reply {
                Ok(reply) => reply.text,
                Err(_) if file.try_with_untracked(|(known, _)| *known == wanted) == Some(true) => return,
                Err(failure) => failure.message,
            };
            if path.try_get_untracked().as_ref() == Some(&wanted)
                && *file.read_untracked() != (wanted.clone(), text.clone())
            {
                file.set((wanted, text));
            }
        });
    });

    let list = NodeRef::<Ol>::new();
    Effect::new(move || {
        file.track();
        let (line, is_shown) = (current.get(), model.panel.get() == Panel::Source);
        request_animation_frame(move || {
            let row =
                list.try_get_untracked().flatten().and_then(|list| list.children().item(line.saturating_sub(1) as u32));
            if let Some(row) = row.filter(|_| is_shown) {
                let options = web_sys::ScrollIntoViewOptions::new();
                options.set_block(web_sys::ScrollLogicalPosition::Center);
                options.set_inline(web_sys::ScrollLogicalPosition::Start);
                row.scroll_into_view_with_scroll_into_view_options(&options);
            }
        });
    });
    // The gutter is one stop for Tab, and the arrow keys move along it.
    let move_focus = move |event: leptos::ev::KeyboardEvent| {
        let row = event_target::<web_sys::Element>(&event).parent_element();
        let next = match event.key().as_str() {
            "ArrowDown" => row.and_then(|row| row.next_element_sibling()),
            "ArrowUp" => row.and_then(|row| row.previous_element_sibling()),
            _ => return,
        };
        event.prevent_default();
        focus(next.and_then(|row| row.first_element_child()));
    };
    let row = move |(line, text): (usize, &str)| {
        let is_set = move || breakpoints.read().iter().any(|it| it.line == line && it.path == file.read().0);
        let is_current = move || current.get() == line && *path.read() == file.read().0;
        let toggle = move |_| {
            model.act(methods::SetBreakpoint { path: file.read_untracked().0.clone(), line, on: !untrack(is_set) })
        };
        view! {
            <li aria-current=move || flag(is_current())>
                <button aria-label=format!("Breakpoint at line {line}") aria-pressed=move || flag(is_set()) tabindex=move || if is_current() { "0" } else { "-1" } on:click=toggle>
                    {line}
                </button>
                <code>{text.to_owned()}</code>
            </li>
        }
    };
    let tone = move || if halt.get().is_some_and(|(_, has_failed)| has_failed) { "error" } else { "info" };
    view! {
        <div class="panel-scroll">
            <ol class="source" node_ref=list aria-label=move || path.get() data-tone=tone on:keydown=move_focus>
                {move || file.with(|(_, text)| (1..).zip(text.lines()).map(row).collect_view())}
            </ol>
        </div>
    }
}

/// `depth` is that of the frame whose line they would go before.
#[component]
fn RecordedSteps(depth: Signal<usize>) -> impl IntoView {
    let model = use_model();
    let count = select(model, |debug| debug.recorded_steps);
    let codes =
        Memo::new(move |_| model.test.read().steps.iter().map(|step| step.text.code.clone()).collect::<Vec<_>>());
    let edit = RwSignal::new(None::<SourceEdit>);
    let previews = connection::Latest::default();
    Effect::new(move || {
        codes.track();
        let request = (count.get() > 0).then(|| methods::InsertSteps { frame: Some(depth.get()), preview: Some(true) });
        previews.run(async move {
            let preview = match request {
                Some(request) => connection::call(request).await.ok(),
                None => None,
            };
            edit.try_set(preview);
        });
    });
    let insert = move |_| {
        let request = methods::InsertSteps { frame: Some(depth.get_untracked()), preview: Some(false) };
        model.act_then(request, move |_| model.toasts.show(Tone::Success, "The steps are in the source".to_owned()));
    };
    move || {
        let edit = edit.get()?;
        let can_insert = edit.problem.is_none();
        Some(view! {
            <div class="mending recorded-steps" role="group" aria-label="Recorded steps">
                <EditPreview edit />
                <div class="mending-actions">
                    <button class="button primary small" disabled=!can_insert on:click=insert><Icon name="list-plus" />"Insert recorded steps"</button>
                </div>
            </div>
        })
    }
}
