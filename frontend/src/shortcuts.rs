//! The keys that work across the window, and the list of all shortcuts.

use crate::model::use_model;
use crate::widgets::{Modal, focus};
use footlight_protocol::view::Browse;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

const ADDRESS: &str = ".address input";
/// Each region in the order of F6, with what takes its focus.
const REGIONS: [(&str, &str); 4] = [
    (".top-bar", ADDRESS),
    (".live-view", ".screen-keyboard, .stage button"),
    (".side-panel", ".panel-tabs [aria-selected=true]"),
    (".console", ".cm-content"),
];

const LISTED: &[(&str, &[(&str, &str)])] = &[
    (
        "Anywhere",
        &[
            ("F6", "Next region: the address bar, the page, the side panel, the editor"),
            ("Shift+F6", "Previous region"),
            ("Ctrl+L", "The address bar"),
            ("Ctrl+/", "This list, unless the page has the keys"),
            ("Esc", "Stop picking"),
        ],
    ),
    (
        "In the page",
        &[("F5, Ctrl+R", "Reload"), ("Alt+←, Alt+→", "Back and forward"), ("Esc, Esc", "Leave for the editor")],
    ),
    (
        "In the editor",
        &[
            ("Enter", "Run"),
            ("Shift+Enter", "Add a line"),
            ("↑, ↓", "History"),
            ("Tab, Ctrl+Space", "Complete"),
            ("/", "Commands"),
        ],
    ),
    ("In the timeline", &[("↑, ↓", "An earlier or a later call")]),
];

pub enum Shortcut {
    Browse(Browse),
    Address,
    /// By so many places in `REGIONS`.
    Region(usize),
    List,
}

fn is_in(element: &web_sys::Element, selector: &str) -> bool {
    element.closest(selector).is_ok_and(|found| found.is_some())
}

impl Shortcut {
    pub fn of(event: &KeyboardEvent) -> Option<Self> {
        let target = event.target()?.dyn_into::<web_sys::Element>().ok()?;
        let is_in_page = is_in(&target, ".screen-keyboard");
        // On a Mac these keys move by a word, and Control and a letter edit text.
        let is_mac = window().navigator().platform().is_ok_and(|name| name.starts_with("Mac"));
        let has_command = (if is_mac { event.meta_key() } else { event.ctrl_key() }) && !event.alt_key();
        let has_alt = event.alt_key() && !is_mac && !event.ctrl_key() && !event.shift_key();
        Some(match event.key().as_str() {
            "F6" => Self::Region(if event.shift_key() { REGIONS.len() - 1 } else { 1 }),
            "l" if has_command => Self::Address,
            "/" if has_command && !is_in_page => Self::List,
            "F5" if is_in_page => Self::Browse(Browse::Reload),
            "r" if is_in_page && has_command => Self::Browse(Browse::Reload),
            "ArrowLeft" if is_in_page && has_alt => Self::Browse(Browse::Back),
            "ArrowRight" if is_in_page && has_alt => Self::Browse(Browse::Forward),
            _ => return None,
        })
    }
}

fn move_focus(places: usize) {
    let active = document().active_element();
    let from = REGIONS.iter().position(|(region, _)| active.as_ref().is_some_and(|active| is_in(active, region)));
    let regions = (1..=REGIONS.len()).map(|turn| REGIONS[(from.unwrap_or(0) + turn * places) % REGIONS.len()]);
    focus(regions.into_iter().find_map(|(_, target)| document().query_selector(target).ok().flatten()));
}

#[component]
pub fn Shortcuts() -> impl IntoView {
    let model = use_model();
    let is_listed = RwSignal::new(false);
    window_event_listener(leptos::ev::keydown, move |event| {
        let Some(shortcut) = Shortcut::of(&event) else { return };
        event.prevent_default();
        match shortcut {
            Shortcut::Browse(_) if event.repeat() => {}
            Shortcut::Browse(command) => model.browse(command),
            Shortcut::Address => focus(document().query_selector(ADDRESS).ok().flatten()),
            Shortcut::Region(places) => move_focus(places),
            Shortcut::List => is_listed.set(true),
        }
    });
    let row = |(keys, what): &(&'static str, &'static str)| view! { <dt><kbd>{*keys}</kbd></dt><dd>{*what}</dd> };
    let group = move |(title, rows): &(&'static str, &'static [_])| {
        view! { <h3 class="caption">{*title}</h3><dl class="shortcuts">{rows.iter().map(row).collect_view()}</dl> }
    };
    view! {
        <button class="shortcuts-button" on:click=move |_| is_listed.set(true)>"Shortcuts"</button>
        <Show when=move || is_listed.get()>
            <Modal title="Shortcuts" on_close=move || is_listed.set(false)>
                <section class="shortcut-groups" aria-label="Keys" tabindex="0">{LISTED.iter().map(group).collect_view()}</section>
                <p class="muted">"On a Mac, Command stands for Ctrl."</p>
            </Modal>
        </Show>
    }
}
