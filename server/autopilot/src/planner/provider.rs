//! One request to a model: where it goes, its key, and how it is tried again.

use super::chat_api;
use super::choice::{Api, ModelChoice, Provider};
use super::setback::Setback;
use footlight_protocol::goal::Tokens;
use footlight_protocol::texts::{TextKind, TextVisitor, VisitTexts};
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::Redacted;
use footlight_session::{Result, clipped_to, environment};
use futures_util::StreamExt;
use genai::adapter::AdapterKind;
use genai::chat::ContentPart;
use genai::chat::{ChatOptions, ChatRequest, ChatStreamEvent, MessageContent, ReasoningEffort, StopReason, ToolChoice};
use genai::resolver::{AuthData, Endpoint};
use genai::{Client, ModelIden, ServiceTarget};
use serde_json::json;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

const TRIES: u32 = 4;
/// For 503 and 529, which last longer than other errors. The pauses add up to about a minute.
const TRIES_WHILE_OVERLOADED: u32 = 8;
const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

pub struct Connection {
    choice: ModelChoice,
    http: reqwest::Client,
    client: Client,
    key: Option<String>,
    silence: Duration,
    /// Off once the model has refused a picture.
    pub takes_images: bool,
    /// Some models take tools on chat completions only with their reasoning off.
    must_not_reason: bool,
    /// Some thinking models refuse to be made to call a tool. Small local ones call none unless they are.
    may_force_call: bool,
    /// Of the Responses API. A model that does not reason refuses to be asked for it.
    has_encrypted_reasoning: bool,
}

pub struct Answer {
    pub content: MessageContent,
    pub tokens: Tokens,
    /// Why its calls must not be run, if it did not come to its proper end.
    pub fault: Option<String>,
}

fn failure(message: String) -> Failure {
    Failure::new(ErrorCode::ModelFailed, message)
}

pub fn fault_of(reason: StopReason) -> Option<String> {
    match reason {
        StopReason::Completed(_) | StopReason::ToolCall(_) | StopReason::StopSequence(_) => None,
        StopReason::MaxTokens(_) => Some("The reply was cut off by the token limit".to_owned()),
        StopReason::ContentFilter(reason) | StopReason::Other(reason) => Some(format!("The reply ended with {reason}")),
    }
}

impl Connection {
    pub fn new(choice: ModelChoice, project: &Path, silence: Duration, takes_images: bool) -> Result<Self> {
        let variables = environment(project);
        let choice = choice.with_address_from(&variables)?;
        let key = choice
            .key_names()
            .iter()
            .find_map(|name| variables.get(*name).map(|key| key.trim().to_owned()).filter(|key| !key.is_empty()));
        if key.is_none() && choice.url.is_none() && choice.provider != Provider::Ollama {
            return Err(failure(format!(
                "{} needs a key. Set {} in the environment or in .env.",
                choice.label,
                choice.key_names()[0]
            )));
        }
        let http = footlight_driver::http_client_for(&choice.endpoint());
        let http = http.build().map_err(|error| failure(error.to_string()))?;
        let client =
            Client::builder().with_reqwest(http.clone()).build().map_err(|error| failure(error.to_string()))?;
        Ok(Self {
            choice,
            http,
            client,
            key,
            silence,
            takes_images,
            must_not_reason: false,
            may_force_call: true,
            has_encrypted_reasoning: true,
        })
    }

    pub fn api(&self) -> Api {
        self.choice.api()
    }

    /// `request` is told whether it may hold a picture, and says whether it does. `on_words` gets the reply so far.
    pub async fn ask(
        &mut self,
        request: impl Fn(bool) -> (Redacted<Chat>, bool),
        on_words: impl Fn(&str),
    ) -> Result<Answer> {
        let mut tries = 0;
        loop {
            let (chat, has_image) = request(self.takes_images);
            let setback = match self.stream(chat.into_inner().0, &on_words).await {
                Ok(answer) => return Ok(answer),
                Err(setback) => setback,
            };
            if self.adapts_to(&setback, has_image) {
                continue;
            }
            tries += 1;
            let status = setback.status.unwrap_or(0);
            let pause = setback.wait.unwrap_or(FIRST_PAUSE * 2u32.pow(tries - 1));
            let may_pass = matches!(status, 0 | 408 | 409 | 429 | 500..)
                && setback.block.is_none()
                && !setback.mentions(&["insufficient_quota"]);
            let max_tries = if matches!(status, 503 | 529) { TRIES_WHILE_OVERLOADED } else { TRIES };
            if !may_pass || tries >= max_tries || pause > LONGEST_PAUSE {
                return Err(self.explain(&setback, tries));
            }
            on_words(&format!("{} Trying again in {:.1} s.", self.explain(&setback, 1), pause.as_secs_f64()));
            tokio::time::sleep(pause).await;
        }
    }

