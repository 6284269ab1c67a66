//! One request, opened: its headers, its bodies and its timing.

use super::request_code;
use crate::explain::{gist, problem_of};
use crate::picker::looking;
use crate::secrets::{shown_data, shown_header, shown_text};
use crate::{Result, Session, cut_to};
use footlight_driver::{Error, Header, Id, Request, Side, Timing};
use footlight_protocol::inspect::{PageMessage, PageRequest};
use footlight_protocol::invalid;
use footlight_protocol::panels::{Body, Pair, RequestDetails, TimeSpan};
use serde_json::Value;

/// Larger JSON is shown as the start of its text.
const MAX_JSON_BYTES: usize = 2 << 20;
const MAX_TEXT_LENGTH: usize = 200_000;

struct Traffic {
    sent: Vec<Header>,
    received: Vec<Header>,
    /// Its start, and the size of the whole.
    payload: (Vec<u8>, usize),
    timing: Vec<TimeSpan>,
}

impl Session {
    fn request(&self, id: Id) -> Result<Request> {
        let request = self.find(|context| context.request(id).ok_or(Error::Closed));
        request.map_err(|_| invalid("That request is no longer kept, or its tab has closed."))
    }

    /// As much as has come.
    pub(crate) async fn response_body(&self, row: &PageRequest) -> Result<Vec<u8>> {
        if self.has_trace() {
            let trace = self.trace();
            let trace = trace.lock();
            let body =
                trace.requests.iter().find(|it| it.request.id == row.id).and_then(|it| trace.read(it.body.as_ref()?));
            return body.ok_or_else(|| invalid("The trace has no body for it."));
        }
        let request = self.request(row.id)?;
        Ok(if row.duration_ms.is_some() { request.body().await? } else { request.body_so_far().await? })
    }

    pub async fn request_details(&self, id: Id) -> Result<RequestDetails> {
        let row = self.activity().requests.get(id).ok_or_else(|| invalid("That request is no longer kept."))?;
        looking().bound(self.details_of(&row)).await
    }

    fn cors_messages(&self, row: &PageRequest) -> Vec<PageMessage> {
        self.activity().messages.find_all(|it| it.text.contains("CORS") && it.text.contains(&row.url))
    }

    /// To follow its name, as in `answered 500`; and the gist of its body.
    pub async fn request_problem(&self, row: &PageRequest) -> (String, Option<String>) {
        let problem = problem_of(row, !self.cors_messages(row).is_empty()).unwrap_or_default();
        if row.status.is_none() {
            return (problem, None);
        }
        let body = looking().bound(self.response_body(row)).await.unwrap_or_default();
        let said = str::from_utf8(&body).ok().and_then(gist);
        (problem, said.map(|text| self.secrets().without_partial_values(&text)))
    }

    async fn traffic_of(&self, row: &PageRequest) -> Result<Traffic> {
        let request = self.request(row.id)?;
        let (sent, received) = match row.status {
            Some(_) => (request.raw_headers(Side::Request).await?, request.raw_headers(Side::Response).await?),
            None => (request.own_headers().await?, Vec::new()),
        };
        Ok(Traffic { sent, received, payload: request.payload().await?, timing: phases(request.timing().await?, row) })
    }

    fn traced_traffic_of(&self, row: &PageRequest) -> Option<Traffic> {
        let trace = self.trace();
        let trace = trace.lock();
        let exchange = trace.requests.iter().find(|it| it.request.id == row.id)?;
        let payload = exchange.payload.as_ref().and_then(|content| trace.read(content)).unwrap_or_default();
        let size = payload.len();
        Some(Traffic {
            sent: exchange.request_headers.clone(),
            received: exchange.response_headers.iter().filter(|_| row.status.is_some()).cloned().collect(),
            payload: (payload, size),
            timing: exchange.timing.clone(),
        })
    }

