//! What a context's pages may use without asking.

use super::Context;
use crate::{Error, Result};
use serde_json::json;

impl Context {
    pub async fn grant_permissions(&self, names: &[String], origin: Option<&str>) -> Result {
        let origin = origin.map(|origin| match url::Url::parse(origin) {
            Ok(url) => Ok(url.origin().ascii_serialization()),
            Err(_) => Err(Error::invalid(format!("origin: {origin:?} is not a URL"))),
        });
        let origin = origin.transpose()?;
        let asked = names.iter().map(|name| permission_types(name)).collect::<Result<Vec<_>>>()?;
        // Each grant replaces the last for its origin, so it must repeat the earlier ones.
        let granted = {
            let mut permissions = self.0.permissions.lock();
            let granted = permissions.entry(origin.clone()).or_default();
            granted.extend(asked.into_iter().flatten().map(|name| (*name).to_owned()));
            granted.clone()
        };
        self.run("Browser.grantPermissions", json!({ "permissions": granted, "origin": origin })).await
    }

    pub async fn clear_permissions(&self) -> Result {
        self.0.permissions.lock().clear();
        self.run("Browser.resetPermissions", json!({})).await
    }
}

/// CDP's names for a permission.
fn permission_types(name: &str) -> Result<&'static [&'static str]> {
    Ok(match name {
        "accelerometer" | "ambient-light-sensor" | "gyroscope" | "magnetometer" => &["sensors"],
        "background-sync" => &["backgroundSync"],
        "camera" => &["videoCapture"],
        "clipboard-read" => &["clipboardReadWrite"],
        "clipboard-write" => &["clipboardSanitizedWrite"],
        "geolocation" => &["geolocation"],
        "local-fonts" => &["localFonts"],
        "local-network-access" => &["localNetworkAccess", "localNetwork", "loopbackNetwork"],
        "microphone" => &["audioCapture"],
        "midi" => &["midi"],
        "midi-sysex" => &["midiSysex"],
        "notifications" => &["notifications"],
        "payment-handler" => &["paymentHandler"],
        "screen-wake-lock" => &["wakeLockScreen"],
        "storage-access" => &["storageAccess"],
        _ => return Err(Error::invalid(format!("Unknown permission: {name}"))),
    })
}