    /// Whether the server has refused something that can be left out from now on.
    fn adapts_to(&mut self, setback: &Setback, has_image: bool) -> bool {
        let status = setback.status.unwrap_or(0);
        // A router answers 404 when none of a model's hosts takes images, or a forced call.
        let is_refusal = matches!(status, 400 | 404 | 415 | 422);
        if has_image && (is_refusal || status == 500) && setback.mentions(&["image", "multimodal", "vision"]) {
            self.takes_images = false;
        } else if is_refusal && !self.must_not_reason && setback.mentions(&["reasoning_effort"]) {
            self.must_not_reason = true;
        } else if is_refusal && self.may_force_call && setback.mentions(&["tool_choice", "tool choice"]) {
            self.may_force_call = false;
        } else if is_refusal && self.has_encrypted_reasoning && setback.mentions(&["encrypted"]) {
            self.has_encrypted_reasoning = false;
        } else {
            return false;
        }
        true
    }

    async fn stream(&self, request: ChatRequest, on_words: &impl Fn(&str)) -> std::result::Result<Answer, Setback> {
        let options =
            ChatOptions::default().with_capture_usage(true).with_capture_content(true).with_capture_tool_calls(true);
        let forced = |options: ChatOptions| {
            if self.may_force_call { options.with_tool_choice(ToolChoice::Required) } else { options }
        };
        let name = self.choice.name();
        let (kind, options) = match self.api() {
            Api::ChatCompletions | Api::Ollama => {
                return chat_api::stream(self.chat_request(&request), self.silence, on_words).await;
            }
            // genai sets `max_tokens` to the model's own limit, which leaves room for thinking. Its newer models refuse a forced call.
            Api::Anthropic => (AdapterKind::Anthropic, options.with_extra_body(json!({ "model": name }))),
            Api::Gemini => (AdapterKind::Gemini, forced(options)),
            // With no key for the cache genai turns it off. The summary of reasoning that it asks for needs a verified account.
            Api::Responses => {
                let options = forced(options)
                    .with_prompt_cache_key("footlight")
                    .with_capture_reasoning_content(self.has_encrypted_reasoning);
                (AdapterKind::OpenAIResp, options.with_extra_body(json!({ "model": name, "reasoning": null })))
            }
        };
        // genai would take the end of a name such as `qwen3-max` for an effort of reasoning.
        let has_effort_suffix = kind != AdapterKind::Gemini && ReasoningEffort::from_model_name(name).0.is_some();
        let target = ServiceTarget {
            endpoint: Endpoint::from_owned(self.choice.endpoint()),
            auth: AuthData::from_single(self.key.clone().unwrap_or_else(|| "none".to_owned())),
            model: ModelIden::new(kind, if has_effort_suffix { format!("{name}_") } else { name.to_owned() }),
        };
        // It drops Gemini's reason for blocking a prompt.
        let block = Arc::new(OnceLock::new());
        let noted = block.clone();
        let options = options.with_raw_frame_fn(move |_, frame| {
            if let Some(reason) = frame.json().as_ref().and_then(|it| it["promptFeedback"]["blockReason"].as_str()) {
                let _ = noted.set(reason.to_owned());
            }
        });
        let answer = self.read_stream(target, request, &options, on_words).await;
        answer.map_err(|setback| Setback { block: block.get().cloned(), ..setback })
    }

    fn chat_request(&self, request: &ChatRequest) -> reqwest::RequestBuilder {
        let api = self.api();
        let mut body = chat_api::request_body(api, self.choice.name(), request);
        if api == Api::ChatCompletions && self.may_force_call {
            body["tool_choice"] = "required".into();
        }
        if api == Api::ChatCompletions && self.must_not_reason {
            body["reasoning_effort"] = "none".into();
        }
        let url = self.choice.url_of(if api == Api::Ollama { "chat" } else { "chat/completions" });
        let post = self.http.post(url).header("content-type", "application/json").body(body.to_string());
        match &self.key {
            Some(key) if self.choice.is_azure() => post.header("api-key", key).bearer_auth(key),
            Some(key) => post.bearer_auth(key),
            None => post,
        }
    }

