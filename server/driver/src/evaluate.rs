//! Runs code in a page's own world. Whether that is allowed is the session's decision, not ours.

use crate::bundles::page_script;
use crate::cdp::commands::runtime;
use crate::world::{RemoteObject, World};
use crate::world::{function_call, value_argument};
use crate::{Error, Frame, Handle, Id, Locator, Page, Progress, Result, ServiceWorker};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use std::time::Duration;
use ts_rs::TS;

const FRAME_TIME: Duration = Duration::from_millis(16);
const LAST_ATTEMPT_TIMEOUT: Duration = Duration::from_millis(500);

#[derive(Debug, Clone, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum PageCode {
    Function(String),
    Expression(String),
    /// One of our own page scripts, none of which runs text as code.
    Builtin(String),
}

impl PageCode {
    pub fn is_from_user(&self) -> bool {
        !matches!(self, Self::Builtin(_))
    }

    /// A function is spliced in as source and needs no `eval`, which a page may have replaced.
    fn as_function(&self) -> Result<String> {
        Ok(match self {
            Self::Function(source) => format!("({source}\n)"),
            Self::Expression(text) => format!("()=>globalThis.eval({})", json!(text)),
            Self::Builtin(name) => page_script(name)?.to_owned(),
        })
    }

    pub(crate) fn as_init_script(&self, arg: &Value) -> Result<String> {
        if let Self::Expression(script) = self {
            return Ok(format!("(()=>{{\n{script}\n}})()"));
        }
        let call = call_of(&arg.to_string(), false, false);
        Ok(format!("{}({},{call})", page_script("evaluate")?, self.as_function()?))
    }
}

/// The `Call` of `page-scripts/evaluate.ts`. `arg` is JSON, and may be too large to read and write again.
fn call_of(arg: &str, has_subject: bool, by_value: bool) -> String {
    format!("{{arg:{arg},hasSubject:{has_subject},byValue:{by_value}}}")
}

/// Where code runs, and what its first argument is.
pub enum Subject {
    Frame(Frame),
    Worker(Page, Id),
    ServiceWorker(ServiceWorker),
    Handle(Handle),
    Element(Locator),
    Elements(Locator),
}

pub struct Evaluation {
    pub subject: Subject,
    pub code: PageCode,
    /// In the codec of `page-scripts/evaluate.ts`.
    pub arg: Box<RawValue>,
    pub handles: Vec<Handle>,
}

/// What is wanted of the code's result.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Value,
    Handle,
    /// A handle, even to a promise.
    Unawaited,
}

struct Place {
    world: World,
    frame: Option<Frame>,
    subject: Option<Handle>,
}

impl Evaluation {
    /// The result, in the same codec as the argument.
    pub async fn value(&self, progress: &Progress) -> Result<String> {
        let result = self.run(&self.place(progress).await?, Wanted::Value).await?;
        crate::engine::typed(result.value.unwrap_or_default())
    }

    pub async fn handle(&self, progress: &Progress) -> Result<Handle> {
        let place = self.place(progress).await?;
        let result = self.run(&place, Wanted::Handle).await?;
        Ok(Handle::new(place.world, place.frame, result))
    }

    /// Polls from out here, since the page's own timers may be faked or paused. It keeps to the deadline by itself.
    pub async fn until_truthy(&self, interval: Option<Duration>, progress: &Progress) -> Result<Handle> {
        let is_passing =
            |error: &Error| matches!(error, Error::DocumentGone) && !self.handles.iter().any(Handle::is_stale);
        let last_world = Mutex::new(None);
        let attempt = || async {
            let place = self.place(progress).await?;
            if let Subject::Element(locator) = &self.subject {
                locator.log_waiting(progress);
            }
            *last_world.lock() = Some(place.world.clone());
            // As in Playwright, a frame's predicate ends the wait with any promise, even one of `false`.
            let wanted = if matches!(self.subject, Subject::Frame(_)) { Wanted::Unawaited } else { Wanted::Handle };
            let result = Handle::new(place.world.clone(), place.frame.clone(), self.run(&place, wanted).await?);
            if result.object().subtype.as_deref() != Some("promise") {
                return Ok(Some(result).filter(|handle| handle.object().is_truthy()));
            }
            let settled = place.world.settled(result.object()).await?;
            Ok(Some(Handle::new(place.world, place.frame, settled)))
        };
        let result = progress.bound(crate::retry(interval.unwrap_or(FRAME_TIME), is_passing, attempt)).await;
        // An attempt that is on its way must not run after the call has ended.
        if let (Err(Error::Timeout(_)), Some(world)) = (&result, last_world.into_inner()) {
            let _ = tokio::time::timeout(LAST_ATTEMPT_TIMEOUT, world.evaluate("0".into())).await;
        }
        result
    }

