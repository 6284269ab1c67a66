//! The console: the editor, and the result or the error under it.

mod editor;
mod explanation;
mod history;
mod model;
mod output;
mod pins;
mod value;

pub use editor::DRAFT;
pub use explanation::ExplanationView;
pub use model::ConsoleModel;
pub use value::{ShownValue, ValueView, json_excerpt};

use crate::model::{Link, use_model};
use crate::widgets::{Icon, MatchCount};
use editor::CodeEditor;
use footlight_protocol::methods::{self};
use leptos::prelude::*;
use output::Output;

#[component]
pub fn Console() -> impl IntoView {
    let model = use_model();
    let console = model.console;
    // The matches follow the text, and the page as it changes or scrolls.
    Effect::new(move || {
        console.text.track();
        model.track_page();
        console.refresh_preview();
    });
    // An entry from another tab, or from before a reload, can be stopped too.
    let is_running =
        Memo::new(move |_| console.is_waiting() || (model.log.is_running.get() && model.link.get() != Link::Lost));
    let count = Memo::new(move |_| console.preview.read().count);
    let pins = pins::Pins::load();
    view! {
        <section class="console" aria-label="Console">
            <div class="prompt">
                <Icon name="chevron-right" />
                <CodeEditor />
                <span class="match-count" role="status" aria-label="Matches">{move || count.get().map(|count| view! { <MatchCount count /> })}</span>
                <pins::PinButton pins />
                <button
                    class="button run-button"
                    class:primary=move || !is_running.get()
                    class:danger=is_running
                    disabled=move || !is_running.get() && console.text.read().trim().is_empty()
                    on:click=move |_| if is_running.get_untracked() { model.act(methods::Cancel {}) } else { console.run() }
                >
                    <Icon name=Signal::derive(move || if is_running.get() { "square" } else { "play" }) />
                    {move || if is_running.get() { "Stop" } else { "Run Code" }}
                </button>
            </div>
            <pins::PinList pins />
            <crate::timeline::HistoryStrip />
            <Output />
        </section>
    }
}
