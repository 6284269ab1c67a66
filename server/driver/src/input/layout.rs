//! The US keyboard, by every name that Playwright knows a key by.

use std::collections::HashMap;
use std::sync::LazyLock;

pub(super) const NUMPAD: u8 = 3;

#[derive(Debug, Clone)]
pub(super) struct Key {
    pub key: String,
    pub code: String,
    pub key_code: u16,
    pub location: u8,
    /// What it gives with Shift, when it was named by its code.
    pub shifted: Option<String>,
}

impl Key {
    pub fn text(&self) -> &str {
        match self.key.as_str() {
            "Enter" => "\r",
            key if key.chars().count() == 1 => key,
            _ => "",
        }
    }
}

const NAMED: &[(&str, u16)] = &[
    ("Backspace", 8),
    ("Tab", 9),
    ("Enter", 13),
    ("Pause", 19),
    ("CapsLock", 20),
    ("Escape", 27),
    ("PageUp", 33),
    ("PageDown", 34),
    ("End", 35),
    ("Home", 36),
    ("ArrowLeft", 37),
    ("ArrowUp", 38),
    ("ArrowRight", 39),
    ("ArrowDown", 40),
    ("PrintScreen", 44),
    ("Insert", 45),
    ("Delete", 46),
    ("ContextMenu", 93),
    ("NumLock", 144),
    ("ScrollLock", 145),
    ("AudioVolumeMute", 173),
    ("AudioVolumeDown", 174),
    ("AudioVolumeUp", 175),
    ("MediaTrackNext", 176),
    ("MediaTrackPrevious", 177),
    ("MediaPlayPause", 179),
    ("AltGraph", 225),
];

const PUNCTUATION: &[(&str, u16, char, char)] = &[
    ("Semicolon", 186, ';', ':'),
    ("Equal", 187, '=', '+'),
    ("Comma", 188, ',', '<'),
    ("Minus", 189, '-', '_'),
    ("Period", 190, '.', '>'),
    ("Slash", 191, '/', '?'),
    ("Backquote", 192, '`', '~'),
    ("BracketLeft", 219, '[', '{'),
    ("Backslash", 220, '\\', '|'),
    ("BracketRight", 221, ']', '}'),
    ("Quote", 222, '\'', '"'),
];

/// With Num Lock off: the code after `Numpad`, its key code, its key, and its key with Shift.
const KEYPAD: &[(&str, u16, &str, &str)] = &[
    ("0", 45, "Insert", "0"),
    ("1", 35, "End", "1"),
    ("2", 40, "ArrowDown", "2"),
    ("3", 34, "PageDown", "3"),
    ("4", 37, "ArrowLeft", "4"),
    ("5", 12, "Clear", "5"),
    ("6", 39, "ArrowRight", "6"),
    ("7", 36, "Home", "7"),
    ("8", 38, "ArrowUp", "8"),
    ("9", 33, "PageUp", "9"),
    ("Decimal", 46, "Delete", "."),
    ("Enter", 13, "Enter", "Enter"),
    ("Multiply", 106, "*", "*"),
    ("Add", 107, "+", "+"),
    ("Subtract", 109, "-", "-"),
    ("Divide", 111, "/", "/"),
];

static LAYOUT: LazyLock<HashMap<String, Key>> = LazyLock::new(|| {
    let mut layout = HashMap::new();
    let key = |key: &str, code: &str, key_code, location| Key {
        key: key.into(),
        code: code.into(),
        key_code,
        location,
        shifted: None,
    };

    let letters = ('A'..='Z').map(|upper| (format!("Key{upper}"), upper as u16, upper.to_ascii_lowercase(), upper));
    let digits =
        ('0'..='9').zip(")!@#$%^&*(".chars()).map(|(digit, sign)| (format!("Digit{digit}"), digit as u16, digit, sign));
    let signs = PUNCTUATION.iter().map(|&(code, key_code, plain, shifted)| (code.to_owned(), key_code, plain, shifted));
    for (code, key_code, plain, shifted) in letters.chain(digits).chain(signs).chain([("Space".into(), 32, ' ', ' ')]) {
        let [plain, shifted] = [plain, shifted].map(|character| key(&character.to_string(), &code, key_code, 0));
        layout.insert(code, Key { shifted: Some(shifted.key.clone()), ..plain.clone() });
        layout.extend([plain, shifted].map(|key| (key.key.clone(), key)));
    }
    let function_keys = (1..=12).map(|number| (format!("F{number}"), 111 + number));
    for (name, key_code) in NAMED.iter().map(|&(name, key_code)| (name.to_owned(), key_code)).chain(function_keys) {
        layout.insert(name.clone(), key(&name, &name, key_code, 0));
    }
    for (name, key_code) in [("Shift", 16), ("Control", 17), ("Alt", 18), ("Meta", 91)] {
        let left = key(name, &format!("{name}Left"), key_code, 1);
        let right = key(name, &format!("{name}Right"), key_code + u16::from(name == "Meta"), 2);
        layout.extend([(name.to_owned(), left.clone()), (left.code.clone(), left), (right.code.clone(), right)]);
    }
    for &(suffix, key_code, plain, shifted) in KEYPAD {
        let code = format!("Numpad{suffix}");
        layout.insert(code.clone(), Key { shifted: Some(shifted.into()), ..key(plain, &code, key_code, NUMPAD) });
    }
    layout.extend(["\n", "\r"].map(|line_end| (line_end.to_owned(), key("Enter", "Enter", 13, 0))));
    layout
});

/// Shift makes the keypad's keys digits, which have key codes of their own.
pub(super) fn shifted_key_code(key: &Key, shifted: &str) -> u16 {
    match (key.location, shifted.parse::<u16>()) {
        (NUMPAD, Ok(digit)) => 96 + digit,
        (NUMPAD, _) if shifted == "." => 110,
        _ => key.key_code,
    }
}

pub(super) fn find(name: &str) -> Option<&'static Key> {
    LAYOUT.get(if name == "ControlOrMeta" { super::Modifier::ControlOrMeta.key() } else { name })
}

/// On macOS, editing shortcuts are handled above the page, so a synthetic key must name its command.
pub(super) fn mac_command(modifiers: &str, code: &str) -> Option<&'static str> {
    Some(match (modifiers, code) {
        ("Meta", "KeyA") => "selectAll",
        ("Meta", "KeyC") => "copy",
        ("Meta", "KeyX") => "cut",
        ("Meta", "KeyV") => "paste",
        ("Meta", "KeyZ") => "undo",
        ("MetaShift", "KeyZ") => "redo",
        ("Meta", "Backspace") => "deleteToBeginningOfLine",
        ("Meta", "ArrowLeft") => "moveToLeftEndOfLine",
        ("Meta", "ArrowRight") => "moveToRightEndOfLine",
        ("Meta", "ArrowUp") => "moveToBeginningOfDocument",
        ("Meta", "ArrowDown") => "moveToEndOfDocument",
        ("MetaShift", "ArrowLeft") => "moveToLeftEndOfLineAndModifySelection",
        ("MetaShift", "ArrowRight") => "moveToRightEndOfLineAndModifySelection",
        ("Alt", "Backspace") => "deleteWordBackward",
        ("Alt", "Delete") => "deleteWordForward",
        ("Alt", "ArrowLeft") => "moveWordLeft",
        ("Alt", "ArrowRight") => "moveWordRight",
        ("AltShift", "ArrowLeft") => "moveWordLeftAndModifySelection",
        ("AltShift", "ArrowRight") => "moveWordRightAndModifySelection",
        _ => return None,
    })
}
