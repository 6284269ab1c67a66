//! The worker process: QuickJS and its event loop, between standard input and standard output.

mod collation;
mod compile;
mod inbox;
mod module;
mod native;
mod watchdog;
mod yaml;

use crate::wire::{EntrySettings, ToWorker, body_header};
use footlight_protocol::{ErrorCode, Failure, Id};
use inbox::{Inbox, Input};
use rquickjs::context::EvalOptions;
use rquickjs::function::IntoArgs;
use rquickjs::{CatchResultExt, Ctx, Function, IntoJs, Object, Persistent, TypedArray, Value};
use serde_json::json;
use std::cell::RefCell;
use std::convert::Infallible;
use std::io::Write;
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};
use watchdog::Watchdog;

/// The argument with which the binary runs itself as a worker.
pub const WORKER_COMMAND: &str = "script-worker";

const MEMORY_LIMIT: usize = 512 << 20;
const SCRIPT_STACK: usize = 4 << 20;
/// oxc recurses as deep as the code nests, and checks no limit. Only the part that is used takes memory.
const THREAD_STACK: usize = 512 << 20;

/// Serves the host until it closes our standard input. This thread only watches the one that does the work.
pub fn run_worker() -> ExitCode {
    let watchdog = Arc::new(Watchdog::default());
    let guarded = watchdog.clone();
    let Ok(interpreter) = std::thread::Builder::new().stack_size(THREAD_STACK).spawn(move || {
        let Err(error) = interpret(&guarded);
        eprintln!("The snippet runtime failed: {error}");
    }) else {
        return ExitCode::FAILURE;
    };
    while !interpreter.is_finished() {
        std::thread::sleep(Duration::from_millis(200));
        if let Some(failure) = watchdog.stuck() {
            let entry = watchdog.entry().unwrap_or_default();
            send(&json!({ "type": "done", "entryId": entry, "error": failure, "workerEnded": true }).to_string());
            break;
        }
    }
    ExitCode::FAILURE
}

fn send(line: &str) {
    // If the host has gone, our input is about to end too.
    let _ = std::io::stdout().lock().write_all(format!("{line}\n").as_bytes());
}

fn send_with_body(line: &str, body: &[u8]) {
    // The watchdog's thread must not write in between.
    let mut output = std::io::stdout().lock();
    let _ = output.write_all(body_header(body).as_bytes()).and_then(|()| output.write_all(body));
    send(line);
}

/// Becomes a `Uint8Array`. It is copied, so that it counts towards the memory limit.
struct Bytes(Vec<u8>);

impl<'js> IntoJs<'js> for Bytes {
    fn into_js(self, ctx: &Ctx<'js>) -> rquickjs::Result<Value<'js>> {
        TypedArray::<u8>::new_copy(ctx.clone(), self.0).map(TypedArray::into_value)
    }
}

/// Fails the entry, or with none running, leaves a line in the call log.
fn fail(entry: Option<Id>, failure: &Failure) {
    let message = match entry {
        Some(id) => json!({ "type": "done", "entryId": id, "error": failure }),
        None => {
            json!({ "type": "console", "level": "error", "text": format!("A listener or timer was ended. {failure}") })
        }
    };
    send(&message.to_string());
}

fn interpret(watchdog: &Arc<Watchdog>) -> Result<Infallible, String> {
    let inbox = Rc::new(RefCell::new(Inbox::new(watchdog.clone())));
    let runtime = rquickjs::Runtime::new().map_err(|error| error.to_string())?;
    runtime.set_memory_limit(MEMORY_LIMIT);
    runtime.set_max_stack_size(SCRIPT_STACK);
    let interrupted = Rc::new(RefCell::new(None));
    let (judge, verdict, unread) = (watchdog.clone(), interrupted.clone(), inbox.clone());
    runtime.set_interrupt_handler(Some(Box::new(move || {
        if judge.is_long_turn() {
            unread.borrow_mut().read_ahead();
        }
        let mut verdict = verdict.borrow_mut();
        *verdict = verdict.take().or_else(|| judge.verdict());
        verdict.is_some()
    })));
    let context = rquickjs::Context::full(&runtime).map_err(|error| error.to_string())?;
    let (epoch, source_map) = (Instant::now(), native::SourceMap::default());
    let api = context.with(|ctx| {
        native::install(&ctx, epoch, source_map.clone(), watchdog.clone())
            .and_then(|()| load_runtime(&ctx))
            .catch(&ctx)
            .map_err(|error| error.to_string())
    })?;

    let tracker = api.clone();
    runtime.set_host_promise_rejection_tracker(Some(Box::new(move |ctx, promise, reason, is_handled| {
        let track = tracker.clone().restore(&ctx).and_then(|api| api.get::<_, Function>("trackRejection"));
        let _ = track.and_then(|track| track.call::<_, ()>((promise, reason, is_handled)));
    })));
    Interpreter { context, api, watchdog, interrupted, source_map, epoch }.serve(&inbox)
}

fn load_runtime(ctx: &Ctx) -> rquickjs::Result<Persistent<Object<'static>>> {
    evaluate(ctx, footlight_driver::bundle!("runtime.js"), "footlight".to_owned())?;
    let api: Object = ctx.globals().get("__runtime")?;
    ctx.globals().remove("__runtime")?;
    Ok(Persistent::save(ctx, api))
}

