//! Uploaded files as the argument of `setInputFiles`. A browser never tells where a file came from.

use super::wording::{one_or_list, text};
use super::{Kind, Last, Recorder, Subject, Wording};
use crate::{Result, write_atomically};
use base64::prelude::{BASE64_STANDARD, Engine};
use footlight_driver::Frame;
use footlight_protocol::Failure;
use footlight_protocol::view::FilePayload;
use std::path::{Path, PathBuf};

/// Up to this size in all, files stand in the code, and the test needs nothing beside it.
const LARGEST_INLINE: usize = 4096;
const FOLDER: &str = "tests/files";

/// Where the files are expected, if their contents never come.
fn by_name(names: &[String]) -> String {
    one_or_list(names.iter().map(|name| text(&format!("{FOLDER}/{}", file_name(name)))).collect())
}

fn decoded(file: &FilePayload) -> Vec<u8> {
    BASE64_STANDARD.decode(&file.base64).unwrap_or_default()
}

fn with_contents(files: &[FilePayload], project: &Path) -> Result<String> {
    let contents: Vec<_> = files.iter().map(decoded).collect();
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

/// Another of the same name is left alone, and this one goes in a numbered folder.
fn place_for(name: &str, is_usable: impl Fn(&String) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{FOLDER}/{number}/{name}"));
    [format!("{FOLDER}/{name}")].into_iter().chain(numbered).find(is_usable).unwrap_or_default()
}

fn saved(file: &FilePayload, bytes: &[u8], project: &Path) -> Result<String> {
    let path = place_for(file_name(&file.name), |path| {
        let path = project.join(path);
        !path.exists() || std::fs::read(path).is_ok_and(|old| old == bytes)
    });
    write_atomically(&project.join(&path), bytes)?;
    Ok(text(&path))
}

/// Playwright takes a folder only by its path.
fn saved_folder(files: &[FilePayload], project: &Path) -> Result<String> {
    let name = files.first().and_then(|file| file.name.split('/').next()).unwrap_or_default();
    let path = place_for(file_name(name), |path| !project.join(path).exists());
    for file in files {
        let inside: PathBuf = file.name.split('/').skip(1).map(file_name).collect();
        write_atomically(&project.join(&path).join(inside), &decoded(file))?;
    }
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

    pub(super) fn keep_files(&mut self, files: Option<&[FilePayload]>, is_folder: bool) {
        let project = self.session.policy().project();
        let argument = match files {
            Some(files) if is_folder => saved_folder(files, project),
            Some(files) => with_contents(files, project),
            None => Err(Failure::over_limit("It is over 50 MB, or could not be read.")),
        };
        match argument {
            Ok(argument) => self.set_files(&argument),
            Err(failure) => self.session.log().print(
                "notice",
                &format!("An upload was not kept. {failure} Copy it to {FOLDER}, where its step looks for it."),
            ),
        }
    }

    fn set_files(&mut self, argument: &str) {
        let Some(Last { kind: Kind::Upload(method), .. }) = &self.last else { return };
        let call = format!("{method}({argument})");
        self.amend(|wording| *wording.sequel.as_mut().unwrap_or(&mut wording.call) = call);
    }
}
