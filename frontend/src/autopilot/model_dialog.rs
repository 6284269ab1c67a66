//! Choosing the autopilot's model. Keys stay on the server, so there is no field for one.

use crate::model::use_model;
use crate::widgets::{Modal, Segmented};
use crate::{browser, connection};
use footlight_protocol::methods::{self};
use leptos::prelude::*;

const PROVIDERS: &[(&str, &str)] =
    &[("", "No model"), ("openai", "OpenAI"), ("gemini", "Gemini"), ("anthropic", "Anthropic"), ("ollama", "Ollama")];

const CHOICE: &str = "model";

/// Gives the session in view the model that was last chosen in this browser, unless it has one.
pub async fn restore_choice() {
    let Some(choice) = browser::load::<methods::SetModel>(CHOICE).filter(|choice| choice.model.is_some()) else {
        return;
    };
    if connection::call(methods::GetGoal {}).await.is_ok_and(|goal| goal.model.is_none()) {
        let _ = connection::call(choice).await;
    }
}

#[component]
pub fn ModelDialog(close: impl Fn() + Copy + Send + Sync + 'static) -> impl IntoView {
    let goal = use_model().goal.get_untracked();
    let (provider, name) = goal.model.as_deref().and_then(|model| model.split_once(':')).unwrap_or_default();
    let provider = RwSignal::new(PROVIDERS.iter().map(|(id, _)| *id).find(|id| *id == provider).unwrap_or_default());
    let (name, url, problem) = (
        RwSignal::new(name.to_owned()),
        RwSignal::new(goal.model_url.clone().unwrap_or_default()),
        RwSignal::new(None),
    );
    let advice = move || {
        match provider.get() {
        "" => "The built-in planner follows goals that are spelled out in ordinary words. It needs no model and no network.".to_owned(),
        "ollama" => "It needs no key. The usual address is http://localhost:11434/v1.".to_owned(),
        provider => format!("The key comes from {}_API_KEY in the server's environment or its .env file. It never reaches this page.", provider.to_uppercase()),
    }
    };
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let model = Some(provider.get_untracked())
            .filter(|it| !it.is_empty())
            .map(|provider| format!("{provider}:{}", name.read_untracked().trim()));
        let url = Some(url.read_untracked().trim().to_owned()).filter(|url| !url.is_empty() && model.is_some());
        let choice = methods::SetModel { model, url };
        let reply = connection::call(choice.clone());
        leptos::task::spawn_local(async move {
            if let Err(failure) = reply.await {
                return drop(problem.try_set(Some(failure)));
            }
            // An address with a login or a query may hold a key.
            let is_plain = !choice.url.as_ref().is_some_and(|url| url.contains(['@', '?']));
            browser::save(CHOICE, &Some(choice).filter(|_| is_plain));
            close();
        });
    };
    view! {
        <Modal title="Model" on_close=close>
            <Segmented label="Provider" chosen=provider choices=PROVIDERS.to_vec() />
            <p class="muted">{advice}</p>
            <form class="model-form" on:submit=submit>
                <Show when=move || !provider.get().is_empty()>
                    <label>"Model name"<span class="field"><input required spellcheck="false" bind:value=name /></span></label>
                    <label>"Server address (optional)"<span class="field"><input spellcheck="false" bind:value=url /></span></label>
                </Show>
                {crate::widgets::problem_view(problem)}
                <div class="form-actions"><button class="button primary">"Use"</button></div>
            </form>
        </Modal>
    }
}