/// In sloppy mode, where assigning to an undeclared name works, as it does in a browser's console.
fn evaluate<'js>(ctx: &Ctx<'js>, source: &str, file: String) -> rquickjs::Result<Value<'js>> {
    let mut options = EvalOptions::default();
    (options.strict, options.filename) = (false, Some(file));
    ctx.eval_with_options(source, options)
}

/// An error's message and its stack.
fn describe(error: &rquickjs::CaughtError) -> (String, String) {
    match error {
        rquickjs::CaughtError::Exception(error) => {
            (error.message().unwrap_or_default(), error.stack().unwrap_or_default())
        }
        other => (other.to_string(), String::new()),
    }
}

/// QuickJS lets no script catch these.
fn lack_of_memory(error: &str) -> Option<Failure> {
    let message =
        format!("The snippet needs more than {} MB of memory. What its variables hold counts too.", MEMORY_LIMIT >> 20);
    (error.contains("out of memory") || error.contains("string too long")).then(|| Failure::over_limit(message))
}

struct Interpreter<'a> {
    context: rquickjs::Context,
    api: Persistent<Object<'static>>,
    watchdog: &'a Watchdog,
    /// Why the current turn is being interrupted. It stays set until every job has died of it.
    interrupted: Rc<RefCell<Option<Failure>>>,
    source_map: native::SourceMap,
    epoch: Instant,
}

