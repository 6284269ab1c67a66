//! The tools that MCP serves.

use crate::holds::{next_hold, resume};
use footlight_protocol::invalid;
use footlight_protocol::texts::Exact;
use footlight_session::Redacted;
use footlight_suite::Workbench;
use schemars::JsonSchema;
use std::sync::LazyLock;

use footlight_autopilot::Turn;
use footlight_autopilot::tools::{DEFINITIONS, Definition, Tool, definitions_of, parse_call};
use footlight_protocol::Failure;
use footlight_protocol::call_log::Caller;
use footlight_protocol::call_log::Kind;
use footlight_protocol::debug::Resume;
use footlight_protocol::inspect::Explanation;
use footlight_script::{Entry, Outline};
use footlight_session::{Result, clipped_to, cut_to};
use futures_util::future::BoxFuture;
use serde::Deserialize;
use serde_json::Value;
use std::time::Instant;
use tokio_util::sync::CancellationToken;

/// Of a snippet's value and of its output, in characters.
const LONGEST_RESULT: usize = 20_000;

static OWN_DEFINITIONS: LazyLock<Vec<Definition>> = LazyLock::new(definitions_of::<Asked>);
static DEBUG_TOOLS: LazyLock<Vec<Definition>> = LazyLock::new(definitions_of::<AskedOfDebugger>);

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Asked {
    #[serde(skip)]
    Browser(Box<Tool>),
    /// Run Playwright code (page, context, expect, top-level await) and get its last value. Variables persist. Actions
    /// and assertions become steps of the test.
    RunSnippet { code: String },
    /// Say what a Playwright locator matches at each link, why not, and what would.
    ExplainLocator { locator: String },
    /// Say why the tests in a Playwright trace.zip, or a folder of them, failed.
    ExplainTrace { path: String },
    /// Save the steps that worked since the last save. path ends in .md (default), .spec.ts, .spec.js or .py.
    SaveTest {
        name: String,
        path: Option<String>,
        #[serde(default)]
        overwrite: bool,
    },
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum AskedOfDebugger {
    /// Wait until the user's test is held, and read where and why. The other tools then work on its page.
    GetHold {},
    /// Let the held test go on, and read its next hold. retry makes the call again, on locator if given; save writes
    /// that into the source. always lets this line's failures through.
    ResumeRun(Resume),
}

/// The autopilot's browser tools, and those for code and tests.
pub fn mcp_tools(is_debugging: bool) -> impl Iterator<Item = &'static Definition> {
    DEFINITIONS
        .iter()
        .filter(|definition| definition.uses_browser())
        .chain(OWN_DEFINITIONS.iter())
        .chain(DEBUG_TOOLS.iter().filter(move |_| is_debugging))
}

/// With its secrets named.
pub struct McpAnswer {
    pub text: Redacted<String>,
    /// JPEG, as base64.
    pub image: Option<String>,
    pub is_error: bool,
}

#[derive(Default)]
struct Said {
    text: String,
    code: String,
    image: Option<String>,
    /// Whether a look at the page should follow.
    has_acted: bool,
    /// Whether that look must have the whole outline, however little has changed.
    needs_whole_page: bool,
}

/// An entry that only declares has no value, and so counts as an action though it has done nothing.
fn has_effect(code: &str) -> bool {
    ["expect", "waitFor", ".on(", ".once(", "evaluate", "route"].iter().any(|call| code.contains(call))
}

pub fn in_words(Explanation { links, reasons, suggestions, .. }: &Explanation) -> String {
    let links = links.iter().map(|link| {
        format!(
            "{}: {}",
            link.code,
            if link.count == 1 { "1 match".to_owned() } else { format!("{} matches", link.count) }
        )
    });
    let fixes = suggestions.iter().map(footlight_protocol::inspect::Suggestion::in_words);
    links.chain(reasons.iter().cloned()).chain(fixes).collect::<Vec<_>>().join("\n")
}

