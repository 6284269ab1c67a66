//! The files that are served: those built into the binary, the call log's pictures, and downloads.

use super::App;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use base64::prelude::{BASE64_STANDARD, Engine};
use rust_embed::{Embed, EmbeddedFile};
use std::sync::Arc;
use tokio::io::AsyncReadExt;

const CHUNK_SIZE: usize = 1 << 18;

#[derive(Embed)]
#[folder = "$BUNDLES/ui"]
struct Ui;

#[derive(Embed)]
#[folder = "$BUNDLES/shop"]
struct Shop;

pub async fn console(uri: Uri, headers: HeaderMap) -> Response {
    let path = uri.path().trim_start_matches('/');
    let path = if path.is_empty() { "index.html" } else { path };
    let accepted = headers.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let accepts = |name| accepted.split(',').any(|it| it.trim().starts_with(name) && !it.trim().ends_with("q=0"));
    let mut codings = [("br", "br"), ("gzip", "gz")].into_iter().filter(|(name, _)| accepts(*name));
    let (coding, packed) = codings.find_map(|(name, end)| Some((name, Ui::get(&format!("{path}.{end}"))?))).unzip();
    let coding = coding.map(|name| [(header::CONTENT_ENCODING, name)]);
    // The type and the version are those of the file itself.
    let file = Ui::get(path).map(|file| EmbeddedFile { data: packed.map_or(file.data, |packed| packed.data), ..file });
    (coding, [(header::VARY, "accept-encoding")], respond(file, &headers)).into_response()
}

/// The shop is one page, which draws whatever route it finds itself at.
pub async fn shop(uri: Uri, headers: HeaderMap) -> Response {
    let path = uri.path().trim_start_matches('/');
    respond(Shop::get(if path.contains('.') { path } else { "index.html" }), &headers)
}

pub async fn picture(State(app): State<Arc<App>>, Path(id): Path<u64>) -> Response {
    let all = app.sessions.all();
    let mut picture = all.iter().find_map(|workbench| workbench.picture(id));
    for workbench in &all {
        if picture.is_none() {
            picture = workbench.session().past_picture(id).await;
        }
    }
    match picture {
        Some(picture) => {
            ([(header::CONTENT_TYPE, "image/jpeg"), (header::CACHE_CONTROL, "no-store")], picture).into_response()
        }
        None => (StatusCode::NOT_FOUND, "That picture is no longer kept.").into_response(),
    }
}

/// A page has made the file, so it is never shown as one of the console's own.
pub async fn download(State(app): State<Arc<App>>, Path(id): Path<u64>) -> Response {
    for workbench in app.sessions.all() {
        let Ok(path) = workbench.session().downloaded_file(id).await else { continue };
        let Ok(file) = tokio::fs::File::open(path).await else { continue };
        let chunks = futures_util::stream::try_unfold(file, async |mut file| {
            let mut chunk = Vec::with_capacity(CHUNK_SIZE);
            std::io::Result::Ok((file.read_buf(&mut chunk).await? > 0).then_some((chunk, file)))
        });
        let headers = [
            (header::CONTENT_TYPE, "application/octet-stream"),
            (header::CONTENT_DISPOSITION, "attachment"),
            (header::CACHE_CONTROL, "no-store"),
        ];
        return (headers, axum::body::Body::from_stream(chunks)).into_response();
    }
    (StatusCode::NOT_FOUND, "That download is no longer kept.").into_response()
}

pub async fn report(State(app): State<Arc<App>>, Path(id): Path<u64>) -> Response {
    match app.sessions.all().iter().find_map(|workbench| workbench.autopilot().report(id)) {
        Some(html) => ([(header::CACHE_CONTROL, "no-store")], axum::response::Html(html)).into_response(),
        None => (StatusCode::NOT_FOUND, "That report is no longer kept.").into_response(),
    }
}

fn respond(file: Option<EmbeddedFile>, request: &HeaderMap) -> Response {
    let Some(file) = file else { return (StatusCode::NOT_FOUND, "Not found").into_response() };
    let version = format!("W/\"{}\"", BASE64_STANDARD.encode(file.metadata.sha256_hash()));
    if request.get(header::IF_NONE_MATCH).is_some_and(|known| *known == version) {
        return StatusCode::NOT_MODIFIED.into_response();
    }
    let kind = file.metadata.mimetype().to_owned();
    ([(header::CONTENT_TYPE, kind), (header::ETAG, version), (header::CACHE_CONTROL, "no-cache".to_owned())], file.data)
        .into_response()
}
