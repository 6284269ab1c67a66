//! A trace's requests, and the files that its snapshots need from them.

use super::Reader;
use crate::events::HarEntry;
use crate::{Exchange, Resource};
use footlight_driver::{Header, next_id};
use footlight_protocol::inspect::PageRequest;
use footlight_protocol::panels::TimeSpan;
use std::collections::HashMap;

fn header<'a>(headers: &'a [Header], name: &str) -> Option<&'a str> {
    headers.iter().find(|header| header.name.eq_ignore_ascii_case(name)).map(|header| header.value.as_str())
}

/// Older traces do not say, and a page with no HTTPS sends no `Sec-Fetch-Dest`.
fn guessed_type(entry: &HarEntry) -> &'static str {
    let sent = |name| header(&entry.request.headers, name).unwrap_or_default();
    let (accepted, given) = (sent("accept"), entry.response.content.mime_type.as_str());
    match sent("sec-fetch-dest") {
        "document" | "iframe" | "frame" => "document",
        "script" | "worker" => "script",
        "style" => "stylesheet",
        "image" => "image",
        "font" => "font",
        "empty" => "fetch",
        "" if !sent("upgrade-insecure-requests").is_empty() => "document",
        "" if accepted.starts_with("text/css") || given.starts_with("text/css") => "stylesheet",
        "" if accepted.starts_with("image/") || given.starts_with("image/") => "image",
        "" if given.contains("javascript") || entry.request.url.ends_with(".js") => "script",
        "" if given.starts_with("font/") || entry.request.url.contains(".woff") => "font",
        "" => "fetch",
        _ => "other",
    }
}

fn phases(entry: &HarEntry) -> Vec<TimeSpan> {
    let (mut phases, mut start_ms) = (Vec::new(), 0.0);
    for (name, field) in [("DNS", "dns"), ("Connect", "connect"), ("Wait", "wait"), ("Download", "receive")] {
        if let Some(duration_ms) = entry.timings.get(field).and_then(|time| time.as_f64()).filter(|time| *time >= 0.0) {
            phases.push(TimeSpan { name: name.to_owned(), start_ms, duration_ms });
            start_ms += duration_ms;
        }
    }
    phases
}

impl Reader {
    pub(super) fn add_request(&mut self, entry: HarEntry) {
        let timestamp = entry.start + self.clock;
        let tab = entry.pageref.as_deref().map(|page| self.tab(page)).unwrap_or_default();
        let (store, response) = (&mut self.trace.snapshots, &entry.response);
        let body = response.content.stored.content();
        let resource = match &body {
            _ if !response.redirect.is_empty() => Some(Resource::Redirect(response.redirect.clone())),
            Some(content) if response.status < 300 && entry.request.method == "GET" => {
                Some(Resource::File { content_type: response.content.mime_type.clone(), content: content.clone() })
            }
            _ => None,
        };
        store.resources.entry(entry.request.url.clone()).or_default().extend(resource.map(|it| (timestamp, it)));

        let resource_type = entry.resource_type.clone().unwrap_or_else(|| guessed_type(&entry).to_owned());
        let is_in_main = store
            .frames
            .get(&entry.frame)
            .and_then(|all| all.first())
            .map_or_else(|| header(&entry.request.headers, "sec-fetch-dest") != Some("iframe"), |first| first.is_main);
        let status = u16::try_from(response.status).ok().filter(|status| *status > 0);
        let has_ended = response.failure.is_some() || (status.is_some() && entry.time >= 0.0);
        let request = PageRequest {
            id: next_id(),
            method: entry.request.method.clone(),
            url: entry.request.url.clone(),
            is_navigation: is_in_main && resource_type == "document",
            resource_type,
            status,
            failure: response.failure.clone(),
            duration_ms: has_ended.then_some(entry.time.max(0.0).round() as u64),
            timestamp,
            tab,
            redirected_from: None,
            challenge: header(&response.headers, "www-authenticate").filter(|_| status == Some(401)).map(str::to_owned),
        };
        self.trace.requests.push(Exchange {
            request,
            timing: phases(&entry),
            payload: entry.request.content.stored.content(),
            body,
            redirect: entry.response.redirect,
            request_headers: entry.request.headers,
            response_headers: entry.response.headers,
        });
    }
}

/// A trace has them in the order in which they ended.
pub(super) fn link_redirects(requests: &mut [Exchange]) {
    requests.sort_by(|one, other| one.request.timestamp.total_cmp(&other.request.timestamp));
    let mut redirects = HashMap::new();
    for Exchange { request, redirect, .. } in requests {
        // A list of them is kept in the order of their ids.
        request.id = next_id();
        request.redirected_from = redirects.remove(&request.url);
        if !redirect.is_empty() {
            redirects.insert(redirect.clone(), request.id);
        }
    }
}
