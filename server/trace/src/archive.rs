//! A zip whose entries are read one at a time, from the disk. One that is cut off opens as far as it goes.

use crate::{Error, MAX_ZIP_SIZE, Result};
use flate2::bufread::DeflateDecoder;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

/// For an entry that is read whole.
const MAX_ENTRY_SIZE: u64 = 64 << 20;
const LOCAL_HEADER: &[u8] = b"PK\x03\x04";
/// That after an entry's data, with its signature and 64-bit sizes.
const MAX_DESCRIPTOR_SIZE: usize = 24;

pub struct Archive {
    file: File,
    entries: BTreeMap<String, Entry>,
    pub is_cut_off: bool,
}

struct Entry {
    header_start: u64,
    /// Unpacked, as the zip says.
    size: u64,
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
fn scan(file: &File) -> Result<BTreeMap<String, Entry>> {
    let (mut reader, mut entries) = (BufReader::new(file), BTreeMap::new());
    let (mut header_start, mut room) = (0, 2 * MAX_ZIP_SIZE);
    while let Ok(header) = reader.seek(SeekFrom::Start(header_start)).and_then(|_| read_header(&mut reader)) {
        let size = if header.is_deflated {
            io::copy(&mut DeflateDecoder::new(&mut reader).take(room), &mut io::sink()).ok()
        } else {
            reader.seek_relative(header.size as i64).ok().map(|()| header.size)
        };
        entries.insert(header.name, Entry { header_start, size: size.unwrap_or(MAX_ENTRY_SIZE) });
        let Some(size) = size else { break };
        room = room.checked_sub(size + 1).ok_or(Error::TooLarge("its content", (2 * MAX_ZIP_SIZE) >> 20))?;

        let (end, mut after) = (reader.stream_position()?, Vec::new());
        reader.by_ref().take((MAX_DESCRIPTOR_SIZE + LOCAL_HEADER.len()) as u64).read_to_end(&mut after)?;
        let Some(gap) = after.windows(LOCAL_HEADER.len()).position(|bytes| bytes == LOCAL_HEADER) else { break };
        header_start = end + gap as u64;
    }
    if entries.is_empty() { Err(Error::NotZip) } else { Ok(entries) }
}

fn directory(file: &File) -> zip::result::ZipResult<BTreeMap<String, Entry>> {
    let mut zip = zip::ZipArchive::new(BufReader::new(file))?;
    let mut entries = BTreeMap::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index)?;
        entries.insert(entry.name().to_owned(), Entry { header_start: entry.header_start(), size: entry.size() });
    }
    Ok(entries)
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path)?;
        if file.metadata()?.len() > MAX_ZIP_SIZE {
            return Err(Error::TooLarge("it", MAX_ZIP_SIZE >> 20));
        }
        // A zip inside one that is cut off has a directory too, which must not be taken for the outer one's.
        let listed = directory(&file).ok().filter(|all| all.is_empty() || all.values().any(|it| it.header_start == 0));
        let is_cut_off = listed.is_none();
        Ok(Self { entries: listed.map_or_else(|| scan(&file), Ok)?, file, is_cut_off })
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
        let mut reader = BufReader::with_capacity(64 << 10, &self.file);
        reader.seek(SeekFrom::Start(entry.header_start))?;
        let data: Box<dyn Read> = if read_header(&mut reader)?.is_deflated {
            Box::new(DeflateDecoder::new(reader))
        } else {
            Box::new(reader)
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
