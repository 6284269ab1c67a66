//! Screenshots of the viewport, the whole page or one element.

use super::Page;
use crate::cdp::commands::{dom, emulation, page};
use crate::engine::Op;
use crate::world::World;
use crate::{Error, Locator, Progress, Result};
use footlight_protocol::{Point, Rect, Size};
use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

#[derive(Debug, Default, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
#[ts(optional_fields)]
pub struct ScreenshotOptions {
    pub r#type: Option<String>,
    pub quality: Option<i64>,
    pub full_page: bool,
    pub clip: Option<Rect>,
    pub omit_background: bool,
    pub scale: Option<String>,
    pub caret: Option<String>,
    pub animations: Option<String>,
    pub style: Option<String>,
    pub mask_color: Option<String>,
    /// For a picture that is stored or given to a model.
    #[serde(skip)]
    pub cover_secrets: bool,
    /// In CSS pixels. What lies further right or down is cut off.
    #[serde(skip)]
    pub max_side: Option<f64>,
}

#[derive(Deserialize)]
struct Metrics {
    scroll: Point,
    viewport: Extent,
    page: Extent,
}

#[derive(Deserialize, Clone, Copy)]
struct Extent {
    width: f64,
    height: f64,
}

impl Extent {
    fn at(self, Point { x, y }: Point) -> Rect {
        Rect { x, y, width: self.width, height: self.height }
    }
}

#[derive(Deserialize)]
pub(super) struct Captured {
    pub data: String,
}

/// Puts the page back as it was, however the screenshot ends.
struct Staging<'a> {
    page: &'a Page,
    worlds: Vec<World>,
    is_transparent: bool,
}

impl Drop for Staging<'_> {
    fn drop(&mut self) {
        self.worlds.iter().for_each(|world| world.tell(&Op::RestoreAfterScreenshot));
        if self.is_transparent {
            self.page.session().fire(emulation::SetDefaultBackgroundColorOverrideParams::default());
        }
    }
}

impl ScreenshotOptions {
    fn format(&self) -> Result<&str> {
        let format = self.r#type.as_deref().unwrap_or("png");
        let problem = match (self.quality, self.clip) {
            (Some(_), _) if format == "png" => "options.quality is unsupported for the png screenshots".to_owned(),
            (Some(quality), _) if !(0..=100).contains(&quality) => {
                format!("Expected options.quality to be between 0 and 100 (inclusive), got {quality}")
            }
            (_, Some(clip)) if clip.width <= 0.0 => "Expected options.clip.width to be greater than 0.".to_owned(),
            (_, Some(clip)) if clip.height <= 0.0 => "Expected options.clip.height to be greater than 0.".to_owned(),
            _ => return Ok(format),
        };
        Err(Error::invalid(problem))
    }
}

impl Page {
    /// The picture, as base64.
    pub async fn screenshot(
        &self,
        element: Option<&Locator>,
        masks: &[Locator],
        options: &ScreenshotOptions,
        progress: &Progress,
    ) -> Result<String> {
        let format = options.format()?;
        if let Some(element) = element {
            element.wait_for(crate::WaitState::Attached, progress).await?;
        }
        progress.log(if element.is_some() { "taking element screenshot" } else { "taking page screenshot" });

        progress.log("waiting for fonts to load...");
        let _staging = self.stage(masks, options, progress).await?;
        progress.log("fonts loaded");
        let element_box = match element {
            Some(element) => Some(element.reveal(true, progress).await?),
            None => None,
        };
        let metrics: Metrics = self.main_frame().ask(&Op::Metrics).await?;
        let settings = self.options();
        let visible = match settings.viewport.filter(|_| !settings.is_mobile) {
            Some(Size { width, height }) => Extent { width: width.into(), height: height.into() },
            None => metrics.viewport,
        };
        let visible = visible.at(metrics.scroll);
        let area = match element_box {
            Some(rect) => whole_pixels(Rect { x: rect.x + visible.x, y: rect.y + visible.y, ..rect }),
            None => clipped(if options.full_page { metrics.page.at(Point::default()) } else { visible }, options.clip)?,
        };

        let max_side = options.max_side.unwrap_or(f64::INFINITY);
        let area = Rect { width: area.width.min(max_side), height: area.height.min(max_side), ..area };

        let in_css_pixels = options.scale.as_deref() == Some("css");

        let zoom = settings.viewport.filter(|_| element.is_none() && !options.full_page);
        let zoom = zoom.map_or(1.0, |viewport| f64::from(viewport.width) / visible.width);
        let scale = if in_css_pixels { zoom / settings.device_scale_factor } else { zoom };
        let clip = page::Viewport { x: area.x, y: area.y, width: area.width, height: area.height, scale };
        let quality = options.quality.or(match format {
            "jpeg" => Some(80),
            "webp" => Some(100),
            _ => None,
        });
        let beyond = area.width > visible.width || area.height > visible.height;
        let params = page::CaptureScreenshotParams {
            format: format.parse().ok(),
            quality,
            clip: Some(clip),
            capture_beyond_viewport: Some(beyond),
            ..Default::default()
        };
        let captured = self.browser_command(params).await?;
        Ok(crate::engine::typed::<Captured>(captured)?.data)
    }

    async fn stage(&self, masks: &[Locator], options: &ScreenshotOptions, progress: &Progress) -> Result<Staging<'_>> {
        let mut masked = Vec::new();
        for mask in masks {
            masked.push(mask.element_ids(progress).await?);
        }
        let is_transparent = options.omit_background && options.r#type.as_deref() != Some("jpeg");
        let mut staging = Staging { page: self, worlds: Vec::new(), is_transparent };
        if is_transparent {
            let clear = dom::Rgba { r: 0, g: 0, b: 0, a: Some(0.0) };
            self.session().run(emulation::SetDefaultBackgroundColorOverrideParams { color: Some(clear) }).await?;
        }
        // A frame with no document yet has nothing to stage, and is not waited for.
        for frame in self.frames().iter().filter(|frame| frame.has_document()) {
            let Ok(world) = frame.engine_world().await else { continue };
            let prepare = Op::PrepareScreenshot {
                hide_caret: options.caret.as_deref() != Some("initial"),
                disable_animations: options.animations.as_deref() == Some("disabled"),
                style: options.style.clone(),
                masks: masked.iter().filter(|(place, _)| *place == world).flat_map(|(_, ids)| ids.clone()).collect(),
                mask_color: options.mask_color.clone().unwrap_or_else(|| "#F0F".to_owned()),
                cover_secrets: options.cover_secrets,
            };
            staging.worlds.push(world.clone());
            match world.ask::<Value>(None, &prepare).await {
                Err(error) if !error.is_transient() => return Err(error),
                _ => {}
            }
        }
        Ok(staging)
    }
}

fn clipped(whole: Rect, clip: Option<Rect>) -> Result<Rect> {
    let Some(clip) = clip else { return Ok(whole) };
    let inside = whole.intersection(Rect { x: whole.x + clip.x, y: whole.y + clip.y, ..clip });
    inside.ok_or_else(|| Error::invalid("Clipped area is either empty or outside the resulting image"))
}

/// Grows a box to pixel edges, forgiving rounding errors.
fn whole_pixels(rect: Rect) -> Rect {
    const SLACK: f64 = 1e-3;
    let (x, y) = ((rect.x + SLACK).floor(), (rect.y + SLACK).floor());
    Rect { x, y, width: (rect.x + rect.width - SLACK).ceil() - x, height: (rect.y + rect.height - SLACK).ceil() - y }
}
