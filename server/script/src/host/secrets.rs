//! The credentials that a call sends. Its code may have worked them out, so only the call can tell.

use super::calls::Call;
use base64::prelude::{BASE64_STANDARD, Engine};
use footlight_driver::{Cookie, Header};
use footlight_session::Secrets;
use serde_json::Value;

/// A larger body is a file or a batch of data, and is not searched.
const MAX_BODY: usize = 64 << 10;

impl Call {
    pub fn note_credentials(&self, secrets: &Secrets) {
        let note_cookies = |cookies: &[Cookie]| {
            for cookie in cookies {
                secrets.suspect_cookie(&cookie.name, &cookie.value);
            }
        };
        let note_request = |url: Option<&str>, headers: &[Header], body: Option<&[u8]>| {
            secrets.suspect_in(url.unwrap_or_default());
            for header in headers {
                secrets.suspect_pair(&header.name, &header.value);
            }
            if let Some(body) = body.filter(|body| body.len() <= MAX_BODY) {
                secrets.suspect_in(&String::from_utf8_lossy(body));
            }
        };
        match self {
            Self::Fetch(request) => note_request(Some(&request.url), &request.headers, request.body.as_deref()),
            Self::ContinueRequest(it) => {
                let body = it.post_data.as_ref().and_then(|data| BASE64_STANDARD.decode(data).ok());
                note_request(it.url.as_deref(), it.headers.as_deref().unwrap_or_default(), body.as_deref());
            }
            Self::SetExtraHTTPHeaders { headers } => {
                for (name, value) in headers {
                    secrets.suspect_pair(name, value);
                }
            }
            Self::Configure { options } => secrets.suspect_in(&Value::from(options.clone()).to_string()),
            Self::NewContext { proxy: Some(proxy) } => {
                secrets.suspect("Proxy password", proxy.password.as_deref().unwrap_or_default());
            }
            Self::AddCookies { cookies } => note_cookies(cookies),
            Self::SetStorageState { state } => note_cookies(&state.cookies),
            _ => {}
        }
    }
}
