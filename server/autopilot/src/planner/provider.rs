//! One request to a model: where it goes, its key, and how it is tried again.

use super::choice::{ModelChoice, Provider};
use footlight_protocol::goal::Tokens;
use footlight_protocol::texts::{TextKind, TextVisitor, VisitTexts};
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::Redacted;
use footlight_session::{Result, clipped_to, environment};
use futures_util::StreamExt;
use genai::adapter::AdapterKind;
use genai::chat::ContentPart;
use genai::chat::{ChatOptions, ChatRequest, ChatStreamEvent, MessageContent, StopReason, ToolChoice};
use genai::resolver::{AuthData, Endpoint};
use genai::{Client, ModelIden, ServiceTarget};
use serde_json::{Value, json};
use std::path::Path;
use std::time::Duration;

const TRIES: u32 = 4;
const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// A model's thinking counts against it.
const REPLY_TOKENS: u32 = 4096;

pub struct Connection {
    choice: ModelChoice,
    client: Client,
    key: Option<String>,
    silence: Duration,
    /// Off once the model has refused a picture.
    pub takes_images: bool,
    /// Some of OpenAI's models take tools only with their reasoning off.
    must_not_reason: bool,
}

pub struct Answer {
    pub content: MessageContent,
    pub tokens: Tokens,
    /// Why its calls must not be run, if it did not come to its proper end.
    pub fault: Option<String>,
}

/// How a request failed.
#[derive(Default)]
struct Setback {
    status: Option<u16>,
    body: Value,
    message: String,
    wait: Option<Duration>,
}

