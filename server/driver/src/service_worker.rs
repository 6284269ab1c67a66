//! A service worker, which belongs to a context and outlives its pages.

use crate::browser::TargetInfo;
use crate::cdp::commands::{network, runtime};
use crate::cdp::{self, Session};
use crate::network::{Requester, Traffic};
use crate::page::{ConsoleCalled, WorldCreated};
use crate::target::{Target, TargetKind};
use crate::watched::Watched;
use crate::world::World;
use crate::{Context, Error, Event, Id, Result, next_id};
use futures_util::FutureExt;
use futures_util::future::join_all;
use std::sync::Arc;

#[derive(Clone)]
pub struct ServiceWorker(Arc<Shared>);

struct Shared {
    id: Id,
    target_id: String,
    url: String,
    context: Context,
    session: Session,
    state: Watched<State>,
}

pub(crate) struct State {
    pub traffic: Traffic,
    target: Target,
    /// Absent until its script has come, and while the browser has it stopped.
    world: Option<World>,
    ended: Option<Error>,
}

impl ServiceWorker {
    /// Takes charge of a new one, which waits for its set-up.
    pub(crate) fn attach(context: &Context, session: Session, info: TargetInfo) {
        let target = Target::new(session.clone(), TargetKind::ServiceWorker);
        let state = Watched::new(State { traffic: Traffic::default(), target, world: None, ended: None });
        let (id, context, TargetInfo { target_id, url, .. }) = (next_id(), context.clone(), info);
        let worker = Self(Arc::new(Shared { id, target_id, url, context, session: session.clone(), state }));
        worker.context().add_service_worker(worker.clone());
        let listener = worker.clone();
        session.listen(move |method, params| listener.on_event(method, params));
        session.fire(runtime::EnableParams::default());
        session.fire(network::EnableParams::default());
        drop(worker.apply_settings());
        session.fire(runtime::RunIfWaitingForDebuggerParams::default());
    }

    pub(crate) fn id(&self) -> Id {
        self.0.id
    }

    pub(crate) fn target_id(&self) -> &str {
        &self.0.target_id
    }

    pub(crate) fn context(&self) -> &Context {
        &self.0.context
    }

    pub(crate) fn session(&self) -> &Session {
        &self.0.session
    }

    pub(crate) fn state(&self) -> &Watched<State> {
        &self.0.state
    }

    pub(crate) fn announcement(&self) -> Event {
        Event::ServiceWorker { worker: self.0.id, url: self.0.url.clone() }
    }

    /// Waits until `check` gives an answer. Fails if the worker ends first.
    pub(crate) async fn wait<T>(&self, check: impl Fn(&State) -> Option<Result<T>>) -> Result<T> {
        self.state().wait(|state| state.ended.clone().map(Err).or_else(|| check(state))).await
    }

    pub(crate) async fn world(&self) -> Result<World> {
        self.wait(|state| state.world.clone().map(Ok)).await
    }

    /// Sends the commands at once. The future tells when they hold.
    pub(crate) fn apply_settings(&self) -> impl Future<Output = ()> + use<> {
        let settings = self.context().settings();
        let mut sent = Vec::new();
        let mut state = self.state().lock();
        state.target.apply(&crate::network::wanted(&settings, &settings.options, settings.intercepting), &mut sent);
        // One that is not running takes the commands but cannot answer.
        if state.world.is_none() {
            sent.clear();
        }
        join_all(sent).map(drop)
    }

    fn on_event(&self, method: &str, params: &str) {
        let session = self.session();
        match method {
            "Runtime.executionContextCreated" => {
                cdp::on(params, |event: WorldCreated| self.set_world(Some(event.to_world(session))));
            }
            "Runtime.consoleAPICalled" => cdp::on(params, |event: ConsoleCalled| {
                let Some(world) = self.state().lock().world.clone() else { return };
                self.context().emit(&event.into_event(&world, None, None, Some(self.0.id)));
            }),
            // The browser has stopped it, and starts it again when a page needs it.
            "Inspector.targetCrashed" => {
                self.set_world(None);
                session.fail_pending(&Error::DocumentGone);
            }
            "Inspector.targetReloadedAfterCrash" => session.fire(runtime::RunIfWaitingForDebuggerParams::default()),
            _ => Requester::ServiceWorker(self.clone()).on_network_event(session, method, params),
        }
    }

    fn set_world(&self, world: Option<World>) {
        if let Some(old) = self.state().update(|state| std::mem::replace(&mut state.world, world)) {
            old.destroy();
        }
    }

    pub(crate) fn did_close(&self, why: &Error) {
        self.context().remove_service_worker(self.0.id);
        self.state().update(|state| state.ended = Some(why.clone()));
        self.session().end(why.clone());
        self.set_world(None);
        self.context().emit(&Event::WorkerClosed { worker: self.0.id });
    }
}
