//! The files of `routeFromHAR`: a HAR with its attachments beside it, or all of them in a zip.

use super::files::make_room;
use footlight_driver::Error;
use footlight_session::{Policy, Result, write_atomically};
use std::io::{self, Cursor, Read, Write};
use std::path::{Component, Path};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// What is unpacked from a zip may be far larger than the zip, and must fit in the worker.
const MAX_BYTES: u64 = 100 << 20;

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "zip")
}

pub async fn read(policy: &Policy, path: &Path, attachment: Option<String>) -> Result<Vec<u8>> {
    let mut file = path.to_owned();
    if let Some(name) = attachment.as_ref().filter(|_| !is_zip(path)) {
        // A stranger's HAR must not send a page the project's other files.
        if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err(Error::InvalidArgument(format!("The attachment {name:?} is outside the HAR's folder.")).into());
        }
        file.set_file_name(name);
    }
    let (real, is_packed) = (policy.check_path(&file)?, is_zip(path));
    let read = move || {
        let file = std::fs::File::open(real)?;
        if is_packed { unpack(file, attachment) } else { read_bounded(file) }
    };
    let bytes = tokio::task::spawn_blocking(read).await.unwrap_or_else(|error| Err(error.into()));
    Ok(bytes.map_err(|error| Error::file(&file, &error))?)
}

fn unpack(file: std::fs::File, name: Option<String>) -> io::Result<Vec<u8>> {
    let mut archive = ZipArchive::new(file)?;
    let name = name.or_else(|| archive.file_names().find(|name| name.ends_with(".har")).map(str::to_owned));
    read_bounded(archive.by_name(&name.ok_or_else(|| io::Error::other("the archive has no .har file"))?)?)
}

fn read_bounded(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::other(format!("it is larger than {} MB", MAX_BYTES >> 20)));
    }
    Ok(bytes)
}

pub async fn write(policy: &Policy, path: &Path, text: String) -> Result {
    let bytes = if is_zip(path) { pack(&text).map_err(|error| Error::file(path, &error))? } else { text.into_bytes() };
    write_atomically(&make_room(policy, path).await?, &bytes)
}

fn pack(text: &str) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("har.har", SimpleFileOptions::default())?;
    archive.write_all(text.as_bytes())?;
    Ok(archive.finish()?.into_inner())
}
