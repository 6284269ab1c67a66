//! A page's dialog or file chooser, asked of the person.

use crate::model::{Model, use_model};
use crate::toasts::Tone;
use crate::widgets::focus;
use base64::prelude::{BASE64_STANDARD, Engine};
use footlight_protocol::Id;
use footlight_protocol::methods::{self};
use footlight_protocol::view::{FilePayload, Prompt, PromptAnswer};
use leptos::html::{Form, Input};
use leptos::prelude::*;

/// With base64's overhead, this fits in one message.
const MOST_UPLOAD_BYTES: f64 = 64e6;

pub fn answer(model: Model, answer: PromptAnswer) {
    model.act(methods::AnswerPrompt(answer));
    focus(document().query_selector(".screen-keyboard").ok().flatten());
}

/// A page may ask at any moment, and must not take the keys from someone who is typing in the console.
pub fn focus_unless_typing(element: Option<web_sys::Element>) {
    const FIELDS: &str = ":is(input, textarea, [contenteditable]):not(.screen-keyboard)";
    if !document().active_element().is_some_and(|active| active.matches(FIELDS).unwrap_or(false)) {
        focus(element);
    }
}

pub fn decline(model: Model, id: Id) {
    answer(model, PromptAnswer { id, ..PromptAnswer::default() });
}

#[component]
pub fn PagePrompt() -> impl IntoView {
    let model = use_model();
    let prompt = Memo::new(move |_| model.view.read().prompt.clone());
    let dialog = move |prompt| match prompt {
        Prompt::Dialog { id, kind, message, default_value, asks_for_secret } => {
            Some(view! { <Dialog id kind message default_value asks_for_secret /> }.into_any())
        }
        Prompt::FileChooser { id, multiple, accept, is_folder } => {
            Some(view! { <FileChooser id multiple accept is_folder /> }.into_any())
        }
        Prompt::Login { id, origin } => Some(view! { <Login id origin /> }.into_any()),
        Prompt::Select { .. } | Prompt::Suggestions { .. } => None,
    };
    view! { <For each=move || prompt.get() key=Prompt::id children=dialog /> }
}

#[component]
fn Dialog(id: Id, kind: String, message: String, default_value: String, asks_for_secret: bool) -> impl IntoView {
    let model = use_model();
    let (title, message) = match kind.as_str() {
        "alert" => ("The page says", message),
        "beforeunload" => ("Leave this page?", "Changes that you made may not be saved.".to_owned()),
        _ => ("The page asks", message),
    };
    let text = RwSignal::new(default_value.clone());
    let form = NodeRef::<Form>::new();
    // No button gets the focus, or a space that was meant for the page would press it.
    form.on_load(|form| focus_unless_typing(form.query_selector("input").ok().flatten().or(Some(form.into()))));
    let accept = move || {
        answer(model, PromptAnswer { id, accept: true, text: Some(text.get_untracked()), ..PromptAnswer::default() });
    };
    let select_all = |event: leptos::ev::FocusEvent| event_target::<web_sys::HtmlInputElement>(&event).select();
    let on_key = move |event: leptos::ev::KeyboardEvent| {
        if event.key() == "Enter" && event.target() == event.current_target() && !event.repeat() {
            accept();
        }
    };
    view! {
        <div class="page-scrim" on:keydown=move |event| if event.key() == "Escape" { decline(model, id) }>
            <form node_ref=form class="page-dialog" role="alertdialog" aria-label="Page dialog" aria-describedby="dialog-message" tabindex="-1" on:keydown=on_key on:submit=move |event| { event.prevent_default(); accept() }>
                <h2>{title}</h2>
                <p id="dialog-message" tabindex="0">{message}</p>
                {(kind == "prompt").then(|| view! { <div class="field"><input type=if asks_for_secret { "password" } else { "text" } aria-label="Answer" value=default_value on:input=move |event| text.set(event_target_value(&event)) on:focus=select_all /></div> })}
                <div class="page-dialog-actions">
                    {(kind != "alert").then(|| view! { <button class="button" type="button" on:click=move |_| decline(model, id)>"Cancel"</button> })}
                    <button class="button primary">"OK"</button>
                </div>
            </form>
        </div>
    }
}

