//! The tools of an outside MCP server, which a model may use in place of ours. That server has its own browser.

use super::{Reply, Toolbox};
use crate::invalid;
use footlight_protocol::test::StepText;
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::{Result, clipped_to, cut_to};
use parking_lot::Mutex;
use rmcp::RoleClient;
use rmcp::model::{CallToolRequestParams, ContentBlock, ProtocolVersion};
use rmcp::service::{ClientLifecycleMode, ClientServiceExt, RunningService};
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use rmcp::transport::{StreamableHttpClientTransport, TokioChildProcess};
use serde_json::{Map, Value};
use std::collections::VecDeque;
use std::str::FromStr;
use std::time::{Duration, Instant};

const TOKEN_VARIABLE: &str = "FOOTLIGHT_MCP_SERVER_TOKEN";
/// `npx` may have to fetch the server first.
const START_TIME: Duration = Duration::from_secs(60);
const CALL_TIME: Duration = Duration::from_secs(90);
const RESULTS_KEPT: usize = 3;
/// Their text is what to type, and not what to act on.
const TYPED_ARGUMENTS: &[&str] = &["text", "value"];

#[derive(Clone)]
pub enum OutsideServer {
    Http(url::Url),
    Command(Vec<String>),
}

impl FromStr for OutsideServer {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        if text.starts_with("http://") || text.starts_with("https://") {
            return text.parse().map(Self::Http).map_err(|_| "that is not a URL");
        }
        // On Windows a backslash is a part of a path, and escapes nothing.
        let text = if cfg!(windows) { text.replace('\\', r"\\") } else { text.to_owned() };
        let words = shlex::split(&text).ok_or("a quote is not closed")?;
        if words.is_empty() { Err("expected a command or a URL") } else { Ok(Self::Command(words)) }
    }
}

pub struct OutsideTools {
    client: RunningService<RoleClient, ()>,
    pub tools: Vec<rmcp::model::Tool>,
    /// Newest last. They are all that is known of the page.
    results: Mutex<VecDeque<String>>,
}

fn failed(message: String) -> Failure {
    Failure::new(ErrorCode::ScriptError, message)
}

/// By its name, or by what it takes.
fn runs_code(tool: &rmcp::model::Tool) -> bool {
    const NAMES: &[&str] = &["eval", "exec", "script", "snippet", "code", "shell", "bash", "command", "unsafe"];
    const ARGUMENTS: &[&str] =
        &["code", "script", "initscript", "function", "expression", "javascript", "js", "command", "cmd"];
    let name = tool.name.to_lowercase().replace("descript", "");
    let arguments = tool.input_schema.get("properties").and_then(Value::as_object);
    NAMES.iter().any(|word| name.contains(word))
        || arguments.into_iter().flat_map(Map::keys).any(|name| ARGUMENTS.contains(&name.to_lowercase().as_str()))
}

impl OutsideServer {
    /// Without its arguments or query, which may hold a key.
    fn name(&self) -> String {
        match self {
            Self::Http(url) => url.origin().ascii_serialization(),
            Self::Command(words) => words.first().cloned().unwrap_or_default(),
        }
    }

    async fn client(
        &self,
    ) -> std::result::Result<RunningService<RoleClient, ()>, Box<dyn std::error::Error + Send + Sync>> {
        // A server of the newest protocol has no `initialize`, and an older one no `server/discover`.
        let lifecycle = ClientLifecycleMode::Auto {
            preferred_versions: vec![ProtocolVersion::LATEST],
            legacy_version: Some(ProtocolVersion::LATEST_WITH_INITIALIZE),
        };
        Ok(match self {
            Self::Http(url) => {
                let mut config = StreamableHttpClientTransportConfig::with_uri(url.as_str());
                config.auth_header = std::env::var(TOKEN_VARIABLE).ok();
                let http = footlight_driver::http_client_for(url.as_str()).build()?;
                ().serve_with_lifecycle(StreamableHttpClientTransport::with_client(http, config), lifecycle).await?
            }
            Self::Command(words) => {
                // On Windows `npx` is a script, which is not found without its extension.
                let program = which::which(self.name()).unwrap_or_else(|_| self.name().into());
                let mut command = tokio::process::Command::new(program);
                command.args(words.iter().skip(1)).kill_on_drop(true);
                ().serve_with_lifecycle(TokioChildProcess::new(command)?, lifecycle).await?
            }
        })
    }

    /// Its tools that run code are left out unless they are `allowed`, since no guard can judge what code does.
    pub(crate) async fn connect(&self, allowed: &[String]) -> Result<OutsideTools> {
        let connect = async {
            let client = self.client().await.map_err(|error| error.to_string())?;
            let mut tools = client.list_all_tools().await.map_err(|error| error.to_string())?;
            if let Some(unknown) = allowed.iter().find(|name| tools.iter().all(|tool| tool.name != **name)) {
                return Err(format!("it has no tool {unknown:?}, which --allow-tool names"));
            }
            tools.retain(|tool| !runs_code(tool) || allowed.iter().any(|name| *name == tool.name));
            if tools.is_empty() {
                return Err("it has no tools, or only such as run code and need --allow-tool".to_owned());
            }
            Ok(OutsideTools { client, tools, results: Mutex::default() })
        };
        let connected =
            tokio::time::timeout(START_TIME, connect).await.unwrap_or_else(|_| Err("it did not answer".to_owned()));
        connected.map_err(|cause| failed(format!("The MCP server {} cannot be used: {cause}", self.name())))
    }
}

