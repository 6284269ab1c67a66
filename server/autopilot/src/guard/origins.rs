//! Origins as the user names them, compared as parsed URLs and never as text.

use std::net::SocketAddr;
use std::str::FromStr;
use url::{Host, Url};

/// `https://example.com:8443`, or `example.com` for any scheme and port, or `*.example.com` for all that is under it.
#[derive(Debug, Clone, PartialEq)]
pub struct OriginPattern {
    scheme: Option<String>,
    host: String,
    port: Option<u16>,
    has_subdomains: bool,
}

fn host_of(url: &Url) -> &str {
    url.host_str().unwrap_or_default().trim_end_matches('.')
}

impl FromStr for OriginPattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (scheme, rest) = text
            .trim()
            .split_once("://")
            .map_or((None, text.trim()), |(scheme, rest)| (Some(scheme.to_lowercase()), rest));
        let bare = rest.trim_start_matches("*.");
        let url = Url::parse(&format!("{}://{bare}", scheme.as_deref().unwrap_or("http"))).ok();
        let url = url.filter(|url| {
            matches!(url.scheme(), "http" | "https") && !host_of(url).contains('*') && url.username().is_empty()
        });
        let url = url.ok_or_else(|| {
            format!("{text:?} is not an origin such as https://example.com, example.com or *.example.com")
        })?;
        let names_port = scheme.is_some() || url.port().is_some() || bare.trim_end_matches('/').ends_with(":80");
        Ok(Self {
            host: host_of(&url).to_owned(),
            port: url.port_or_known_default().filter(|_| names_port),
            has_subdomains: bare != rest,
            scheme,
        })
    }
}

impl OriginPattern {
    fn has_under_it(&self, url: &Url) -> bool {
        host_of(url).strip_suffix(&self.host).is_some_and(|front| front.ends_with('.'))
    }

    pub(super) fn allows(&self, url: &Url) -> bool {
        let has_host = host_of(url) == self.host || (self.has_subdomains && self.has_under_it(url));
        has_host
            && self.scheme.as_ref().is_none_or(|scheme| scheme == url.scheme())
            && self.port.is_none_or(|port| Some(port) == url.port_or_known_default())
    }

    /// Wider than `allows`: to block a site is to block its subdomains, and its other scheme.
    pub(super) fn blocks(&self, url: &Url) -> bool {
        let own_port = self.port.filter(|port| ![80, 443].contains(port));
        let has_port = own_port
            .map_or(self.port.is_none() || url.port().is_none(), |port| Some(port) == url.port_or_known_default());
        (host_of(url) == self.host || self.has_under_it(url)) && has_port
    }
}

/// A console that listens beyond loopback answers to names that we cannot know, so its whole port is out.
pub(super) fn is_console(url: &Url, console: SocketAddr) -> bool {
    let is_this_machine = match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Ipv6(address)) => address.to_canonical().is_loopback() || address.to_canonical().is_unspecified(),
        _ => host_of(url) == "localhost" || host_of(url).ends_with(".localhost"),
    };
    url.port_or_known_default() == Some(console.port()) && (is_this_machine || !console.ip().is_loopback())
}

#[cfg(test)]
mod tests {
    use super::OriginPattern;

    #[test]
    fn patterns_match_parsed_origins() {
        for (pattern, url, allows, blocks) in [
            ("https://shop.test", "https://SHOP.test:443/a", true, true),
            ("https://shop.test", "http://shop.test/", false, true),
            ("https://shop.test", "https://shop.test.evil.test/", false, false),
            ("https://shop.test", "https://shop.test@evil.test/", false, false),
            ("https://shop.test", "https://myshop.test/", false, false),
            ("shop.test", "http://www.shop.test.:8080/", false, true),
            ("*.shop.test", "https://a.b.shop.test/", true, true),
            ("localhost:3000", "http://localhost:30001/", false, false),
            ("http://127.0.0.1:3000", "http://2130706433:3000/", true, true),
        ] {
            let (parsed, url) = (pattern.parse::<OriginPattern>().unwrap(), url.parse().unwrap());
            assert_eq!((parsed.allows(&url), parsed.blocks(&url)), (allows, blocks), "{pattern} and {url}");
        }
    }
}
