//! The bar over the page that offers the way back after a crash.

use crate::model::use_model;
use crate::widgets::{Icon, IconButton};
use footlight_protocol::methods::{self};
use footlight_protocol::view::Browse;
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
