//! Held requests: letting them go, answering them or failing them. Also answers authentication challenges.

use super::wire::Paused;
use super::{Header, Request, Requester};
use crate::cdp::Command;
use crate::cdp::Session;
use crate::cdp::commands::{fetch, network};
use crate::{Error, Event, Id, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use ts_rs::TS;

#[derive(Debug, Default, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Overrides {
    pub url: Option<String>,
    pub method: Option<String>,
    pub headers: Option<Vec<Header>>,
    /// Base64.
    pub post_data: Option<String>,
}

#[derive(Debug, Deserialize, TS)]
pub struct Fulfilment {
    pub status: u16,
    pub headers: Vec<Header>,
    #[serde(skip)]
    pub body: Vec<u8>,
}

fn entries(headers: Vec<Header>) -> Vec<fetch::HeaderEntry> {
    headers.into_iter().map(|Header { name, value }| fetch::HeaderEntry { name, value }).collect()
}

impl Fulfilment {
    fn into_params(self, request: fetch::RequestId) -> fetch::FulfillRequestParams {
        let phrase = reqwest::StatusCode::from_u16(self.status).ok().and_then(|status| status.canonical_reason());
        let headers = self
            .headers
            .iter()
            .flat_map(|header| header.value.split('\n').map(|line| fetch::HeaderEntry::new(&header.name, line)));
        fetch::FulfillRequestParams {
            response_phrase: Some(phrase.unwrap_or("Unknown").to_owned()),
            response_headers: Some(headers.collect()),
            body: Some(BASE64_STANDARD.encode(self.body).into()),
            ..fetch::FulfillRequestParams::new(request, self.status)
        }
    }
}

pub(super) fn let_pass(session: &Session, paused: &Paused, headers: Option<Vec<Header>>) {
    let params = fetch::ContinueRequestParams::new(paused.request_id.clone());
    session.fire(fetch::ContinueRequestParams { headers: headers.map(entries), ..params });
}

fn answer_empty(session: &Session, paused: &Paused, status: u16, headers: &[(&str, &str)]) {
    let headers = headers.iter().map(|&(name, value)| Header { name: name.into(), value: value.into() }).collect();
    session.fire(Fulfilment { status, headers, body: Vec::new() }.into_params(paused.request_id.clone().into()));
}

impl Requester {
    pub(super) fn on_paused(&self, session: &Session, paused: Paused) {
        if self.context().is_past() {
            return match self.context().stored_answer(&paused.request.url, paused.resource_type == "Document") {
                Some(answer) => session.fire(answer.into_params(paused.request_id.into())),
                None => session.fire(fetch::FailRequestParams::new(paused.request_id, network::ErrorReason::Failed)),
            };
        }
        let Self::Page(page) = self else { return self.route(session, paused) };
        if page.is_hidden() {
            return answer_empty(session, &paused, 200, &[("content-type", "text/html")]);
        }
        let gate = self.context().settings().navigation_gate.filter(|_| paused.resource_type == "Document");
        let Some(gate) = gate else { return self.route(session, paused) };
        let frame = page.frame_by_cdp_id(&paused.frame_id);
        let is_embedding = frame.is_some_and(|frame| frame.parent().is_some() && frame.url().is_empty());
        let (page, session, answer) =
            (page.clone(), session.clone(), gate(page.id(), paused.request.url.clone(), is_embedding));
        tokio::spawn(async move {
            if answer.await {
                return Self::Page(page).route(&session, paused);
            }
            // This reason leaves the page where it is, with no error page.
            session.fire(fetch::FailRequestParams::new(paused.request_id, network::ErrorReason::Aborted));
            if !page.is_announced() {
                let _ = page.close(false).await;
            }
        });
    }

    fn route(&self, session: &Session, paused: Paused) {
        let url = &paused.request.url;
        if url.starts_with("file:") && self.context().settings().file_filter.is_some_and(|allows| !allows(url)) {
            return session.fire(fetch::FailRequestParams::new(paused.request_id, network::ErrorReason::AccessDenied));
        }
        let asked = |name| paused.request.headers.get(name);
        if self.is_intercepting()
            && paused.request.method == "OPTIONS"
            && asked("access-control-request-method").is_some()
        {
            // The request that follows may be mocked, so no server should have to allow it.
            let allowed = [
                ("access-control-allow-origin", asked("origin").unwrap_or("*")),
                ("access-control-allow-methods", asked("access-control-request-method").unwrap_or_default()),
                ("access-control-allow-headers", asked("access-control-request-headers").unwrap_or_default()),
                ("access-control-allow-credentials", "true"),
            ];
            return answer_empty(session, &paused, 204, &allowed);
        }
        let Some(cdp_id) = paused.network_id.clone().filter(|_| self.is_intercepting()) else {
            return let_pass(session, &paused, None);
        };
        let mut traffic = self.traffic();
        let chain = traffic.chain(&cdp_id);
        // As in Playwright, only the first request of a chain of redirects is routed.
        if paused.redirected_request_id.is_some() && !std::mem::take(&mut chain.routes_next_hop) {
            return let_pass(session, &paused, chain.header_overrides.clone());
        }
        match (chain.announced.take(), chain.hops.last().copied()) {
            (Some((announcer, announced)), _) => {
                drop(traffic);
                self.start_request(&announcer, announced, Some((session.clone(), paused)));
            }
            // Routing began after it was announced, or the browser has restarted it.
            (None, Some(id)) => {
                drop(traffic);
                self.hold(id, session.clone(), paused);
            }
            (None, None) => chain.paused = Some((session.clone(), paused)),
        }
    }

