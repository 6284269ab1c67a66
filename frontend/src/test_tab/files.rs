//! Opening, saving and exporting a test.

use crate::connection;
use crate::model::{Model, use_model};
use crate::toasts::Tone;
use crate::widgets::{CopyButton, LineForm, Modal, Segmented, problem_view};
use footlight_protocol::methods::{self};
use footlight_protocol::test::{ExportFormat, TestFile, TestView, slug};
use footlight_protocol::{Failure, Id};
use leptos::prelude::*;
use leptos::task::spawn_local;

/// The name, the format and the file name of each export.
fn formats(test: &TestView) -> Vec<(String, ExportFormat, String)> {
    let name = slug(&test.name);
    let own = [
        ("TypeScript".to_owned(), ExportFormat::Ts, format!("{name}.spec.ts")),
        ("JavaScript".to_owned(), ExportFormat::Js, format!("{name}.spec.js")),
        ("Python".to_owned(), ExportFormat::Python, format!("test_{}.py", name.replace('-', "_"))),
    ];
    let added = test
        .plugin_formats
        .iter()
        .map(|it| (it.name.clone(), ExportFormat::named(&it.name), format!("{name}.{}", it.extension)));
    own.into_iter().chain(added.filter(|(_, format, _)| matches!(format, ExportFormat::OfPlugin(_)))).collect()
}

pub fn save(model: Model, path: Option<String>, overwrite: bool, then: impl FnOnce(Result<(), Failure>) + 'static) {
    let reply = connection::call(methods::SaveTest { path, overwrite: Some(overwrite) });
    spawn_local(async move {
        let announce = |saved: methods::SavedTest| model.toasts.show(Tone::Success, format!("Saved {}", saved.path));
        then(reply.await.map(announce));
    });
}

#[component]
pub fn SaveDialog(close: impl Fn() + Copy + Send + Sync + 'static, tries_at_once: bool) -> impl IntoView {
    let model = use_model();
    let test = model.test.get_untracked();
    let path = RwSignal::new(test.path.clone().unwrap_or_else(|| format!("tests/{}.md", slug(&test.name))));
    let problem = RwSignal::new(None::<Failure>);
    let attempt = move |overwrite| {
        save(model, Some(path.get_untracked()), overwrite, move |result| {
            result.map_or_else(|failure| drop(problem.try_set(Some(failure))), |()| close())
        })
    };
    if tries_at_once {
        attempt(false);
    }
    let is_conflict = move || {
        problem
            .read()
            .as_ref()
            .is_some_and(|failure| failure.details.conflict.as_ref().is_some_and(|it| *it == *path.read()))
    };
    view! {
        <Modal title="Save test" on_close=close>
            <p class="muted">"In the folder where Footlight was started. A .md file opens here again, and a .spec.ts, .spec.js or .py file is plain Playwright."</p>
            <LineForm label="File" button="Save" text=path on_submit=move |_| attempt(false) />
            {problem_view(problem)}
            <Show when=is_conflict><div class="form-actions"><button class="button danger" on:click=move |_| attempt(true)>"Overwrite"</button></div></Show>
        </Modal>
    }
}

#[component]
pub fn OpenDialog(close: impl Fn() + Copy + Send + Sync + 'static) -> impl IntoView {
    let (tests, problem) = (RwSignal::new(None::<Vec<TestFile>>), RwSignal::new(None));
    use_model().act_then(methods::ListTests {}, move |listed| drop(tests.try_set(Some(listed.tests))));
    let open = move |path| {
        let reply = connection::call(methods::OpenTest { path });
        spawn_local(
            async move { reply.await.map_or_else(|failure| drop(problem.try_set(Some(failure))), |_| close()) },
        );
    };
    let row = move |TestFile { path, name, steps, problem }| {
        let (shown, tone) = (path.clone(), problem.as_ref().map(|_| "error"));
        view! {
            <li>
                <button class="menu-item" on:click=move |_| open(path.clone())>
                    <span class="truncate">{name}</span>
                    <code class="muted truncate spacer">{shown}</code>
                    <span class="badge" data-tone=tone>{if problem.is_some() { "unclear".to_owned() } else { format!("{steps} step{}", if steps == 1 { "" } else { "s" }) }}</span>
                </button>
            </li>
        }
    };
    let list = move || match tests.get() {
        None => view! { <p class="empty">"Looking for tests…"</p> }.into_any(),
        Some(tests) if tests.is_empty() => {
            view! { <p class="empty">"This project has no Markdown tests yet."</p> }.into_any()
        }
        Some(tests) => {
            view! { <ul class="file-list" aria-label="Tests">{tests.into_iter().map(row).collect_view()}</ul> }
                .into_any()
        }
    };
    view! {
        <Modal title="Open test" on_close=close>
            {list}
            <LineForm label="Path of another file" button="Open" on_submit=open />
            {problem_view(problem)}
        </Modal>
    }
}

#[component]
pub fn ExportDialog(close: impl Fn() + Copy + Send + Sync + 'static, chosen: Vec<Id>) -> impl IntoView {
    let title = if chosen.is_empty() { "Export" } else { "Export the chosen steps" };
    let steps = Some(chosen).filter(|chosen| !chosen.is_empty());
    let formats = formats(&use_model().test.read_untracked());
    let choices: Vec<_> = formats.iter().map(|(name, ..)| name.clone()).enumerate().collect();
    let (format, formats) = (RwSignal::new(0), StoredValue::new(formats));
    let (text, problem) = (RwSignal::new(String::new()), RwSignal::new(None));
    Effect::new(move || {
        let chosen = format.get();
        let reply =
            connection::call(methods::ExportTest { to: formats.read_value()[chosen].1.clone(), steps: steps.clone() });
        text.set(String::new());
        spawn_local(async move {
            let result = reply.await;
            if format.try_get_untracked() == Some(chosen) {
                text.set(result.as_ref().map(|it| it.0.text.clone()).unwrap_or_default());
                problem.set(result.err());
            }
        });
    });
    let file = Memo::new(move |_| formats.read_value()[format.get()].2.clone());
    let address = move || format!("data:text/plain;charset=utf-8,{}", js_sys::encode_uri_component(&text.read()));
    view! {
        <Modal title on_close=close>
            <div class="form-actions">
                <Segmented label="Language" chosen=format choices />
                <span class="spacer" />
                <Show when=move || !text.read().is_empty()>
                    <CopyButton label="Copy test" text />
                    <a class="button small" download=file href=address>"Download"</a>
                </Show>
            </div>
            {problem_view(problem)}
            <pre class="export-text" role="region" aria-label="Exported test" tabindex="0" hidden=move || problem.read().is_some()>{text}</pre>
        </Modal>
    }
}
