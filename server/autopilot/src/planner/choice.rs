//! The model that the user has chosen, with its address and the names of its key.

use footlight_session::Result;
use std::collections::BTreeMap;
use url::Url;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Provider {
    OpenAi,
    Gemini,
    Anthropic,
    Ollama,
}

/// The form that requests take.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Api {
    ChatCompletions,
    Responses,
    Gemini,
    Anthropic,
    Ollama,
}

#[derive(Debug, Clone)]
pub struct ModelChoice {
    pub(super) provider: Provider,
    /// `PROVIDER:NAME`
    pub label: String,
    pub url: Option<String>,
}

const ADDRESS_RULE: &str = "must be an http or https URL, with no password, and no query but Azure's api-version.";
const OLLAMA_PORT: u16 = 11434;

/// Any other query could hold a key, and the address is shown and stored.
fn is_plain(url: &str) -> bool {
    Url::parse(url).is_ok_and(|url| {
        url.scheme().starts_with("http")
            && url.password().is_none()
            && url.query_pairs().all(|(name, _)| name == "api-version")
    })
}

/// `OLLAMA_HOST` may lack its scheme, host or port, and is often the address that the server listens on.
fn ollama_url(host: &str) -> Option<String> {
    let has_scheme = host.contains("://");
    let whole = match host {
        _ if has_scheme => host.to_owned(),
        _ if host.starts_with(':') => format!("http://localhost{host}"),
        _ => format!("http://{host}"),
    };
    let mut url = Url::parse(&whole).ok()?;
    if !has_scheme && url.port().is_none() && !host.ends_with(":80") {
        url.set_port(Some(OLLAMA_PORT)).ok()?;
    }
    if matches!(url.host_str(), Some("0.0.0.0" | "[::]")) {
        url.set_host(Some("localhost")).ok()?;
    }
    Some(url.into())
}

impl ModelChoice {
    pub fn parse(text: &str, url: Option<&str>) -> Result<Self> {
        let providers = [
            ("openai", Provider::OpenAi),
            ("gemini", Provider::Gemini),
            ("anthropic", Provider::Anthropic),
            ("ollama", Provider::Ollama),
        ];
        let named = text.trim().split_once(':').filter(|(_, name)| !name.is_empty());
        let provider =
            named.and_then(|(provider, _)| providers.iter().find(|(name, _)| name.eq_ignore_ascii_case(provider)));
        let (_, provider) = provider.ok_or_else(|| {
            crate::invalid(format!(
                "{text:?} is not PROVIDER:NAME, where PROVIDER is openai, gemini, anthropic or ollama."
            ))
        })?;
        if url.is_some_and(|url| !is_plain(url)) {
            return Err(crate::invalid(format!("The model's address {ADDRESS_RULE}")));
        }
        Ok(Self { provider: *provider, label: text.trim().to_owned(), url: url.map(str::to_owned) })
    }

    /// With no address of its own, it follows the provider's variable: the key beside that may be a gateway's.
    pub(super) fn with_address_from(self, variables: &BTreeMap<String, String>) -> Result<Self> {
        let names: &[&str] = match self.provider {
            Provider::OpenAi => &["OPENAI_BASE_URL", "OPENAI_API_BASE"],
            Provider::Gemini => &["GOOGLE_GEMINI_BASE_URL"],
            Provider::Anthropic => &["ANTHROPIC_BASE_URL"],
            Provider::Ollama => &["OLLAMA_HOST"],
        };
        let set =
            names.iter().find_map(|name| Some((name, variables.get(*name)?.trim())).filter(|it| !it.1.is_empty()));
        let Some((name, value)) = set.filter(|_| self.url.is_none()) else { return Ok(self) };
        let url = if self.provider == Provider::Ollama { ollama_url(value) } else { Some(value.to_owned()) };
        let url = url.filter(|url| is_plain(url)).ok_or_else(|| crate::invalid(format!("{name} {ADDRESS_RULE}")))?;
        Ok(Self { url: Some(url), ..self })
    }

    /// As the server knows it.
    pub(super) fn name(&self) -> &str {
        self.label.split_once(':').map_or("", |(_, name)| name)
    }

    /// Its address without the query, and the query.
    fn address(&self) -> (&str, Option<&str>) {
        let url = self.url.as_deref().unwrap_or(match self.provider {
            Provider::OpenAi => "https://api.openai.com",
            Provider::Gemini => "https://generativelanguage.googleapis.com",
            Provider::Anthropic => "https://api.anthropic.com",
            Provider::Ollama => "http://localhost:11434",
        });
        let (base, query) = url.split_once('?').map_or((url, None), |(base, query)| (base, Some(query)));
        (base.trim_end_matches('/'), query)
    }