    async fn details_of(&self, row: &PageRequest) -> Result<RequestDetails> {
        let Traffic { sent, received, payload, timing } = match self.traced_traffic_of(row) {
            Some(traffic) => traffic,
            None => self.traffic_of(row).await?,
        };
        let (request_headers, response_headers) = (self.shown_headers(sent), self.shown_headers(received));
        let payload = match payload {
            (_, 0) => None,
            (start, size) if start.len() < size => {
                Some(Body::Note(format!("{size} bytes, which is too much to keep.")))
            }
            (bytes, _) => Some(self.shown_body(&bytes, content_type(&request_headers))),
        };
        let body = match row.status {
            None | Some(301..=303 | 307 | 308) => None,
            Some(_) => Some(match self.response_body(row).await {
                Ok(bytes) => self.shown_body(&bytes, content_type(&response_headers)),
                Err(_) => Body::Note("It has not been kept.".to_owned()),
            }),
        };
        let messages = self.cors_messages(row);
        let problem = problem_of(row, !messages.is_empty()).map(|problem| format!("It {problem}."));
        let problem =
            problem.map(|problem| messages.last().map_or(problem.clone(), |it| format!("{problem} {}", it.text)));
        Ok(RequestDetails {
            mock: request_code::mock(row, content_type(&response_headers), body.as_ref()),
            wait_for_response: request_code::wait_for_response(row),
            replay: request_code::replay(row, content_type(&request_headers), payload.as_ref()),
            timing,
            request_headers,
            response_headers,
            payload,
            body,
            problem,
        })
    }

    fn shown_headers(&self, headers: Vec<Header>) -> Vec<Pair> {
        let shown = |Header { name, value }| Pair {
            value: self.secrets().without_partial_values(&shown_header(&name, &value)),
            name,
        };
        headers.into_iter().map(shown).collect()
    }

    fn shown_body(&self, bytes: &[u8], content_type: &str) -> Body {
        let Ok(text) = str::from_utf8(bytes) else {
            return Body::Note(format!("{} bytes that are not text.", bytes.len()));
        };
        let text = self.secrets().without_partial_values(text);
        if let Some(data) = serde_json::from_str(&text).ok().filter(|it: &Value| it.is_object() || it.is_array()) {
            let data = shown_data(data);
            return if text.len() <= MAX_JSON_BYTES { Body::Json(data) } else { cut_text(&data.to_string()) };
        }
        match form_fields(&text, content_type) {
            Some(fields) => Body::Form(shown_data(grouped(fields))),
            None => cut_text(&shown_text(&text)),
        }
    }
}

fn cut_text(text: &str) -> Body {
    Body::Text(cut_to(text, MAX_TEXT_LENGTH))
}

fn content_type(headers: &[Pair]) -> &str {
    headers.iter().find(|header| header.name.eq_ignore_ascii_case("content-type")).map_or("", |header| &header.value)
}

fn form_fields(text: &str, content_type: &str) -> Option<Vec<(String, String)>> {
    if content_type.starts_with("application/x-www-form-urlencoded") {
        return Some(url::form_urlencoded::parse(text.as_bytes()).into_owned().collect());
    }
    let boundary = format!("--{}", content_type.strip_prefix("multipart/form-data")?.split_once("boundary=")?.1);
    let field = |part: &str| {
        let (head, value) = part.split_once("\r\n\r\n")?;
        let name = head.split_once(" name=\"")?.1.split('"').next()?;
        Some((name.to_owned(), value.strip_suffix("\r\n").unwrap_or(value).to_owned()))
    };
    Some(text.split(&boundary).filter_map(field).collect())
}

/// A name that comes several times gets a list.
fn grouped(fields: Vec<(String, String)>) -> Value {
    let mut form = Value::Object(serde_json::Map::new());
    for (name, value) in fields {
        match &mut form[name] {
            empty @ Value::Null => *empty = value.into(),
            Value::Array(values) => values.push(value.into()),
            first => *first = vec![first.take(), value.into()].into(),
        }
    }
    form
}

fn phases(timing: Option<Timing>, row: &PageRequest) -> Vec<TimeSpan> {
    let Some(timing) = timing else { return Vec::new() };
    // A body that the page does not read never ends.
    let end = row.duration_ms.map_or(timing.response_start, |duration| duration as f64);
    // What comes from a cache has the times of when it was first fetched.
    if timing.start_time + end < row.timestamp - 1000.0
        || timing.response_start > end + 50.0
        || timing.response_start < 0.0
    {
        return Vec::new();
    }
    let all = [
        ("DNS", timing.domain_lookup_start, timing.domain_lookup_end),
        ("Connect", timing.connect_start, timing.connect_end),
        ("Wait", timing.request_start, timing.response_start),
        ("Download", timing.response_start, end.max(timing.response_start)),
    ];
    let phase = |(name, start, end): (&str, f64, f64)| {
        (start >= 0.0).then(|| TimeSpan { name: name.to_owned(), start_ms: start, duration_ms: end - start })
    };
    all.into_iter().filter_map(phase).collect()
}
