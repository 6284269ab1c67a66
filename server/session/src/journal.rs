//! A bounded list whose items may change. Watchers read what changed since they last looked, so a slow one costs nothing.

use footlight_protocol::Id;
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::sync::Arc;
use tokio::sync::watch;

/// Old items go sooner when all add up to more than this.
const MAX_BYTES: usize = 32 << 20;

#[derive(Clone)]
pub struct Journal<T>(Arc<Shared<T>>);

struct Shared<T> {
    length: usize,
    /// Those that outlive the others.
    is_error: fn(&T) -> bool,
    book: Mutex<Book<T>>,
    changed: watch::Sender<()>,
}

struct Book<T> {
    rows: VecDeque<Row<T>>,
    revision: u64,
    cleared_at: u64,
    bytes: usize,
}

struct Row<T> {
    id: Id,
    item: T,
    revision: u64,
    bytes: usize,
}

/// A watcher's place in a journal.
pub struct Cursor<T> {
    journal: Journal<T>,
    changed: watch::Receiver<()>,
    revision: Option<u64>,
}

impl<T: Clone> Cursor<T> {
    /// Waits for changes. Gives the changed items, oldest first, and whether they replace all earlier ones.
    pub async fn next(&mut self) -> (Vec<T>, bool) {
        if self.revision.is_some() {
            self.changed().await;
        }
        self.take()
    }

    pub async fn changed(&mut self) {
        let _ = self.changed.changed().await;
    }

    /// The next changes will be all the items again.
    pub fn rewind(&mut self) {
        self.revision = None;
    }

    /// As `next`, without waiting.
    pub fn take(&mut self) -> (Vec<T>, bool) {
        self.changed.mark_unchanged();
        let book = self.journal.0.book.lock();
        let seen = self.revision.replace(book.revision).filter(|seen| *seen >= book.cleared_at);
        let changed = book.rows.iter().filter(|row| seen.is_none_or(|seen| row.revision > seen));
        (changed.map(|row| row.item.clone()).collect(), seen.is_none())
    }
}

impl<T: Clone> Journal<T> {
    pub(crate) fn new(length: usize) -> Self {
        Self::sparing(length, |_| false)
    }

    pub(crate) fn sparing(length: usize, is_error: fn(&T) -> bool) -> Self {
        let book = Book { rows: VecDeque::new(), revision: 0, cleared_at: 0, bytes: 0 };
        Self(Arc::new(Shared { length, is_error, book: Mutex::new(book), changed: watch::Sender::default() }))
    }

    pub fn follow(&self) -> Cursor<T> {
        Cursor { journal: self.clone(), changed: self.0.changed.subscribe(), revision: None }
    }

    pub fn items(&self) -> Vec<T> {
        self.0.book.lock().rows.iter().map(|row| row.item.clone()).collect()
    }

    pub fn find_all(&self, is_wanted: impl Fn(&T) -> bool) -> Vec<T> {
        self.0.book.lock().rows.iter().map(|row| &row.item).filter(|item| is_wanted(item)).cloned().collect()
    }

    pub fn has(&self, id: Id) -> bool {
        self.0.book.lock().rows.iter().any(|row| row.id == id)
    }

    pub fn get(&self, id: Id) -> Option<T> {
        self.0.book.lock().rows.iter().rfind(|row| row.id == id).map(|row| row.item.clone())
    }

    /// The first of the run of `wanted` items at the end, or else the newest of all.
    pub(crate) fn start_of_last(&self, wanted: impl Fn(&T) -> bool) -> Option<Id> {
        let rows = &self.0.book.lock().rows;
        rows.iter().rev().take_while(|row| wanted(&row.item)).last().or(rows.back()).map(|row| row.id)
    }

    fn write(&self, change: impl FnOnce(&mut Book<T>)) {
        let mut book = self.0.book.lock();
        book.revision += 1;
        change(&mut book);
        while book.rows.len() > self.0.length || (book.bytes > MAX_BYTES && book.rows.len() > 1) {
            let place =
                footlight_protocol::message::entry_to_drop(book.rows.iter().map(|row| (self.0.is_error)(&row.item)));
            book.bytes -= book.rows.remove(place).map_or(0, |row| row.bytes);
        }
        self.0.changed.send_replace(());
    }

    pub(crate) fn push(&self, id: Id, bytes: usize, item: T) {
        self.write(|book| {
            book.bytes += bytes;
            book.rows.push_back(Row { id, item, revision: book.revision, bytes });
        });
    }

    pub(crate) fn edit(&self, id: Id, added_bytes: usize, change: impl FnOnce(&mut T)) {
        self.write(|book| {
            if let Some(row) = book.rows.iter_mut().rfind(|row| row.id == id) {
                change(&mut row.item);
                row.revision = book.revision;
                row.bytes += added_bytes;
                book.bytes += added_bytes;
            }
        });
    }

    pub(crate) fn replace(&self, items: impl Iterator<Item = (Id, T)>) {
        self.write(|book| {
            book.rows = items.map(|(id, item)| Row { id, item, revision: book.revision, bytes: 0 }).collect();
            book.bytes = 0;
            book.cleared_at = book.revision;
        });
    }

    pub(crate) fn retain(&self, keep: impl Fn(&T) -> bool) {
        self.write(|book| {
            book.rows.retain(|row| keep(&row.item));
            book.bytes = book.rows.iter().map(|row| row.bytes).sum();
            book.cleared_at = book.revision;
        });
    }
}

/// The start of a text that may be of any length.
pub(crate) fn clipped(text: &str) -> String {
    const LONGEST: usize = 10_000;
    if text.len() > LONGEST { format!("{}…", &text[..text.floor_char_boundary(LONGEST)]) } else { text.to_owned() }
}
