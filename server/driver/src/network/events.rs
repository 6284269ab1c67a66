//! Follows each request from its start to its end.

use super::wire::{Paused, Response, Update, WillBeSent};
use super::{Answer, End, Record, Requester};
use crate::cdp::{self, Session};
use crate::{Event, Id, RequestSource, next_id};
use base64::prelude::{BASE64_STANDARD, Engine};

impl Requester {
    pub(crate) fn on_network_event(&self, session: &Session, method: &str, params: &str) {
        let on_request = |act: &dyn Fn(Id, Update)| {
            cdp::on(params, |event: Update| {
                // One that a cache or a service worker answered was never paused.
                let unpaused = self.traffic().chains.get_mut(&event.request_id).and_then(|it| it.announced.take());
                if let Some((session, announced)) = unpaused {
                    self.start_request(&session, announced, None);
                }
                let latest = self.traffic().latest(&event.request_id);
                if let Some(id) = latest {
                    act(id, event);
                }
            });
        };
        match method {
            "Network.requestWillBeSent" => cdp::on(params, |event| self.on_announced(session, event)),
            "Fetch.requestPaused" => cdp::on(params, |event| self.on_paused(session, event)),
            "Fetch.authRequired" => cdp::on(params, |event| self.on_challenge(session, &event)),
            "Network.requestWillBeSentExtraInfo" => cdp::on(params, |event: Update| {
                self.update(|traffic| traffic.chain(&event.request_id).raw_requests.push(event.headers.list()));
            }),
            "Network.responseReceivedExtraInfo" => cdp::on(params, |event: Update| {
                let raw = (event.headers.list(), event.headers_text.map(|text| text.len()));
                self.update(|traffic| traffic.chain(&event.request_id).raw_responses.push(raw));
            }),
            "Network.responseReceived" => {
                on_request(&|id, event| self.answered(id, &event.response, event.has_extra_info))
            }
            "Network.loadingFinished" => on_request(&|id, event| {
                // The document of a cross-site frame is asked for in one process and arrives in another.
                if let Some(record) = self.traffic().by_id(id) {
                    record.session = session.clone();
                }
                self.end_request(id, End::Finished { encoded_size: event.encoded_data_length }, event.timestamp);
            }),
            "Network.loadingFailed" => on_request(&|id, event| {
                let error = if event.error_text.is_empty() { event.blocked_reason } else { event.error_text };
                self.end_request(id, End::Failed(error), event.timestamp);
            }),
            _ if method.starts_with("Network.webSocket") => {
                self.page().into_iter().for_each(|page| page.on_socket_event(method, params));
            }
            _ => {}
        }
    }

    fn on_announced(&self, session: &Session, event: WillBeSent) {
        if event.request.url.starts_with("data:") || event.initiator.r#type == "preflight" {
            return;
        }
        let paused = self.traffic().chain(&event.request_id).paused.take();
        if paused.is_none() && event.redirect_response.is_none() && self.is_intercepting() {
            // The pause has the final headers, so the request is told of then.
            let cdp_id = event.request_id.clone();
            self.traffic().chain(&cdp_id).announced = Some((session.clone(), event));
        } else {
            self.start_request(session, event, paused);
        }
    }

    pub(super) fn start_request(&self, session: &Session, event: WillBeSent, paused: Option<(Session, Paused)>) {
        let redirected_from = self.traffic().latest(&event.request_id).zip(event.redirect_response.as_ref());
        if let Some((previous, response)) = redirected_from {
            self.answered(previous, response, event.redirect_has_extra_info);
            self.end_request(previous, End::Redirected, event.timestamp);
        }

        let facts = paused.as_ref().map_or(&event.request, |(_, paused)| &paused.request);
        // The browser asks for the icon by itself, and Playwright does not show that.
        if facts.url.ends_with("/favicon.ico") && event.r#type == "Other" {
            return paused.into_iter().for_each(|(session, paused)| super::route::let_pass(&session, &paused, None));
        }
        let id = next_id();
        let is_navigation = event.r#type == "Document" && event.request_id == event.loader_id;
        let body = facts.body();
        let loader = is_navigation.then_some(event.loader_id);
        let source = match self {
            Self::Page(page) => {
                let frame = page.requesting_frame(session, event.frame_id.as_deref());
                page.request_began(frame, id, loader.clone(), event.r#type == "EventSource");
                RequestSource::Frame { page: page.id(), frame }
            }
            Self::ServiceWorker(worker) => RequestSource::ServiceWorker { service_worker: worker.id() },
        };
        let mut traffic = self.traffic();
        self.emit(&Event::Request {
            request: id,
            source,
            url: facts.url.clone(),
            method: facts.method.clone(),
            resource_type: resource_type(&event.r#type),
            headers: facts.headers.list(),
            post_data: body.as_ref().map(|body| BASE64_STANDARD.encode(body)),
            is_navigation,
            redirected_from: redirected_from.map(|(previous, _)| previous),
        });
        let record = Record {
            cdp_id: event.request_id,
            session: session.clone(),
            source,
            url: facts.url.clone(),
            rerouted_to: None,
            method: facts.method.clone(),
            loader,
            headers: facts.headers.list(),
            body_size: body.as_ref().map_or(0, Vec::len),
            payload: body.iter().flatten().copied().take(super::PAYLOAD_BYTES_KEPT).collect(),
            started: event.timestamp,
            wall_time: event.wall_time,
            response: None,
            end: None,
            held: None,
        };
        traffic.add(id, record);
        drop(traffic);
        if let Some((session, paused)) = paused {
            self.hold(id, session, paused);
        }
    }

    fn answered(&self, id: Id, response: &Response, has_extra_info: bool) {
        self.update(|traffic| {
            let Some(record) = traffic.by_id(id) else { return };
            let mut facts = Box::new(response.facts(record.started, record.wall_time));
            facts.url = record.rerouted_to.clone().unwrap_or(facts.url);
            record.started = response.timing.as_ref().map_or(record.started, |timing| timing.request_time);
            let has_raw_headers = has_extra_info && !response.from_disk_cache;
            record.response =
                Some(Answer { headers: response.headers.list(), has_raw_headers, timing: facts.timing.clone() });
            let (http_version, from_service_worker) = (response.http_version(), response.from_service_worker);
            self.emit(&Event::Response { request: id, http_version, from_service_worker, facts });
        });
    }

    fn end_request(&self, id: Id, end: End, timestamp: f64) {
        let ended = self.update(|traffic| {
            let record = traffic.by_id(id).filter(|record| record.end.is_none())?;
            record.end = Some(end.clone());
            self.emit(&match &end {
                End::Failed(error) => Event::RequestFailed { request: id, error_text: error.clone() },
                _ => Event::RequestFinished { request: id, response_end: (timestamp - record.started) * 1000.0 },
            });
            Some((record.source, record.url.clone(), record.loader.clone()))
        });
        let (Self::Page(page), Some((RequestSource::Frame { frame, .. }, url, loader))) = (self, ended) else { return };
        page.request_ended(frame, id);
        if let (Some(loader), End::Failed(error)) = (loader, end) {
            page.navigation_request_failed(frame, loader, &url, &error);
        }
    }
}

fn resource_type(cdp_name: &str) -> String {
    let known = [
        "Document",
        "Stylesheet",
        "Image",
        "Media",
        "Font",
        "Script",
        "TextTrack",
        "XHR",
        "Fetch",
        "EventSource",
        "WebSocket",
        "Manifest",
        "Ping",
    ];
    if known.contains(&cdp_name) { cdp_name.to_lowercase() } else { "other".to_owned() }
}
