//! The bars by the page: the way back after a crash, and downloads.

use crate::model::use_model;
use crate::widgets::{Icon, IconButton};
use footlight_protocol::methods::{self};
use footlight_protocol::view::{Browse, DownloadView};
use leptos::prelude::*;

const CHECKPOINTS_OFFERED: usize = 2;

/// After a crash, offers the page that was lost, and the checkpoints.
#[component]
pub fn RecoveryBar() -> impl IntoView {
    let model = use_model();
    let lost = Memo::new(move |_| model.view.read().lost_address.clone());
    let is_dismissed = RwSignal::new(false);
    Effect::new(move || {
        if lost.read().is_none() {
            is_dismissed.set(false);
        }
    });
    let checkpoints = Memo::new(move |_| model.test.read().checkpoints.clone());
    let restore = move |name: String| {
        let label = format!("Restore “{name}”");
        view! {
            <button class="button small" title="Undo in the Test tab brings back the test as it is now" on:click=move |_| model.act(methods::RestoreCheckpoint { name: name.clone(), unless_steps_are_dropped: Some(false) })>
                <span class="truncate">{label}</span>
            </button>
        }
    };
    move || {
        let address = lost.get().filter(|_| !is_dismissed.get())?;
        let (open, title) = (Browse::Open { address: address.clone() }, address.clone());
        Some(view! {
            <div class="page-bar" role="status" aria-label="Lost page" data-tone="warning">
                <Icon name="unplug" />
                <span class="truncate spacer" title=title>"Lost in a crash: "<code>{address}</code></span>
                {move || checkpoints.get().into_iter().take(CHECKPOINTS_OFFERED).map(restore).collect_view()}
                <button class="button primary small" on:click=move |_| model.browse(open.clone())>"Return to it"</button>
                <IconButton icon="x" label="Dismiss" on_click=move || is_dismissed.set(true) />
            </div>
        })
    }
}

/// It lies over the picture, which would otherwise shrink under the pointer.
#[component]
pub fn Downloads() -> impl IntoView {
    let model = use_model();
    let downloads = Memo::new(move |_| model.view.read().downloads.clone());
    let row = move |DownloadView { id, name, has_ended, failure }| {
        let state = match failure {
            Some(failure) => view! { <span class="badge" data-tone="error">{failure}</span> }.into_any(),
            None if has_ended => view! { <a class="button primary small" href=format!("/downloads/{id}") download=name.clone()>"Save"</a> }.into_any(),
            None => view! { <span class="spinner" role="img" aria-label="Downloading" /> }.into_any(),
        };
        let label = format!("Dismiss {name}");
        view! {
            <div class="download">
                <Icon name="arrow-down-to-line" />
                <span class="truncate spacer">{name}</span>
                {state}
                <IconButton icon="x" label on_click=move || model.act(methods::DismissDownload { download: id }) />
            </div>
        }
    };
    view! { <div class="downloads" role="log" aria-label="Downloads">{move || downloads.get().into_iter().map(row).collect_view()}</div> }
}
