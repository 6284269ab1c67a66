//! The CDP targets of a page (itself, cross-site frames and workers): their set-up, and the routing of their events.

use super::Page;
use super::frame_events::ENGINE_WORLD;
use super::state::Worker;
use crate::browser::{Attached, Detached};
use crate::cdp::commands::{log, network, page, runtime};
use crate::cdp::{self, Session};
use crate::network::Requester;
use crate::recording::REPORT_BINDING;
use crate::target::{Target, TargetKind};
use crate::{Error, Event, next_id};
use serde_json::json;

/// The first version of Chromium that says when the script of a worker has run.
const REPORTS_WORKER_LOAD: u32 = 143;

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct WindowOpen {
    window_features: Vec<String>,
}

impl WindowOpen {
    fn size(&self) -> Option<serde_json::Value> {
        let side =
            |name| self.window_features.iter().find_map(|feature| feature.strip_prefix(name)?.parse::<u32>().ok());
        Some(json!({ "width": side("width=")?, "height": side("height=")? }))
    }
}

impl Page {
    /// Queues the whole set-up and then lets the target run, without waiting for any reply in between.
    pub(super) fn set_up_document_target(&self, session: Session) {
        let is_main = session == *self.session();
        self.route_events(&session);
        session.fire(page::EnableParams::default());
        let (page, source) = (self.clone(), session.clone());
        session.send_then(page::GetFrameTreeParams::default(), move |tree| {
            if let Ok(tree) = tree {
                cdp::on(tree, |tree| page.on_frame_tree(&source, tree));
            }
        });
        session.fire(page::SetLifecycleEventsEnabledParams::new(true));
        session.fire(runtime::EnableParams::default());
        session.fire(runtime::AddBindingParams {
            name: REPORT_BINDING.to_owned(),
            execution_context_name: Some(ENGINE_WORLD.to_owned()),
        });
        session.fire(page::AddScriptToEvaluateOnNewDocumentParams {
            world_name: Some(ENGINE_WORLD.to_owned()),
            run_immediately: Some(true),
            ..page::AddScriptToEvaluateOnNewDocumentParams::new(*crate::bundles::WATCHER)
        });
        session.fire(log::EnableParams::default());
        let configured = self.add_target(&session, if is_main { TargetKind::Page } else { TargetKind::Frame });
        let page = self.clone();
        if is_main {
            tokio::spawn(async move {
                let set_up = configured.await;
                page.update(|state| state.set_up = Some(set_up));
            });
        }
    }

    fn route_events(&self, session: &Session) {
        let (page, source) = (self.clone(), session.clone());
        session.listen(move |method, params| page.on_event(&source, method, params));
    }

    fn add_target(&self, session: &Session, kind: TargetKind) -> impl Future<Output = crate::Result> + use<> {
        session.fire(network::EnableParams::default());
        session.fire(self.context().browser().auto_attach());
        self.state().targets.push(Target::new(session.clone(), kind));
        let configured = self.apply_settings();
        self.context().browser().release(session);
        configured
    }

    fn on_event(&self, session: &Session, method: &str, params: &str) {
        match method {
            "Target.attachedToTarget" => cdp::on(params, |event| self.on_attached(session, event)),
            "Target.detachedFromTarget" => cdp::on(params, |event| self.on_detached(session, &event)),
            "Inspector.targetCrashed" if session == self.session() => self.did_crash(),
            "Inspector.targetCrashed" => session.fail_pending(&Error::Crashed),
            "Inspector.workerScriptLoaded" => self.update(|state| {
                if let Some(worker) = state.workers.iter_mut().find(|worker| worker.session == *session) {
                    worker.is_loaded = true;
                }
            }),
            "Page.javascriptDialogOpening" => cdp::on(params, |event| self.on_dialog(event)),
            "Page.javascriptDialogClosed" => cdp::on(params, |event| self.on_dialog_closed(&event)),
            "Page.fileChooserOpened" => cdp::on(params, |event| self.on_file_chooser(event)),
            "Page.frameStartedNavigating" => cdp::on(params, |event| self.on_navigation_start(event)),
            "Page.windowOpen" => cdp::on(params, |event: WindowOpen| self.state().popup_size = event.size()),
            "Page.screencastFrame" => cdp::on(params, |event| self.on_picture(event)),
            "Input.dragIntercepted" => cdp::on(params, |event| self.on_drag(event)),
            "Runtime.consoleAPICalled" => cdp::on(params, |event| self.on_console(session, event)),
            "Runtime.exceptionThrown" => cdp::on(params, |event| self.on_exception(event)),
            "Runtime.bindingCalled" => cdp::on(params, |event| self.on_binding(session, event)),
            "Log.entryAdded" => cdp::on(params, |event| self.on_browser_message(event)),
            _ if method.starts_with("Network.") || method.starts_with("Fetch.") => {
                Requester::Page(self.clone()).on_network_event(session, method, params);
            }
            _ => self.on_frame_event(session, method, params),
        }
    }

    fn on_attached(&self, parent: &Session, Attached { session_id, target_info: info }: Attached) {
        let session = parent.child(&session_id);
        match info.r#type.as_str() {
            "iframe" => {
                self.frame_attached(&session, &info.target_id, info.parent_frame_id.as_deref());
                self.remove_children(&info.target_id);
                self.set_up_document_target(session);
            }
            "worker" => {
                let id = next_id();
                let frame = info.parent_frame_id.and_then(|frame| self.frame_by_cdp_id(&frame));
                let frame = frame.unwrap_or_else(|| self.main_frame()).id();
                let is_loaded = self.context().browser().major_version() < Some(REPORTS_WORKER_LOAD);
                self.state().workers.push(Worker { id, session: session.clone(), frame, world: None, is_loaded });
                self.emit(&Event::Worker { worker: id, page: self.id(), url: info.url });
                self.route_events(&session);
                session.fire(runtime::EnableParams::default());
                drop(self.add_target(&session, TargetKind::Worker));
            }
            _ => self.context().browser().let_go(parent, session_id),
        }
    }

    fn on_detached(&self, parent: &Session, event: &Detached) {
        let is_it = |session: &Session| session.id() == event.session_id;
        let Some(target) = self.state().targets.extract_if(.., |target| is_it(&target.session)).next() else { return };
        if let Some(worker) = self.update(|state| state.workers.extract_if(.., |worker| is_it(&worker.session)).next())
        {
            target.session.end(Error::Closed);
            return self.emit(&Event::WorkerClosed { worker: worker.id });
        }
        self.drop_worlds(|world| *world.session() == target.session);
        target.session.end(Error::DocumentGone);
        // The frame is either gone or moving into its parent's process. After a round trip, the parent has said which.
        let page = self.clone();
        parent.send_then(page::EnableParams::default(), move |_| {
            let left = page.state().frames.iter().find(|frame| frame.session == target.session).map(|frame| frame.id);
            if let Some(frame) = left {
                page.remove_frame(frame);
            }
        });
    }
}
