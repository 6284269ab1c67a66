//! Looking back: the page before and after an action.

use crate::model::use_model;
use crate::widgets::{IconButton, Segmented, percent};
use footlight_protocol::call_log::{LoggedCall, Snapshot};
use leptos::html::Dialog;
use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    Before,
    After,
}

const MOMENTS: &[(Moment, &str)] = &[(Moment::Before, "Before"), (Moment::After, "After")];

impl Moment {
    fn of(self, call: &LoggedCall) -> Option<Snapshot> {
        if self == Self::Before { call.before } else { call.after }
    }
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
    let thumbnail = |&(moment, name): &(Moment, &'static str)| {
        let (snapshot, call) = (moment.of(&call)?, call.clone());
        Some(
            view! { <button title="Enlarge" on:click=move |_| enlarged.set(Some((call.clone(), moment)))><Picture snapshot alt="" />{name}</button> },
        )
    };
    view! { <div class="snapshots">{MOMENTS.iter().map(thumbnail).collect_view()}</div> }
}

#[component]
pub fn Lightbox() -> impl IntoView {
    let enlarged = use_model().log.enlarged;
    move || {
        let (call, moment) = enlarged.get()?;
        let (moment, title) = (RwSignal::new(moment), call.title.clone());
        let dialog = NodeRef::<Dialog>::new();
        dialog.on_load(|dialog| drop(dialog.show_modal()));
        let picture = move || {
            let alt =
                if moment.get() == Moment::Before { "The page before the action" } else { "The page after the action" };
            moment.get().of(&call).map(|snapshot| view! { <Picture snapshot alt /> })
        };
        Some(view! {
            <dialog class="lightbox" aria-label="Snapshot" node_ref=dialog on:close=move |_: web_sys::Event| enlarged.set(None)>
                <header>
                    <code class="truncate">{title}</code>
                    <Segmented label="Moment" chosen=moment choices=MOMENTS.to_vec() />
                    <IconButton icon="x" label="Close" large=true on_click=move || dialog.get().iter().for_each(|dialog| dialog.close()) />
                </header>
                {picture}
            </dialog>
        })
    }
}
