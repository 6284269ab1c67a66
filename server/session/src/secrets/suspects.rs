//! Learns of secrets from where code and requests send them.

use super::Secrets;
use super::credentials::{self, Code, is_secret_cookie};
use super::names::is_credential;
use super::spellings::without_scheme;
use base64::prelude::{BASE64_STANDARD, Engine};
use url::Url;

impl Secrets {
    /// The credentials that stand in code, before anyone is shown it.
    pub fn suspect_sent_by(&self, code: &str) {
        let code = Code::read(code);
        let found = (0..code.literals.len()).flat_map(|index| code.credentials_in(index));
        let held = code.literals.iter().flat_map(|literal| code.credentials_held_in(literal));
        for credential in found.chain(held).take(super::MAX_LEARNT) {
            self.suspect(&credential.label, &credential.value);
        }
    }

    /// For code that has not run, or not to its end, so that no page could report what it types.
    pub fn suspect_typed_by(&self, code: &str) {
        let code = Code::read(code);
        let typed = code.literals.iter().filter(|literal| code.is_typed_into_secret_field(literal));
        for literal in typed.take(super::MAX_LEARNT) {
            self.suspect("", &literal.value);
        }
    }

    /// A URL, or the body of a request as JSON or a form.
    pub fn suspect_in(&self, text: &str) {
        let data = serde_json::from_str(text).unwrap_or_default();
        let mut properties = Vec::new();
        credentials::in_data("", &data, &mut properties);
        for (name, value) in properties.into_iter().take(super::MAX_LEARNT) {
            self.suspect_pair(name, value);
        }
        for credential in credentials::in_text(text).into_iter().take(super::MAX_LEARNT) {
            self.suspect(&credential.label, &credential.value);
        }
    }

    /// A header or a property.
    pub fn suspect_pair(&self, name: &str, value: &str) {
        if name.eq_ignore_ascii_case("cookie") && value.contains('=') {
            for (name, value) in value.split(';').filter_map(|cookie| cookie.trim().split_once('=')) {
                self.suspect_cookie(name, value);
            }
            return;
        }
        if let Some(Ok(pair)) = value.strip_prefix("Basic ").map(|pair| BASE64_STANDARD.decode(pair))
            && let Some((_, password)) = String::from_utf8_lossy(&pair).split_once(':')
        {
            self.suspect("HTTP password", password);
        }
        // It may be made of a secret that is known already, as `Bearer ${token}` is.
        if is_credential(name, value) && self.mask().text(value) == value {
            self.suspect(name, without_scheme(value));
        }
    }

    /// Masks the credentials among values that are none of ours, such as an environment. No variable gives them out.
    pub fn hide_credentials(&self, pairs: &[(String, String)]) {
        let found = Self::new(&self.0.project);
        for (name, value) in pairs {
            found.suspect_pair(name, value);
            found.suspect_in(value);
        }
        // A variable such as `USE_TOKEN=0` is a switch.
        self.hide(found.values().into_values().filter(|value| value.len() >= super::mask::SHORTEST_PART));
    }

    pub fn suspect_cookie(&self, name: &str, value: &str) {
        if is_secret_cookie(name, value) {
            self.suspect(&format!("{name} cookie"), value);
        }
    }
}

pub fn has_credentials(url: &str) -> bool {
    !credentials::in_text(url).is_empty()
}

/// For a base URL, which is saved with a test.
pub fn without_credentials(mut url: Url) -> Url {
    let _ = url.set_username("");
    let _ = url.set_password(None);
    if has_credentials(url.as_str()) {
        url.set_query(None);
        url.set_fragment(None);
    }
    url
}
