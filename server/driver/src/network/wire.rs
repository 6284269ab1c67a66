//! The few fields of CDP's network events that we read. Whole generated types would break with each new Chromium.

use super::{Header, ResponseFacts, ServerAddress, Timing};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Map, Value, json};

#[derive(Deserialize, Default, Clone)]
pub(super) struct Headers(Map<String, Value>);

impl Headers {
    /// CDP joins the values of a repeated header with line breaks.
    pub fn list(&self) -> Vec<Header> {
        let mut list = Vec::new();
        for (name, values) in &self.0 {
            let values = values.as_str().unwrap_or_default().split('\n');
            list.extend(values.map(|value| Header { name: name.clone(), value: value.to_owned() }));
        }
        list
    }

    pub fn get(&self, wanted: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted))?.1.as_str()
    }
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct RequestFacts {
    pub url: String,
    pub method: String,
    pub headers: Headers,
    post_data_entries: Option<Vec<BodyPart>>,
}

#[derive(Deserialize)]
struct BodyPart {
    bytes: Option<String>,
}

impl RequestFacts {
    pub fn body(&self) -> Option<Vec<u8>> {
        let parts = self.post_data_entries.as_ref()?.iter().filter_map(|part| part.bytes.as_ref());
        Some(parts.flat_map(|part| BASE64_STANDARD.decode(part).unwrap_or_default()).collect())
    }
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct WillBeSent {
    pub request_id: String,
    pub loader_id: String,
    pub frame_id: Option<String>,
    pub r#type: String,
    pub request: RequestFacts,
    pub timestamp: f64,
    pub wall_time: f64,
    pub redirect_response: Option<Response>,
    pub redirect_has_extra_info: bool,
    pub initiator: Initiator,
}

#[derive(Deserialize, Default)]
pub(super) struct Initiator {
    pub r#type: String,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Paused {
    pub request_id: String,
    pub network_id: Option<String>,
    pub redirected_request_id: Option<String>,
    pub frame_id: String,
    pub resource_type: String,
    pub request: RequestFacts,
    pub auth_challenge: Challenge,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct Challenge {
    pub source: String,
    pub origin: String,
}

/// Any of the events that follow a request.
#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Update {
    pub request_id: String,
    pub timestamp: f64,
    pub response: Response,
    pub has_extra_info: bool,
    pub headers: Headers,
    pub headers_text: Option<String>,
    pub encoded_data_length: f64,
    pub error_text: String,
    pub blocked_reason: String,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Response {
    url: String,
    status: u16,
    status_text: String,
    pub headers: Headers,
    #[serde(rename = "remoteIPAddress")]
    remote_ip_address: Option<String>,
    remote_port: u16,
    pub from_service_worker: bool,
    pub from_disk_cache: bool,
    protocol: String,
    pub timing: Option<ResourceTiming>,
    security_details: Option<Map<String, Value>>,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct ResourceTiming {
    pub request_time: f64,
    dns_start: f64,
    dns_end: f64,
    connect_start: f64,
    connect_end: f64,
    ssl_start: f64,
    send_start: f64,
    receive_headers_end: f64,
}

impl Response {
    pub fn http_version(&self) -> String {
        match self.protocol.as_str() {
            "" | "http/1.1" => "HTTP/1.1".to_owned(),
            "h2" => "HTTP/2.0".to_owned(),
            other => other.to_owned(),
        }
    }

    /// `started` and `wall_time` are the same moment on two clocks, in seconds.
    pub fn facts(&self, started: f64, wall_time: f64) -> ResponseFacts {
        let timing = match &self.timing {
            Some(timing) => Timing {
                start_time: (timing.request_time - started + wall_time) * 1000.0,
                domain_lookup_start: timing.dns_start,
                domain_lookup_end: timing.dns_end,
                connect_start: timing.connect_start,
                secure_connection_start: timing.ssl_start,
                connect_end: timing.connect_end,
                request_start: timing.send_start,
                response_start: timing.receive_headers_end,
                response_end: -1.0,
            },
            None => Timing { start_time: wall_time * 1000.0, ..Timing::default() },
        };
        let kept = ["issuer", "protocol", "subjectName", "validFrom", "validTo"];
        let security = |details: &Map<String, Value>| {
            json!(details.clone().into_iter().filter(|(name, _)| kept.contains(&name.as_str())).collect::<Map<_, _>>())
        };
        ResponseFacts {
            url: self.url.clone(),
            status: self.status,
            status_text: self.status_text.clone(),
            headers: self.headers.list(),
            timing,
            server_addr: self
                .remote_ip_address
                .clone()
                .filter(|address| !address.is_empty())
                .map(|ip_address| ServerAddress { ip_address, port: self.remote_port }),
            security_details: self.security_details.as_ref().map(security),
        }
    }
}