    /// OpenAI's newest models take tools only through the Responses API, which few other servers have.
    pub(super) fn api(&self) -> Api {
        let (base, _) = self.address();
        let is_own = Url::parse(base)
            .is_ok_and(|url| url.host_str().is_some_and(|host| format!(".{host}").ends_with(".api.openai.com")));
        match self.provider {
            Provider::OpenAi if is_own || base.ends_with("/responses") => Api::Responses,
            Provider::OpenAi => Api::ChatCompletions,
            Provider::Gemini => Api::Gemini,
            Provider::Anthropic => Api::Anthropic,
            Provider::Ollama => Api::Ollama,
        }
    }

    pub(super) fn is_azure(&self) -> bool {
        self.address().1.is_some()
    }

    /// The API's version is added to an address that has no path, and for Gemini and Anthropic to any that lacks it.
    pub(super) fn endpoint(&self) -> String {
        let (base, query) = self.address();
        let base = base.trim_end_matches("/chat/completions").trim_end_matches("/responses");
        let has_version = base.rsplit('/').next().is_some_and(|last| last.starts_with("v1"));
        let (base, version) = match self.provider {
            Provider::Ollama => (base.trim_end_matches("/v1").trim_end_matches("/api"), "/api"),
            Provider::OpenAi if base.matches('/').count() > 2 => (base, ""),
            Provider::Gemini | Provider::Anthropic if has_version => (base, ""),
            Provider::Gemini => (base, "/v1beta"),
            Provider::OpenAi | Provider::Anthropic => (base, "/v1"),
        };
        format!("{base}{version}/{}", query.map(|query| format!("?{query}")).unwrap_or_default())
    }

    /// `path` follows the endpoint's own, before its query.
    pub(super) fn url_of(&self, path: &str) -> String {
        let endpoint = self.endpoint();
        let (base, query) = endpoint.split_at(endpoint.find('?').unwrap_or(endpoint.len()));
        format!("{base}{path}{query}")
    }

    pub(super) fn key_names(&self) -> &'static [&'static str] {
        match self.provider {
            Provider::OpenAi => &["OPENAI_API_KEY"],
            Provider::Gemini => &["GEMINI_API_KEY", "GOOGLE_API_KEY"],
            Provider::Anthropic => &["ANTHROPIC_API_KEY"],
            Provider::Ollama => &["OLLAMA_API_KEY"],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Api, ModelChoice};

    #[test]
    fn the_address_gives_the_api() {
        const AZURE: &str = "https://a.test/openai/deployments/d/chat/completions?api-version=2024-10-21";
        for (url, api, path, whole) in [
            (None, Api::Responses, "responses", "https://api.openai.com/v1/responses"),
            (
                Some("https://eu.api.openai.com/v1"),
                Api::Responses,
                "responses",
                "https://eu.api.openai.com/v1/responses",
            ),
            (Some("https://gate.test/v1/responses"), Api::Responses, "responses", "https://gate.test/v1/responses"),
            (Some("https://myapi.openai.com"), Api::ChatCompletions, "x", "https://myapi.openai.com/v1/x"),
            (Some(AZURE), Api::ChatCompletions, "chat/completions", AZURE),
        ] {
            let choice = ModelChoice::parse("openai:m", url).unwrap();
            assert_eq!((choice.api(), choice.url_of(path).as_str()), (api, whole));
        }
        assert!(ModelChoice::parse("openai:m", Some("https://a.test/v1?api-version=1&key=k")).is_err());
    }

    #[test]
    fn the_providers_variable_gives_the_address() {
        for (model, name, value, endpoint) in [
            ("openai:m", "OPENAI_BASE_URL", "https://gate.test/openai/v1", "https://gate.test/openai/v1/"),
            ("openai:m", "ANTHROPIC_BASE_URL", "https://gate.test", "https://api.openai.com/v1/"),
            ("anthropic:m", "ANTHROPIC_BASE_URL", "https://gate.test/claude", "https://gate.test/claude/v1/"),
            ("ollama:m", "OLLAMA_HOST", "0.0.0.0", "http://localhost:11434/api/"),
            ("ollama:m", "OLLAMA_HOST", "gpu:9000", "http://gpu:9000/api/"),
            ("ollama:m", "OLLAMA_HOST", "https://gpu.test/ollama", "https://gpu.test/ollama/api/"),
        ] {
            let variables = [(name.to_owned(), value.to_owned())].into();
            assert_eq!(
                ModelChoice::parse(model, None).unwrap().with_address_from(&variables).unwrap().endpoint(),
                endpoint
            );
        }
    }
}
