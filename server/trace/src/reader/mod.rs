//! Reads a zip's lines into a `Trace`. Snapshots go to the spool, and every other file stays in the zip.

mod calls;
mod network;

use crate::archive::Archive;
use crate::events::{Envelope, FrameSnapshot, Line, Stacks};
use crate::spool::Spool;
use crate::{Error, FilmFrame, MAX_ZIP_SIZE, Result, Snapshot, Trace};
use calls::CallList;
use footlight_driver::{Id, next_id};
use footlight_protocol::inspect::PageMessage;
use footlight_protocol::timeline::Phase;
use serde_json::Value;
use std::collections::HashMap;
use std::io::{BufRead, Read};
use std::ops::{ControlFlow, RangeInclusive};
use std::path::Path;

pub const VERSIONS: RangeInclusive<u32> = 7..=10;
const MAX_LINE_SIZE: u64 = 128 << 20;
const RUNNER_FILE: &str = "test.trace";

#[derive(Default)]
struct Reader {
    trace: Trace,
    calls: CallList,
    tabs: HashMap<String, Id>,
    /// From the times of the file in hand to ours.
    clock: f64,
    /// Of a runner's test, no more is wanted than its title and whether it has failed.
    only_summary: bool,
}

/// A line that is damaged or cut off is passed over, and so is the rest of such a file.
fn each_line(archive: &Archive, name: &str, mut read: impl FnMut(&str) -> Result<ControlFlow<()>>) -> Result {
    let Ok(mut lines) = archive.stream(name) else { return Ok(()) };
    let mut line = Vec::new();
    while lines.by_ref().take(MAX_LINE_SIZE).read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
        if line.len() as u64 == MAX_LINE_SIZE {
            return Err(Error::TooLarge("a line in it", MAX_LINE_SIZE >> 20));
        }
        if read(&String::from_utf8_lossy(&line))?.is_break() {
            break;
        }
        line.clear();
    }
    Ok(())
}

pub(crate) fn plain(text: &str) -> String {
    // It would drop tabs too.
    strip_ansi_escapes::strip_str(text.replace('\t', "  "))
}

impl Trace {
    pub fn open(path: &Path) -> Result<Self> {
        Reader::default().read(path)
    }

    pub(crate) fn summary(path: &Path) -> Result<Self> {
        Reader { only_summary: true, ..Reader::default() }.read(path)
    }
}

