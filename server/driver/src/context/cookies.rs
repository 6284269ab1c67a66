//! Cookies, in Playwright's shape.

use super::Context;
use crate::cdp::commands::{network, storage};
use crate::{ContextOptions, Error, Result};
use futures_util::future::join_all;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;
use url::Url;

const LAST_EXPIRY: f64 = 253_402_300_799.0;

#[derive(Debug, Clone, Default, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Cookie {
    pub name: String,
    pub value: String,
    /// When adding, stands for `domain`, `path` and `secure`.
    #[serde(skip_serializing)]
    pub url: Option<String>,
    pub domain: Option<String>,
    pub path: Option<String>,
    /// Unix seconds, or -1 for a session cookie.
    pub expires: Option<serde_json::Number>,
    #[serde(default)]
    pub http_only: bool,
    #[serde(default)]
    pub secure: bool,
    pub same_site: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub partition_key: Option<Value>,
    /// The other half of a partition's key.
    #[serde(rename = "_crHasCrossSiteAncestor", skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub has_cross_site_ancestor: Option<bool>,
}

/// The path that a cookie gets when it names none.
pub(super) fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map(|(folder, _)| folder).filter(|folder| !folder.is_empty()).unwrap_or("/")
}

impl Cookie {
    /// Playwright's filter, which is looser about paths than a browser is.
    fn is_listed_for(&self, url: &Url) -> bool {
        let host = url.host_str().unwrap_or_default();
        let domain = self.domain.as_deref().unwrap_or_default().trim_start_matches('.');
        let is_trusted = url.scheme() == "https" || host == "localhost" || host.ends_with(".localhost");
        format!(".{host}").ends_with(&format!(".{domain}"))
            && url.path().starts_with(self.path.as_deref().unwrap_or("/"))
            && (is_trusted || !self.secure)
    }

    /// Whether a browser would send it.
    pub(super) fn is_sent_to(&self, url: &Url) -> bool {
        let path = self.path.as_deref().unwrap_or("/");
        let whole_segments = |rest: &str| rest.is_empty() || rest.starts_with('/') || path.ends_with('/');
        let is_host = |domain: &str| domain.starts_with('.') || Some(domain) == url.host_str();
        self.is_listed_for(url)
            && self.domain.as_deref().is_some_and(is_host)
            && url.path().strip_prefix(path).is_some_and(whole_segments)
    }

    /// Playwright's message, and under it the name that it leaves out. The value may be a secret.
    fn blame(&self, error: &Error) -> Error {
        Error::invalid(format!("{error}\nThe cookie is {:?}.", self.name))
    }

    fn to_cdp(&self) -> Result<network::CookieParam> {
        let refuse = |why: &str| Err(Error::invalid(why));
        let expires = self.expires.as_ref().and_then(serde_json::Number::as_f64).filter(|expires| *expires != -1.0);
        if expires.is_some_and(|expires| !(0.0..=LAST_EXPIRY).contains(&expires)) {
            return refuse(
                "Cookie should have a valid expires, only -1 or a positive number for the unix timestamp in seconds is allowed",
            );
        }
        let is_cross_site = self.has_cross_site_ancestor.unwrap_or(true);
        let partition =
            |site: &Value| network::CookiePartitionKey::new(site.as_str().unwrap_or_default(), is_cross_site);
        let same_site = self.same_site.as_deref().map(str::parse).transpose();
        let Ok(same_site) = same_site else { return refuse("Cookie should have a sameSite of Strict, Lax or None") };
        let mut cookie = network::CookieParam {
            domain: self.domain.clone(),
            path: self.path.clone(),
            expires: expires.map(network::TimeSinceEpoch::new),
            http_only: Some(self.http_only),
            secure: Some(self.secure),
            same_site,
            partition_key: self.partition_key.as_ref().map(partition),
            ..network::CookieParam::new(&self.name, &self.value)
        };
        match (&self.url, &self.domain, &self.path) {
            (Some(_), Some(_), _) => return refuse("Cookie should have either url or domain"),
            (Some(_), _, Some(_)) => return refuse("Cookie should have either url or path"),
            (Some(address), ..) => {
                let Some(url) = Url::parse(address).ok().filter(Url::has_host) else {
                    return refuse(&format!("Cookie should have an http or https URL, not {address:?}"));
                };
                cookie.domain = url.host_str().map(str::to_owned);
                cookie.path = Some(folder_of(url.path()).to_owned());
                cookie.secure = Some(url.scheme() == "https");
            }
            (None, Some(_), Some(_)) => {}
            _ => return refuse("Cookie should have a url or a domain/path pair"),
        }
        Ok(cookie)
    }
}

impl Context {
    /// All the cookies, or those for any of `urls`.
    pub async fn cookies(&self, urls: &[String]) -> Result<Vec<Cookie>> {
        #[derive(Deserialize)]
        struct Jar {
            cookies: Vec<Cookie>,
        }

        let parse = |url: &String| Url::parse(url).map_err(|_| Error::invalid(format!("Invalid URL: {url}")));
        let urls = urls.iter().map(parse).collect::<Result<Vec<_>>>()?;
        let params = storage::GetCookiesParams { browser_context_id: self.browser_context_id().await? };
        let Jar { mut cookies } = self.browser().session().call(params).await?;
        cookies.retain(|cookie| urls.is_empty() || urls.iter().any(|url| cookie.is_listed_for(url)));
        for cookie in &mut cookies {
            cookie.same_site.get_or_insert_with(|| "Lax".to_owned());
            if let Some(key) = cookie.partition_key.take() {
                cookie.partition_key = Some(key["topLevelSite"].clone());
                cookie.has_cross_site_ancestor = key["hasCrossSiteAncestor"].as_bool();
            }
        }
        Ok(cookies)
    }

    pub async fn add_cookies(&self, cookies: &[Cookie]) -> Result {
        let converted = cookies.iter().map(|cookie| cookie.to_cdp().map_err(|error| cookie.blame(&error)));
        let converted = converted.collect::<Result<Vec<_>>>()?;
        match self.set_cookies(&converted).await {
            Err(error @ Error::Protocol { .. }) => {
                Err(self.first_refused(&converted).await.map_or(error.clone(), |at| cookies[at].blame(&error)))
            }
            outcome => outcome,
        }
    }

    async fn set_cookies(&self, cookies: &[network::CookieParam]) -> Result {
        // The generated type leaves out an empty list, which Chromium would miss.
        if cookies.is_empty() {
            return Ok(());
        }
        let browser_context_id = self.browser_context_id().await?;
        self.run(storage::SetCookiesParams { cookies: cookies.to_vec(), browser_context_id }).await
    }

    /// Chromium refuses the whole list and names none. They are tried one by one where they can do no harm.
    async fn first_refused(&self, cookies: &[network::CookieParam]) -> Option<usize> {
        let scratch = self.browser().new_context(ContextOptions::default()).await.ok()?;
        let tries = cookies.iter().map(|cookie| scratch.set_cookies(std::slice::from_ref(cookie)));
        let refused = join_all(tries).await.iter().position(Result::is_err);
        let _ = scratch.close().await;
        refused
    }

    pub async fn delete_cookies(&self, mut cookies: Vec<Cookie>) -> Result {
        cookies.iter_mut().for_each(|cookie| cookie.expires = Some(1.into()));
        self.add_cookies(&cookies).await
    }
}