#[component]
fn Login(id: Id, origin: String) -> impl IntoView {
    let model = use_model();
    let (name, password, form) = (RwSignal::default(), RwSignal::default(), NodeRef::<Form>::new());
    form.on_load(|form| focus_unless_typing(form.query_selector("input").ok().flatten()));
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let (text, password) = (Some(name.get_untracked()), Some(password.get_untracked()));
        answer(model, PromptAnswer { id, accept: true, text, password, ..PromptAnswer::default() });
    };
    view! {
        <div class="page-scrim" on:keydown=move |event| if event.key() == "Escape" { decline(model, id) }>
            <form node_ref=form class="page-dialog" role="dialog" aria-label="Log in" on:submit=submit>
                <h2>"The server asks for a login"</h2>
                <p>{origin}</p>
                <div class="field"><input aria-label="User name" placeholder="User name" autocomplete="off" bind:value=name /></div>
                <div class="field"><input type="password" aria-label="Password" placeholder="Password" autocomplete="off" bind:value=password /></div>
                <div class="page-dialog-actions">
                    <button class="button" type="button" on:click=move |_| decline(model, id)>"Cancel"</button>
                    <button class="button primary">"Log in"</button>
                </div>
            </form>
        </div>
    }
}

#[component]
fn FileChooser(id: Id, multiple: bool, accept: String, is_folder: bool) -> impl IntoView {
    let model = use_model();
    let input = NodeRef::<Input>::new();
    input.on_load(move |input| {
        input.set_webkitdirectory(is_folder);
        focus_unless_typing(Some(input.into()));
    });
    let wanted = match (is_folder, multiple) {
        (true, _) => "a folder",
        (false, true) => "files",
        (false, false) => "a file",
    };
    let upload = move |_| {
        let Some(list) = input.get_untracked().and_then(|input| input.files()).filter(|list| list.length() > 0) else {
            return;
        };
        leptos::task::spawn_local(async move {
            match read_files((0..list.length()).filter_map(|index| list.item(index)).collect()).await {
                Ok(files) => answer(model, PromptAnswer { id, accept: true, files, ..PromptAnswer::default() }),
                Err(problem) => model.toasts.show(Tone::Error, problem),
            }
        });
    };
    view! {
        <div class="page-scrim" on:keydown=move |event| if event.key() == "Escape" { decline(model, id) }>
            <div class="page-dialog" role="dialog" aria-label="File chooser">
                <h2>{format!("The page asks for {wanted}")}</h2>
                <input node_ref=input type="file" aria-label="Files to upload" multiple=multiple accept=accept on:change=upload />
                <div class="page-dialog-actions"><button class="button" on:click=move |_| decline(model, id)>"Cancel"</button></div>
            </div>
        </div>
    }
}

async fn read_files(files: Vec<web_sys::File>) -> Result<Vec<FilePayload>, String> {
    if files.iter().map(|file| file.size()).sum::<f64>() > MOST_UPLOAD_BYTES {
        return Err("That is more than 64 MB. Use setInputFiles() with the file's path.".to_owned());
    }
    let mut payloads = Vec::new();
    for file in files {
        let buffer = wasm_bindgen_futures::JsFuture::from(file.array_buffer()).await;
        let bytes =
            js_sys::Uint8Array::new(&buffer.map_err(|_| format!("{} could not be read.", file.name()))?).to_vec();
        let path = js_sys::Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string());
        payloads.push(FilePayload {
            name: path.filter(|path| !path.is_empty()).unwrap_or_else(|| file.name()),
            mime_type: file.type_(),
            base64: BASE64_STANDARD.encode(bytes),
        });
    }
    Ok(payloads)
}