    async fn read_stream(
        &self,
        target: ServiceTarget,
        request: ChatRequest,
        options: &ChatOptions,
        on_words: &impl Fn(&str),
    ) -> std::result::Result<Answer, Setback> {
        let mut stream = self.client.exec_chat_stream(target, request, Some(options)).await?.stream;
        let mut words = String::new();
        loop {
            let event =
                tokio::time::timeout(self.silence, stream.next()).await.map_err(|_| Setback::silent(self.silence))?;
            match event.ok_or_else(Setback::broken_off)?? {
                ChatStreamEvent::Chunk(chunk) => {
                    words.push_str(&chunk.content);
                    on_words(&words);
                }
                ChatStreamEvent::End(end) => {
                    let usage = end.captured_usage.unwrap_or_default();
                    let count = |tokens: Option<i32>| tokens.and_then(|tokens| u64::try_from(tokens).ok()).unwrap_or(0);
                    let fault = fault_of(end.captured_stop_reason.ok_or_else(Setback::broken_off)?);
                    let tokens = Tokens { input: count(usage.prompt_tokens), output: count(usage.completion_tokens) };
                    return Ok(Answer { content: end.captured_content.unwrap_or_default(), tokens, fault });
                }
                _ => {}
            }
        }
    }

    fn explain(&self, Setback { status, body, message, wait, block }: &Setback, tries: u32) -> Failure {
        let (model, variable) = (&self.choice.label, self.choice.key_names()[0]);
        if let Some(reason) = block {
            return failure(format!("The server of {model} has blocked the prompt: {reason}."));
        }
        let said = clipped_to(&self.without_key(message), 300);
        let again = if tries > 1 { format!(" It was tried {tries} times.") } else { String::new() };
        let is_bad_key = *status == Some(401) || body.contains("API_KEY_INVALID");
        failure(match status {
            // Its own words may quote a part of the key.
            Some(status) if is_bad_key && self.key.is_some() => {
                format!("The server of {model} refused the API key (HTTP {status}). Check {variable}.")
            }
            Some(status) if is_bad_key => format!(
                "The server of {model} needs an API key (HTTP {status}). Set {variable} in the environment or in .env."
            ),
            Some(403) => format!(
                "The server of {model} refused the request (HTTP 403): {}. Check what the key in {variable} may use.",
                said.trim_end_matches('.')
            ),
            Some(404) => format!(
                "The model {model} was not found at {} (HTTP 404). Check --model and --model-url. The server says: {said}",
                self.choice.endpoint()
            ),
            Some(status) => {
                let wait = wait
                    .filter(|wait| *wait > LONGEST_PAUSE)
                    .map(|wait| format!(" It asks to wait {} s.", wait.as_secs()))
                    .unwrap_or_default();
                format!("The server of {model} answered HTTP {status}: {}.{wait}{again}", said.trim_end_matches('.'))
            }
            None => {
                format!("No answer from {model} at {}: {}.{again}", self.choice.endpoint(), said.trim_end_matches('.'))
            }
        })
    }

    pub fn without_key(&self, text: &str) -> String {
        self.key.as_ref().map_or_else(|| text.to_owned(), |key| text.replace(key, "[key]"))
    }
}

/// What is sent to a model. Its tools are our own words, and a model's thinking goes back only to that model.
pub struct Chat(pub ChatRequest);

impl VisitTexts for Chat {
    fn visit_texts(&mut self, kind: TextKind, visitor: &dyn TextVisitor) {
        for part in self.0.messages.iter_mut().flat_map(|message| message.content.iter_mut()) {
            match part {
                ContentPart::Text(text) => visitor.text(text, kind),
                ContentPart::ToolResponse(response) => visitor.text(&mut response.content, kind),
                ContentPart::ToolCall(call) => {
                    for argument in call.fn_arguments.as_object_mut().into_iter().flat_map(|fields| fields.values_mut())
                    {
                        visitor.data(argument);
                    }
                }
                _ => {}
            }
        }
    }
}