    pub(super) fn hold(&self, id: Id, session: Session, paused: Paused) {
        self.update(|traffic| {
            if let Some(record) = traffic.by_id(id) {
                record.held = Some((session, paused.request_id));
                self.emit(&Event::Route { request: id });
            }
        });
    }

    pub(super) fn on_challenge(&self, session: &Session, event: &Paused) {
        let options = self.context().options();
        let credentials = match event.auth_challenge.source.as_str() {
            "Proxy" => options.proxy.as_ref().and_then(|proxy| proxy.credentials.as_ref()),
            _ => options.credentials_for(&event.auth_challenge.origin),
        };
        // A second challenge means that the credentials are wrong.
        let attempt = format!("{} {}", event.request_id, event.auth_challenge.source);
        let has_tried = std::mem::replace(&mut self.traffic().chain(&attempt).has_authenticated, true);
        let response = match credentials.filter(|_| !has_tried) {
            Some(it) => fetch::AuthChallengeResponse {
                response: fetch::AuthChallengeResponseResponse::ProvideCredentials,
                username: Some(it.username.clone()),
                password: Some(it.password.clone()),
            },
            None => fetch::AuthChallengeResponse::new(fetch::AuthChallengeResponseResponse::CancelAuth),
        };
        session.fire(fetch::ContinueWithAuthParams::new(event.request_id.clone(), response));
    }
}

impl Request {
    async fn release<Params: Into<Command>>(&self, command: impl FnOnce(fetch::RequestId) -> Params) -> Result {
        let held = self.requester.traffic().by_id(self.id).and_then(|record| record.held.clone());
        let (session, fetch_id) = held.ok_or_else(|| Error::invalid("Route is already handled!"))?;
        match session.run(command(fetch_id.into())).await {
            Err(Error::Protocol { method, message })
                if !message.contains("InterceptionId") && !message.contains("not enabled") =>
            {
                Err(Error::Protocol { method, message })
            }
            // Done, or the page has given up on the request, which is not the handler's fault.
            _ => {
                self.requester.traffic().by_id(self.id).map(|record| record.held.take());
                Ok(())
            }
        }
    }

    pub async fn resume(&self, Overrides { url, method, mut headers, post_data }: Overrides) -> Result {
        if let Some(headers) = &mut headers {
            // The browser owns these, and fails a request that sets them.
            let owned = [
                "cookie",
                "host",
                "content-length",
                "connection",
                "keep-alive",
                "te",
                "trailer",
                "transfer-encoding",
                "upgrade",
            ];
            headers.retain(|header| !owned.contains(&header.name.to_lowercase().as_str()));
            let mut traffic = self.requester.traffic();
            if let Some(cdp_id) = traffic.by_id(self.id).map(|record| record.cdp_id.clone()) {
                traffic.chain(&cdp_id).header_overrides = Some(headers.clone());
            }
        }
        if let Some(record) = self.requester.traffic().by_id(self.id) {
            record.rerouted_to.clone_from(&url);
        }
        self.release(|request| fetch::ContinueRequestParams {
            url,
            method,
            headers: headers.map(entries),
            post_data: post_data.map(Into::into),
            ..fetch::ContinueRequestParams::new(request)
        })
        .await
    }

    pub async fn fulfil(&self, fulfilment: Fulfilment) -> Result {
        self.release(|request| fulfilment.into_params(request)).await
    }

    /// Sends it to another URL, where it is routed again.
    pub async fn redirect(&self, url: String) -> Result {
        {
            let mut traffic = self.requester.traffic();
            if let Some(cdp_id) = traffic.by_id(self.id).map(|record| record.cdp_id.clone()) {
                traffic.chain(&cdp_id).routes_next_hop = true;
            }
        }
        let headers = vec![Header { name: "location".to_owned(), value: url }];
        self.fulfil(Fulfilment { status: 302, headers, body: Vec::new() }).await
    }

    /// `code` is one of Playwright's, such as `accessdenied`.
    pub async fn abort(&self, code: &str) -> Result {
        let reason: network::ErrorReason =
            code.parse().map_err(|_| Error::invalid(format!("Unknown error code: {code}")))?;
        self.release(|request| fetch::FailRequestParams::new(request, reason)).await
    }
}
