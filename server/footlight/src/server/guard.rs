//! Keeps other web pages and other machines out. The page under test runs on this machine too.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::net::SocketAddr;
use std::sync::Arc;
use subtle::ConstantTimeEq;

pub const HEALTH_PATH: &str = "/healthz";

pub struct Guard {
    address: SocketAddr,
    /// Other machines reach it, by names that we cannot know. The token then does the work of the Host check.
    is_public: bool,
    token: Option<String>,
}

fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

impl Guard {
    pub fn new(address: SocketAddr, is_public: bool, token: Option<String>) -> Self {
        Self { address, is_public, token }
    }

    /// A name that an attacker has pointed at this machine is not ours.
    fn is_own_host(&self, host: &str) -> bool {
        let port = self.address.port();
        let own = [format!("localhost:{port}"), format!("127.0.0.1:{port}"), self.address.to_string()];
        own.iter().any(|own| own.eq_ignore_ascii_case(host) || own.strip_suffix(":80") == Some(host))
    }

    /// A client that sends no Origin is not a web page.
    fn is_own_page(&self, headers: &HeaderMap) -> bool {
        let host = text(headers, header::HOST).unwrap_or_default();
        let is_own_origin = |origin: &str| match origin.split_once("://") {
            Some(("http", name)) if self.is_own_host(name) && self.is_own_host(host) => true,
            Some(("http" | "https", name)) => self.is_public && name.eq_ignore_ascii_case(host),
            _ => false,
        };
        (self.is_public || self.is_own_host(host)) && text(headers, header::ORIGIN).is_none_or(is_own_origin)
    }

    /// Cookies are shared between ports, so each console has a name of its own.
    fn cookie_name(&self) -> String {
        format!("footlight-{}", self.address.port())
    }

    fn presented_tokens(&self, headers: &HeaderMap) -> Vec<String> {
        let bearer = text(headers, header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
        let prefix = format!("{}=", self.cookie_name());
        let cookies = text(headers, header::COOKIE).unwrap_or_default().split(';');
        let cookies = cookies.filter_map(|cookie| cookie.trim().strip_prefix(&prefix));
        cookies
            .map(|cookie| percent_decode_str(cookie).decode_utf8_lossy().into())
            .chain(bearer.map(str::to_owned))
            .collect()
    }
}

pub async fn check(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    if !guard.is_own_page(request.headers()) {
        return (StatusCode::FORBIDDEN, "Footlight answers only its own page, at its own address.").into_response();
    }
    let Some(token) = guard.token.as_ref().filter(|_| request.uri().path() != HEALTH_PATH) else {
        return next.run(request).await;
    };
    let is_right = |given: &str| bool::from(given.as_bytes().ct_eq(token.as_bytes()));
    let mut query = url::form_urlencoded::parse(request.uri().query().unwrap_or_default().as_bytes());
    if request.uri().path() == "/" && query.any(|(name, value)| name == "token" && is_right(&value)) {
        // It moves to a cookie, so that it stays out of the address bar and the history.
        let value = utf8_percent_encode(token, NON_ALPHANUMERIC);
        let cookie = format!("{}={value}; Path=/; HttpOnly; SameSite=Lax", guard.cookie_name());
        return ([(header::SET_COOKIE, cookie)], Redirect::to("/")).into_response();
    }
    if guard.presented_tokens(request.headers()).iter().any(|given| is_right(given)) {
        return next.run(request).await;
    }
    let advice = "This console needs its token. Open the address that Footlight printed, or send it as a Bearer token.";
    (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], advice).into_response()
}