    async fn place(&self, progress: &Progress) -> Result<Place> {
        let of_handle = |handle: &Handle| Place {
            world: handle.world().clone(),
            frame: handle.frame().cloned(),
            subject: Some(handle.clone()),
        };
        Ok(match &self.subject {
            Subject::Frame(frame) => {
                Place { world: frame.main_world().await?, frame: Some(frame.clone()), subject: None }
            }
            Subject::Worker(page, id) => Place { world: page.worker_world(*id).await?, frame: None, subject: None },
            Subject::ServiceWorker(worker) => Place { world: worker.world().await?, frame: None, subject: None },
            Subject::Handle(handle) => match handle.frame() {
                // The value of a primitive outlives its document.
                Some(frame) if handle.is_primitive() && !self.code.is_from_user() => {
                    Place { world: frame.main_world().await?, ..of_handle(handle) }
                }
                _ => of_handle(handle),
            },
            Subject::Element(locator) => {
                let element = locator.element_handle(progress).await?;
                progress.clear_log();
                of_handle(&element)
            }
            Subject::Elements(locator) => of_handle(&locator.query_array(progress).await?),
        })
    }

    async fn run(&self, place: &Place, wanted: Wanted) -> Result<RemoteObject> {
        let mut objects = Vec::from_iter(place.subject.clone());
        for handle in &self.handles {
            objects.push(handle.adopted_by(&place.world).await?);
        }
        let call = call_of(self.arg.get(), place.subject.is_some(), wanted == Wanted::Value);
        let result = self.invoke(&place.world, &call, &objects, wanted).await;
        place.frame.iter().for_each(|frame| frame.page().provoke());
        result.map_err(|error| place.frame.as_ref().map_or(error.clone(), |frame| frame.blame(error)))
    }

    /// The code is compiled by `Runtime.evaluate`. What `callFunctionOn` compiles counts as a foreign script, and the
    /// page would see its later errors only as "Script error."
    async fn invoke(&self, world: &World, call: &str, objects: &[Handle], wanted: Wanted) -> Result<RemoteObject> {
        let (return_by_value, user_gesture) = (Some(wanted == Wanted::Value), Some(true));
        let await_promise = Some(wanted != Wanted::Unawaited);
        // Spreading would go through `Array.prototype`, which belongs to the page.
        let names: String = (1..=objects.len()).map(|index| format!(",arguments[{index}]")).collect();
        let expression = format!("{}({},{call}{names})", page_script("evaluate")?, self.code.as_function()?);
        if objects.is_empty() {
            return world
                .evaluate(runtime::EvaluateParams { return_by_value, await_promise, user_gesture, ..expression.into() })
                .await;
        }
        let function = world.evaluate(format!("(function(){{return {expression}}})").into()).await?;
        let function = Handle::new(world.clone(), None, function);
        let arguments = [&function].into_iter().chain(objects).map(|it| it.object().as_argument());
        let params = function_call(&format!("function(run){{return run(run{names})}}"), arguments);
        world.call(runtime::CallFunctionOnParams { return_by_value, await_promise, user_gesture, ..params }).await
    }
}

impl Frame {
    /// Calls a page script that takes and gives plain JSON.
    pub(crate) async fn run_page_script(&self, name: &str, arg: Value) -> Result<Value> {
        let function = format!("arg=>{}(arg)", page_script(name)?);
        self.main_world().await?.call_for_value(function_call(&function, [value_argument(arg)])).await
    }
}
