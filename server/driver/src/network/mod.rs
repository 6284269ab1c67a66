//! The requests of a page or a service worker: what we keep of them, and what can be asked afterwards.

mod events;
mod requester;
mod route;
mod settings;
mod sockets;
mod wire;

pub(crate) use requester::Requester;
pub use route::{Fulfilment, Overrides};
pub(crate) use settings::wanted;

use crate::cdp::Session;
use crate::cdp::commands::network;
use crate::{Error, Id, RequestSource, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeMap, HashMap};
use ts_rs::TS;

/// Past this, the oldest are forgotten.
const REQUESTS_KEPT: usize = 2000;
const PAYLOAD_BYTES_KEPT: usize = 32 << 10;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RequestSizes {
    request_body_size: usize,
    request_headers_size: usize,
    response_body_size: usize,
    response_headers_size: usize,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct Header {
    pub name: String,
    pub value: String,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ResponseFacts {
    pub url: String,
    pub status: u16,
    pub status_text: String,
    pub headers: Vec<Header>,
    pub timing: Timing,
    pub server_addr: Option<ServerAddress>,
    pub security_details: Option<Value>,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ServerAddress {
    pub ip_address: String,
    pub port: u16,
}

/// Milliseconds after `start_time`, or -1.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Timing {
    pub start_time: f64,
    pub domain_lookup_start: f64,
    pub domain_lookup_end: f64,
    pub connect_start: f64,
    pub secure_connection_start: f64,
    pub connect_end: f64,
    pub request_start: f64,
    pub response_start: f64,
    pub response_end: f64,
}

impl Default for Timing {
    fn default() -> Self {
        Self {
            start_time: 0.0,
            domain_lookup_start: -1.0,
            domain_lookup_end: -1.0,
            connect_start: -1.0,
            secure_connection_start: -1.0,
            connect_end: -1.0,
            request_start: -1.0,
            response_start: -1.0,
            response_end: -1.0,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Side {
    Request,
    Response,
}

#[derive(Default)]
pub(crate) struct Traffic {
    records: BTreeMap<Id, Record>,
    /// By CDP's request id, which a chain of redirects shares.
    chains: HashMap<String, Chain>,
    sockets: HashMap<String, Id>,
}

/// The events of a request come from two processes, so in any order.
#[derive(Default)]
struct Chain {
    hops: Vec<Id>,
    raw_requests: Vec<Vec<Header>>,
    raw_responses: Vec<(Vec<Header>, Option<usize>)>,
    announced: Option<(Session, wire::WillBeSent)>,
    paused: Option<(Session, wire::Paused)>,
    /// From `continue`; they hold for its redirects too.
    header_overrides: Option<Vec<Header>>,
    has_authenticated: bool,
    routes_next_hop: bool,
}

pub(crate) struct Record {
    cdp_id: String,
    session: Session,
    source: RequestSource,
    url: String,
    /// Where a route sent it instead.
    rerouted_to: Option<String>,
    method: String,
    /// Set if it is a navigation.
    loader: Option<String>,
    headers: Vec<Header>,
    body_size: usize,
    /// The start of its body.
    payload: Vec<u8>,
    /// On the browser's monotonic clock, in seconds.
    started: f64,
    wall_time: f64,
    response: Option<Answer>,
    end: Option<End>,
    /// Where it is held, and by what id.
    held: Option<(Session, String)>,
}

struct Answer {
    headers: Vec<Header>,
    has_raw_headers: bool,
    timing: Timing,
}

#[derive(Clone)]
enum End {
    Finished { encoded_size: f64 },
    Redirected,
    Failed(String),
}

impl Traffic {
    pub fn by_id(&mut self, id: Id) -> Option<&mut Record> {
        self.records.get_mut(&id)
    }

    fn chain(&mut self, cdp_id: &str) -> &mut Chain {
        if self.chains.len() > 2 * REQUESTS_KEPT {
            self.chains.retain(|_, chain| !chain.hops.is_empty());
        }
        self.chains.entry(cdp_id.to_owned()).or_default()
    }

    fn latest(&self, cdp_id: &str) -> Option<Id> {
        self.chains.get(cdp_id)?.hops.last().copied()
    }

    fn add(&mut self, id: Id, record: Record) {
        self.chain(&record.cdp_id).hops.push(id);
        self.records.insert(id, record);
        if self.records.len() > REQUESTS_KEPT {
            // One that is still under way must outlive a flood, or its route could never be answered.
            let oldest = self.records.extract_if(.., |_, record| record.end.is_some()).next();
            if let Some((_, record)) = oldest.filter(|(id, record)| self.latest(&record.cdp_id) == Some(*id)) {
                self.chains.remove(&record.cdp_id);
            }
        }
    }
}

#[derive(Clone)]
pub struct Request {
    requester: Requester,
    id: Id,
}

impl Request {
    async fn wait<T>(&self, look: impl Fn(&Record, Option<(&Chain, usize)>) -> Option<Result<T>>) -> Result<T> {
        self.requester
            .wait(|traffic| {
                let Some(record) = traffic.records.get(&self.id) else { return Some(Err(Error::Closed)) };
                let chain = traffic.chains.get(&record.cdp_id);
                look(record, chain.and_then(|chain| Some((chain, chain.hops.iter().position(|hop| *hop == self.id)?))))
            })
            .await
    }

    /// The start of its body, and the size of the whole.
    pub async fn payload(&self) -> Result<(Vec<u8>, usize)> {
        self.wait(|record, _| Some(Ok((record.payload.clone(), record.body_size)))).await
    }

    /// `None` until there is a response.
    pub async fn timing(&self) -> Result<Option<Timing>> {
        self.wait(|record, _| Some(Ok(record.response.as_ref().map(|response| response.timing.clone())))).await
    }

    /// The headers as the page gave them, which are known before there is a response.
    pub async fn own_headers(&self) -> Result<Vec<Header>> {
        self.wait(|record, _| Some(Ok(record.headers.clone()))).await
    }

    /// What has come of a body that the page has not read to its end.
    pub async fn body_so_far(&self) -> Result<Vec<u8>> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Buffered {
            buffered_data: String,
        }

        let (session, id) = self.wait(|record, _| Some(Ok((record.session.clone(), record.cdp_id.clone())))).await?;
        from_base64(&session.call::<Buffered>(network::StreamResourceContentParams::new(id)).await?.buffered_data)
    }

    /// Waits for the end of the response.
    pub async fn body(&self) -> Result<Vec<u8>> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Body {
            body: String,
            base64_encoded: bool,
        }

        let (session, cdp_id) = self
            .wait(|record, _| match record.end.as_ref()? {
                End::Redirected => Some(Err(Error::invalid("Response body is unavailable for redirect responses"))),
                End::Failed(error) => Some(Err(Error::Http(error.clone()))),
                End::Finished { .. } => Some(Ok((record.session.clone(), record.cdp_id.clone()))),
            })
            .await?;
        let body: Body = session.call(network::GetResponseBodyParams::new(cdp_id)).await.map_err(with_likely_cause)?;
        if body.base64_encoded { from_base64(&body.body) } else { Ok(body.body.into()) }
    }

    /// The headers as they were on the wire, or as the page saw them if nothing went over it.
    pub async fn raw_headers(&self, side: Side) -> Result<Vec<Header>> {
        self.wait(|record, chain| {
            let raw = chain.and_then(|(chain, hop)| match side {
                Side::Request => chain.raw_requests.get(hop),
                Side::Response => chain.raw_responses.get(hop).map(|(headers, _)| headers),
            });
            let none_will_come = match &record.response {
                Some(response) => !response.has_raw_headers,
                None => record.end.is_some() || record.held.is_some(),
            };
            let seen = match side {
                Side::Request => Some(&record.headers),
                Side::Response => record.response.as_ref().map(|response| &response.headers),
            };
            raw.cloned().or_else(|| none_will_come.then(|| seen.cloned().unwrap_or_default())).map(Ok)
        })
        .await
    }

    pub async fn sizes(&self) -> Result<RequestSizes> {
        let (sent, received) = (self.raw_headers(Side::Request).await?, self.raw_headers(Side::Response).await?);
        let size = |headers: &[Header]| headers.iter().map(|it| it.name.len() + it.value.len() + 4).sum::<usize>();
        self.wait(|record, chain| {
            let encoded_size = match record.end.as_ref()? {
                End::Failed(_) => return Some(Err(Error::invalid("Unable to fetch sizes for failed request"))),
                End::Redirected => 0,
                End::Finished { encoded_size } => *encoded_size as usize,
            };
            let measured = chain.and_then(|(chain, hop)| chain.raw_responses.get(hop)?.1);
            let headers_size = measured.unwrap_or_else(|| size(&received));
            let path = url::Url::parse(&record.url).map_or(1, |url| url.path().len());
            Some(Ok(RequestSizes {
                request_body_size: record.body_size,
                request_headers_size: record.method.len() + path + "  HTTP/1.1\r\n".len() + size(&sent),
                response_body_size: encoded_size.saturating_sub(headers_size),
                response_headers_size: headers_size,
            }))
        })
        .await
    }
}

fn from_base64(body: &str) -> Result<Vec<u8>> {
    BASE64_STANDARD.decode(body).map_err(|error| Error::Http(format!("The browser gave an unreadable body: {error}")))
}

fn with_likely_cause(error: Error) -> Error {
    const CAUSE: &str = "Response body is not available for a response that was navigated away from. \
        Read response.body() before triggering any navigation.";
    match error {
        Error::Protocol { method, message } => Error::Protocol { method, message: format!("{message}\n{CAUSE}") },
        other => other,
    }
}
