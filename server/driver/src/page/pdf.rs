//! Prints a page to PDF.

use super::Page;
use super::screenshot::Captured;
use crate::cdp::commands::page;
use crate::{Error, Result};
use serde::Deserialize;
use ts_rs::TS;

#[derive(Debug, Default, Deserialize, TS)]
#[serde(rename_all = "camelCase", default)]
#[ts(optional_fields)]
pub struct PdfOptions {
    display_header_footer: bool,
    header_template: String,
    footer_template: String,
    format: Option<String>,
    width: Option<Length>,
    height: Option<Length>,
    margin: Margins,
    landscape: bool,
    outline: bool,
    page_ranges: String,
    #[serde(rename = "preferCSSPageSize")]
    prefer_css_page_size: bool,
    print_background: bool,
    scale: Option<f64>,
    tagged: bool,
}

#[derive(Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
struct Margins {
    top: Option<Length>,
    right: Option<Length>,
    bottom: Option<Length>,
    left: Option<Length>,
}

#[derive(Debug, Deserialize, TS)]
#[serde(untagged)]
enum Length {
    Pixels(f64),
    WithUnit(String),
}

fn inches(length: Option<&Length>, default: f64) -> Result<f64> {
    let text = match length {
        None => return Ok(default),
        Some(Length::Pixels(pixels)) => return Ok(pixels / 96.0),
        Some(Length::WithUnit(text)) => text.to_lowercase(),
    };
    let units = [("in", 1.0), ("cm", 2.54), ("mm", 25.4), ("px", 96.0), ("", 96.0)];
    let value =
        units.iter().find_map(|(unit, per_inch)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? / per_inch));
    value.ok_or_else(|| Error::invalid(format!("Failed to parse parameter value: {text}")))
}

/// Width and height in inches.
fn paper(format: &str) -> Result<(f64, f64)> {
    Ok(match format.to_lowercase().as_str() {
        "letter" => (8.5, 11.0),
        "legal" => (8.5, 14.0),
        "tabloid" => (11.0, 17.0),
        "ledger" => (17.0, 11.0),
        "a0" => (33.1, 46.8),
        "a1" => (23.4, 33.1),
        "a2" => (16.54, 23.4),
        "a3" => (11.7, 16.54),
        "a4" => (8.27, 11.7),
        "a5" => (5.83, 8.27),
        "a6" => (4.13, 5.83),
        _ => return Err(Error::invalid(format!("Unknown paper format: {format}"))),
    })
}

impl Page {
    /// The document, as base64.
    pub async fn pdf(&self, options: &PdfOptions) -> Result<String> {
        let (width, height) = match &options.format {
            Some(format) => paper(format)?,
            None => (inches(options.width.as_ref(), 8.5)?, inches(options.height.as_ref(), 11.0)?),
        };
        let Margins { top, right, bottom, left } = &options.margin;
        let margin = |length: &Option<Length>| inches(length.as_ref(), 0.0).map(Some);
        let params = page::PrintToPdfParams {
            paper_width: Some(width),
            paper_height: Some(height),
            landscape: Some(options.landscape),
            scale: options.scale,
            margin_top: margin(top)?,
            margin_right: margin(right)?,
            margin_bottom: margin(bottom)?,
            margin_left: margin(left)?,
            display_header_footer: Some(options.display_header_footer),
            header_template: Some(options.header_template.clone()),
            footer_template: Some(options.footer_template.clone()),
            page_ranges: Some(options.page_ranges.clone()),
            prefer_css_page_size: Some(options.prefer_css_page_size),
            print_background: Some(options.print_background),
            generate_tagged_pdf: Some(options.tagged),
            generate_document_outline: Some(options.outline),
            transfer_mode: None,
        };
        Ok(self.session().call::<Captured>(params).await?.data)
    }
}