impl Interpreter<'_> {
    fn serve(&self, inbox: &RefCell<Inbox>) -> ! {
        let mut wake: Option<Duration> = None;
        loop {
            let input = inbox.borrow_mut().next(wake.map(|wake| wake.saturating_sub(self.epoch.elapsed())));
            self.watchdog.begin_turn();
            match input {
                Some(Input::ForRuntime { message, body }) => self.call("receive", (message, body.map(Bytes))),
                Some(Input::Command(ToWorker::Run { code, settings })) => self.start(&code, &settings),
                Some(Input::Command(ToWorker::Job { job, settings })) => {
                    self.watchdog.begin_entry(settings.entry_id, Duration::from_millis(settings.timeout_ms));
                    self.call("job", (settings.to_json(), job));
                }
                Some(Input::Command(ToWorker::Rewrite { request })) => send(&self.rewrite(&request)),
                Some(Input::Command(ToWorker::Stop { .. })) => drop(self.interrupted.replace(self.watchdog.verdict())),
                None => self.call("fireTimer", ()),
            }
            self.finish_turn();
            let next = self.context.with(|ctx| self.call_in(&ctx, "nextWake", ())?.as_number());
            wake = next.and_then(|due| Duration::try_from_secs_f64(due.max(0.0) / 1000.0).ok());
            self.finish_turn();
            self.watchdog.end_turn();
        }
    }

    fn call(&self, name: &str, arguments: impl for<'js> IntoArgs<'js>) {
        self.context.with(|ctx| drop(self.call_in(&ctx, name, arguments)));
    }

    /// The runtime throws only when it is interrupted or out of memory, and either ends the turn.
    fn call_in<'js>(&self, ctx: &Ctx<'js>, name: &str, arguments: impl IntoArgs<'js>) -> Option<Value<'js>> {
        let called = self.api.clone().restore(ctx).and_then(|api| api.get::<_, Function>(name)?.call(arguments));
        let note = |error: &rquickjs::CaughtError| {
            let message = error.to_string();
            let failure = lack_of_memory(&message).unwrap_or_else(|| Failure::new(ErrorCode::ScriptError, message));
            self.interrupted.borrow_mut().get_or_insert(failure);
        };
        called.catch(ctx).inspect_err(note).ok()
    }

    fn finish_turn(&self) {
        // An interrupted job ends the draining early.
        let thrown = |ctx: Ctx| {
            let value = ctx.drain_jobs().err()?.into_value(&ctx).ok();
            Some(value.and_then(|value| value.into_exception()?.message()).unwrap_or_default())
        };
        while let Some(message) = self.context.with(thrown) {
            let mut interrupted = self.interrupted.borrow_mut();
            *interrupted = interrupted.take().or_else(|| lack_of_memory(&message));
        }
        let Some(failure) = self.interrupted.take() else { return };
        let entry = self.watchdog.end_entry();
        self.watchdog.begin_turn();
        if let Some(id) = entry {
            self.call("abandon", (id,));
            self.interrupted.take();
        }
        fail(entry, &failure);
    }

    fn start(&self, code: &str, settings: &EntrySettings) {
        let id = settings.entry_id;
        self.watchdog.begin_entry(id, Duration::from_millis(settings.timeout_ms));
        let started = self.compile(code).and_then(|compiled| {
            self.source_map.replace(Some((id, compiled.positions)));
            self.context.with(|ctx| {
                let function = evaluate(&ctx, &compiled.function, format!("{}{id}", native::ENTRY_FILE));
                let function = function.catch(&ctx).map_err(|error| self.unparsable(&error))?;
                self.watchdog.begin_turn();
                self.call_in(&ctx, "run", (settings.to_json(), function));
                Ok(())
            })
        });
        if let Err(failure) = started {
            fail(self.watchdog.end_entry(), &failure);
        }
    }

    fn compile(&self, code: &str) -> Result<compile::Compiled, Failure> {
        let prepared = self.prepare(code, compile::parses(code))?;
        compile::compile(prepared.as_deref().unwrap_or(code))
    }

    /// Has the runtime turn whatever was pasted into JavaScript or TypeScript. Gives nothing if it is that already.
    fn prepare(&self, code: &str, parses: bool) -> Result<Option<String>, Failure> {
        #[derive(serde::Deserialize)]
        #[serde(untagged)]
        enum Prepared {
            Code { code: String, from: Option<String> },
            Refused { error: Failure },
        }

        let prepared =
            self.context.with(|ctx| self.call_in(&ctx, "prepare", (code, parses))?.as_string()?.to_string().ok());
        if let Some(failure) = self.interrupted.take() {
            return Err(failure);
        }
        match prepared.and_then(|prepared| footlight_driver::decode_json(&prepared).ok()) {
            None => Ok(None),
            Some(Prepared::Refused { error }) => Err(error),
            Some(Prepared::Code { code, from }) => {
                if from.is_some() {
                    send(&json!({ "type": "translated", "javascript": code }).to_string());
                }
                Ok(Some(code))
            }
        }
    }

    /// The rewriter is large, so it is loaded only by a worker that is started for it.
    fn rewrite(&self, request: &str) -> String {
        let source = footlight_driver::bundle!("rewriter.js");
        // Every tree is in use until the end, so a search for cycles would find little to free.
        self.context.runtime().set_gc_threshold(MEMORY_LIMIT / 2);
        self.context.with(|ctx| {
            let loaded = evaluate(&ctx, source, "rewriter".to_owned());
            let reply = loaded.and_then(|_| ctx.globals().get::<_, Function>("__rewrite")?.call((request,)));
            reply
                .catch(&ctx)
                .unwrap_or_else(|error| json!({ "problems": [{ "message": describe(&error).0 }] }).to_string())
        })
    }

    /// What oxc takes and QuickJS does not, such as a bad regular expression.
    fn unparsable(&self, error: &rquickjs::CaughtError) -> Failure {
        let (message, stack) = describe(error);
        // Where QuickJS's look-ahead for an arrow runs out of stack, it blames the arrow. oxc has taken this code.
        let blames_arrow =
            message.starts_with("unexpected token in expression: '=>") || message == "missing formal parameter";
        if message.contains("stack") || blames_arrow {
            return Failure::over_limit("The snippet is nested too deeply.");
        }
        let (line, column) =
            self.source_map.borrow().as_ref().and_then(|map| native::locate(&stack, map)).unwrap_or((1, 1));
        compile::syntax_error_at(&message, line as usize, column as usize)
    }
}
