//! Writes a session's past as a zip that Playwright's viewer opens, from 1.55 on.

use crate::{Call, Content, Resource, Result, Snapshot, Trace};
use footlight_driver::Id;
use footlight_protocol::inspect::{PageMessage, PageRequest};
use footlight_protocol::panels::Pair;
use footlight_protocol::timeline::Phase;
use serde_json::{Value, json};
use sha1::{Digest, Sha1};
use std::collections::HashSet;
use std::io::{Seek, Write};
use zip::write::{SimpleFileOptions, ZipWriter};

const VERSION: u32 = 8;
/// The class of our calls, whose titles are their code.
pub(crate) const OWN_CLASS: &str = "Footlight";

pub struct SavedRequest {
    pub request: PageRequest,
    pub request_headers: Vec<Pair>,
    pub response_headers: Vec<Pair>,
    pub payload: Option<String>,
    pub body: Option<String>,
}

pub struct Masks<'a> {
    pub text: &'a dyn Fn(&str) -> String,
    pub code: &'a dyn Fn(&str) -> String,
}

pub(crate) fn hash(bytes: &[u8]) -> String {
    format!("{:x}", Sha1::digest(bytes))
}

fn page_id(tab: Id) -> String {
    format!("page@{tab}")
}

fn snapshot_name(call: &str, phase: Option<Phase>) -> String {
    let phase = match phase {
        Some(Phase::Before) => "before",
        Some(Phase::After) => "after",
        None => "input",
    };
    format!("{phase}@{call}")
}

struct Writer<'a, W: Write + Seek> {
    trace: &'a Trace,
    zip: ZipWriter<W>,
    /// The time that the trace's own clock starts at.
    since: f64,
    masks: &'a Masks<'a>,
    stored: HashSet<String>,
}

impl Trace {
    /// Writes what has happened from a time on. `masks` are for the calls and the pages; the rest comes masked.
    pub fn save(
        &self,
        file: impl Write + Seek,
        since: f64,
        (requests, messages): (&[SavedRequest], &[PageMessage]),
        masks: &Masks,
    ) -> Result {
        let first = self.calls.iter().map(|call| call.start).find(|start| *start >= since);
        let mut writer = Writer {
            trace: self,
            zip: ZipWriter::new(file),
            since: first.unwrap_or(since),
            masks,
            stored: HashSet::new(),
        };
        writer.write_network(requests)?;
        writer.write_events(messages)?;
        writer.zip.finish().map_err(std::io::Error::from)?;
        Ok(())
    }
}

