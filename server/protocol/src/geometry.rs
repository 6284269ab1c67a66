//! Positions and sizes, in CSS pixels.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Size {
    /// Playwright's default.
    pub const USUAL_VIEWPORT: Self = Self { width: 1280, height: 720 };
}

impl Rect {
    pub fn corners(self) -> [Point; 4] {
        let (right, bottom) = (self.x + self.width, self.y + self.height);
        [(self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)].map(|(x, y)| Point { x, y })
    }

    /// The smallest rectangle that holds all the points.
    pub fn around(points: &[Point]) -> Self {
        let span = |axis: fn(&Point) -> f64| {
            let low = points.iter().map(axis).reduce(f64::min).unwrap_or_default();
            (low, points.iter().map(axis).fold(low, f64::max) - low)
        };
        let ((x, width), (y, height)) = (span(|point| point.x), span(|point| point.y));
        Self { x, y, width, height }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = (self.x + self.width).min(other.x + other.width) - x;
        let height = (self.y + self.height).min(other.y + other.height) - y;
        (width > 0.0 && height > 0.0).then_some(Self { x, y, width, height })
    }
}

impl From<Size> for Rect {
    fn from(size: Size) -> Self {
        Self { x: 0.0, y: 0.0, width: size.width.into(), height: size.height.into() }
    }
}
