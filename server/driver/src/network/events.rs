//! Follows each request from its start to its end.

use super::wire::{Paused, Response, Update, WillBeSent};
use super::{Answer, End, Record};
use crate::cdp::{self, Session};
use crate::{Event, Id, Page, next_id};
use base64::prelude::{BASE64_STANDARD, Engine};

impl Page {
    pub(crate) fn on_network_event(&self, session: &Session, method: &str, params: &str) {
        let on_request = |act: &dyn Fn(Id, Update)| {
            cdp::on(params, |event: Update| {
                // One that a cache or a service worker answered was never paused.
                let unpaused =
                    self.state().traffic.chains.get_mut(&event.request_id).and_then(|it| it.announced.take());
                if let Some((session, announced)) = unpaused {
                    self.start_request(&session, announced, None);
                }
                let latest = self.state().traffic.latest(&event.request_id);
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
                self.update(|state| state.traffic.chain(&event.request_id).raw_requests.push(event.headers.list()));
            }),
            "Network.responseReceivedExtraInfo" => cdp::on(params, |event: Update| {
                let raw = (event.headers.list(), event.headers_text.map(|text| text.len()));
                self.update(|state| state.traffic.chain(&event.request_id).raw_responses.push(raw));
            }),
            "Network.responseReceived" => {
                on_request(&|id, event| self.answered(id, &event.response, event.has_extra_info))
            }
            "Network.loadingFinished" => on_request(&|id, event| {
                // The document of a cross-site frame is asked for in one process and arrives in another.
                if let Some(record) = self.state().traffic.by_id(id) {
                    record.session = session.clone();
                }
                self.end_request(id, End::Finished { encoded_size: event.encoded_data_length }, event.timestamp);
            }),
            "Network.loadingFailed" => on_request(&|id, event| {
                let error = if event.error_text.is_empty() { event.blocked_reason } else { event.error_text };
                self.end_request(id, End::Failed(error), event.timestamp);
            }),
            _ if method.starts_with("Network.webSocket") => self.on_socket_event(method, params),
            _ => {}
        }
    }

    fn on_announced(&self, session: &Session, event: WillBeSent) {
        if event.request.url.starts_with("data:") || event.initiator.r#type == "preflight" {
            return;
        }
        let paused = self.state().traffic.chain(&event.request_id).paused.take();
        if paused.is_none() && event.redirect_response.is_none() && self.is_intercepting() {
            // The pause has the final headers, so the request is told of then.
            let cdp_id = event.request_id.clone();
            self.state().traffic.chain(&cdp_id).announced = Some((session.clone(), event));
        } else {
            self.start_request(session, event, paused);
        }
    }

    pub(super) fn start_request(&self, session: &Session, event: WillBeSent, paused: Option<(Session, Paused)>) {
        let redirected_from = self.state().traffic.latest(&event.request_id).zip(event.redirect_response.as_ref());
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
        let mut state = self.state();
        let worker_frame = state.workers.iter().find(|worker| worker.session == *session).map(|worker| worker.frame);
        let frame = event.frame_id.and_then(|frame| Some(state.frame_by_cdp_id(&frame)?.id));
        let frame = frame.or(worker_frame).unwrap_or(self.main_frame().id());
        if let Some(frame) = state.frame(frame) {
            frame.loaders.extend(is_navigation.then(|| (event.loader_id.clone(), id)));
            frame.requests_in_flight.extend((event.r#type != "EventSource").then_some(id));
        }
        self.emit(&Event::Request {
            request: id,
            page: self.id(),
            frame,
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
            frame,
            url: facts.url.clone(),
            rerouted_to: None,
            method: facts.method.clone(),
            loader: is_navigation.then_some(event.loader_id),
            headers: facts.headers.list(),
            body_size: body.map_or(0, |body| body.len()),
            started: event.timestamp,
            wall_time: event.wall_time,
            response: None,
            end: None,
            held: None,
        };
        state.traffic.add(id, record);
        drop(state);
        self.traffic_changed(frame);
        if let Some((session, paused)) = paused {
            self.hold(id, session, paused);
        }
    }

    fn answered(&self, id: Id, response: &Response, has_extra_info: bool) {
        self.update(|state| {
            let Some(record) = state.traffic.by_id(id) else { return };
            let mut facts = Box::new(response.facts(record.started, record.wall_time));
            facts.url = record.rerouted_to.clone().unwrap_or(facts.url);
            record.started = response.timing.as_ref().map_or(record.started, |timing| timing.request_time);
            let has_raw_headers = has_extra_info && !response.from_disk_cache;
            record.response = Some(Answer { headers: response.headers.list(), has_raw_headers });
            let (http_version, from_service_worker) = (response.http_version(), response.from_service_worker);
            self.emit(&Event::Response { request: id, http_version, from_service_worker, facts });
        });
    }

    fn end_request(&self, id: Id, end: End, timestamp: f64) {
        let ended = self.update(|state| {
            let record = state.traffic.by_id(id).filter(|record| record.end.is_none())?;
            record.end = Some(end.clone());
            self.emit(&match &end {
                End::Failed(error) => Event::RequestFailed { request: id, error_text: error.clone() },
                _ => Event::RequestFinished { request: id, response_end: (timestamp - record.started) * 1000.0 },
            });
            let (frame, url, loader) = (record.frame, record.url.clone(), record.loader.clone());
            let waiting = state.frame(frame)?;
            waiting.requests_in_flight.remove(&id);
            let failed =
                loader.filter(|loader| matches!(end, End::Failed(_)) && waiting.loaders.remove(loader).is_some());
            Some((frame, url, failed))
        });
        let Some((frame, url, failed_loader)) = ended else { return };
        self.traffic_changed(frame);
        if let (Some(loader), End::Failed(error)) = (failed_loader, end) {
            self.navigation_failed(frame, &url, Some(loader), &error);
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