impl<W: Write + Seek> Writer<'_, W> {
    fn begin(&mut self, name: &str) -> Result {
        Ok(self.zip.start_file(name, SimpleFileOptions::default()).map_err(std::io::Error::from)?)
    }

    fn line(&mut self, line: &Value) -> Result {
        Ok(writeln!(self.zip, "{line}")?)
    }

    /// Gives its name.
    fn store(&mut self, bytes: &[u8]) -> Result<String> {
        let name = hash(bytes);
        if self.stored.insert(name.clone()) {
            self.begin(&format!("resources/{name}"))?;
            self.zip.write_all(bytes)?;
        }
        Ok(name)
    }

    fn store_content(&mut self, content: &Content) -> Result<Option<String>> {
        self.trace.read(content).map(|bytes| self.store(&bytes)).transpose()
    }

    fn har_entry(&self, saved: &SavedRequest, content_type: &str, [payload, body]: [Option<String>; 2]) -> Value {
        let PageRequest { method, url, status, failure, duration_ms, timestamp, tab, resource_type, .. } =
            &saved.request;
        let date = chrono::DateTime::from_timestamp_millis(*timestamp as i64);
        let time = duration_ms.map_or(-1, |duration| duration as i64);
        let mut snapshot = json!({
            "pageref": page_id(*tab), "_monotonicTime": (timestamp - self.since).max(0.0), "time": time,
            "startedDateTime": date.map(|date| date.to_rfc3339()), "_resourceType": resource_type,
            "request": {
                "method": method, "url": url, "httpVersion": "HTTP/1.1", "cookies": [], "queryString": [],
                "headers": saved.request_headers, "headersSize": -1, "bodySize": -1,
            },
            "response": {
                "status": status.map_or(-1, i32::from), "statusText": "", "httpVersion": "HTTP/1.1", "cookies": [],
                "headers": saved.response_headers, "headersSize": -1, "bodySize": -1, "redirectURL": "",
                "content": { "size": -1, "mimeType": content_type },
            },
            "cache": {}, "timings": { "send": 0, "wait": time, "receive": 0 },
        });
        if let Some(payload) = payload {
            snapshot["request"]["postData"] = json!({ "mimeType": "", "text": "", "params": [], "_sha1": payload });
        }
        if let Some(body) = body {
            snapshot["response"]["content"]["_sha1"] = body.into();
        }
        if let Some(failure) = failure {
            snapshot["response"]["_failureText"] = failure.as_str().into();
        }
        json!({ "type": "resource-snapshot", "snapshot": snapshot })
    }

    fn write_network(&mut self, requests: &[SavedRequest]) -> Result {
        let (mut lines, files) = (Vec::new(), &self.trace.snapshots.resources);
        for saved in requests.iter().filter(|saved| !files.contains_key(&saved.request.url)) {
            let content_type = saved.response_headers.iter().find(|it| it.name.eq_ignore_ascii_case("content-type"));
            let mut store = |text: &Option<String>| text.as_ref().map(|text| self.store(text.as_bytes())).transpose();
            let names = [store(&saved.payload)?, store(&saved.body)?];
            lines.push(self.har_entry(saved, content_type.map_or("x-unknown", |it| &it.value), names));
        }
        for (url, all) in files {
            let Some((_, Resource::File { content_type, content })) = all.last() else { continue };
            let request = PageRequest {
                method: "GET".to_owned(),
                url: (self.masks.text)(url),
                resource_type: if content_type == "text/css" { "stylesheet" } else { "other" }.to_owned(),
                status: Some(200),
                duration_ms: Some(0),
                timestamp: self.since,
                ..PageRequest::default()
            };
            let saved = SavedRequest {
                request,
                request_headers: Vec::new(),
                response_headers: Vec::new(),
                payload: None,
                body: None,
            };
            let body = self.store_content(content)?;
            lines.push(self.har_entry(&saved, content_type, [None, body]));
        }
        self.begin("trace.network")?;
        lines.iter().try_for_each(|line| self.line(line))
    }

    /// A snapshot needs those before it, as far back as a fresh one.
    fn needed<'s>(&self, all: &'s [Snapshot]) -> &'s [Snapshot] {
        let Some(first) = all.iter().position(|it| it.timestamp >= self.since) else { return &[] };
        let all = &all[all[..=first].iter().rposition(|it| it.is_fresh).unwrap_or(0)..];
        &all[all.iter().position(|it| it.is_fresh && self.trace.snapshots.spool.has(&it.markup)).unwrap_or(all.len())..]
    }

    fn write_events(&mut self, messages: &[PageMessage]) -> Result {
        let (trace, mut snapshots) = (self.trace, Vec::new());
        for (frame, all) in &trace.snapshots.frames {
            for snapshot in self.needed(all) {
                let mut sheets = Vec::new();
                for (url, content) in &snapshot.sheets {
                    sheets.extend(self.store_content(content)?.map(|name| json!({ "url": url, "sha1": name })));
                }
                snapshots.push((frame, snapshot, sheets));
            }
        }

        self.begin("trace.trace")?;
        self.line(&json!({
            "version": VERSION, "type": "context-options", "origin": "library", "browserName": "chromium",
            "options": trace.options, "platform": std::env::consts::OS, "wallTime": self.since, "monotonicTime": 0,
            "sdkLanguage": "javascript", "testIdAttributeName": trace.options.get("testIdAttribute"),
            "title": (self.masks.text)(&trace.title),
        }))?;
        let names = snapshots.iter().map(|(_, it, _)| snapshot_name(&it.call, it.phase)).collect();
        for call in trace.calls.iter().filter(|call| call.start >= self.since && !call.end.is_nan()).collect::<Vec<_>>()
        {
            self.write_call(call, &names)?;
        }
        for message in messages {
            self.write_message(message)?;
        }
        snapshots.into_iter().try_for_each(|(frame, snapshot, sheets)| self.write_snapshot(frame, snapshot, sheets))
    }

    fn write_call(&mut self, call: &Call, snapshots: &HashSet<String>) -> Result {
        let name = |phase| Some(snapshot_name(&call.key, phase)).filter(|name| snapshots.contains(name));
        let stack: Vec<_> =
            call.stack.iter().map(|it| json!({ "file": it.file, "line": it.line, "column": 1 })).collect();
        let params: Value =
            serde_json::from_str(&crate::map_strings(&call.params.to_string(), self.masks.text)).unwrap_or_default();
        self.line(&json!({
            "type": "before", "callId": call.key, "startTime": call.start - self.since, "class": OWN_CLASS,
            "method": call.method, "title": (self.masks.code)(&call.title), "params": params, "pageId": call.tab.map(page_id),
            "beforeSnapshot": name(Some(Phase::Before)), "stack": stack,
        }))?;
        if call.point.is_some() || name(None).is_some() {
            self.line(
                &json!({ "type": "input", "callId": call.key, "point": call.point, "inputSnapshot": name(None) }),
            )?;
        }
        for line in &call.log {
            self.line(&json!({ "type": "log", "callId": call.key, "time": -1, "message": (self.masks.text)(line) }))?;
        }
        let error =
            call.error.as_ref().map(|message| json!({ "name": "Error", "message": (self.masks.text)(message) }));
        self.line(&json!({
            "type": "after", "callId": call.key, "endTime": call.end - self.since, "error": error,
            "afterSnapshot": name(Some(Phase::After)),
        }))
    }

    fn write_message(&mut self, PageMessage { level, text, timestamp, tab, source, .. }: &PageMessage) -> Result {
        let (time, page) = ((timestamp - self.since).max(0.0), page_id(*tab));
        let (url, line) = source.as_deref().and_then(|source| source.rsplit_once(':')).unwrap_or_default();
        let line = line.parse::<u32>().unwrap_or(1).saturating_sub(1);
        self.line(&if level == "pageerror" {
            let error = json!({ "error": { "name": "Error", "message": text.lines().next(), "stack": text } });
            json!({
                "type": "event", "class": "BrowserContext", "method": "pageError", "time": time, "pageId": page,
                "params": { "error": error, "location": { "url": url, "line": line, "column": 0 } },
            })
        } else {
            json!({
                "type": "console", "messageType": level, "text": text, "args": [], "time": time, "pageId": page,
                "location": { "url": url, "lineNumber": line, "columnNumber": 0 },
            })
        })
    }

    fn write_snapshot(&mut self, frame: &str, snapshot: &Snapshot, sheets: Vec<Value>) -> Result {
        let markup = self.trace.snapshots.spool.read(&snapshot.markup)?;
        let markup = crate::map_strings(&String::from_utf8_lossy(&markup), self.masks.text);
        let facts = json!({
            "callId": snapshot.call, "snapshotName": snapshot_name(&snapshot.call, snapshot.phase),
            "pageId": page_id(snapshot.tab), "frameId": frame, "frameUrl": (self.masks.text)(&snapshot.url),
            "doctype": snapshot.doctype, "viewport": snapshot.viewport, "timestamp": snapshot.timestamp - self.since,
            "wallTime": snapshot.timestamp, "collectionTime": 0, "resourceOverrides": sheets, "isMainFrame": snapshot.is_main,
        });
        // The markup goes in as the text that it is.
        Ok(writeln!(
            self.zip,
            r#"{{"type":"frame-snapshot","snapshot":{{"html":{markup},{}}}"#,
            &facts.to_string()[1..]
        )?)
    }
}