impl Reader {
    fn read(mut self, path: &Path) -> Result<Trace> {
        let archive = Archive::open(path)?;
        let mut files: Vec<_> =
            archive.names().filter(|name| name.ends_with(".trace") && !name.contains('/')).collect();
        files.sort_by_key(|name| *name != RUNNER_FILE);
        let lists = archive.names().filter(|name| name.ends_with(".trace") || name.ends_with(".network"));
        if lists.map(|name| archive.size(name)).fold(0, u64::saturating_add) > MAX_ZIP_SIZE {
            return Err(Error::TooLarge("its list of events", MAX_ZIP_SIZE >> 20));
        }
        self.only_summary &= files.contains(&RUNNER_FILE);
        self.trace.snapshots.spool = Spool::new(2 * MAX_ZIP_SIZE);
        let mut with_header = 0;
        for name in &files {
            let reads_all = !self.only_summary || *name == RUNNER_FILE;
            let mut has_header = false;
            each_line(&archive, name, |line| {
                has_header |= self.read_line(line)?;
                Ok(if reads_all { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
            })?;
            with_header += usize::from(has_header);
            if !self.only_summary {
                self.read_companions(&archive, name.trim_end_matches(".trace"))?;
            }
        }
        if with_header == 0 {
            let has_zips = archive.names().any(|name| name.ends_with(".zip"));
            return Err(if has_zips { Error::Artifact } else { Error::NoTrace });
        }
        self.trace.is_cut_off |= archive.is_cut_off || with_header < files.len();

        let mut trace = self.trace;
        (trace.calls, trace.failures) = self.calls.finish(&trace.snapshots);
        network::link_redirects(&mut trace.requests);
        trace.messages.sort_by(|one, other| one.timestamp.total_cmp(&other.timestamp));
        trace.archive = Some(archive);
        Ok(trace)
    }

    fn read_companions(&mut self, archive: &Archive, stem: &str) -> Result {
        each_line(archive, &format!("{stem}.network"), |line| {
            let entry = serde_json::from_str::<Envelope>(line).ok().and_then(|line| line.snapshot);
            if let Some(entry) = entry.and_then(|entry| serde_json::from_str(entry.get()).ok()) {
                self.add_request(entry);
            }
            Ok(ControlFlow::Continue(()))
        })?;
        let stacks = archive.read(&format!("{stem}.stacks")).ok();
        if let Some(stacks) = stacks.and_then(|bytes| serde_json::from_slice::<Stacks>(&bytes).ok()) {
            self.calls.add_stacks(&stacks);
        }
        Ok(())
    }

    fn tab(&mut self, page: &str) -> Id {
        *self.tabs.entry(page.to_owned()).or_insert_with(next_id)
    }

    /// Says whether it was the line that a file starts with.
    fn read_line(&mut self, text: &str) -> Result<bool> {
        let Ok(Envelope { r#type, snapshot }) = serde_json::from_str(text) else {
            self.trace.is_cut_off |= !text.trim().is_empty();
            return Ok(false);
        };
        if let Some(snapshot) = snapshot.filter(|_| r#type == "frame-snapshot") {
            return serde_json::from_str(snapshot.get()).map_or(Ok(()), |it| self.add_snapshot(it)).map(|()| false);
        }
        let Ok(line) = serde_json::from_str::<Line>(text) else { return Ok(false) };
        let (time, tab) = (line.time + self.clock, line.page_id.as_deref().map(|page| self.tab(page)));
        match r#type {
            "context-options" => return self.begin_file(line).map(|()| true),
            "console" => self.add_message(line.message_type, line.text, &line.location, time, tab),
            "event" if line.method == "pageError" => {
                let thrown = &line.params["error"];
                let told = [&thrown["error"]["stack"], &thrown["error"]["message"], &thrown["value"]["s"]];
                let text = told.into_iter().find_map(|it| it.as_str().filter(|text| !text.is_empty()));
                let text = text.unwrap_or_default().to_owned();
                self.add_message("pageerror".to_owned(), text, &line.params["location"], time, tab);
            }
            "screencast-frame" => {
                let frame = |(tab, jpeg)| FilmFrame { id: next_id(), tab, timestamp: time, jpeg };
                self.trace.film.extend(tab.zip(line.stored.content()).map(frame));
            }
            _ => self.calls.add(line, time, tab),
        }
        Ok(false)
    }

    fn begin_file(&mut self, mut line: Line) -> Result {
        if !VERSIONS.contains(&line.version) {
            return Err(Error::Version(line.version));
        }
        self.clock = line.wall_time - line.monotonic_time;
        self.calls.begin_file(line.origin == "testRunner");
        if let Some(title) = line.title {
            self.trace.title = title;
        }
        line.options.extend(line.test_id_attribute_name.map(|name| ("testIdAttribute".to_owned(), name.into())));
        self.trace.options.extend(line.options);
        Ok(())
    }

    fn add_message(&mut self, level: String, text: String, location: &Value, timestamp: f64, tab: Option<Id>) {
        let line = location["lineNumber"].as_u64().or(location["line"].as_u64()).unwrap_or(0);
        let url = location["url"].as_str().filter(|url| !url.is_empty());
        let source = url.map(|url| format!("{url}:{}", line.saturating_add(1)));
        let (id, tab) = (next_id(), tab.unwrap_or_default());
        self.trace.messages.push(PageMessage { id, level, text, timestamp, tab, source, objects: Vec::new() });
    }

    fn add_snapshot(&mut self, snapshot: FrameSnapshot) -> Result {
        let (tab, store) = (self.tab(&snapshot.page_id), &mut self.trace.snapshots);
        let earlier = store.frames.entry(snapshot.frame_id).or_default();
        // A sheet stays changed while its document lasts, though an old Playwright names it only once.
        let html = snapshot.html.get();
        let is_same_document = html.starts_with("[[")
            || html.contains(",[[")
            || snapshot.resource_overrides.iter().any(|sheet| sheet.r#ref.is_some());
        let mut sheets = earlier.last().filter(|_| is_same_document).map_or(Vec::new(), |last| last.sheets.clone());
        for sheet in snapshot.resource_overrides {
            if let Some(content) = sheet.stored.content() {
                sheets.retain(|(url, _)| *url != sheet.url);
                sheets.push((sheet.url, content));
            }
        }
        earlier.push(Snapshot {
            call: snapshot.call_id,
            phase: match snapshot.phase.split('@').next() {
                Some("before") => Some(Phase::Before),
                Some("after") => Some(Phase::After),
                _ => None,
            },
            tab,
            is_main: snapshot.is_main_frame,
            url: snapshot.frame_url,
            doctype: snapshot.doctype,
            viewport: snapshot.viewport,
            timestamp: snapshot.timestamp + self.clock,
            markup: store.spool.write(html.as_bytes())?,
            is_fresh: false,
            sheets,
        });
        Ok(())
    }
}
