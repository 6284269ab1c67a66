//! The live view: the tabs, and the page as a picture that takes input.

mod bars;
mod keyboard;
mod outlines;
mod prompts;
mod screen;
mod select_list;
mod tab_strip;

use crate::model::{Link, use_model};
use crate::toasts::ToastArea;
use crate::widgets::Icon;
use footlight_protocol::view::Browse;
use leptos::prelude::*;

#[component]
pub fn LiveView() -> impl IntoView {
    let model = use_model();
    let has_page = move || model.view.with(|view| view.shown.is_some() || view.session_name.is_empty());
    // A crashed tab keeps its last picture, which must not pass for a live one.
    let has_crashed = move || {
        model.view.with(|view| view.shown_tab().is_some_and(|tab| view.lost_address.as_ref() == Some(&tab.url)))
    };
    let has_run_ended = move || model.test.read().debug.as_ref().is_some_and(|debug| debug.ending.is_some());
    view! {
        <section class="live-view" aria-label="Live view">
            <tab_strip::TabStrip />
            <crate::debug::DebugBar />
            <crate::timeline::MomentBar />
            <bars::RecoveryBar />
            <div class="stage" class:crashed=has_crashed class:past=move || model.view.read().moment.is_some()>
                <Show when=has_page fallback=NoPage><screen::Screen /></Show>
                <bars::Downloads />
                <prompts::PagePrompt />
            </div>
            <Show when=move || model.link.get() == Link::Lost && !has_run_ended()>
                <div class="connection-lost" role="alert"><Icon name="unplug" />"Connection lost. Reconnecting…"</div>
            </Show>
            <ToastArea />
        </section>
    }
}

#[component]
fn NoPage() -> impl IntoView {
    let model = use_model();
    let is_debugging = Memo::new(move |_| model.is_debugging());
    move || {
        if is_debugging.get() {
            return view! { <div class="empty"><Icon name="app-window" /><h2>"The test has no page open"</h2></div> }
                .into_any();
        }
        let (icon, title, advice, action) = if model.view.read().browser_connected {
            ("app-window", "No page is open", "Open a tab, or enter a URL above.", "Open a tab")
        } else {
            (
                "unplug",
                "The browser has gone",
                "It was closed, or it crashed. A new one starts with no cookies.",
                "Start a new one",
            )
        };
        // The bar above has the better offer, if it has one.
        let class = if model.view.read().lost_address.is_some() { "button" } else { "button primary" };
        view! {
            <div class="empty">
                <Icon name=icon />
                <h2>{title}</h2>
                <p>{advice}</p>
                <button class=class on:click=move |_| model.browse(Browse::Reload)>{action}</button>
            </div>
        }
        .into_any()
    }
}
