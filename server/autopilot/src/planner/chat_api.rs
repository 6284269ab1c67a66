//! Chat completions and Ollama's own chat API, which differ little.
//!
//! genai speaks both, but it cannot send Ollama's `num_ctx`, and it drops the fields that a thinking model wants back.

use super::choice::Api;
use super::provider::{Answer, fault_of};
use super::setback::Setback;
use footlight_protocol::goal::Tokens;
use genai::chat::{ChatMessage, ChatRequest, ChatRole, ContentPart, CustomPart, MessageContent, Tool, ToolCall};
use serde_json::{Value, json};
use std::time::Duration;

/// Of an assistant's message. They go back to the model as they came.
const THINKING_FIELDS: [&str; 3] = ["reasoning_content", "reasoning_details", "thinking"];
/// Of a tool call: where Gemini keeps its signature.
const SIGNATURE_FIELD: &str = "extra_content";
/// In a stream they come in pieces. Any other field comes whole.
const PIECED_FIELDS: [&str; 6] = ["content", "reasoning_content", "thinking", "arguments", "text", "summary"];

/// A local model may repeat itself for ever. Its thinking counts too.
const OLLAMA_REPLY_TOKENS: usize = 8192;
/// Ollama loads a model anew for another context size, so it starts large and grows by doubling.
const OLLAMA_LEAST_CONTEXT: usize = 16_384;
const IMAGE_TOKENS: usize = 1500;

fn tool_json(Tool { name, description, schema, .. }: &Tool) -> Value {
    json!({ "type": "function", "function": { "name": name, "description": description, "parameters": schema } })
}

fn assistant_json(content: &MessageContent, api: Api) -> Value {
    let kept = content.iter().find_map(|part| if let ContentPart::Custom(it) = part { Some(&it.data) } else { None });
    let kept = kept.unwrap_or(&Value::Null);
    let mut message = json!({ "role": "assistant", "content": content.texts().join("\n") });
    for name in THINKING_FIELDS.into_iter().filter(|name| !kept[name].is_null()) {
        message[name] = kept[name].clone();
    }
    let call_json = |(index, call): (usize, &ToolCall)| {
        let arguments =
            if api == Api::Ollama { call.fn_arguments.clone() } else { call.fn_arguments.to_string().into() };
        let mut json = json!({ "id": call.call_id, "type": "function", "function": { "name": call.fn_name, "arguments": arguments } });
        let signature = &kept["tool_calls"][index][SIGNATURE_FIELD];
        if !signature.is_null() {
            json[SIGNATURE_FIELD] = signature.clone();
        }
        json
    };
    if content.contains_tool_call() {
        message["tool_calls"] = content.tool_calls().into_iter().enumerate().map(call_json).collect();
    }
    message
}

fn user_json(content: &MessageContent, api: Api) -> Value {
    let (text, images) = (content.texts().join("\n"), content.binaries());
    let urls = images.iter().map(|image| (*image).clone().into_url());
    match api {
        _ if images.is_empty() => json!({ "role": "user", "content": text }),
        Api::Ollama => {
            let images: Vec<_> = urls.filter_map(|url| Some(url.split_once(',')?.1.to_owned())).collect();
            json!({ "role": "user", "content": text, "images": images })
        }
        _ => {
            let images = urls.map(|url| json!({ "type": "image_url", "image_url": { "url": url } }));
            let parts: Vec<_> = std::iter::once(json!({ "type": "text", "text": text })).chain(images).collect();
            json!({ "role": "user", "content": parts })
        }
    }
}

fn messages_json(ChatMessage { role, content, .. }: &ChatMessage, api: Api) -> Vec<Value> {
    let result_json = |result: &genai::chat::ToolResponse| {
        let mut message = json!({ "role": "tool", "content": result.content, "tool_call_id": result.call_id });
        if api == Api::Ollama {
            message["tool_name"] = result.fn_name.clone().into();
        }
        message
    };
    match role {
        ChatRole::System => vec![json!({ "role": "system", "content": content.texts().join("\n") })],
        ChatRole::User => vec![user_json(content, api)],
        ChatRole::Assistant => vec![assistant_json(content, api)],
        ChatRole::Tool => content.tool_responses().into_iter().map(result_json).collect(),
    }
}

pub fn request_body(api: Api, model: &str, request: &ChatRequest) -> Value {
    let messages: Vec<_> = request.messages.iter().flat_map(|message| messages_json(message, api)).collect();
    let tools: Vec<_> = request.tools.iter().flatten().map(tool_json).collect();
    let mut body = json!({ "model": model, "stream": true, "messages": messages, "tools": tools });
    if api != Api::Ollama {
        body["stream_options"] = json!({ "include_usage": true });
        return body;
    }
    // Left to itself Ollama has room for 4,096 tokens, and silently drops the oldest messages.
    let images: Vec<_> = messages.iter().filter_map(|message| message["images"].as_array()).flatten().collect();
    let text_bytes =
        body.to_string().len() - images.iter().filter_map(|image| image.as_str()).map(str::len).sum::<usize>();
    let tokens = text_bytes / crate::observation::outline::BYTES_PER_TOKEN + images.len() * IMAGE_TOKENS;
    let context = (tokens + OLLAMA_REPLY_TOKENS).next_power_of_two().max(OLLAMA_LEAST_CONTEXT);
    body["options"] = json!({ "num_ctx": context, "num_predict": OLLAMA_REPLY_TOKENS });
    body
}

