//! The worker process: QuickJS and its event loop, between standard input and standard output.

mod compile;
mod native;
mod watchdog;

use crate::wire::{EntrySettings, FOR_RUNTIME, ToWorker};
use footlight_protocol::{ErrorCode, Failure, Id};
use rquickjs::context::EvalOptions;
use rquickjs::function::IntoArgs;
use rquickjs::{CatchResultExt, Ctx, Function, Object, Persistent, Value};
use serde_json::json;
use std::cell::RefCell;
use std::io::{BufRead, Write};
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use watchdog::Watchdog;

/// The argument with which the binary runs itself as a worker.
pub const WORKER_COMMAND: &str = "script-worker";

const MEMORY_LIMIT: usize = 512 << 20;
const SCRIPT_STACK: usize = 4 << 20;
/// oxc recurses as deep as the code nests, and checks no limit. Only the part that is used takes memory.
const THREAD_STACK: usize = 512 << 20;

enum Input {
    ForRuntime(String),
    Command(ToWorker),
}

/// Serves the host until it closes our standard input.
pub fn run_worker() -> ExitCode {
    let watchdog = Arc::new(Watchdog::default());
    let (sender, inputs) = mpsc::channel();
    let (guarded, guard) = (watchdog.clone(), watchdog.clone());
    let interpreter = std::thread::Builder::new().stack_size(THREAD_STACK).spawn(move || {
        if let Err(error) = interpret(&guarded, &inputs) {
            eprintln!("The snippet runtime failed: {error}");
        }
        std::process::exit(1);
    });
    if interpreter.is_err() {
        return ExitCode::FAILURE;
    }
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(Duration::from_millis(200));
            if let Some(failure) = guard.stuck() {
                let entry = guard.entry().unwrap_or_default();
                send(&json!({ "type": "done", "entryId": entry, "error": failure, "workerEnded": true }).to_string());
                std::process::exit(1);
            }
        }
    });

    for line in std::io::stdin().lock().lines().map_while(Result::ok) {
        let input = match line.strip_prefix(FOR_RUNTIME) {
            Some(message) => Input::ForRuntime(message.to_owned()),
            None => match serde_json::from_str(&line) {
                Ok(command) => Input::Command(command),
                Err(_) => return ExitCode::FAILURE,
            },
        };
        // Acted on here, since the interpreter may be too busy to read it.
        if let Input::Command(ToWorker::Stop { entry_id }) = input {
            watchdog.stop(entry_id);
        }
        let _ = sender.send(input);
    }
    ExitCode::SUCCESS
}

fn send(line: &str) {
    // If the host has gone, our input is about to end too.
    let _ = std::io::stdout().lock().write_all(format!("{line}\n").as_bytes());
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

fn interpret(watchdog: &Arc<Watchdog>, inputs: &mpsc::Receiver<Input>) -> Result<(), String> {
    let runtime = rquickjs::Runtime::new().map_err(|error| error.to_string())?;
    runtime.set_memory_limit(MEMORY_LIMIT);
    runtime.set_max_stack_size(SCRIPT_STACK);
    let interrupted = Rc::new(RefCell::new(None));
    let (judge, verdict) = (watchdog.clone(), interrupted.clone());
    runtime.set_interrupt_handler(Some(Box::new(move || {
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
    let interpreter = Interpreter { context, api, watchdog, interrupted, source_map, epoch };
    interpreter.serve(inputs);
    // The tracker's reference into the runtime cannot be dropped in order, and the process is ending anyway.
    std::process::exit(0)
}

fn load_runtime(ctx: &Ctx) -> rquickjs::Result<Persistent<Object<'static>>> {
    let built = include_str!(concat!(env!("OUT_DIR"), "/runtime.js"));
    evaluate(ctx, footlight_driver::development_bundle("runtime.js").unwrap_or(built), "footlight".to_owned())?;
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
    fn serve(&self, inputs: &mpsc::Receiver<Input>) {
        let mut wake: Option<Duration> = None;
        loop {
            let patience = wake.map_or(Duration::MAX, |wake| wake.saturating_sub(self.epoch.elapsed()));
            let input = inputs.recv_timeout(patience);
            self.watchdog.begin_turn();
            match input {
                Ok(Input::ForRuntime(message)) => self.call("receive", (message,)),
                Ok(Input::Command(ToWorker::Run { code, settings })) => self.start(&code, &settings),
                Ok(Input::Command(ToWorker::Stop { .. })) => drop(self.interrupted.replace(self.watchdog.verdict())),
                Err(mpsc::RecvTimeoutError::Timeout) => self.call("fireTimer", ()),
                Err(mpsc::RecvTimeoutError::Disconnected) => return,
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
            let code =
                if message.contains("out of memory") { ErrorCode::LimitExceeded } else { ErrorCode::ScriptError };
            self.interrupted.borrow_mut().get_or_insert_with(|| Failure::new(code, message));
        };
        called.catch(ctx).inspect_err(note).ok()
    }

    fn finish_turn(&self) {
        // An interrupted job ends the draining early.
        while self.context.with(|ctx| ctx.drain_jobs().is_err()) {}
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
        let started = self.prepare(code).and_then(|code| compile::compile(&code)).and_then(|compiled| {
            self.source_map.replace(Some((id, compiled.positions)));
            self.context.with(|ctx| {
                let function = evaluate(&ctx, &compiled.function, format!("{}{id}", native::ENTRY_FILE));
                let function = function.catch(&ctx).map_err(|error| self.unparsable(&error))?;
                self.watchdog.begin_turn();
                self.call_in(&ctx, "run", (json!(settings).to_string(), function));
                Ok(())
            })
        });
        if let Err(failure) = started {
            fail(self.watchdog.end_entry(), &failure);
        }
    }

    /// Has the runtime turn whatever was pasted into JavaScript or TypeScript.
    fn prepare(&self, code: &str) -> Result<String, Failure> {
        #[derive(serde::Deserialize)]
        #[serde(untagged)]
        enum Prepared {
            Code { code: String, from: Option<String> },
            Refused { error: Failure },
        }

        let prepared = self.context.with(|ctx| self.call_in(&ctx, "prepare", (code,))?.as_string()?.to_string().ok());
        if let Some(failure) = self.interrupted.take() {
            return Err(failure);
        }
        match prepared.and_then(|prepared| footlight_driver::decode_json(&prepared).ok()) {
            None => Ok(code.to_owned()),
            Some(Prepared::Refused { error }) => Err(error),
            Some(Prepared::Code { code, from }) => {
                if from.is_some() {
                    send(&json!({ "type": "translated", "javascript": code }).to_string());
                }
                Ok(code)
            }
        }
    }

    /// What oxc takes and QuickJS does not, such as a bad regular expression.
    fn unparsable(&self, error: &rquickjs::CaughtError) -> Failure {
        let (message, stack) = match error {
            rquickjs::CaughtError::Exception(error) => {
                (error.message().unwrap_or_default(), error.stack().unwrap_or_default())
            }
            other => (other.to_string(), String::new()),
        };
        if message.contains("stack") {
            return Failure::new(ErrorCode::LimitExceeded, "The snippet is nested too deeply.");
        }
        let (line, column) =
            self.source_map.borrow().as_ref().and_then(|map| native::locate(&stack, map)).unwrap_or((1, 1));
        compile::syntax_error_at(&message, line as usize, column as usize)
    }
}
