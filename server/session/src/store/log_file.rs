//! Keeps a session's call log on disk: a line for each change of an entry, of which the last counts.

use super::folder::off_thread;
use super::{SessionFolder, Stored, failed, write_atomically};
use crate::{CallLog, Mask, Result, Session};
use footlight_protocol::call_log::{LogEntry, Status};
use footlight_protocol::message::JOURNAL_LENGTH;
use std::collections::BTreeMap;
use std::io::Write;
use std::time::Duration;
use tokio_util::sync::CancellationToken;

const FILE: &str = "log.jsonl";
/// Entries are written together, a moment after they change.
const PACE: Duration = Duration::from_millis(200);
/// Past either, the file is written anew with only what the log still has.
const MAX_LINES: usize = 3 * JOURNAL_LENGTH;
const MAX_BYTES: u64 = 96 << 20;

impl Session {
    /// Reads back the stored log. The future then stores each change until `ending`, and ends once all is stored.
    pub fn keep_log_in(&self, folder: SessionFolder, ending: CancellationToken) -> impl Future<Output = ()> + use<> {
        let bytes = std::fs::read(folder.path(FILE)).unwrap_or_default();
        // A line that a crash cut short is the only one lost.
        let stored =
            bytes.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice::<Stored<LogEntry>>(line).ok());
        let entries: BTreeMap<_, _> = stored.map(|line| (line.data.id, line.data)).collect();
        entries.into_values().for_each(|entry| self.log().restore(entry));

        let (log, mut masks) = (self.log().clone(), self.secrets().watch());
        async move {
            let (mut cursor, mut lines) = (log.follow(), 0);
            let (mut written_with, mut has_failed) = (None, false);
            while !ending.is_cancelled() {
                let changed = async {
                    tokio::select! {
                        () = cursor.changed() => {}
                        _ = masks.changed() => {}
                    }
                    tokio::time::sleep(PACE).await;
                };
                ending.run_until_cancelled(changed).await;
                let mask = masks.borrow_and_update().clone();
                let is_large = folder.path(FILE).metadata().is_ok_and(|file| file.len() > MAX_BYTES);
                if written_with.replace(mask.clone()).as_ref() != Some(&mask)
                    || lines > MAX_LINES
                    || is_large
                    || has_failed
                {
                    cursor.rewind();
                }
                let (entries, is_whole) = cursor.take();
                lines = entries.len() + if is_whole { 0 } else { lines };
                let (folder, source) = (folder.clone(), log.clone());
                let result = off_thread(move || write(&folder, &source, entries, is_whole, &mask)).await;
                if let (false, Err(failure)) = (std::mem::replace(&mut has_failed, result.is_err()), result) {
                    log.print("notice", &format!("The call log is not being stored. {failure}"));
                }
            }
        }
    }
}

fn write(folder: &SessionFolder, log: &CallLog, entries: Vec<LogEntry>, is_whole: bool, mask: &Mask) -> Result {
    let (path, mut text, mut has_new_pictures) = (folder.path(FILE), String::new(), false);
    for mut entry in entries {
        // It is kept in case we are killed. Until it has ended, what it types may turn out to be a password.
        if entry.status == Status::InProgress {
            entry.code = Mask::without_typed_text(&entry.code);
            entry.calls.clear();
            entry.output.clear();
        }
        let entry = mask.redact_for_disk(entry);
        text += &Stored::json(&entry).map_err(|error| failed(&path, error))?;
        text.push('\n');
        for snapshot in entry.calls.iter().flat_map(|call| [call.before, call.after]).flatten() {
            let file = folder.path(&format!("pictures/{}.jpg", snapshot.picture));
            if let Some(picture) = log.picture(snapshot.picture).filter(|_| !file.exists()) {
                let written =
                    std::fs::create_dir_all(folder.path("pictures")).and_then(|()| std::fs::write(&file, picture.jpeg));
                written.map_err(|error| failed(&file, error))?;
                has_new_pictures = true;
            }
        }
    }
    if has_new_pictures {
        folder.keep_newest("pictures", JOURNAL_LENGTH);
    }
    match (is_whole, text.is_empty()) {
        (true, true) => [FILE, "pictures"].into_iter().for_each(|name| folder.remove(name)),
        (true, false) => write_atomically(&path, text.as_bytes())?,
        (false, _) => {
            let file = std::fs::OpenOptions::new().create(true).append(true).open(&path);
            file.and_then(|mut file| file.write_all(text.as_bytes())).map_err(|error| failed(&path, error))?;
        }
    }
    Ok(())
}
