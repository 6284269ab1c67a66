//! How a request to a model has failed, whichever API it used.

use reqwest::header::HeaderMap;
use serde_json::Value;
use std::time::{Duration, SystemTime};

#[derive(Default)]
pub struct Setback {
    pub status: Option<u16>,
    /// As JSON.
    pub body: String,
    pub message: String,
    /// How long the server asks to be left alone.
    pub wait: Option<Duration>,
    /// The provider's reason for refusing the prompt itself.
    pub block: Option<String>,
}

fn words_in(body: &Value) -> String {
    let places = [&body["error"]["message"], &body["message"], &body["error"], body];
    places.iter().find_map(|it| it.as_str()).map_or_else(|| body.to_string(), str::to_owned)
}

fn wait_asked_for(body: &Value, headers: &HeaderMap) -> Option<Duration> {
    let header = |name| headers.get(name).and_then(|value| value.to_str().ok()).map(str::trim);
    let seconds = |text: &str, unit: f64| Duration::try_from_secs_f64(text.parse::<f64>().ok()? * unit).ok();
    let until =
        |date| Some(httpdate::parse_http_date(date).ok()?.duration_since(SystemTime::now()).unwrap_or_default());
    let details = body["error"]["details"].as_array().into_iter().flatten();
    let mut in_body = details.filter_map(|it| seconds(it["retryDelay"].as_str()?.trim_end_matches('s'), 1.0));
    header("retry-after-ms")
        .and_then(|it| seconds(it, 0.001))
        .or_else(|| header("retry-after").and_then(|it| seconds(it, 1.0).or_else(|| until(it))))
        .or_else(|| in_body.next())
}

impl Setback {
    fn plain(message: String) -> Self {
        Self { message, ..Self::default() }
    }

    pub fn silent(time: Duration) -> Self {
        Self::plain(format!("it sent nothing for {} s, the model timeout", time.as_secs_f64()))
    }

    pub fn broken_off() -> Self {
        Self::plain("its reply broke off".to_owned())
    }

    pub fn in_stream(event: &Value) -> Self {
        Self::plain(format!("its reply broke off with an error: {}", words_in(event)))
    }

    /// The innermost cause says the most, and has no URL in it.
    pub fn unreached(error: &dyn std::error::Error) -> Self {
        Self::plain(
            std::iter::successors(Some(error), |it| it.source()).last().map(ToString::to_string).unwrap_or_default(),
        )
    }

    pub fn refused(status: u16, body: String, headers: &HeaderMap) -> Self {
        let body =
            serde_json::from_str(&body).map_or(Value::String(body), |json: Value| json.get(0).cloned().unwrap_or(json));
        Self {
            status: Some(status),
            message: words_in(&body),
            wait: wait_asked_for(&body, headers),
            body: body.to_string(),
            block: None,
        }
    }

    pub fn mentions(&self, words: &[&str]) -> bool {
        let said = format!("{} {}", self.message, self.body).to_lowercase();
        words.iter().any(|word| said.contains(word))
    }
}

impl From<genai::Error> for Setback {
    fn from(error: genai::Error) -> Self {
        match error {
            genai::Error::WebStream { error, .. } => match error.downcast::<genai::Error>() {
                Ok(error) => (*error).into(),
                Err(error) => Self::unreached(&*error),
            },
            genai::Error::HttpError { status, body, headers, .. } => Self::refused(status.as_u16(), body, &headers),
            genai::Error::ChatResponse { body, .. } => Self::in_stream(&body),
            // genai reports a failed response of the Responses API so.
            genai::Error::StreamParse { serde_error, .. } if serde_error.line() == 0 => {
                Self::in_stream(&serde_error.to_string().into())
            }
            genai::Error::StreamParse { .. } => Self::plain("its reply is not in the provider's format".to_owned()),
            other => Self::plain(other.to_string().lines().next().unwrap_or_default().to_owned()),
        }
    }
}
