//! A trace's files, zipped or not, which are read one at a time. A zip that is cut off opens as far as it goes.

use crate::{Error, MAX_ZIP_SIZE, Result};
use flate2::bufread::DeflateDecoder;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// For an entry that is read whole.
const MAX_ENTRY_SIZE: u64 = 64 << 20;
const LOCAL_HEADER: &[u8] = b"PK\x03\x04";
/// That after an entry's data, with its signature and 64-bit sizes.
const MAX_DESCRIPTOR_SIZE: usize = 24;

pub struct Archive {
    entries: BTreeMap<String, Entry>,
    pub is_cut_off: bool,
}

struct Entry {
    place: Place,
    /// Unpacked, as the zip says.
    size: u64,
}

enum Place {
    Zip { file: Arc<File>, header_start: u64 },
    File(PathBuf),
}

struct Header {
    name: String,
    is_deflated: bool,
    /// Zero if it was not known when the header was written.
    size: u64,
}

fn read_header(reader: &mut impl Read) -> io::Result<Header> {
    let mut fixed = [0; 30];
    reader.read_exact(&mut fixed)?;
    if !fixed.starts_with(LOCAL_HEADER) {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let number = |at: usize| usize::from(u16::from_le_bytes([fixed[at], fixed[at + 1]]));
    let mut rest = vec![0; number(26) + number(28)];
    reader.read_exact(&mut rest)?;
    let name = String::from_utf8_lossy(&rest[..number(26)]).into_owned();
    Ok(Header { name, is_deflated: number(8) != 0, size: (number(22) | number(24) << 16) as u64 })
}

/// Without the directory at its end, each entry must be unpacked to find the next.
fn scan(file: &Arc<File>) -> Result<BTreeMap<String, Entry>> {
    let (mut reader, mut entries) = (BufReader::new(&**file), BTreeMap::new());
    let (mut header_start, mut room) = (0, 2 * MAX_ZIP_SIZE);
    while let Ok(header) = reader.seek(SeekFrom::Start(header_start)).and_then(|_| read_header(&mut reader)) {
        let size = if header.is_deflated {
            io::copy(&mut DeflateDecoder::new(&mut reader).take(room), &mut io::sink()).ok()
        } else {
            reader.seek_relative(header.size as i64).ok().map(|()| header.size)
        };
        entries.insert(
            header.name,
            Entry { place: Place::Zip { file: file.clone(), header_start }, size: size.unwrap_or(MAX_ENTRY_SIZE) },
        );
        let Some(size) = size else { break };
        room = room.checked_sub(size + 1).ok_or(Error::TooLarge("its content", (2 * MAX_ZIP_SIZE) >> 20))?;

        let (end, mut after) = (reader.stream_position()?, Vec::new());
        reader.by_ref().take((MAX_DESCRIPTOR_SIZE + LOCAL_HEADER.len()) as u64).read_to_end(&mut after)?;
        let Some(gap) = after.windows(LOCAL_HEADER.len()).position(|bytes| bytes == LOCAL_HEADER) else { break };
        header_start = end + gap as u64;
    }
    if entries.is_empty() { Err(Error::NotZip) } else { Ok(entries) }
}

/// A zip inside one that is cut off has a directory too, which must not be taken for the outer one's.
fn directory(file: &Arc<File>) -> Option<BTreeMap<String, Entry>> {
    let mut zip = zip::ZipArchive::new(BufReader::new(&**file)).ok()?;
    let (mut entries, mut is_outer) = (BTreeMap::new(), zip.is_empty());
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).ok()?;
        is_outer |= entry.header_start() == 0;
        let place = Place::Zip { file: file.clone(), header_start: entry.header_start() };
        entries.insert(entry.name().to_owned(), Entry { place, size: entry.size() });
    }
    is_outer.then_some(entries)
}

/// Safari unzips what it downloads.
fn files_in(folder: &Path) -> BTreeMap<String, Entry> {
    let files = walkdir::WalkDir::new(folder).into_iter().flatten().filter(|it| it.file_type().is_file());
    let entry = |file: walkdir::DirEntry| {
        let name = file.path().strip_prefix(folder).ok()?.to_str()?.replace('\\', "/");
        Some((name, Entry { size: file.metadata().ok()?.len(), place: Place::File(file.into_path()) }))
    };
    files.filter_map(entry).collect()
}

/// A trace that was zipped again has its files in a folder.
fn without_wrapper(entries: BTreeMap<String, Entry>) -> BTreeMap<String, Entry> {
    let traces = entries.keys().filter(|name| name.ends_with(".trace") && !name.starts_with("__MACOSX/"));
    let folders: BTreeSet<_> = traces.map(|name| name.trim_end_matches(|letter| letter != '/').to_owned()).collect();
    let Some(wrapper) = folders.first().filter(|_| folders.len() == 1) else { return entries };
    entries.into_iter().filter_map(|(name, entry)| Some((name.strip_prefix(wrapper)?.to_owned(), entry))).collect()
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        if path.is_dir() {
            return Ok(Self { entries: files_in(path), is_cut_off: false });
        }
        let file = Arc::new(File::open(path)?);
        if file.metadata()?.len() > MAX_ZIP_SIZE {
            return Err(Error::TooLarge("it", MAX_ZIP_SIZE >> 20));
        }
        let listed = directory(&file);
        let is_cut_off = listed.is_none();
        Ok(Self { entries: without_wrapper(listed.map_or_else(|| scan(&file), Ok)?), is_cut_off })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    pub fn size(&self, name: &str) -> u64 {
        self.entries.get(name).map_or(0, |entry| entry.size)
    }

    /// It gives no more than the size that the zip states. Only one may be in use at a time.
    pub fn stream(&self, name: &str) -> Result<impl BufRead + '_> {
        let entry = self.entries.get(name).ok_or(io::Error::from(io::ErrorKind::NotFound))?;
        let data: Box<dyn Read> = match &entry.place {
            Place::File(path) => Box::new(File::open(path)?),
            Place::Zip { file, header_start } => {
                let mut reader = BufReader::with_capacity(64 << 10, &**file);
                reader.seek(SeekFrom::Start(*header_start))?;
                if read_header(&mut reader)?.is_deflated {
                    Box::new(DeflateDecoder::new(reader))
                } else {
                    Box::new(reader)
                }
            }
        };
        Ok(BufReader::with_capacity(256 << 10, data.take(entry.size)))
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        if self.size(name) > MAX_ENTRY_SIZE {
            return Err(Error::TooLarge("a file in it", MAX_ENTRY_SIZE >> 20));
        }
        let mut bytes = Vec::new();
        self.stream(name)?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
