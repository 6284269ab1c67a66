//! Makes a double click count once. Its second press would land on whatever the first has put in that place.

use leptos::prelude::{document, window};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, MouseEvent};

const CONTROLS: &str = "button, a, [role='option'], .screen-picture, .page-scrim";
/// Controls that people mean to press again and again. The live page has double clicks of its own.
const REPEATABLE: &str = "[data-repeats], .screen-picture";

/// A control, and whether a press on the live page would pick.
fn control_at(event: &MouseEvent) -> Option<(Element, bool)> {
    let target = event.target()?.dyn_into::<Element>().ok()?;
    // A double click in a field selects a word.
    let control = target.closest(CONTROLS).ok()?.filter(|_| !target.matches("input, textarea").unwrap_or(false))?;
    Some((control, matches!(document().query_selector("[data-picking='true']"), Ok(Some(_)))))
}

pub fn guard() {
    let first = RefCell::new(None);
    let is_ignored = Rc::new(Cell::new(false));
    let listener = Closure::<dyn Fn(MouseEvent)>::new(move |event: MouseEvent| {
        if event.type_() == "mousedown" {
            let control = control_at(&event);
            let is_meant = |(element, _): &(Element, bool)| {
                *first.borrow() == control && element.matches(REPEATABLE).unwrap_or(false)
            };
            is_ignored.set(event.detail() > 1 && control.as_ref().is_some_and(|control| !is_meant(control)));
            if event.detail() <= 1 {
                first.replace(control);
            }
        }
        // A click from the keyboard has no count.
        if is_ignored.get() && event.detail() > 1 {
            event.prevent_default();
            event.stop_immediate_propagation();
        }
    });
    let listener = listener.into_js_value();
    for kind in ["mousedown", "mouseup", "click"] {
        let _ = window().add_event_listener_with_callback_and_bool(kind, listener.unchecked_ref(), true);
    }
}
