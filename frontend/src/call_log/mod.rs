//! The call log, newest first.

mod entry;
mod examples;
mod snapshots;

pub use entry::{status_mark, status_name};
pub use snapshots::Lightbox;

use crate::model::{Link, Rows, use_model};
use crate::widgets::{IconButton, flag};
use entry::Entry;
use examples::Examples;
use footlight_protocol::call_log::{LogEntry, LoggedCall, OutputLine, Status};
use footlight_protocol::methods::{self};
use leptos::prelude::*;

/// How many entries are drawn at a time. Drawing all that are kept would stall the window.
const BATCH: usize = 100;

#[derive(Clone, Copy, Default)]
pub struct LogModel {
    entries: Rows<LogEntry>,
    pub is_running: RwSignal<bool>,
    /// What the newest call that is running waits for.
    pub waiting: RwSignal<Option<String>>,
    /// Why it does, after the call as code.
    pub diagnosis: RwSignal<Option<(String, footlight_protocol::inspect::Explanation)>>,
    wants_examples: RwSignal<bool>,
    /// The call whose pictures are enlarged.
    enlarged: RwSignal<Option<(LoggedCall, footlight_protocol::timeline::Phase)>>,
}

impl LogModel {
    pub fn merge(self, entries: Vec<LogEntry>, reset: bool) {
        self.entries.merge(entries, reset, |entry| entry.id, |_| false);
        let rows = untrack(|| self.entries.get());
        self.is_running.set(rows.iter().any(|(_, entry)| entry.read_untracked().status == Status::InProgress));
        self.waiting.set(rows.iter().rev().find_map(|(_, row)| entry::waiting_for(&row.read_untracked())));
        let diagnosis_in = |entry: &LogEntry| {
            let mut running = entry.calls.iter().rev().filter(|call| call.status == Status::InProgress);
            running.find_map(|call| Some((call.title.clone(), call.explanation.clone()?)))
        };
        let diagnosis = rows.iter().rev().find_map(|(_, row)| row.with_untracked(diagnosis_in));
        if *self.diagnosis.read_untracked() != diagnosis {
            self.diagnosis.set(diagnosis);
        }
    }

    /// That of the newest entry with this code.
    pub fn output_of(self, code: &str) -> Vec<OutputLine> {
        let rows = self.entries.get();
        let row = rows.iter().rfind(|(_, entry)| entry.read_untracked().code.trim() == code.trim());
        row.map(|(_, entry)| entry.read().output.clone()).unwrap_or_default()
    }

    /// Makes the effect that calls it run again after each change to the log.
    pub fn track(self) {
        self.entries.len();
    }
}

#[component]
pub fn CallLogActions() -> impl IntoView {
    let model = use_model();
    let wanted = model.log.wants_examples;
    view! {
        <IconButton icon="lightbulb" label="Examples" attr:aria-pressed=move || flag(wanted.get()) on_click=move || wanted.update(|wanted| *wanted = !*wanted) />
        <IconButton icon="ban" label="Clear" on_click=move || model.act(methods::ClearCallLog {}) />
    }
}

#[component]
pub fn CallLog() -> impl IntoView {
    let model = use_model();
    let log = model.log;
    let shown = RwSignal::new(BATCH);
    let has_older = move || log.entries.len() > shown.get();
    view! {
        <div class="panel-scroll" role="tabpanel" aria-label="Entries">
            <Show when=move || model.link.get() != Link::Opening && (log.entries.is_empty() || log.wants_examples.get())><Examples /></Show>
            <div role="log" aria-label="Call log">
                <For each=move || log.entries.newest(shown.get()) key=|(id, _)| *id children=|(_, entry)| view! { <Entry entry=entry.into() /> } />
            </div>
            <Show when=has_older>
                <button class="button quiet older-entries" on:click=move |_| shown.update(|shown| *shown += BATCH)>"Show older entries"</button>
            </Show>
        </div>
    }
}
