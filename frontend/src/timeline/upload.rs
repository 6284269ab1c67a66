//! Opens a trace that is dropped on the window, in a session of its own.

use crate::model::Model;
use crate::toasts::Tone;
use leptos::ev::{DragEvent, dragover, drop};
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, RequestInit, Response};

fn has_files(event: &DragEvent) -> bool {
    event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0))
}

/// Gives whether the server took it, and its answer.
async fn upload(file: &File) -> Result<(bool, String), JsValue> {
    let options = RequestInit::new();
    options.set_method("POST");
    options.set_body(file);
    let url = format!("/traces?name={}", js_sys::encode_uri_component(&file.name()));
    let response: Response = JsFuture::from(window().fetch_with_str_and_init(&url, &options)).await?.unchecked_into();
    Ok((response.ok(), JsFuture::from(response.text()?).await?.as_string().unwrap_or_default()))
}

pub fn accept_dropped_traces(model: Model) {
    // Without this, the browser would leave the console to open the file.
    window_event_listener(dragover, |event| {
        if has_files(&event) {
            event.prevent_default();
        }
    });
    window_event_listener(drop, move |event| {
        let Some(file) = event.data_transfer().and_then(|data| data.files()?.get(0)) else { return };
        event.prevent_default();
        model.toasts.show(Tone::Info, format!("Opening {}…", file.name()));
        leptos::task::spawn_local(async move {
            match upload(&file).await {
                Ok((true, session)) => model.switch_session(&session),
                Ok((false, problem)) => model.toasts.show(Tone::Error, problem),
                Err(_) => model
                    .toasts
                    .show(Tone::Error, format!("{} could not be sent. Drop a zip, and not a folder.", file.name())),
            }
        });
    });
}
