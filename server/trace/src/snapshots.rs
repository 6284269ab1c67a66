//! The snapshots of each frame with the files that they need, and the scene that they make at a moment.

use crate::spool::{Span, Spool};
use crate::{Call, Result, Trace, markup};
use footlight_driver::{Id, PastDocument};
use footlight_protocol::Size;
use footlight_protocol::timeline::Phase;
use std::collections::{BTreeMap, HashMap};

const MAX_FRAMES: usize = 30;
const MAX_REDIRECTS: usize = 10;
/// How an `<iframe>` names the frame in it.
const FRAME_PREFIX: &str = "/snapshot/";

#[derive(Debug, Clone, PartialEq)]
pub enum Content {
    /// By its name in the zip.
    Entry(String),
    Spooled(Span),
}

#[derive(Debug, Clone)]
pub enum Resource {
    File { content_type: String, content: Content },
    Redirect(String),
}

#[derive(Debug, Clone)]
pub struct Snapshot {
    /// The `key` of its call.
    pub call: String,
    /// `None` is just before the call's input.
    pub phase: Option<Phase>,
    pub tab: Id,
    pub is_main: bool,
    pub url: String,
    pub doctype: Option<String>,
    pub viewport: Size,
    pub timestamp: f64,
    pub markup: Span,
    /// It refers to no earlier one, and no later one refers past it.
    pub is_fresh: bool,
    /// The style sheets that scripts have changed, by URL.
    pub sheets: Vec<(String, Content)>,
}

#[derive(Default)]
pub struct Snapshots {
    /// By the key of the frame, oldest first.
    pub frames: BTreeMap<String, Vec<Snapshot>>,
    /// By URL, each with its time.
    pub resources: HashMap<String, Vec<(f64, Resource)>>,
    pub spool: Spool,
}

/// A tab at one moment.
pub struct Scene {
    pub tab: Id,
    pub timestamp: f64,
    pub viewport: Size,
    pub document: PastDocument,
    pub sheets: HashMap<String, Content>,
}

/// The key of a frame, and the place of a snapshot among its own.
type Place<'a> = (&'a str, usize);

impl Snapshots {
    fn at(&self, (frame, index): Place) -> &Snapshot {
        &self.frames[frame][index]
    }

    fn of_tabs(&self) -> impl Iterator<Item = (Place<'_>, &Snapshot)> {
        let frames = self.frames.iter().filter(|(_, all)| all.first().is_some_and(|first| first.is_main));
        frames.flat_map(|(frame, all)| all.iter().enumerate().map(move |(index, it)| ((frame.as_str(), index), it)))
    }