/// With the id of the client, where there may be several.
pub struct Tools<'a>(pub &'a Workbench, pub Option<String>);

impl Tools<'_> {
    /// A failure is an answer too, for the model to read.
    pub fn call<'a>(
        &'a self,
        name: &'a str,
        arguments: &'a Value,
        given_up: CancellationToken,
    ) -> BoxFuture<'a, McpAnswer> {
        Box::pin(async move {
            // It is stopped and not dropped, so that a snippet acts no further and the call log says how it ended.
            let stop = self.0.session().stop_signal().child_token();
            let mut work = Box::pin(self.use_tool(name, arguments, &stop));
            let result = match given_up.run_until_cancelled(&mut work).await {
                Some(result) => result,
                None => {
                    stop.cancel();
                    work.await
                }
            };
            let mask = self.0.session().secrets().mask();
            match result {
                Ok(Said { text, code, image, .. }) => {
                    let code = if code.is_empty() { code } else { format!("```js\n{}\n```\n", mask.code(&code)) };
                    McpAnswer {
                        text: mask.redact(Exact(code + &mask.named(text.trim()))).exact(),
                        image,
                        is_error: false,
                    }
                }
                Err(failure) => {
                    let explanation = failure.explanation().map(|it| in_words(&it)).unwrap_or_default();
                    let text = format!(
                        "{}: {}\n{explanation}",
                        failure.code,
                        cut_to(failure.message.trim_end(), LONGEST_RESULT)
                    );
                    McpAnswer { text: mask.redact_for_model(text.trim_end().to_owned()), image: None, is_error: true }
                }
            }
        })
    }

    async fn use_tool(&self, name: &str, arguments: &Value, stop: &CancellationToken) -> Result<Said> {
        let started = Instant::now();
        let refused = |failure: Failure| {
            self.0.session().log().note_failure(
                Caller::Mcp,
                &format!("// {}", clipped_to(name, 60).replace('\n', " ")),
                &failure,
            );
            failure
        };
        if DEBUG_TOOLS.iter().any(|tool| tool.name == name) {
            let answer = async {
                match parse_call(&DEBUG_TOOLS, name, arguments).map_err(invalid)? {
                    AskedOfDebugger::GetHold {} => next_hold(&*self.0.debugger()?, None).await,
                    AskedOfDebugger::ResumeRun(how) => resume(&*self.0.debugger()?, how).await,
                }
            };
            let text = stop.run_until_cancelled(answer).await.ok_or(footlight_driver::Error::Cancelled)??;
            return Ok(Said { text, ..Said::default() });
        }
        let asked = match name.starts_with("browser_") {
            true => Tool::parse(name, arguments).map(|tool| Asked::Browser(Box::new(tool))),
            false => parse_call(&OWN_DEFINITIONS, name, arguments),
        };
        let asked = asked.map_err(invalid).map_err(refused)?;
        let mut turn = self.0.autopilot().shared_tools().guarded_turn(stop.clone()).await.map_err(refused)?;
        turn.set_reader(self.1.clone());
        let log = |code: &str, result: &Result<String>| {
            self.0.session().log().note_since(
                started,
                Caller::Mcp,
                code,
                result.as_ref().map(|text| Some(text.as_str())),
            );
        };
        let mut said = match asked {
            Asked::Browser(tool) => self.use_browser(&mut turn, &tool).await?,
            Asked::RunSnippet { code } => self.run_snippet(&mut turn, &code, stop.clone()).await?,
            Asked::ExplainLocator { locator } => {
                let explain = async {
                    turn.check_page().await?;
                    self.0.console().explain(&locator).await
                };
                let explained = explain.await;
                let own = explained
                    .as_ref()
                    .ok()
                    .and_then(|it| it.links.last())
                    .map(|link| link.code.trim_start_matches("page."));
                let code = own.map_or(locator.clone(), |own| format!("await page.{own}.count();"));
                let text = explained.map(|it| in_words(&it));
                log(&code, &text);
                Said { text: text?, code, ..Said::default() }
            }
            Asked::ExplainTrace { path } => {
                let session = self.0.session();
                let explain = async {
                    let path = session.policy().check_path(path.as_ref())?;
                    let report = footlight_suite::traces::explain_traces(
                        session.keeper().clone(),
                        session.options().clone(),
                        &path,
                    )
                    .await?;
                    Ok(cut_to(&footlight_suite::traces::report_in_words(&report), LONGEST_RESULT))
                };
                let text = explain.await;
                log("// explain_trace", &text);
                Said { text: text?, ..Said::default() }
            }
            Asked::SaveTest { name, path, overwrite } => {
                let saved = self.0.save_steps(&mut turn, &name, path, overwrite).await;
                log("// save_test", &saved.clone().map(|(text, _)| text));
                saved.map(|(text, code)| Said { text, code, ..Said::default() })?
            }
        };
        if said.has_acted {
            // The action has worked, whatever becomes of the look.
            let look = turn
                .observe(!said.needs_whole_page)
                .await
                .unwrap_or_else(|failure| format!("The page cannot be read now: {failure}"));
            said.text = format!("{}\n{look}", said.text.trim());
        }
        Ok(said)
    }

    async fn use_browser(&self, turn: &mut Turn<'_>, tool: &Tool) -> Result<Said> {
        let answer = turn.run(tool).await?;
        let has_acted = !tool.only_looks() && !matches!(tool, Tool::Assert { .. });
        let needs_whole_page = matches!(
            tool,
            Tool::Navigate { .. } | Tool::Back {} | Tool::Tabs { .. } | Tool::Scroll { .. } | Tool::Resize { .. }
        );
        let mut said =
            Said { text: answer.reply.text, code: answer.code, image: answer.reply.image, has_acted, needs_whole_page };
        if let Some(why) = if said.image.is_some() { turn.reason_to_withhold_pictures().await? } else { None } {
            said.image = None;
            said.text = why.to_owned();
        }
        Ok(said)
    }

    async fn run_snippet(&self, turn: &mut Turn<'_>, code: &str, stop: CancellationToken) -> Result<Said> {
        let (session, mut log) = (self.0.session(), self.0.session().log().follow());
        log.take();
        let actions = session.action_count();
        let entry = Entry {
            caller: Caller::Mcp,
            code,
            timeouts: self.0.timeout().into(),
            page: None,
            stop,
            fence: turn.fence(),
        };
        let result = self.0.console().run_entry(entry).await;
        let outcome = turn.settle().await.and(result)?;
        // A secret that it has typed must be known before its code is handed back.
        futures_util::future::join_all(session.contexts().iter().map(|context| context.flush())).await;
        let ran = outcome.javascript.as_deref().unwrap_or(code);
        let (step, has_acted) = (self.0.plain_step(ran).await.ok(), outcome.kind == Kind::Action);
        let code = step.as_ref().map_or(ran, |step| &step.code).to_owned();
        let declares = !Outline::of(ran).declared.is_empty();
        match step {
            Some(step) if session.action_count() != actions => turn.add_step(step),
            Some(step) if declares && !has_effect(ran) => turn.add_declaration(step),
            Some(step) if has_acted => turn.add_step(step),
            Some(step) if declares => turn.add_declaration(step),
            _ => {}
        }

        let entries = log.take().0;
        let printed =
            entries.iter().rfind(|entry| entry.operation == Caller::Mcp).into_iter().flat_map(|entry| &entry.output);
        let value = match outcome.r#type.as_str() {
            _ if has_acted => None,
            "image" => Some("A picture. Use browser_screenshot to see the page.".to_owned()),
            _ => Some(outcome.text()),
        };
        let lines: Vec<_> = printed.map(|line| format!("{}: {}", line.level, line.text)).chain(value).collect();
        Ok(Said { text: cut_to(&lines.join("\n"), LONGEST_RESULT), code, has_acted, ..Said::default() })
    }
}
