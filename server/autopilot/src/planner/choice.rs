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

#[derive(Debug, Clone)]
pub struct ModelChoice {
    pub(super) provider: Provider,
    /// `PROVIDER:NAME`
    pub label: String,
    pub url: Option<String>,
}

const ADDRESS_RULE: &str = "must be an http or https URL, with no password and no query.";
const OLLAMA_PORT: u16 = 11434;

fn is_plain(url: &str) -> bool {
    Url::parse(url)
        .is_ok_and(|url| url.scheme().starts_with("http") && url.password().is_none() && url.query().is_none())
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
    let base = url.as_str().trim_end_matches('/').trim_end_matches("/v1");
    Some(format!("{base}/v1"))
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

    /// The API's version is added to an address that has no path, and for Gemini and Anthropic to any that lacks it.
    pub(super) fn endpoint(&self) -> String {
        let (usual, version) = match self.provider {
            Provider::OpenAi => ("https://api.openai.com", "/v1"),
            Provider::Gemini => ("https://generativelanguage.googleapis.com", "/v1beta"),
            Provider::Anthropic => ("https://api.anthropic.com", "/v1"),
            Provider::Ollama => ("http://localhost:11434", "/v1"),
        };
        let base = self.url.as_deref().unwrap_or(usual).trim_end_matches('/');
        let has_version = match self.provider {
            Provider::OpenAi | Provider::Ollama => base.matches('/').count() > 2,
            _ => base.rsplit('/').next().is_some_and(|last| last.starts_with("v1")),
        };
        format!("{base}{}/", if has_version { "" } else { version })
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
    use super::ModelChoice;

    #[test]
    fn the_providers_variable_gives_the_address() {
        for (model, name, value, endpoint) in [
            ("openai:m", "OPENAI_BASE_URL", "https://gate.test/openai/v1", "https://gate.test/openai/v1/"),
            ("openai:m", "ANTHROPIC_BASE_URL", "https://gate.test", "https://api.openai.com/v1/"),
            ("anthropic:m", "ANTHROPIC_BASE_URL", "https://gate.test/claude", "https://gate.test/claude/v1/"),
            ("ollama:m", "OLLAMA_HOST", "0.0.0.0", "http://localhost:11434/v1/"),
            ("ollama:m", "OLLAMA_HOST", "gpu:9000", "http://gpu:9000/v1/"),
            ("ollama:m", "OLLAMA_HOST", "https://gpu.test/ollama", "https://gpu.test/ollama/v1/"),
        ] {
            let variables = [(name.to_owned(), value.to_owned())].into();
            assert_eq!(
                ModelChoice::parse(model, None).unwrap().with_address_from(&variables).unwrap().endpoint(),
                endpoint
            );
        }
    }
}
