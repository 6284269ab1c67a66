//! Small parts that several panels use.

mod forms;
mod splitter;

pub use forms::{LineForm, Modal, SecretRequest, problem_view};
pub use splitter::{Edge, Splitter};

use crate::browser;
use crate::model::use_model;
use crate::toasts::Tone;
use leptos::prelude::*;
use std::time::Duration;
use wasm_bindgen::JsCast;

/// An ARIA state, which unlike an HTML one is spelled out when false.
pub fn flag(on: bool) -> &'static str {
    if on { "true" } else { "false" }
}

pub fn duration(milliseconds: u64) -> String {
    if milliseconds < 1000 {
        format!("{milliseconds} ms")
    } else {
        format!("{}.{} s", milliseconds / 1000, milliseconds % 1000 / 100)
    }
}

/// The first characters of a text, with an ellipsis if there were more.
pub fn shortened(text: &str, length: usize) -> String {
    text.char_indices().nth(length).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

pub fn percent(part: f64, whole: u32) -> String {
    format!("{}%", (part * 1e5 / f64::from(whole.max(1))).round() / 1e3)
}

pub fn focus(element: Option<web_sys::Element>) {
    if let Some(element) = element.and_then(|element| element.dyn_into::<web_sys::HtmlElement>().ok()) {
        let _ = element.focus();
    }
}

pub fn scroll_into_view(element: &web_sys::Element) {
    let options = web_sys::ScrollIntoViewOptions::new();
    options.set_block(web_sys::ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

#[component]
pub fn Icon(#[prop(into)] name: Signal<&'static str>) -> impl IntoView {
    view! { <svg class="icon" aria-hidden="true"><use href=move || format!("#{}", name.get()) /></svg> }
}

#[component]
pub fn IconButton(
    #[prop(into)] icon: Signal<&'static str>,
    #[prop(into)] label: Signal<String>,
    /// A prop, because a listener spread onto a component is not replaced when Leptos rebuilds the view.
    on_click: impl Fn() + 'static,
    #[prop(optional)] large: bool,
    /// Each click of a double click counts.
    #[prop(optional)]
    repeats: bool,
    #[prop(optional, into)] disabled: Signal<bool>,
) -> impl IntoView {
    view! {
        <button type="button" class="icon-button" class:small=!large data-repeats=repeats aria-label=label title=label disabled=disabled on:click=move |_| on_click()>
            <Icon name=icon />
        </button>
    }
}

#[component]
pub fn CopyButton(label: &'static str, #[prop(into)] text: Signal<String>) -> impl IntoView {
    let toasts = use_model().toasts;
    let has_copied = RwSignal::new(false);
    let copy = move || {
        leptos::task::spawn_local(async move {
            if browser::copy(&text.get_untracked()).await {
                has_copied.try_set(true);
                set_timeout(move || has_copied.try_set(false).map_or((), drop), Duration::from_millis(1200));
            } else {
                toasts.show(Tone::Error, "Your browser did not allow copying.".to_owned());
            }
        });
    };
    view! { <IconButton icon=Signal::derive(move || if has_copied.get() { "check" } else { "copy" }) label=label on_click=copy /> }
}

#[component]
pub fn MatchCount(count: usize) -> impl IntoView {
    let (tone, noun) = match count {
        0 => ("error", "matches"),
        1 => ("success", "match"),
        _ => ("warning", "matches"),
    };
    view! { <span class="badge" data-tone=tone>{format!("{count} {noun}")}</span> }
}

/// A row of tabs, which the arrow keys move along.
#[component]
pub fn Tabs<T: Copy + PartialEq + Send + Sync + 'static>(
    class: &'static str,
    label: &'static str,
    chosen: RwSignal<T>,
    tabs: &'static [(T, &'static str)],
) -> impl IntoView {
    let tab = move |(index, &(value, name)): (usize, &(T, &'static str))| {
        let step = move |event: leptos::ev::KeyboardEvent| {
            let next = match event.key().as_str() {
                "ArrowRight" => (index + 1) % tabs.len(),
                "ArrowLeft" => (index + tabs.len() - 1) % tabs.len(),
                _ => return,
            };
            chosen.set(tabs[next].0);
            focus(
                event_target::<web_sys::Element>(&event)
                    .parent_element()
                    .and_then(|row| row.children().item(next as u32)),
            );
        };
        view! {
            <button
                role="tab"
                aria-selected=move || flag(chosen.get() == value)
                tabindex=move || if chosen.get() == value { "0" } else { "-1" }
                on:click=move |_| chosen.set(value)
                on:keydown=step
            >
                {name}
            </button>
        }
    };
    view! { <div class=class role="tablist" aria-label=label>{tabs.iter().enumerate().map(tab).collect_view()}</div> }
}

/// A choice among a few, all in view.
#[component]
pub fn Segmented<T: Copy + PartialEq + Send + Sync + 'static, Name: ToString>(
    label: &'static str,
    chosen: RwSignal<T>,
    choices: Vec<(T, Name)>,
) -> impl IntoView {
    let choice = move |(value, name): (T, Name)| {
        view! { <button aria-pressed=move || flag(chosen.get() == value) on:click=move |_| chosen.set(value)>{name.to_string()}</button> }
    };
    view! { <div class="segmented" role="group" aria-label=label>{choices.into_iter().map(choice).collect_view()}</div> }
}

/// The tone of a console's level, and its name.
pub fn level_of(level: String) -> (Option<&'static str>, String) {
    match level.as_str() {
        "pageerror" => (Some("error"), "page error".to_owned()),
        "error" | "assert" => (Some("error"), level),
        "warn" | "warning" | "notice" => (Some("warning"), level),
        _ => (None, level),
    }
}

/// A line of a console.
#[component]
pub fn Message(level: String, text: String) -> impl IntoView {
    let (tone, level) = level_of(level);

    view! { <li class="message" data-tone=tone><span class="message-level">{level}</span><pre>{text}</pre></li> }
}

/// A stored picture of the page. One that is no longer kept leaves its place empty.
#[component]
pub fn Thumbnail(picture: u64) -> impl IntoView {
    let is_gone = RwSignal::new(false);
    let address = move || format!("/pictures/{picture}");
    view! {
        <a class="thumbnail" href=address target="_blank" aria-label="The page after this step" hidden=is_gone>
            <img alt="" loading="lazy" src=address on:error=move |_| is_gone.set(true) />
        </a>
    }
}

/// A panel is made when it is first shown, and from then on only hidden, so that what was typed or opened in it stays.
#[component]
pub fn Kept<T: Copy + PartialEq + Send + Sync + 'static>(
    shown: RwSignal<T>,
    own: T,
    children: ChildrenFn,
) -> impl IntoView {
    let was_shown = Memo::new(move |was| was == Some(&true) || shown.get() == own);
    view! { <div class="panel" hidden=move || shown.get() != own><Show when=move || was_shown.get()>{children()}</Show></div> }
}