fn failure(message: String) -> Failure {
    Failure::new(ErrorCode::ModelFailed, message)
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
        let client = Client::builder().with_reqwest(http).build().map_err(|error| failure(error.to_string()))?;
        Ok(Self { choice, client, key, silence, takes_images, must_not_reason: false })
    }

    pub fn provider(&self) -> Provider {
        self.choice.provider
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
            let says = |words: &[&str]| {
                words.iter().any(|word| format!("{} {}", setback.message, setback.body).to_lowercase().contains(word))
            };
            let status = setback.status.unwrap_or(0);
            if has_image && matches!(status, 400 | 415 | 422 | 500) && says(&["image", "multimodal", "vision"]) {
                self.takes_images = false;
                continue;
            }
            if status == 400 && says(&["reasoning_effort"]) && !std::mem::replace(&mut self.must_not_reason, true) {
                continue;
            }
            tries += 1;
            let pause = setback.wait.unwrap_or(FIRST_PAUSE * 2u32.pow(tries - 1));
            let may_pass = matches!(status, 0 | 408 | 409 | 429 | 500..) && !says(&["insufficient_quota"]);
            if !may_pass || tries == TRIES || pause > LONGEST_PAUSE {
                return Err(self.explain(&setback, tries));
            }
            on_words(&format!("{} Trying again in {:.1} s.", self.explain(&setback, 1), pause.as_secs_f64()));
            tokio::time::sleep(pause).await;
        }
    }

    async fn stream(&self, request: ChatRequest, on_words: &impl Fn(&str)) -> std::result::Result<Answer, Setback> {
        let options =
            ChatOptions::default().with_capture_usage(true).with_capture_content(true).with_capture_tool_calls(true);
        // Anthropic's newer models refuse to be made to call a tool. Small local ones call none unless they are.
        let (kind, options) = match self.choice.provider {
            Provider::Anthropic => (AdapterKind::Anthropic, options.with_max_tokens(REPLY_TOKENS)),
            Provider::Gemini => (AdapterKind::Gemini, options.with_tool_choice(ToolChoice::Required)),
            Provider::Ollama => {
                (AdapterKind::OpenAI, options.with_tool_choice(ToolChoice::Required).with_max_tokens(REPLY_TOKENS))
            }
            Provider::OpenAi if self.must_not_reason => (
                AdapterKind::OpenAI,
                options.with_tool_choice(ToolChoice::Required).with_extra_body(json!({ "reasoning_effort": "none" })),
            ),
            Provider::OpenAi => (AdapterKind::OpenAI, options.with_tool_choice(ToolChoice::Required)),
        };
        let name = self.choice.label.split_once(':').map_or("", |(_, name)| name);
        let auth = AuthData::from_single(self.key.clone().unwrap_or_else(|| "none".to_owned()));
        let target = ServiceTarget {
            endpoint: Endpoint::from_owned(self.choice.endpoint()),
            auth,
            model: ModelIden::new(kind, name.to_owned()),
        };
        let mut stream =
            self.client.exec_chat_stream(target, request, Some(&options)).await.map_err(Setback::of)?.stream;
        let mut words = String::new();
        loop {
            let silent =
                |_| Setback::plain(format!("it sent nothing for {} s, the model timeout", self.silence.as_secs_f64()));
            let event = tokio::time::timeout(self.silence, stream.next()).await.map_err(silent)?;
            let cut_off = || Setback::plain("its reply broke off".to_owned());
            match event.ok_or_else(cut_off)?.map_err(Setback::of)? {
                ChatStreamEvent::Chunk(chunk) => {
                    words.push_str(&chunk.content);
                    on_words(&words);
                }
                ChatStreamEvent::End(end) => {
                    let usage = end.captured_usage.unwrap_or_default();
                    let count = |tokens: Option<i32>| tokens.and_then(|tokens| u64::try_from(tokens).ok()).unwrap_or(0);
                    let fault = match end.captured_stop_reason.ok_or_else(cut_off)? {
                        StopReason::Completed(_) | StopReason::ToolCall(_) | StopReason::StopSequence(_) => None,
                        StopReason::MaxTokens(_) => Some("The reply was cut off by the token limit".to_owned()),
                        StopReason::ContentFilter(reason) | StopReason::Other(reason) => {
                            Some(format!("The reply ended with {reason}"))
                        }
                    };
                    let tokens = Tokens { input: count(usage.prompt_tokens), output: count(usage.completion_tokens) };
                    return Ok(Answer { content: end.captured_content.unwrap_or_default(), tokens, fault });
                }
                _ => {}
            }
        }
    }

    fn explain(&self, Setback { status, body, message, wait }: &Setback, tries: u32) -> Failure {
        let (model, variable) = (&self.choice.label, self.choice.key_names()[0]);
        let said = clipped_to(&self.without_key(message), 300);
        let again = if tries > 1 { format!(" It was tried {tries} times.") } else { String::new() };
        let is_bad_key = matches!(status, Some(401 | 403)) || body.to_string().contains("API_KEY_INVALID");
        failure(match status {
            // Its own words may quote a part of the key.
            Some(status) if is_bad_key && self.key.is_some() => {
                format!("The server of {model} refused the API key (HTTP {status}). Check {variable}.")
            }
            Some(status) if is_bad_key => format!(
                "The server of {model} needs an API key (HTTP {status}). Set {variable} in the environment or in .env."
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

impl Setback {
    fn plain(message: String) -> Self {
        Self { message, ..Self::default() }
    }

    fn of(error: genai::Error) -> Self {
        let said = |body: &Value| {
            [&body["error"]["message"], &body["message"], &body["error"], body]
                .iter()
                .find_map(|it| it.as_str())
                .map_or_else(|| body.to_string(), str::to_owned)
        };
        match error {
            genai::Error::WebStream { error, .. } => match error.downcast::<genai::Error>() {
                Ok(error) => Self::of(*error),
                Err(error) => Self::plain(
                    std::iter::successors(Some(&*error as &dyn std::error::Error), |it| it.source())
                        .last()
                        .map(ToString::to_string)
                        .unwrap_or_default(),
                ),
            },
            genai::Error::HttpError { status, body, headers, .. } => {
                let body = serde_json::from_str(&body)
                    .map_or(Value::String(body), |json: Value| json.get(0).cloned().unwrap_or(json));
                let header = |name| headers.get(name).and_then(|value| value.to_str().ok()).map(str::trim);
                let seconds =
                    |text: &str, unit: f64| Duration::try_from_secs_f64(text.parse::<f64>().ok()? * unit).ok();
                let until = |date| {
                    Some(
                        httpdate::parse_http_date(date)
                            .ok()?
                            .duration_since(std::time::SystemTime::now())
                            .unwrap_or_default(),
                    )
                };
                let in_body = || {
                    body["error"]["details"]
                        .as_array()?
                        .iter()
                        .find_map(|it| seconds(it["retryDelay"].as_str()?.trim_end_matches('s'), 1.0))
                };
                let wait = header("retry-after-ms")
                    .and_then(|it| seconds(it, 0.001))
                    .or(header("retry-after").and_then(|it| seconds(it, 1.0).or_else(|| until(it))));
                Self { status: Some(status.as_u16()), message: said(&body), wait: wait.or_else(in_body), body }
            }
            genai::Error::ChatResponse { body, .. } => {
                Self::plain(format!("its reply broke off with an error: {}", said(&body)))
            }
            genai::Error::StreamParse { .. } => Self::plain("its reply is not in the provider's format".to_owned()),
            other => Self::plain(other.to_string().lines().next().unwrap_or_default().to_owned()),
        }
    }
}

/// What is sent to a model. Its instructions and its tools are our own words.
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
