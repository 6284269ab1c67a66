//! Keeps the frame tree, its worlds and its load states in step with the browser.

use super::Page;
use super::state::{FrameState, Navigation};
use crate::cdp::{self, Session};
use crate::world::World;
use crate::{Event, Id, LoadState, next_id};
use serde::Deserialize;
use std::time::{Duration, Instant};

pub(crate) const ENGINE_WORLD: &str = "footlight";
const DETACHED_FRAMES_KEPT: usize = 1000;
/// Playwright's definition of `networkidle`.
const QUIET_TIME: Duration = Duration::from_millis(500);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Tree {
    frame_tree: Branch,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Branch {
    frame: Document,
    #[serde(default)]
    child_frames: Vec<Branch>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Document {
    id: String,
    parent_id: Option<String>,
    loader_id: String,
    #[serde(default)]
    name: String,
    url: String,
    #[serde(default)]
    url_fragment: String,
    unreachable_url: Option<String>,
}

#[derive(Deserialize)]
struct WithDocument {
    frame: Document,
}

/// The fields of the several small events that name a frame.
#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
struct AboutFrame {
    frame_id: String,
    parent_frame_id: Option<String>,
    reason: String,
    disposition: String,
    name: String,
    url: String,
}

#[derive(Deserialize)]
pub(crate) struct WorldCreated {
    context: WorldFacts,
}

impl WorldCreated {
    pub fn to_world(&self, session: &Session) -> World {
        World::new(session.clone(), self.context.id, self.context.unique_id.clone())
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WorldFacts {
    id: i64,
    unique_id: String,
    name: String,
    #[serde(default)]
    aux_data: WorldPlace,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
struct WorldPlace {
    frame_id: String,
    is_default: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WorldDestroyed {
    execution_context_id: i64,
}

impl Page {
    pub(super) fn on_frame_event(&self, session: &Session, method: &str, params: &str) {
        let about_frame = |act: &dyn Fn(Id, AboutFrame)| {
            cdp::on(params, |event: AboutFrame| {
                if let Some(frame) = self.frame_by_cdp_id(&event.frame_id) {
                    act(frame.id(), event);
                }
            });
        };
        match method {
            "Page.frameAttached" => cdp::on(params, |event: AboutFrame| {
                self.frame_attached(session, &event.frame_id, event.parent_frame_id.as_deref());
            }),
            "Page.frameNavigated" => cdp::on(params, |event: WithDocument| self.committed(session, event.frame)),
            "Page.documentOpened" => cdp::on(params, |event: WithDocument| self.reopened(&event.frame.id)),
            "Page.navigatedWithinDocument" => about_frame(&|frame, event| self.moved_within(frame, event.url)),
            "Page.frameDetached" => about_frame(&|frame, event| {
                let is_here = self.state().frame(frame).is_some_and(|frame| frame.session == *session);
                match event.reason.as_str() {
                    "swap" if is_here => self.remove_children(&event.frame_id),
                    "swap" => {}
                    _ => self.remove_frame(frame),
                }
            }),
            "Page.frameRequestedNavigation" => about_frame(&|frame, event| {
                if frame == self.0.main_frame && event.disposition == "currentTab" {
                    self.update(|state| {
                        state.navigation_pending = true;
                        state.navigations_requested += 1;
                    });
                }
            }),
            "Page.frameStartedLoading" => about_frame(&|frame, _| self.set_loading(frame, true)),
            "Page.frameStoppedLoading" => about_frame(&|frame, _| self.set_loading(frame, false)),
            "Page.lifecycleEvent" => about_frame(&|frame, event| match event.name.as_str() {
                "DOMContentLoaded" => self.reach(frame, LoadState::DomContentLoaded),
                "load" => self.reach(frame, LoadState::Load),
                _ => {}
            }),
            "Runtime.executionContextCreated" => cdp::on(params, |event| self.add_world(session, &event)),
            "Runtime.executionContextDestroyed" => cdp::on(params, |event: WorldDestroyed| {
                self.drop_worlds(|world| world.is(session, event.execution_context_id));
            }),
            "Runtime.executionContextsCleared" => self.drop_worlds(|world| world.session() == session),
            _ => {}
        }
    }

    pub(super) fn on_frame_tree(&self, session: &Session, tree: Tree) {
        let mut branches = vec![tree.frame_tree];
        while let Some(Branch { frame: document, child_frames }) = branches.pop() {
            self.frame_attached(session, &document.id, document.parent_id.as_deref());
            branches.extend(child_frames.into_iter().rev());
            // The address of the empty document that stands in until the first real one commits.
            if matches!(document.url.as_str(), "" | ":") {
                continue;
            }
            let mut state = self.state();
            let Some(frame) = state.frame_by_cdp_id(&document.id) else { continue };
            (frame.url, frame.name) = (document.url + &document.url_fragment, document.name);
            let id = frame.id;
            drop(state);
            self.traffic_changed(id);
        }
        if !self.url().is_empty() {
            self.context().note_visit(&self.url());
            self.announce();
        }
    }

    /// Also hears of a frame that we know, when it moves to another process.
    pub(super) fn frame_attached(&self, session: &Session, cdp_id: &str, parent: Option<&str>) {
        self.update(|state| {
            if let Some(frame) = state.frame_by_cdp_id(cdp_id) {
                frame.session = session.clone();
            } else if let Some(parent) = parent.and_then(|parent| state.frame_by_cdp_id(parent)).map(|it| it.id) {
                state.frames_seen += 1;
                let frame = FrameState::new(next_id(), state.frames_seen, cdp_id, Some(parent), session);
                self.emit(&Event::FrameAttached { page: self.id(), frame: frame.facts() });
                state.frames.push(frame);
            }
        });
    }

    pub(super) fn remove_children(&self, cdp_id: &str) {
        let Some(parent) = self.frame_by_cdp_id(cdp_id) else { return };
        let descendants = self.state().descendants(parent.id());
        descendants.into_iter().rev().for_each(|frame| self.remove_frame(frame));
    }

    pub(super) fn remove_frame(&self, id: Id) {
        self.update(|state| {
            for id in state.descendants(id).into_iter().rev().chain([id]) {
                for mut frame in state.frames.extract_if(1.., |frame| frame.id == id) {
                    frame.drop_worlds(|_| true);
                    self.emit(&Event::FrameDetached { frame: id });
                    state.shown_secrets.report(id, Some(Vec::new()));
                }
                state.detached_frames.push_front(id);
                state.detached_frames.truncate(DETACHED_FRAMES_KEPT);
            }
        });
        self.note_idle_frames();
    }

    fn committed(&self, session: &Session, document: Document) {
        self.remove_children(&document.id);
        self.renew_kept_world(session, &document.id);
        let url = document.url + &document.url_fragment;
        self.context().note_visit(&url);
        let committed = self.update(|state| {
            // As in Playwright, the refs of a new page get a new prefix, so that an old ref cannot name a new element.
            let is_new_page =
                |main: &&mut FrameState| main.cdp_id == document.id && !matches!(main.url.as_str(), "" | "about:blank");
            if let Some(main) = state.frames.first_mut().filter(is_new_page) {
                state.frames_seen += 1;
                main.number = state.frames_seen;
            }
            let frame = state.frame_by_cdp_id(&document.id)?;
            let (id, request) = (frame.id, frame.loaders.remove(&document.loader_id));
            (frame.session, frame.url, frame.name) = (session.clone(), url.clone(), document.name.clone());
            frame.load_states = vec![LoadState::Commit];
            frame.requests_in_flight.retain(|in_flight| Some(*in_flight) == request);
            if state.is_main(id) {
                state.unreachable_url = document.unreachable_url;
                state.committed_at = Some(Instant::now());
            }
            state.record(Navigation {
                frame: id,
                url: url.clone(),
                loader: Some(document.loader_id),
                request,
                error: None,
            });
            Some((id, request))
        });
        let Some((frame, request)) = committed else { return };
        self.state().shown_secrets.report(frame, Some(Vec::new()));
        self.emit(&Event::FrameNavigated { frame, url, frame_name: document.name, new_document: true, request });
        self.traffic_changed(frame);
        self.announce();
    }

    /// A popup or an iframe of its parent's origin keeps the window of its first, blank document. Its worlds then stay,
    /// and the browser runs no init script in them.
    fn renew_kept_world(&self, session: &Session, cdp_id: &str) {
        let mut state = self.state();
        let Some(frame) = state.frame_by_cdp_id(cdp_id) else { return };
        let Some(kept) = frame.engine_world.as_mut().filter(|world| world.session() == session) else { return };
        *kept = kept.renewed();
        let world = kept.clone();
        drop(state);
        let settings = self.context().settings();
        let scripts = settings.scripts_for(self.id());
        let ours = scripts.iter().filter(|script| script.world.is_some() && !self.is_hidden());
        for source in [*crate::bundles::WATCHER].into_iter().chain(ours.map(|script| &*script.source)) {
            drop(world.evaluate(source.into()));
        }
    }

    /// The document of `setContent` loads anew. One that the page reopens by itself might never load again.
    fn reopened(&self, cdp_id: &str) {
        let reset = self.state().frame_by_cdp_id(cdp_id).filter(|frame| frame.awaits_content).map(|frame| {
            (frame.awaits_content, frame.load_states) = (false, vec![LoadState::Commit]);
            frame.id
        });
        if let Some(frame) = reset {
            self.traffic_changed(frame);
        }
    }

    fn moved_within(&self, frame: Id, url: String) {
        self.update(|state| {
            let Some(moved) = state.frame(frame) else { return };
            moved.url.clone_from(&url);
            let frame_name = moved.name.clone();
            state.record(Navigation { frame, url: url.clone(), loader: None, request: None, error: None });
            self.emit(&Event::FrameNavigated { frame, url, frame_name, new_document: false, request: None });
        });
    }

    pub(super) fn navigation_failed(&self, frame: Id, url: &str, loader: Option<String>, error: &str) {
        let (url, error) = (url.to_owned(), error.to_owned());
        self.emit(&Event::NavigationFailed { frame, url: url.clone(), error: error.clone() });
        self.update(|state| state.record(Navigation { frame, url, loader, request: None, error: Some(error) }));
    }

    pub(crate) fn navigation_became_download(&self, frame: Id) {
        self.update(|state| {
            state.navigation_pending &= !state.is_main(frame);
            state.is_unwanted = true;
        });
    }

    fn set_loading(&self, frame: Id, loading: bool) {
        if frame == self.0.main_frame {
            self.update(|state| {
                state.loading = loading;
                state.navigation_pending &= loading;
            });
            self.emit(&Event::TabChanged { page: self.id() });
        }
    }

    fn reach(&self, frame: Id, reached: LoadState) {
        self.update(|state| {
            if let Some(loading) = state.frame(frame).filter(|frame| !frame.load_states.contains(&reached)) {
                loading.load_states.push(reached);
                self.emit(&Event::LoadState { frame, state: reached });
            }
        });
    }

    /// Restarts the frame's wait for a quiet network.
    pub(super) fn traffic_changed(&self, id: Id) {
        let mut state = self.state();
        let Some(frame) = state.frame(id) else { return };
        frame.traffic_changes += 1;
        frame.is_quiet = false;
        if !frame.requests_in_flight.is_empty() || frame.load_states.contains(&LoadState::NetworkIdle) {
            return;
        }
        let (page, changes) = (self.clone(), frame.traffic_changes);
        tokio::spawn(async move {
            tokio::time::sleep(QUIET_TIME).await;
            if let Some(frame) = page.state().frame(id) {
                frame.is_quiet |= frame.traffic_changes == changes;
            }
            page.note_idle_frames();
        });
    }

    /// A frame is idle once it is quiet and all the frames inside it are idle.
    fn note_idle_frames(&self) {
        let mut busy_parents = Vec::new();
        let mut idle = Vec::new();
        for frame in self.state().frames.iter().rev() {
            // A frame that never navigated, such as a lazy one, has nothing to wait for.
            let is_quiet = frame.is_quiet || (frame.url.is_empty() && frame.requests_in_flight.is_empty());
            if is_quiet && !busy_parents.contains(&frame.id) {
                idle.push(frame.id);
            } else if !frame.load_states.contains(&LoadState::NetworkIdle) {
                busy_parents.extend(frame.parent);
            }
        }
        idle.into_iter().for_each(|frame| self.reach(frame, LoadState::NetworkIdle));
    }

    fn add_world(&self, session: &Session, event: &WorldCreated) {
        let (world, facts) = (event.to_world(session), &event.context);
        self.update(|state| {
            let slot = if let Some(worker) = state.workers.iter_mut().find(|worker| worker.session == *session) {
                &mut worker.world
            } else {
                match state.frame_by_cdp_id(&facts.aux_data.frame_id) {
                    Some(frame) if facts.aux_data.is_default => {
                        if frame.main_world.is_some() {
                            frame.drop_worlds(|_| true);
                        }
                        &mut frame.main_world
                    }
                    // Older browsers add another of this name when a frame's engine looks at `window.parent`.
                    Some(frame) if frame.engine_world.as_ref().is_some_and(|own| own.session() == session) => return,
                    Some(frame) if facts.name == ENGINE_WORLD => &mut frame.engine_world,
                    _ => return,
                }
            };
            if let Some(old) = slot.replace(world) {
                old.destroy();
            }
        });
    }

    pub(super) fn drop_worlds(&self, doomed: impl Fn(&World) -> bool) {
        self.update(|state| state.frames.iter_mut().for_each(|frame| frame.drop_worlds(&doomed)));
    }
}
