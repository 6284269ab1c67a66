//! `context.request`: HTTP from outside the page, with the context's cookies, headers, credentials and proxy.

use super::{Context, ContextOptions, Cookie};
use crate::network::{Header, ResponseFacts, ServerAddress, Timing};
use crate::{Credentials, Error, Progress, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use reqwest::header::{self, HeaderMap, HeaderName, HeaderValue};
use reqwest::{Method, StatusCode};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;
use std::time::{Instant, SystemTime};
use tokio_util::bytes::Bytes;
use ts_rs::TS;
use url::Url;

#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct FetchRequest {
    pub url: String,
    pub method: String,
    pub headers: Vec<Header>,
    #[serde(skip)]
    pub body: Option<Vec<u8>>,
    pub max_redirects: Option<u32>,
    pub max_retries: Option<u32>,
    #[serde(rename = "ignoreHTTPSErrors")]
    pub ignore_https_errors: Option<bool>,
    /// Neither sends nor keeps the context's cookies, for a caller with a jar of its own.
    #[serde(default)]
    pub without_cookies: bool,
    /// Refuses a redirect to another origin.
    #[serde(skip)]
    pub stays_on_origin: bool,
}

impl FetchRequest {
    pub fn only_reads(&self) -> bool {
        ["GET", "HEAD"].contains(&self.method.to_uppercase().as_str())
    }
}

#[derive(Serialize, TS)]
pub struct FetchResponse {
    #[serde(flatten)]
    facts: ResponseFacts,
    log: Vec<String>,
}

