//! The settings that shape requests, which pages and workers share.

use crate::ContextOptions;
use crate::context::Settings;
use crate::target::TargetKind::{ServiceWorker, Worker};
use crate::target::{Setting, flag, set};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// `options` are the requester's own, which for a page may differ from the context's.
pub(crate) fn wanted(settings: &Settings, options: &ContextOptions, intercepting: bool) -> [Setting; 5] {
    let headers: BTreeMap<_, _> =
        options.extra_headers.iter().map(|(name, value)| (name.to_lowercase(), value)).collect();
    let user_agent = json!({
        "userAgent": options.user_agent.as_deref().unwrap_or_default(),
        "acceptLanguage": options.locale,
        "userAgentMetadata": options.user_agent.as_deref().map(|agent| client_hints(agent, options.is_mobile)),
    });
    let is_disguised = options.user_agent.is_some() || options.locale.is_some();
    let conditions =
        json!({ "offline": options.offline, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1 });
    let authenticating = options.http_credentials.is_some()
        || options.app_credentials.is_some()
        || options.proxy.as_ref().is_some_and(|proxy| proxy.credentials.is_some());
    let holds_all = intercepting || authenticating;
    let patterns = [
        holds_all.then(|| json!({ "urlPattern": "*" })),
        (!holds_all && settings.file_filter.is_some()).then(|| json!({ "urlPattern": "file:*" })),
        (!holds_all && settings.navigation_gate.is_some())
            .then(|| json!({ "urlPattern": "*", "resourceType": "Document" })),
    ];
    let patterns: Vec<_> = patterns.into_iter().flatten().collect();
    let fetch = json!({ "handleAuthRequests": true, "patterns": patterns });
    [
        set(ServiceWorker, is_disguised, "Emulation.setUserAgentOverride", user_agent),
        set(Worker, !headers.is_empty(), "Network.setExtraHTTPHeaders", json!({ "headers": headers })),
        set(ServiceWorker, options.offline, "Network.emulateNetworkConditions", conditions),
        // What comes from the cache would pass a route by.
        flag(Worker, "Network.setCacheDisabled", "cacheDisabled", intercepting),
        set(ServiceWorker, !patterns.is_empty(), "Fetch.enable", fetch).undone_by("Fetch.disable"),
    ]
}

/// `navigator.userAgentData`, to agree with a user agent of the user's choosing.
fn client_hints(user_agent: &str, is_mobile: bool) -> Value {
    let systems = [
        ("Android ", "Android", "arm"),
        ("iPhone OS ", "iOS", "arm"),
        ("CPU OS ", "iOS", "arm"),
        ("Mac OS X ", "macOS", if user_agent.contains("Intel") { "x86" } else { "arm" }),
        ("Windows NT ", "Windows", "x86"),
        ("Linux", "Linux", "x86"),
    ];
    let found =
        systems.iter().find_map(|(sign, platform, chip)| Some((user_agent.split_once(sign)?.1, *platform, *chip)));
    let (rest, platform, architecture) = found.unwrap_or(("", "Windows", "x86"));
    let version: String = rest.chars().take_while(|each| each.is_ascii_digit() || "._".contains(*each)).collect();
    json!({ "platform": platform, "platformVersion": version, "architecture": architecture, "model": "", "mobile": is_mobile })
}
