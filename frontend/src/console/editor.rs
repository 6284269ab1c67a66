//! CodeMirror, through the glue in `frontend/editor`.

use crate::model::{Model, use_model};
use crate::{browser, connection};
use footlight_protocol::methods::{self};
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

/// Text that has not been run. What has been is in the history.
pub const DRAFT: &str = "editor";

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Editor;

    #[wasm_bindgen(js_namespace = footlightEditor)]
    fn create(parent: &web_sys::Element, callbacks: &js_sys::Object) -> Editor;
    #[wasm_bindgen(method, js_name = setText)]
    pub fn set_text(this: &Editor, text: &str);
    #[wasm_bindgen(method)]
    pub fn focus(this: &Editor);
    #[wasm_bindgen(method, js_name = markRun)]
    pub fn mark_run(this: &Editor);
    #[wasm_bindgen(method, js_name = markError)]
    pub fn mark_error(this: &Editor, line: u32, column: u32, message: &str);
}

fn callbacks(Model { console, inspector, .. }: Model) -> js_sys::Object {
    let walk = move |direction: i32| console.history.write_value().step(direction < 0, &console.text.read_untracked());
    let complete = |code: String| {
        wasm_bindgen_futures::future_to_promise(async move {
            let found = connection::call(methods::Complete { code }).await;
            Ok(serde_json::to_string(&found.unwrap_or_default()).unwrap_or_default().into())
        })
    };
    let on_change = move |text: String| {
        browser::save_draft(DRAFT, &text);
        console.text.set(text);
    };
    let callbacks = js_sys::Object::new();
    for (name, callback) in [
        ("onRun", Closure::<dyn Fn()>::new(move || console.run()).into_js_value()),
        ("onChange", Closure::<dyn Fn(String)>::new(on_change).into_js_value()),
        ("onHistory", Closure::<dyn Fn(i32) -> Option<String>>::new(walk).into_js_value()),
        ("onEscape", Closure::<dyn Fn()>::new(move || inspector.stop_picking()).into_js_value()),
        ("complete", Closure::<dyn Fn(String) -> js_sys::Promise>::new(complete).into_js_value()),
    ] {
        let _ = js_sys::Reflect::set(&callbacks, &name.into(), &callback);
    }
    callbacks
}

#[component]
pub fn CodeEditor() -> impl IntoView {
    let model = use_model();
    let parent = NodeRef::<Div>::new();
    parent.on_load(move |parent| {
        let editor = create(&parent, &callbacks(model));
        editor.set_text(&browser::load_draft(DRAFT));
        editor.focus();
        model.console.editor.set_value(Some(editor));
    });
    view! { <div class="editor" node_ref=parent /> }
}
