//! A nameless temporary file that keeps large things out of memory. When it is full, the oldest are overwritten.

use crate::{Error, Result};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};

/// Counted from the first byte that was ever written.
pub type Span = std::ops::Range<u64>;

pub struct Spool {
    file: Option<File>,
    capacity: u64,
    written: u64,
}

impl Default for Spool {
    fn default() -> Self {
        Self::new(256 << 20)
    }
}

impl Spool {
    pub fn new(capacity: u64) -> Self {
        Self { file: None, capacity, written: 0 }
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<Span> {
        let length = bytes.len() as u64;
        if length > self.capacity {
            return Err(Error::TooLarge("a snapshot", self.capacity >> 20));
        }
        if self.written % self.capacity + length > self.capacity {
            self.written = self.written.next_multiple_of(self.capacity);
        }
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile()?),
        };
        file.seek(SeekFrom::Start(self.written % self.capacity))?;
        file.write_all(bytes)?;
        self.written += length;
        Ok(self.written - length..self.written)
    }

    pub fn has(&self, span: &Span) -> bool {
        self.written - span.start <= self.capacity
    }

    pub fn read(&self, span: &Span) -> Result<Vec<u8>> {
        let mut file = self.file.as_ref().filter(|_| self.has(span)).ok_or(Error::BadSnapshot)?;
        let mut bytes = vec![0; (span.end - span.start) as usize];
        file.seek(SeekFrom::Start(span.start % self.capacity))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_has_been_overwritten_is_never_read_as_itself() {
        let mut spool = super::Spool::new(10);
        let spans = ["aaaa", "bbbb", "ccc", "dd"].map(|text| spool.write(text.as_bytes()).unwrap());
        let read = spans.map(|span| spool.read(&span).ok().map(|bytes| String::from_utf8(bytes).unwrap()));
        assert_eq!(read.each_ref().map(Option::as_deref), [None, None, Some("ccc"), Some("dd")]);
    }
}
