//! The files that a snippet names. Each path goes through the policy.

use crate::wire::Body;
use base64::prelude::{BASE64_STANDARD, Engine};
use footlight_driver::{Download, Error, Files};
use footlight_session::{Policy, Result};
use serde::Serialize;
use std::path::{Path, PathBuf};
use ts_rs::TS;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FileContents {
    body: Body,
    mime_type: String,
}

impl FileContents {
    pub fn new(path: &Path, body: Body) -> Self {
        Self { body, mime_type: mime_guess::from_path(path).first_or_octet_stream().to_string() }
    }
}

pub fn check_uploads(policy: &Policy, files: Files) -> Result<Files> {
    Ok(match files {
        Files::Paths(paths) => Files::Paths(paths.iter().map(|path| policy.check_upload(path)).collect::<Result<_>>()?),
        Files::Payloads(mut payloads) => {
            for payload in payloads.iter_mut().filter(|payload| payload.mime_type.is_empty()) {
                payload.mime_type = mime_guess::from_path(&payload.name).first_or_octet_stream().to_string();
            }
            Files::Payloads(payloads)
        }
    })
}

pub async fn read(policy: &Policy, path: &Path) -> Result<Vec<u8>> {
    Ok(tokio::fs::read(policy.check_path(path)?).await.map_err(|error| Error::file(path, &error))?)
}

pub async fn write(policy: &Policy, path: &Path, base64: &str) -> Result {
    let bytes = BASE64_STANDARD.decode(base64).map_err(|error| Error::InvalidArgument(error.to_string()))?;
    let written = tokio::fs::write(make_room(policy, path).await?, bytes).await;
    Ok(written.map_err(|error| Error::file(path, &error))?)
}

pub async fn save_download(policy: &Policy, download: &Download, path: &Path) -> Result {
    let destination = make_room(policy, path).await?;
    let copied = tokio::fs::copy(downloaded(download).await?, destination).await;
    Ok(copied.map(drop).map_err(|error| Error::file(path, &error))?)
}

pub async fn read_download(download: &Download) -> Result<Vec<u8>> {
    let path = downloaded(download).await?;
    Ok(tokio::fs::read(&path).await.map_err(|error| Error::file(&path, &error))?)
}

async fn downloaded(download: &Download) -> Result<PathBuf> {
    let result = download.finished().await;
    result.failure.map_or(Ok(result.path), |failure| Err(Error::InvalidArgument(failure).into()))
}

pub async fn make_room(policy: &Policy, path: &Path) -> Result<PathBuf> {
    let real = policy.check_path(path)?;
    if let Some(folder) = real.parent() {
        tokio::fs::create_dir_all(folder).await.map_err(|error| Error::file(folder, &error))?;
    }
    Ok(real)
}