impl OutsideTools {
    pub fn is_connected(&self) -> bool {
        !self.client.is_transport_closed()
    }

    /// As many of the newest results as fit, since not every result describes the page.
    pub fn latest_results(&self, mut room: usize) -> String {
        let mut shown = Vec::new();
        for result in self.results.lock().iter().rev() {
            if !shown.is_empty() && result.len() > room {
                break;
            }
            shown.push(cut_to(result, room));
            room = room.saturating_sub(result.len());
        }
        shown.reverse();
        if shown.is_empty() { "No tool has been called yet.".to_owned() } else { shown.join("\n\n") }
    }

    async fn call(&self, name: &str, arguments: Map<String, Value>) -> Result<Reply> {
        let call = self.client.call_tool(CallToolRequestParams::new(name.to_owned()).with_arguments(arguments));
        let result = tokio::time::timeout(CALL_TIME, call).await;
        let result = result.map_err(|_| footlight_driver::Error::Timeout(CALL_TIME.as_millis()))?;
        let result = result.map_err(|error| failed(format!("{name}: {error}")))?;
        let texts: Vec<_> =
            result.content.iter().filter_map(ContentBlock::as_text).map(|it| it.text.as_str()).collect();
        // A server may repeat its structured content as text, or give only a summary there.
        let is_repeated =
            |data: &Value| texts.iter().any(|text| serde_json::from_str::<Value>(text).is_ok_and(|it| it == *data));
        let structured = result.structured_content.as_ref().filter(|data| !is_repeated(data)).map(Value::to_string);
        let text = texts.iter().copied().chain(structured.as_deref()).collect::<Vec<_>>().join("\n");
        if result.is_error == Some(true) {
            return Err(failed(text));
        }
        let mut results = self.results.lock();
        results.push_back(format!("The result of {name}:\n{text}"));
        let surplus = results.len().saturating_sub(RESULTS_KEPT);
        results.drain(..surplus);
        let image = result.content.iter().find_map(ContentBlock::as_image).map(|image| image.data.clone());
        Ok(Reply { text, image, is_observation: false })
    }
}

/// The Playwright that a result says it ran, as Footlight's and Playwright's servers do.
fn code_in(result: &str) -> Option<&str> {
    Some(result.split_once("```js\n")?.1.split_once("\n```")?.0)
}

/// Each with the name of the field that it is under.
fn strings_in<'a>(field: &'a str, value: &'a mut Value, all: &mut Vec<(&'a str, &'a mut String)>) {
    match value {
        Value::String(text) => all.push((field, text)),
        Value::Array(items) => items.iter_mut().for_each(|item| strings_in(field, item, all)),
        Value::Object(fields) => fields.iter_mut().for_each(|(name, value)| strings_in(name, value, all)),
        _ => {}
    }
}

impl Toolbox {
    /// Only the arguments can be judged, since the browser is not ours.
    pub(super) async fn call_outside(&mut self, name: &str, arguments: &Map<String, Value>) -> Result<Reply> {
        let outside = self.outside.clone().ok_or_else(|| invalid("No MCP server is connected."))?;
        let title = format!("{name} {}", clipped_to(&Value::from(arguments.clone()).to_string(), 300));
        let (mut arguments, mut strings, mut words) = (arguments.clone(), Vec::new(), vec![name.replace('_', " ")]);
        arguments.iter_mut().for_each(|(field, value)| strings_in(field, value, &mut strings));
        for (field, text) in strings {
            *text = self.with_secrets(text)?;
            let address = footlight_session::typed_address(text);
            if let Some(guard) =
                self.guard.as_ref().filter(|_| field.to_lowercase().ends_with("url") && address.contains(':'))
            {
                guard.check_visit(&address).await?;
            }
            words.extend((!TYPED_ARGUMENTS.contains(&field)).then(|| text.clone()));
        }
        self.confirm(&title, &words.iter().map(String::as_str).collect::<Vec<_>>()).await?;

        let started = Instant::now();
        let result = outside.call(name, arguments).await;
        let code = result.as_ref().ok().and_then(|reply| code_in(&reply.text)).map(str::to_owned);
        let (shown, said) =
            (code.clone().unwrap_or_else(|| format!("// {title}")), result.as_ref().map(|it| Some(it.text.as_str())));
        self.session.log().note_since(started, self.caller, &shown, said);
        if let Some(code) = code {
            self.script.write(self.step, StepText { description: title, code });
        }
        // The text comes with the next look.
        result.map(|reply| Reply { text: String::new(), ..reply })
    }
}