/// An item of a list goes on the one with its `index`. With none, it has come whole.
fn merge(whole: &mut Value, piece: Value, name: &str) {
    match (whole, piece) {
        (_, Value::Null) => {}
        (Value::String(text), Value::String(more)) if PIECED_FIELDS.contains(&name) => text.push_str(&more),
        (Value::String(_), Value::String(more)) if more.is_empty() => {}
        (Value::Object(fields), Value::Object(more)) => {
            for (name, piece) in more {
                merge(fields.entry(&name).or_insert(Value::Null), piece, &name);
            }
        }
        (whole @ (Value::Array(_) | Value::Null), Value::Array(more)) => {
            let mut items = whole.as_array_mut().map(std::mem::take).unwrap_or_default();
            for piece in more {
                let agrees = |item: &Value, field: &str| {
                    piece[field].as_str().is_none_or(|it| it.is_empty() || item[field].is_null() || item[field] == it)
                };
                let goes_on = |item: &Value| {
                    piece["index"].is_number()
                        && item["index"] == piece["index"]
                        && agrees(item, "id")
                        && agrees(item, "type")
                };
                match items.iter().rposition(goes_on) {
                    Some(at) => merge(&mut items[at], piece, name),
                    None => items.push(piece),
                }
            }
            *whole = items.into();
        }
        (whole, piece) => *whole = piece,
    }
}

struct Reply {
    message: Value,
    ending: Option<String>,
    tokens: Tokens,
}

impl Reply {
    /// A line is an event of the form `data: JSON`, or from Ollama just JSON.
    fn read_line(&mut self, line: &[u8]) -> Result<(), Setback> {
        let line = line.strip_prefix(b"data:").unwrap_or(line).trim_ascii();
        if !line.starts_with(b"{") {
            return Ok(());
        }
        let mut event: Value = serde_json::from_slice(line).map_err(|_| Setback::broken_off())?;
        if !event["error"].is_null() {
            return Err(Setback::in_stream(&event));
        }
        let mut piece =
            ["/choices/0/delta", "/message"].iter().find_map(|path| event.pointer_mut(path).map(Value::take));
        // Mistral's thinking models send a list of parts.
        if let Some(content @ Value::Array(_)) = piece.as_mut().and_then(|piece| piece.get_mut("content")) {
            *content = content
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(|part| part["text"].as_str())
                .collect::<String>()
                .into();
        }
        merge(&mut self.message, piece.filter(Value::is_object).unwrap_or_default(), "");
        let first =
            |paths: [&str; 2]| paths.into_iter().find_map(|path| event.pointer(path).filter(|it| !it.is_null()));
        if let Some(reason) = first(["/choices/0/finish_reason", "/done_reason"]).and_then(Value::as_str) {
            self.ending = Some(reason.to_owned()).filter(|reason| !reason.is_empty()).or(self.ending.take());
        }
        let count = |paths| first(paths).and_then(Value::as_u64);
        self.tokens.input = count(["/usage/prompt_tokens", "/prompt_eval_count"]).unwrap_or(self.tokens.input);
        self.tokens.output = count(["/usage/completion_tokens", "/eval_count"]).unwrap_or(self.tokens.output);
        Ok(())
    }

    fn words(&self) -> &str {
        self.message["content"].as_str().unwrap_or_default()
    }

    fn into_answer(self) -> Result<Answer, Setback> {
        let call = |call: &Value| {
            let arguments = &call["function"]["arguments"];
            let parsed = arguments.as_str().and_then(|text| serde_json::from_str(text).ok());
            let id = call["id"].as_str().filter(|id| !id.is_empty());
            ContentPart::ToolCall(ToolCall {
                call_id: id.map_or_else(|| format!("call_{}", footlight_driver::next_id()), str::to_owned),
                fn_name: call["function"]["name"].as_str().unwrap_or_default().to_owned(),
                fn_arguments: parsed.unwrap_or_else(|| arguments.clone()),
                thought_signatures: None,
            })
        };
        let mut parts = vec![ContentPart::from_text(self.words())];
        parts.extend(self.message["tool_calls"].as_array().into_iter().flatten().map(call));
        parts.push(ContentPart::Custom(CustomPart { model_iden: None, data: self.message }));
        let fault = fault_of(self.ending.ok_or_else(Setback::broken_off)?.into());
        Ok(Answer { content: MessageContent::from_parts(parts), tokens: self.tokens, fault })
    }
}

/// `on_words` gets the reply so far.
pub async fn stream(
    request: reqwest::RequestBuilder,
    silence: Duration,
    on_words: &impl Fn(&str),
) -> Result<Answer, Setback> {
    let mut response = heard_within(silence, request.send()).await?;
    if !response.status().is_success() {
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        return Err(Setback::refused(status, heard_within(silence, response.text()).await?, &headers));
    }
    let (mut reply, mut unread) = (Reply { message: json!({}), ending: None, tokens: Tokens::default() }, Vec::new());
    while let Some(bytes) = heard_within(silence, response.chunk()).await? {
        unread.extend_from_slice(&bytes);
        let said = reply.words().len();
        while let Some(end) = unread.iter().position(|byte| *byte == b'\n') {
            reply.read_line(unread.drain(..=end).as_slice())?;
        }
        if reply.words().len() != said {
            on_words(reply.words());
        }
    }
    reply.read_line(&unread)?;
    reply.into_answer()
}

async fn heard_within<T>(silence: Duration, work: impl Future<Output = reqwest::Result<T>>) -> Result<T, Setback> {
    let heard = tokio::time::timeout(silence, work).await.map_err(|_| Setback::silent(silence))?;
    heard.map_err(|error| Setback::unreached(&error))
}
