//! What a context's pages may use without asking.

use super::Context;
use crate::cdp::commands::GrantPermissions;
use crate::cdp::commands::browser;
use crate::{Error, Result};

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
            granted.extend(asked.into_iter().flatten().cloned());
            granted.iter().cloned().collect()
        };
        let browser_context_id = self.browser_context_id().await?;
        self.run(GrantPermissions { permissions: granted, origin, browser_context_id }).await
    }

    pub async fn clear_permissions(&self) -> Result {
        self.0.permissions.lock().clear();
        self.run(browser::ResetPermissionsParams { browser_context_id: self.browser_context_id().await? }).await
    }
}

/// CDP's names for a permission.
fn permission_types(name: &str) -> Result<&'static [browser::PermissionType]> {
    use browser::PermissionType::*;
    Ok(match name {
        "accelerometer" | "ambient-light-sensor" | "gyroscope" | "magnetometer" => &[Sensors],
        "background-sync" => &[BackgroundSync],
        "camera" => &[VideoCapture],
        "clipboard-read" => &[ClipboardReadWrite],
        "clipboard-write" => &[ClipboardSanitizedWrite],
        "geolocation" => &[Geolocation],
        "local-fonts" => &[LocalFonts],
        "local-network-access" => &[LocalNetworkAccess, LocalNetwork, LoopbackNetwork],
        "microphone" => &[AudioCapture],
        "midi" => &[Midi],
        "midi-sysex" => &[MidiSysex],
        "notifications" => &[Notifications],
        "payment-handler" => &[PaymentHandler],
        "screen-wake-lock" => &[WakeLockScreen],
        "storage-access" => &[StorageAccess],
        _ => return Err(Error::invalid(format!("Unknown permission: {name}"))),
    })
}