/// For a server that is sent a key. Neither a redirect nor, on this machine, a proxy may take the key elsewhere.
pub fn http_client_for(address: &str) -> reqwest::ClientBuilder {
    let is_local = Url::parse(address).is_ok_and(|url| match url.host() {
        Some(url::Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(url::Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
        Some(url::Host::Ipv6(address)) => address.is_loopback() || address.is_unspecified(),
        None => false,
    });
    if is_local { http_client_without_redirects().no_proxy() } else { http_client_without_redirects() }
}

fn http_client_without_redirects() -> reqwest::ClientBuilder {
    http_client().redirect(reqwest::redirect::Policy::none())
}

pub fn http_client() -> reqwest::ClientBuilder {
    // A slim container has no certificates, and without any no client can be made, even for plain HTTP.
    static LACKS_ROOTS: LazyLock<bool> = LazyLock::new(|| reqwest::Client::builder().no_proxy().build().is_err());
    install_tls_provider();
    if !*LACKS_ROOTS {
        return reqwest::Client::builder();
    }
    let mozilla = webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter();
    reqwest::Client::builder().tls_certs_only(mozilla.filter_map(|root| reqwest::Certificate::from_der(root).ok()))
}

pub(crate) fn install_tls_provider() {
    #[allow(deprecated, reason = "the other provider is a large C build, which every install would pay for")]
    let provider = rustls::crypto::ring::default_provider();
    // Fails only if it is installed already.
    let _ = provider.install_default();
}

/// One request of a chain of redirects.
struct Hop {
    url: Url,
    method: Method,
    headers: HeaderMap,
    body: Option<Bytes>,
    uses_cookies: bool,
}

impl Context {
    pub async fn fetch(&self, mut request: FetchRequest, progress: &Progress) -> Result<(FetchResponse, Vec<u8>)> {
        let options = self.options();
        let mut hop = self.first_hop(&mut request, &options)?;
        let client = client_for(&options, request.ignore_https_errors.unwrap_or(options.ignore_https_errors))?;
        let most_redirects = request.max_redirects.unwrap_or(20);
        let (mut redirects, mut retries) = (0, request.max_retries.unwrap_or(0));
        let (started, start_time) = (Instant::now(), unix_seconds() * 1000.0);
        loop {
            let response = match self.send(&client, &hop, progress).await? {
                Ok(response) => response,
                Err(error) if retries > 0 && error.is_request() && !error.is_connect() => {
                    retries -= 1;
                    continue;
                }
                Err(error) => return Err(http_error(&error)),
            };
            if hop.uses_cookies {
                self.keep_cookies(&hop.url, response.headers()).await;
            }

            let location = response.headers().get(header::LOCATION).filter(|_| response.status().is_redirection());
            if let Some(location) = location.filter(|_| most_redirects > 0) {
                redirects += 1;
                if redirects > most_redirects {
                    return Err(Error::Http("Max redirect count exceeded".to_owned()));
                }
                let origin = hop.url.origin();
                hop.follow(&String::from_utf8_lossy(location.as_bytes()), response.status())?;
                if request.stays_on_origin && hop.url.origin() != origin {
                    return Err(Error::ForeignRedirect(hop.url.origin().ascii_serialization()));
                }
            } else if let Some(credentials) = options.credentials_for(&hop.url.origin().ascii_serialization())
                && response.status() == StatusCode::UNAUTHORIZED
                && !hop.headers.contains_key(header::AUTHORIZATION)
            {
                authorize(&mut hop.headers, credentials)?;
            } else {
                let elapsed = || started.elapsed().as_secs_f64() * 1000.0;
                let timing = Timing { start_time, request_start: 0.0, response_start: elapsed(), ..Timing::default() };
                let mut facts = facts_of(&hop.url, &response, timing);
                let body = response.bytes().await.map_err(|error| http_error(&error))?;
                facts.timing.response_end = elapsed();
                return Ok((FetchResponse { facts, log: progress.lines() }, body.into()));
            }
        }
    }

    fn first_hop(&self, request: &mut FetchRequest, options: &ContextOptions) -> Result<Hop> {
        let mut headers = HeaderMap::new();
        set_header(&mut headers, "user-agent", options.user_agent.as_deref().unwrap_or(self.browser().user_agent()))?;
        let given = request.headers.iter().map(|header| (&header.name, &header.value));
        for (name, value) in options.extra_headers.iter().chain(given) {
            set_header(&mut headers, name, value)?;
        }
        // The client sets these to match what it really sends and can decode.
        headers.remove(header::CONTENT_LENGTH);
        headers.remove(header::ACCEPT_ENCODING);
        let url = Url::parse(&self.resolve_url(&request.url)).map_err(|_| Error::invalid("Invalid URL"))?;
        if !matches!(url.scheme(), "http" | "https") {
            return Err(Error::invalid(format!("Protocol \"{}:\" not supported. Expected \"http:\"", url.scheme())));
        }
        // A caller with a jar of its own has credentials of its own too.
        let credentials =
            options.credentials_for(&url.origin().ascii_serialization()).filter(|_| !request.without_cookies);
        if let Some(credentials) = credentials.filter(|it| it.send.as_deref() == Some("always")) {
            authorize(&mut headers, credentials)?;
        }
        let method = request.method.to_uppercase().parse();
        Ok(Hop {
            url,
            method: method.map_err(|_| Error::invalid(format!("{:?} is not an HTTP method", request.method)))?,
            headers,
            uses_cookies: !request.without_cookies,
            body: request.body.take().map(Bytes::from),
        })
    }

    async fn send(
        &self,
        client: &reqwest::Client,
        hop: &Hop,
        progress: &Progress,
    ) -> Result<reqwest::Result<reqwest::Response>> {
        let mut headers = hop.headers.clone();
        let cookies = if hop.uses_cookies { self.cookies(&[]).await? } else { Vec::new() };
        let pairs = cookies.iter().filter(|cookie| cookie.is_sent_to(&hop.url));
        let pairs: Vec<_> = pairs.map(|cookie| format!("{}={}", cookie.name, cookie.value)).collect();
        if !pairs.is_empty() && !headers.contains_key(header::COOKIE) {
            set_header(&mut headers, "cookie", &pairs.join("; "))?;
        }
        // Some servers refuse these with 411 if they have no length.
        let expects_body = [Method::POST, Method::PUT, Method::PATCH].contains(&hop.method);
        if expects_body && hop.body.as_ref().is_none_or(Bytes::is_empty) {
            headers.insert(header::CONTENT_LENGTH, 0.into());
        }
        progress.log(format!("→ {} {}", hop.method, hop.url));
        let mut request = client.request(hop.method.clone(), hop.url.clone()).headers(headers);
        if let Some(body) = &hop.body {
            request = request.body(body.clone());
        }
        Ok(request.send().await.inspect(|response| progress.log(format!("← {}", response.status()))))
    }

    /// A cookie that the browser refuses is dropped, as it would be from a page's request.
    async fn keep_cookies(&self, url: &Url, headers: &HeaderMap) {
        for line in headers.get_all(header::SET_COOKIE) {
            if let Some(cookie) = parse_set_cookie(&String::from_utf8_lossy(line.as_bytes()), url) {
                let _ = self.add_cookies(&[cookie]).await;
            }
        }
    }
}

impl Hop {
    fn follow(&mut self, location: &str, status: StatusCode) -> Result {
        let next = self.url.join(location);
        let next = next.map_err(|_| Error::Http(format!("The redirect leads to an invalid URL: {location}")))?;
        let becomes_get = match status {
            StatusCode::MOVED_PERMANENTLY | StatusCode::FOUND => self.method == Method::POST,
            StatusCode::SEE_OTHER => self.method != Method::HEAD,
            _ => false,
        };
        if becomes_get {
            (self.method, self.body) = (Method::GET, None);
            self.headers.remove(header::CONTENT_TYPE);
        }
        if next.origin() != self.url.origin() {
            self.headers.remove(header::AUTHORIZATION);
        }
        self.headers.remove(header::COOKIE);
        self.headers.remove(header::HOST);
        self.url = next;
        Ok(())
    }
}

fn client_for(options: &ContextOptions, ignore_https_errors: bool) -> Result<reqwest::Client> {
    // Making one reads all of the system's certificates. It keeps no connection, so contexts share nothing through it.
    static USUAL: LazyLock<Result<reqwest::Client>> = LazyLock::new(|| {
        http_client_without_redirects().no_proxy().pool_max_idle_per_host(0).build().map_err(|error| http_error(&error))
    });
    if options.proxy.is_none() && !ignore_https_errors {
        return USUAL.clone();
    }
    let mut builder = http_client_without_redirects().no_proxy().danger_accept_invalid_certs(ignore_https_errors);
    if let Some(proxy) = &options.proxy {
        let mut route = reqwest::Proxy::all(&proxy.server).map_err(|error| http_error(&error))?;
        if let Some(credentials) = &proxy.credentials {
            route = route.basic_auth(&credentials.username, &credentials.password);
        }
        builder = builder.proxy(route);
    }
    builder.build().map_err(|error| http_error(&error))
}

fn facts_of(url: &Url, response: &reqwest::Response, timing: Timing) -> ResponseFacts {
    let header = |(name, value): (&HeaderName, &HeaderValue)| Header {
        name: name.to_string(),
        value: String::from_utf8_lossy(value.as_bytes()).into_owned(),
    };
    ResponseFacts {
        url: url.to_string(),
        status: response.status().as_u16(),
        status_text: response.status().canonical_reason().unwrap_or_default().to_owned(),
        headers: response.headers().iter().map(header).collect(),
        timing,
        server_addr: response
            .remote_addr()
            .map(|it| ServerAddress { ip_address: it.ip().to_string(), port: it.port() }),
        security_details: None,
    }
}

fn parse_set_cookie(line: &str, url: &Url) -> Option<Cookie> {
    let parsed = cookie::Cookie::parse(line).ok()?;
    let host = url.host_str()?;
    let domain = match parsed.domain().map(|domain| format!(".{}", domain.to_lowercase())) {
        Some(domain) if format!(".{host}").ends_with(&domain) => domain,
        Some(_) => return None,
        None => host.to_owned(),
    };
    let by_age = parsed.max_age().map(|age| (unix_seconds() as i64).saturating_add(age.whole_seconds()));
    let expires = by_age.or(parsed.expires_datetime().map(|time| time.unix_timestamp()));
    Some(Cookie {
        name: parsed.name().to_owned(),
        value: parsed.value().to_owned(),
        domain: Some(domain),
        path: Some(
            parsed
                .path()
                .filter(|path| path.starts_with('/'))
                .unwrap_or(super::cookies::folder_of(url.path()))
                .to_owned(),
        ),
        expires: expires.map(|expires| expires.max(1).into()),
        http_only: parsed.http_only().unwrap_or(false),
        secure: parsed.secure().unwrap_or(false),
        same_site: parsed.same_site().map(|same_site| same_site.to_string()),
        ..Cookie::default()
    })
}

fn authorize(headers: &mut HeaderMap, Credentials { username, password, .. }: &Credentials) -> Result {
    set_header(headers, "authorization", &format!("Basic {}", BASE64_STANDARD.encode(format!("{username}:{password}"))))
}

fn set_header(headers: &mut HeaderMap, name: &str, value: &str) -> Result {
    let invalid = || Error::invalid(format!("The header {name:?} has a character that HTTP does not allow"));
    let no_token = |_| Error::invalid(format!("Header name must be a valid HTTP token [{name:?}]"));
    let name = HeaderName::try_from(name).map_err(no_token)?;
    headers.insert(name, HeaderValue::from_bytes(value.as_bytes()).map_err(|_| invalid())?);
    Ok(())
}

/// The innermost cause is the one that says what went wrong.
fn http_error(error: &(dyn std::error::Error + 'static)) -> Error {
    let causes = std::iter::successors(Some(error), |error| error.source());
    Error::Http(causes.last().map(ToString::to_string).unwrap_or_default())
}

fn unix_seconds() -> f64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs_f64()
}
