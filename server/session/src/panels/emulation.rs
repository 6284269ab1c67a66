//! Says what a tab emulates, and lets a person choose a device or a viewport, or undo it all.

use crate::{Result, Session};
use footlight_driver::{ContextOptions, Page, device};
use footlight_protocol::panels::Emulation;
use footlight_protocol::{ErrorCode, Failure, Size, invalid};
use serde_json::{Map, Value, json};

const DEVICE_OPTIONS: &[&str] = &["viewport", "screen", "userAgent", "deviceScaleFactor", "isMobile", "hasTouch"];
const OTHER_OPTIONS: &[&str] = &[
    "media",
    "colorScheme",
    "contrast",
    "forcedColors",
    "reducedMotion",
    "locale",
    "timezoneId",
    "geolocation",
    "offline",
];
const SIDES: std::ops::RangeInclusive<u32> = 50..=10_000;

fn picked(options: &ContextOptions, names: &[&str]) -> Map<String, Value> {
    let all = json!(options);
    names.iter().map(|name| ((*name).to_owned(), all[name].clone())).collect()
}

fn emulated(options: &ContextOptions) -> Map<String, Value> {
    picked(options, &[DEVICE_OPTIONS, OTHER_OPTIONS].concat())
}

impl Session {
    pub(crate) fn emulation_of(&self, page: &Page) -> Emulation {
        let options = page.options();
        let (now, plain) = (emulated(&options), emulated(&ContextOptions::default()));
        let describe = |(name, value): (&String, &Value)| match (name.as_str(), value) {
            (_, Value::Null) | ("viewport" | "screen", _) => None,
            _ if plain.get(name) == Some(value) => None,
            (_, Value::Bool(_) | Value::Object(_)) | ("userAgent", _) => Some(name.clone()),
            (_, Value::String(text)) => Some(format!("{name}: {text}")),
            _ => Some(format!("{name}: {value}")),
        };
        Emulation {
            device: options.device_name(),
            viewport: options.viewport,
            traits: now.iter().filter_map(describe).collect(),
            can_reset: !self.options().is_guest
                && !page.context().is_past()
                && now != emulated(&self.options().context),
        }
    }

    /// For all the tabs of the context in view.
    pub async fn emulate(&self, device_name: Option<&str>, viewport: Option<Size>) -> Result {
        if self.options().is_guest {
            return Err(Failure::new(
                ErrorCode::NotAllowed,
                "The test's own Playwright decides what its page emulates.",
            ));
        }
        if viewport.is_some_and(|size| !SIDES.contains(&size.width) || !SIDES.contains(&size.height)) {
            return Err(invalid(format!("A viewport's sides are from {} to {} pixels.", SIDES.start(), SIDES.end())));
        }
        let mut changes = match (device_name, viewport) {
            (None, None) => emulated(&self.options().context),
            (None, Some(_)) => Map::new(),
            (Some(name), _) => {
                let options = device(name).map_err(|error| invalid(error.to_string()))?;
                picked(&ContextOptions::default().merged(options)?, DEVICE_OPTIONS)
            }
        };
        changes.extend(viewport.map(|size| ("viewport".to_owned(), json!(size))));

        self.ensure_live()?;
        self.admit_person().await?;
        let context = self.page_in_view().await?.context().clone();
        for page in context.pages() {
            // A page's own viewport came with a screen of that size.
            page.forget_overrides(|name| changes.contains_key(name) || name == "screen");
        }
        crate::picker::looking().bound(context.configure(changes)).await?;
        self.note_action();
        self.refresh_view();
        Ok(())
    }
}
