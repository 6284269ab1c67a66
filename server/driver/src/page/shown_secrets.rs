//! Where a page shows a secret, so that the place can be painted over in the pictures that are kept.

use super::{Page, Picture};
use crate::Id;
use crate::engine::Op;
use footlight_protocol::Rect;
use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, Rgb};
use std::collections::HashMap;
use std::time::{Duration, Instant};

/// A picture may arrive this long after the page has reported that it shows something else.
const PICTURE_DELAY: Duration = Duration::from_millis(500);
const WHOLE: Rect = Rect { x: 0.0, y: 0.0, width: 1.0, height: 1.0 };
const PAINT: Rgb<u8> = Rgb([128, 128, 128]);
const QUALITY: u8 = 85;
/// A page can fake its reports.
const MAX_BOXES: usize = 200;

/// Each box is in fractions of the viewport.
#[derive(Default)]
pub(crate) struct ShownSecrets {
    by_frame: HashMap<Id, Vec<Rect>>,
    earlier: Vec<(Instant, Rect)>,
}

impl ShownSecrets {
    /// With no `boxes`, the frame shows one but cannot say where.
    pub fn report(&mut self, frame: Id, boxes: Option<Vec<Rect>>) {
        let now = Instant::now();
        self.earlier.retain(|(time, _)| time.elapsed() < PICTURE_DELAY);
        self.earlier.extend(self.by_frame.remove(&frame).into_iter().flatten().map(|rect| (now, rect)));
        match boxes {
            Some(boxes) if boxes.is_empty() => {}
            Some(boxes) if boxes.len() <= MAX_BOXES => drop(self.by_frame.insert(frame, boxes)),
            _ => drop(self.by_frame.insert(frame, vec![WHOLE])),
        }
    }

    /// The places where a picture that arrives now may have one.
    pub fn boxes(&self) -> Vec<Rect> {
        let earlier = self.earlier.iter().filter(|(time, _)| time.elapsed() < PICTURE_DELAY).map(|(_, rect)| rect);
        let boxes: Vec<_> = self.by_frame.values().flatten().chain(earlier).copied().collect();
        // While it scrolls, a picture may be ahead of the last report.
        let is_moving = boxes.iter().any(|one| boxes.iter().any(|other| one.x == other.x && one.y != other.y))
            && boxes.len() > self.by_frame.values().map(Vec::len).sum();
        if is_moving { boxes.into_iter().map(|rect| Rect { y: 0.0, height: 1.0, ..rect }).collect() } else { boxes }
    }
}

impl Page {
    pub fn shows_secret(&self) -> bool {
        !self.state().shown_secrets.boxes().is_empty()
    }

    pub async fn has_secret_field(&self) -> bool {
        for frame in self.frames().iter().filter(|frame| frame.has_document()).take(crate::MAX_FRAMES) {
            if frame.ask(&Op::HasSecretField).await.unwrap_or(false) {
                return true;
            }
        }
        false
    }
}

impl Picture {
    /// As it may be kept. `None` if it shows a secret and cannot be painted on.
    pub fn covered(self) -> Option<Self> {
        if self.secrets.is_empty() {
            return Some(self);
        }
        let mut image = image::load_from_memory_with_format(&self.jpeg, ImageFormat::Jpeg).ok()?.into_rgb8();
        let (width, height) = (f64::from(image.width()), f64::from(image.height()));
        for rect in self.secrets.iter().filter_map(|rect| rect.intersection(WHOLE)) {
            for y in (rect.y * height) as u32..((rect.y + rect.height) * height).ceil().min(height) as u32 {
                for x in (rect.x * width) as u32..((rect.x + rect.width) * width).ceil().min(width) as u32 {
                    image.put_pixel(x, y, PAINT);
                }
            }
        }
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, QUALITY).encode_image(&image).ok()?;
        Some(Self { jpeg: jpeg.into(), secrets: Vec::new(), ..self })
    }
}
