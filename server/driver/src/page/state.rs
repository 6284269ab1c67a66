//! What we know of a page, kept up to date by its events.

use super::dialog::Dialog;
use super::screencast::Picture;
use crate::browser::TargetInfo;
use crate::cdp::Session;
use crate::event::FrameFacts;
use crate::input::InputState;
use crate::locator::LocatorHandler;
use crate::network::Traffic;
use crate::target::Target;
use crate::world::World;
use crate::{Error, Id, LoadState, Result};
use serde_json::{Map, Value};
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::time::Instant;
use tokio::sync::watch;

/// More than can pass between two looks by a waiting call.
const NAVIGATIONS_KEPT: usize = 32;

pub(crate) struct PageState {
    /// Why calls fail: the page has closed or crashed.
    pub ended: Option<Error>,
    pub set_up: Option<Result>,
    /// Whether it is past the empty document that a popup starts with.
    pub has_document: bool,
    /// If it closes before it has a document, nobody is to hear of it.
    pub is_unwanted: bool,
    /// The main frame first, and each frame after its parent.
    pub frames: Vec<FrameState>,
    pub frames_seen: u32,
    /// The latest to have gone, so that a call on one can say so.
    pub detached_frames: VecDeque<Id>,
    pub targets: Vec<Target>,
    pub workers: Vec<Worker>,
    /// Options that differ from the context's, under Playwright's names.
    pub overrides: Map<String, Value>,
    /// The size that `window.open` asked for, for the popup that is about to attach.
    pub popup_size: Option<Value>,
    pub extra_headers: BTreeMap<String, String>,
    pub intercepting: bool,
    pub wants_file_chooser: bool,
    pub traffic: Traffic,
    pub input: InputState,
    pub dialog: Option<Dialog>,
    pub locator_handlers: Vec<LocatorHandler>,
    pub pictures: Option<watch::Sender<Option<Picture>>>,
    pub pictures_received: u64,
    pub shown_secrets: super::shown_secrets::ShownSecrets,
    pub unreachable_url: Option<String>,
    pub loading: bool,
    /// When input or code of ours last ran in it.
    pub provoked: Instant,
    /// An operation has timed out, and the page has not answered since.
    pub may_be_stuck: bool,
    /// When the main frame got its document.
    pub committed_at: Option<Instant>,
    /// The page has asked to navigate its main frame, and that has neither committed nor failed.
    pub navigation_pending: bool,
    pub navigations_requested: u64,
    /// We have asked for a navigation that has not started yet.
    pub navigation_ordered: bool,
    navigations: VecDeque<Navigation>,
    navigations_seen: u64,
}

pub(crate) struct FrameState {
    pub id: Id,
    /// Its number in aria refs: 1 for `f1e2`.
    pub number: u32,
    pub cdp_id: String,
    pub parent: Option<Id>,
    pub session: Session,
    pub name: String,
    pub url: String,
    pub load_states: Vec<LoadState>,
    pub main_world: Option<World>,
    pub engine_world: Option<World>,
    /// Its `<iframe>` element, as the engine of its parent knows it.
    pub owner: Option<(World, u64)>,
    pub requests_in_flight: HashSet<Id>,
    /// Counts changes in its traffic, so that a stale idle timer can tell.
    pub traffic_changes: u64,
    pub is_quiet: bool,
    /// `setContent` is about to reopen the document.
    pub awaits_content: bool,
    /// The request of each navigation under way, by loader.
    pub loaders: HashMap<String, Id>,
}

pub(crate) struct Worker {
    pub id: Id,
    pub session: Session,
    pub frame: Id,
    pub world: Option<World>,
    /// Its world exists before its script has run.
    pub is_loaded: bool,
}

/// The end of a navigation.
#[derive(Clone)]
pub(crate) struct Navigation {
    pub frame: Id,
    pub url: String,
    /// Absent within a document.
    pub loader: Option<String>,
    pub request: Option<Id>,
    pub error: Option<String>,
}

