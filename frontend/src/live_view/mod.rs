//! The live view: the tabs, and the page as a picture that takes input.

mod keyboard;
mod outlines;
mod prompts;
mod screen;
mod select_list;
mod tab_strip;

use crate::model::{Link, use_model};
use crate::toasts::ToastArea;
use crate::widgets::Icon;
use footlight_protocol::message::Request;
use footlight_protocol::view::Browse;
use leptos::prelude::*;

#[component]
pub fn LiveView() -> impl IntoView {
    let model = use_model();
    let has_page = move || model.view.with(|view| view.shown.is_some() || view.session_name.is_empty());
    view! {
        <section class="live-view" aria-label="Live view">
            <tab_strip::TabStrip />
            <HaltBar />
            <WayBackBar />
            <div class="stage">
                <Show when=has_page fallback=NoPage><screen::Screen /></Show>
                <prompts::PagePrompt />
            </div>
            <Show when=move || model.link.get() == Link::Lost>
                <div class="connection-lost" role="alert"><Icon name="unplug" />"Connection lost. Reconnecting…"</div>
            </Show>
            <ToastArea />
        </section>
    }
}

#[component]
fn NoPage() -> impl IntoView {
    let model = use_model();
    move || {
        let (icon, title, advice, action) = if model.view.read().browser_connected {
            ("app-window", "No page is open", "Open a tab, or enter an address above.", "Open a tab")
        } else {
            ("unplug", "The browser has gone", "It was closed, or it crashed.", "Start a new one")
        };
        view! {
            <div class="empty">
                <Icon name=icon />
                <h2>{title}</h2>
                <p>{advice}</p>
                <button class="button primary" on:click=move |_| model.browse(Browse::Reload)>{action}</button>
            </div>
        }
    }
}

/// Where `footlight run --debug` has halted a test.
#[component]
fn HaltBar() -> impl IntoView {
    let model = use_model();
    let halt = Memo::new(move |_| model.test.read().halt.clone());
    move || {
        let halt = halt.get()?;
        let (tone, verb) = if halt.error.is_some() { ("error", "failed at") } else { ("info", "paused at") };
        Some(view! {
            <div class="halt-bar" role="status" aria-label="Halted test" data-tone=tone>
                <Icon name="pause" />
                <span class="truncate spacer"><b>{halt.test}</b>" "{verb}" "<code>{halt.place}</code></span>
                <button class="button primary small" on:click=move |_| model.act(&Request::ResumeRun {})><Icon name="play" />"Resume"</button>
            </div>
        })
    }
}

/// After a crash, offers the page that was lost, and the checkpoints.
#[component]
fn WayBackBar() -> impl IntoView {
    const CHECKPOINTS_OFFERED: usize = 2;
    let model = use_model();
    let lost = Memo::new(move |_| model.view.read().lost_address.clone());
    let checkpoints = Memo::new(move |_| model.test.read().checkpoints.clone());
    let restore = move |name: String| {
        let label = format!("Restore “{name}”");
        view! { <button class="button small" on:click=move |_| model.act(&Request::RestoreCheckpoint { name: name.clone() })>{label}</button> }
    };
    move || {
        let address = lost.get()?;
        let open = Browse::Open { address: address.clone() };
        Some(view! {
            <div class="halt-bar" role="status" aria-label="Lost page" data-tone="warning">
                <Icon name="unplug" />
                <span class="truncate spacer">"A crash has closed "<code>{address}</code></span>
                {move || checkpoints.get().into_iter().take(CHECKPOINTS_OFFERED).map(restore).collect_view()}
                <button class="button primary small" on:click=move |_| model.browse(open.clone())>"Return to it"</button>
            </div>
        })
    }
}
