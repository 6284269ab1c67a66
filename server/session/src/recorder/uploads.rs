//! Uploaded files as the argument of `setInputFiles`. A browser never tells where a file came from.

use super::wording::{one_or_list, text};
use super::{Kind, Last, Recorder, Subject, Wording};
use crate::{Result, write_atomically};
use base64::prelude::{BASE64_STANDARD, Engine};
use footlight_driver::Frame;
use footlight_protocol::view::FilePayload;
use std::path::Path;

/// Up to this size in all, files stand in the code, and the test needs nothing beside it.
const LARGEST_INLINE: usize = 4096;
const FOLDER: &str = "tests/files";

/// Where the files are expected, if their contents never come.
pub fn by_name(names: &[String]) -> String {
    one_or_list(names.iter().map(|name| text(&format!("{FOLDER}/{}", file_name(name)))).collect())
}

pub fn with_contents(files: &[FilePayload], project: &Path) -> Result<String> {
    let contents: Vec<_> = files.iter().map(|file| BASE64_STANDARD.decode(&file.base64).unwrap_or_default()).collect();
    let is_small = contents.iter().map(Vec::len).sum::<usize>() <= LARGEST_INLINE;
    let each = files
        .iter()
        .zip(&contents)
        .map(|(file, bytes)| if is_small { Ok(inline(file, bytes)) } else { saved(file, bytes, project) });
    Ok(one_or_list(each.collect::<Result<_>>()?))
}

fn inline(file: &FilePayload, bytes: &[u8]) -> String {
    let contents = std::str::from_utf8(bytes).map_or_else(|_| format!("{}, 'base64'", text(&file.base64)), text);
    let guessed = mime_guess::from_path(&file.name).first_or_octet_stream();
    let kind = if file.mime_type.is_empty() { guessed.as_ref() } else { &file.mime_type };
    format!("{{ name: {}, mimeType: {}, buffer: Buffer.from({contents}) }}", text(&file.name), text(kind))
}

/// Another file of the same name is left alone, and this one goes in a numbered folder.
fn saved(file: &FilePayload, bytes: &[u8], project: &Path) -> Result<String> {
    let name = file_name(&file.name);
    let numbered = (2..).map(|number| format!("{FOLDER}/{number}/{name}"));
    let is_usable = |path: &String| std::fs::read(project.join(path)).map_or(true, |old| old == bytes);
    let path = [format!("{FOLDER}/{name}")].into_iter().chain(numbered).find(is_usable).unwrap_or_default();
    write_atomically(&project.join(&path), bytes)?;
    Ok(text(&path))
}

fn file_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().filter(|name| !name.trim_matches('.').is_empty()).unwrap_or("file")
}

impl Recorder {
    pub(super) fn upload(&mut self, frame: &Frame, input: Option<(u64, Subject)>, names: &[String]) {
        let words =
            if names.is_empty() { "Clear the files".to_owned() } else { format!("Upload {}", names.join(", ")) };
        let target = input.as_ref().map(|(element, _)| (frame.id(), *element));
        let opener = self.last.as_mut().filter(|last| matches!(last.kind, Kind::Click { .. } | Kind::Press));
        match (opener, input) {
            (Some(last), _) if last.target != target || target.is_none() => {
                let chooser = self.variables.fresh("chooser");
                last.kind = Kind::Upload(format!("{chooser}.setFiles"));
                last.wording.words = format!("{} and upload {}", last.wording.words, names.join(", "));
                last.wording.events.push(("filechooser", chooser));
                last.wording.sequel = Some(String::new());
            }
            (_, Some((element, Subject { code, words: place }))) => {
                let wording = Wording::new(format!("{words} in {place}"), "");
                self.add(frame, Kind::Upload(format!("{code}.setInputFiles")), Some(element), wording);
            }
            _ => {
                return self
                    .session
                    .log()
                    .print("notice", "An upload was not recorded: no step opened its file chooser.");
            }
        }
        self.set_files(&by_name(names));
    }

    pub(super) fn set_files(&mut self, argument: &str) {
        let Some(Last { kind: Kind::Upload(method), .. }) = &self.last else { return };
        let call = format!("{method}({argument})");
        self.amend(|wording| *wording.sequel.as_mut().unwrap_or(&mut wording.call) = call);
    }
}
