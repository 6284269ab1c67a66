//! The WebSocket to the server. It reconnects by itself.

use footlight_protocol::message::Event;
use footlight_protocol::methods::{Method, Request};
use footlight_protocol::{ErrorCode, Failure, Size};
use futures_channel::oneshot;
use leptos::prelude::{set_timeout, window};
use serde::Deserialize;

use serde_json::{Value, json};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;
use wasm_bindgen::prelude::*;
use web_sys::{BinaryType, MessageEvent, WebSocket};

const RETRY_TIME: Duration = Duration::from_millis(750);

pub enum Incoming {
    Connected,
    Lost,
    Event(Event),
    Picture(Size, js_sys::Uint8Array),
}

type Listener = Rc<dyn Fn(Incoming)>;
type Handler = Closure<dyn Fn(JsValue)>;

#[derive(Default)]
struct State {
    socket: Option<(WebSocket, [Handler; 3])>,
    last_id: u64,
    /// With none, requests go to the default session.
    session: Option<String>,
    pending: HashMap<u64, oneshot::Sender<Result<Value, Failure>>>,
}

thread_local! {
    static STATE: RefCell<State> = RefCell::default();
}

#[derive(Deserialize)]
struct Reply {
    id: u64,
    #[serde(default)]
    result: Value,
    error: Option<Failure>,
}

pub fn open(listener: Listener) {
    let origin = window().location().origin().unwrap_or_default();
    let Ok(socket) = WebSocket::new(&format!("{}/ws", origin.replacen("http", "ws", 1))) else { return };
    socket.set_binary_type(BinaryType::Arraybuffer);
    let handler = |act: fn(&Listener, JsValue)| {
        let listener = listener.clone();
        Handler::new(move |event| act(&listener, event))
    };
    let handlers = [handler(|listener, _| listener(Incoming::Connected)), handler(receive), handler(lose)];
    socket.set_onopen(Some(handlers[0].as_ref().unchecked_ref()));
    socket.set_onmessage(Some(handlers[1].as_ref().unchecked_ref()));
    socket.set_onclose(Some(handlers[2].as_ref().unchecked_ref()));
    STATE.with_borrow_mut(|state| state.socket = Some((socket, handlers)));
}

fn lose(listener: &Listener, _: JsValue) {
    STATE.with_borrow_mut(|state| state.pending.clear());
    listener(Incoming::Lost);
    let listener = listener.clone();
    set_timeout(move || open(listener), RETRY_TIME);
}

fn receive(listener: &Listener, event: JsValue) {
    let data = event.unchecked_into::<MessageEvent>().data();
    let Some(text) = data.as_string() else {
        let header = js_sys::DataView::new(data.unchecked_ref(), 0, 8);
        let size = Size { width: header.get_uint32(0), height: header.get_uint32(4) };
        return listener(Incoming::Picture(size, js_sys::Uint8Array::new_with_byte_offset(&data, 8)));
    };
    if let Ok(Reply { id, result, error }) = serde_json::from_str(&text) {
        if let Some(waiting) = STATE.with_borrow_mut(|state| state.pending.remove(&id)) {
            let _ = waiting.send(error.map_or(Ok(result), Err));
        }
    } else if let Ok(event) = serde_json::from_str(&text) {
        listener(Incoming::Event(event));
    }
}

/// Sends at once, so that requests leave in the order they were made.
pub fn call<M: Method + Into<Request>>(params: M) -> impl Future<Output = Result<M::Result, Failure>> + use<M> {
    let reply = call_any(params.into());
    async move {
        serde_json::from_value(reply.await?).map_err(|error| Failure::new(ErrorCode::InvalidRequest, error.to_string()))
    }
}

/// As `call`, for one of several methods, whose result is of no use.
pub fn call_any(request: Request) -> impl Future<Output = Result<Value, Failure>> {
    let (sender, reply) = oneshot::channel();
    STATE.with_borrow_mut(|state| {
        state.last_id += 1;
        let mut message = json!(request);
        message["id"] = state.last_id.into();
        message["params"]["sessionId"] = json!(state.session);
        let socket =
            state.socket.as_ref().map(|(socket, _)| socket).filter(|socket| socket.ready_state() == WebSocket::OPEN);
        if socket.is_some_and(|socket| socket.send_with_str(&message.to_string()).is_ok()) {
            state.pending.insert(state.last_id, sender);
        }
    });
    async move {
        let lost = |_| Failure::new(ErrorCode::BrowserDisconnected, "The connection to Footlight was lost.");
        reply.await.map_err(lost)?
    }
}

pub fn use_session(id: &str) {
    STATE.with_borrow_mut(|state| state.session = Some(id.to_owned()));
}

/// For a request whose answer is of no use, even if it is a failure.
pub fn send(request: impl Into<Request>) {
    drop(call_any(request.into()));
}

/// Runs one job at a time, and of those that arrive meanwhile only the last. For what follows the pointer or the keys.
#[derive(Clone, Default)]
pub struct Latest(Rc<RefCell<Lane>>);

#[derive(Default)]
struct Lane {
    is_busy: bool,
    next: Option<std::pin::Pin<Box<dyn Future<Output = ()>>>>,
}

impl Latest {
    pub fn run(&self, job: impl Future<Output = ()> + 'static) {
        self.0.borrow_mut().next = Some(Box::pin(job));
        if std::mem::replace(&mut self.0.borrow_mut().is_busy, true) {
            return;
        }
        let lane = self.0.clone();
        wasm_bindgen_futures::spawn_local(async move {
            let take = || lane.borrow_mut().next.take();
            while let Some(job) = take() {
                job.await;
            }
            lane.borrow_mut().is_busy = false;
        });
    }

    /// Drops the job that is waiting.
    pub fn clear(&self) {
        self.0.borrow_mut().next = None;
    }
}