impl PageState {
    pub fn new(main_frame: Id, info: &TargetInfo, session: &Session) -> Self {
        Self {
            ended: None,
            set_up: None,
            has_document: false,
            is_unwanted: false,
            frames: vec![FrameState::new(main_frame, 0, &info.target_id, None, session)],
            frames_seen: 0,
            detached_frames: VecDeque::new(),
            targets: Vec::new(),
            workers: Vec::new(),
            overrides: Map::new(),
            popup_size: None,
            extra_headers: BTreeMap::new(),
            intercepting: false,
            wants_file_chooser: false,
            traffic: Traffic::default(),
            input: InputState::default(),
            dialog: None,
            locator_handlers: Vec::new(),
            pictures: None,
            pictures_received: 0,
            shown_secrets: Default::default(),
            unreachable_url: None,
            loading: false,
            provoked: Instant::now(),
            may_be_stuck: false,
            committed_at: None,
            navigation_pending: false,
            navigations_requested: 0,
            navigation_ordered: false,
            navigations: VecDeque::new(),
            navigations_seen: 0,
        }
    }

    pub fn frame(&mut self, id: Id) -> Option<&mut FrameState> {
        self.frames.iter_mut().find(|frame| frame.id == id)
    }

    pub fn frame_by_cdp_id(&mut self, cdp_id: &str) -> Option<&mut FrameState> {
        self.frames.iter_mut().find(|frame| frame.cdp_id == cdp_id)
    }

    pub fn is_main(&self, frame: Id) -> bool {
        self.frames.first().is_some_and(|main| main.id == frame)
    }

    /// Each frame comes before its own descendants.
    pub fn descendants(&self, of: Id) -> Vec<Id> {
        let mut family = vec![of];
        for frame in &self.frames {
            if frame.parent.is_some_and(|parent| family.contains(&parent)) {
                family.push(frame.id);
            }
        }
        family.split_off(1)
    }

    pub fn record(&mut self, navigation: Navigation) {
        if self.is_main(navigation.frame) {
            self.navigation_pending = false;
        }
        if self.navigations.len() == NAVIGATIONS_KEPT {
            self.navigations.pop_front();
        }
        self.navigations.push_back(navigation);
        self.navigations_seen += 1;
    }

    /// A mark for `navigations_since`.
    pub fn navigation_mark(&self) -> u64 {
        self.navigations_seen
    }

    pub fn navigations_since(&self, mark: u64, frame: Id) -> impl Iterator<Item = &Navigation> {
        let older = self.navigations.len().saturating_sub((self.navigations_seen - mark) as usize);
        self.navigations.iter().skip(older).filter(move |navigation| navigation.frame == frame)
    }
}

impl FrameState {
    pub fn new(id: Id, number: u32, cdp_id: &str, parent: Option<Id>, session: &Session) -> Self {
        Self {
            id,
            number,
            cdp_id: cdp_id.to_owned(),
            parent,
            session: session.clone(),
            name: String::new(),
            url: String::new(),
            load_states: vec![LoadState::Commit],
            main_world: None,
            engine_world: None,
            owner: None,
            requests_in_flight: HashSet::new(),
            traffic_changes: 0,
            is_quiet: false,
            awaits_content: false,
            loaders: HashMap::new(),
        }
    }

    pub fn facts(&self) -> FrameFacts {
        let (name, url, load_states) = (self.name.clone(), self.url.clone(), self.load_states.clone());
        FrameFacts { id: self.id, parent: self.parent, name, url, load_states }
    }

    pub fn drop_worlds(&mut self, doomed: impl Fn(&World) -> bool) {
        for slot in [&mut self.main_world, &mut self.engine_world] {
            if let Some(world) = slot.take_if(|world| doomed(world)) {
                world.destroy();
            }
        }
    }
}