    fn last_before(&self, tab: Option<Id>, time: f64) -> Option<Place<'_>> {
        let earlier = self.of_tabs().filter(|(_, it)| it.timestamp <= time && tab.is_none_or(|tab| it.tab == tab));
        earlier.max_by(|one, other| one.1.timestamp.total_cmp(&other.1.timestamp)).map(|(place, _)| place)
    }

    /// A step or a read has none of its own, and gets the nearest.
    fn find(&self, call: &Call, phase: Phase) -> Option<Place<'_>> {
        let own = |phase| self.of_tabs().find(|(_, it)| it.call == call.key && it.phase == phase).map(|it| it.0);
        let first_inside = || {
            let inside = self.of_tabs().filter(|(_, it)| (call.start..=call.end).contains(&it.timestamp));
            inside.min_by(|one, other| one.1.timestamp.total_cmp(&other.1.timestamp)).map(|(place, _)| place)
        };
        match phase {
            // The page that an action waited for says more than the one that it first found.
            Phase::Before => own(None)
                .or_else(|| own(Some(phase)))
                .or_else(|| first_inside().filter(|_| call.is_step))
                .or_else(|| self.last_before(call.tab, call.start)),
            Phase::After => own(Some(phase)).or_else(|| self.last_before(call.tab, call.end)),
        }
    }

    pub fn snapshot_of(&self, call: &Call, phase: Phase) -> Option<&Snapshot> {
        self.find(call, phase).map(|place| self.at(place))
    }

    pub(crate) fn resolved(&self, (frame, index): Place) -> Result<String> {
        let load = |index| Ok(String::from_utf8_lossy(&self.spool.read(&self.at((frame, index)).markup)?).into_owned());
        markup::resolve(index, load)
    }

    pub(crate) fn texts_after(&self, call: &Call) -> Option<Vec<String>> {
        Some(markup::texts(self.resolved(self.find(call, Phase::After)?).ok()?))
    }

    /// `None` if nothing was kept of that moment.
    pub fn scene(&self, call: &Call, phase: Phase) -> Result<Option<Scene>> {
        self.find(call, phase).map(|place| self.scene_at(place)).transpose()
    }

    /// The tabs other than this one, as each was last seen by then.
    pub fn other_tabs(&self, tab: Id, time: f64) -> Vec<Scene> {
        let tabs = self.frames.values().filter_map(|all| all.first()).filter(|first| first.is_main && first.tab != tab);
        tabs.filter_map(|first| self.scene_at(self.last_before(Some(first.tab), time)?).ok()).collect()
    }

    fn scene_at(&self, place: Place) -> Result<Scene> {
        let (Snapshot { tab, timestamp, viewport, .. }, mut sheets) = (self.at(place), HashMap::new());
        let document = self.document(place, &mut sheets, &mut vec![place.0.to_owned()])?;
        Ok(Scene { tab: *tab, timestamp: *timestamp, viewport: *viewport, document, sheets })
    }

    fn document(
        &self,
        place: Place,
        sheets: &mut HashMap<String, Content>,
        seen: &mut Vec<String>,
    ) -> Result<PastDocument> {
        let (own, markup) = (self.at(place), self.resolved(place)?);
        sheets.extend(own.sheets.iter().cloned());
        let mut frames = BTreeMap::new();
        for source in markup::attribute_values(&markup, "src") {
            let Some((key, all)) = source.strip_prefix(FRAME_PREFIX).and_then(|key| self.frames.get_key_value(key))
            else {
                continue;
            };
            let index = all.iter().position(|it| it.call == own.call && it.phase == own.phase);
            let index = index.or_else(|| all.iter().rposition(|it| it.timestamp <= own.timestamp));
            if let Some(index) = index.filter(|_| seen.len() < MAX_FRAMES && !seen.contains(key)) {
                seen.push(key.clone());
                frames.extend(self.document((key, index), sheets, seen).ok().map(|document| (key.clone(), document)));
            }
        }
        let custom_elements = markup::attribute_values(&markup, "__playwright_custom_elements__").join(",");
        Ok(PastDocument { url: own.url.clone(), doctype: own.doctype.clone(), markup, custom_elements, frames })
    }

    pub fn has_resource(&self, url: &str) -> bool {
        self.resources.get(url).and_then(|all| all.last()).is_some_and(|(_, resource)| match resource {
            Resource::File { content: Content::Spooled(span), .. } => self.spool.has(span),
            _ => true,
        })
    }

    /// Lets go of what no moment from this time on needs.
    pub fn forget_before(&mut self, time: f64) {
        self.frames.retain(|_, all| {
            all.drain(..all.iter().rposition(|it| it.is_fresh && it.timestamp <= time).unwrap_or(0));
            all.last().is_some_and(|last| last.timestamp >= time)
        });
        let gone: Vec<_> = self.resources.keys().filter(|url| !self.has_resource(url)).cloned().collect();
        for url in gone {
            self.resources.remove(&url);
        }
    }
}

impl Trace {
    /// The file that a URL gave at that time, or else the first time, with its type.
    pub fn resource<'a>(&'a self, mut url: &'a str, time: f64) -> Option<(&'a str, Vec<u8>)> {
        for _ in 0..MAX_REDIRECTS {
            let all = self.snapshots.resources.get(url)?;
            match &all.iter().rfind(|(at, _)| *at <= time).or(all.first())?.1 {
                Resource::File { content_type, content } => return Some((content_type, self.read(content)?)),
                Resource::Redirect(next) => url = next,
            }
        }
        None
    }
}
