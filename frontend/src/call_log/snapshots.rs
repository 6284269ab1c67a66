//! Looking back: the page before and after an action.

use crate::model::use_model;
use crate::widgets::{IconButton, Segmented, percent};
use footlight_protocol::call_log::{LoggedCall, Snapshot};
use footlight_protocol::timeline::Phase;
use leptos::html::Dialog;
use leptos::prelude::*;

const PHASES: &[(Phase, &str)] = &[(Phase::Before, "Before"), (Phase::After, "After")];

fn snapshot_of(call: &LoggedCall, phase: Phase) -> Option<Snapshot> {
    if phase == Phase::Before { call.before } else { call.after }
}

#[component]
fn Picture(snapshot: Snapshot, alt: &'static str) -> impl IntoView {
    let Snapshot { picture, size, point } = snapshot;
    let is_gone = RwSignal::new(false);
    let mark = point.map(|at| view! { <span class="click-point" style:left=percent(at.x, size.width) style:top=percent(at.y, size.height) /> });
    view! {
        <span class="snapshot" hidden=is_gone>
            <img alt=alt loading="lazy" src=format!("/pictures/{picture}") on:error=move |_| is_gone.set(true) />
            {mark}
        </span>
        <Show when=move || is_gone.get()><span class="empty">"No longer kept"</span></Show>
    }
}

#[component]
pub fn Snapshots(call: LoggedCall) -> impl IntoView {
    let enlarged = use_model().log.enlarged;
    let thumbnail = |&(moment, name): &(Phase, &'static str)| {
        let (snapshot, call) = (snapshot_of(&call, moment)?, call.clone());
        Some(
            view! { <button title="Enlarge" on:click=move |_| enlarged.set(Some((call.clone(), moment)))><Picture snapshot alt="" />{name}</button> },
        )
    };
    view! { <div class="snapshots">{PHASES.iter().map(thumbnail).collect_view()}</div> }
}

#[component]
pub fn Lightbox() -> impl IntoView {
    let model = use_model();
    let enlarged = model.log.enlarged;
    move || {
        let (call, moment) = enlarged.get()?;
        let (moment, title) = (RwSignal::new(moment), call.title.clone());
        let dialog = NodeRef::<Dialog>::new();
        dialog.on_load(|dialog| drop(dialog.show_modal()));
        let id = call.id;
        let inspect = move |_| {
            model.show_moment(id, moment.get_untracked());
            enlarged.set(None);
        };
        let picture = move || {
            let alt =
                if moment.get() == Phase::Before { "The page before the action" } else { "The page after the action" };
            snapshot_of(&call, moment.get()).map(|snapshot| view! { <Picture snapshot alt /> })
        };
        Some(view! {
            <dialog class="lightbox" aria-label="Snapshot" node_ref=dialog on:close=move |_: web_sys::Event| enlarged.set(None)>
                <header>
                    <code class="truncate">{title}</code>
                    <Segmented label="Moment" chosen=moment choices=PHASES.to_vec() />
                    <button class="button" title="Put this moment in the live view, for the picker and the console" on:click=inspect>"Go to this moment"</button>
                    <IconButton icon="x" label="Close" large=true on_click=move || dialog.get().iter().for_each(|dialog| dialog.close()) />
                </header>
                {picture}
            </dialog>
        })
    }
}
