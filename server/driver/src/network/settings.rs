//! The settings that shape requests, which pages and workers share.

use crate::ContextOptions;
use crate::cdp::commands::{emulation, fetch, network};
use crate::context::Settings;
use crate::target::TargetKind::{ServiceWorker, Worker};
use crate::target::{Setting, flag, set};
use serde_json::json;
use std::collections::BTreeMap;

const SLOW_LATENCY_MS: f64 = 400.0;
const SLOW_BYTES_PER_SECOND: f64 = 1_250_000.0;

/// `options` are the requester's own, which for a page may differ from the context's.
pub(crate) fn wanted(settings: &Settings, options: &ContextOptions, intercepting: bool) -> [Setting; 5] {
    let headers: BTreeMap<_, _> =
        options.extra_headers.iter().map(|(name, value)| (name.to_lowercase(), value)).collect();
    let user_agent = emulation::SetUserAgentOverrideParams {
        user_agent: options.user_agent.clone().unwrap_or_default(),
        accept_language: options.locale.clone(),
        platform: None,
        user_agent_metadata: options.user_agent.as_deref().map(|agent| client_hints(agent, options.is_mobile)),
    };
    let is_disguised = options.user_agent.is_some() || options.locale.is_some();
    let (latency, speed) = if settings.is_slow { (SLOW_LATENCY_MS, SLOW_BYTES_PER_SECOND) } else { (0.0, -1.0) };
    // Its successors are missing from the older versions of Chromium that we support.
    #[expect(deprecated)]
    let conditions = network::EmulateNetworkConditionsParams::new(options.offline, latency, speed, speed);
    let authenticating = options.http_credentials.is_some()
        || options.app_credentials.is_some()
        || options.proxy.as_ref().is_some_and(|proxy| proxy.credentials.is_some());
    let holds_all = intercepting || authenticating;
    let pattern = |url: &str, resource_type| fetch::RequestPattern {
        url_pattern: Some(url.to_owned()),
        resource_type,
        request_stage: None,
    };
    let mut patterns = Vec::new();
    if holds_all {
        patterns.push(pattern("*", None));
    }
    if !holds_all && settings.file_filter.is_some() {
        patterns.push(pattern("file:*", None));
    }
    if !holds_all && settings.navigation_gate.is_some() {
        patterns.push(pattern("*", Some(network::ResourceType::Document)));
    }
    [
        set(Worker, is_disguised, user_agent),
        set(
            Worker,
            !headers.is_empty(),
            network::SetExtraHttpHeadersParams::new(network::Headers::new(json!(headers))),
        ),
        set(ServiceWorker, options.offline || settings.is_slow, conditions),
        // What comes from the cache would pass a route by.
        flag(Worker, network::SetCacheDisabledParams::new, intercepting),
        set(
            ServiceWorker,
            !patterns.is_empty(),
            fetch::EnableParams { patterns: Some(patterns), handle_auth_requests: Some(true) },
        )
        .undone_by(fetch::DisableParams {}),
    ]
}

/// `navigator.userAgentData`, to agree with a user agent of the user's choosing.
fn client_hints(user_agent: &str, is_mobile: bool) -> emulation::UserAgentMetadata {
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
    emulation::UserAgentMetadata {
        platform: platform.to_owned(),
        platform_version: version,
        architecture: architecture.to_owned(),
        model: String::new(),
        mobile: is_mobile,
        brands: None,
        full_version_list: None,
        bitness: None,
        wow64: None,
        form_factors: None,
    }
}
