//! The model that the user has chosen, with its address and the names of its key.

use footlight_session::Result;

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
        let is_plain = |url: &str| {
            url::Url::parse(url)
                .is_ok_and(|url| url.scheme().starts_with("http") && url.password().is_none() && url.query().is_none())
        };
        if url.is_some_and(|url| !is_plain(url)) {
            return Err(crate::invalid(
                "The model's address must be an http or https URL, with no password and no query.",
            ));
        }
        Ok(Self { provider: *provider, label: text.trim().to_owned(), url: url.map(str::to_owned) })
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
