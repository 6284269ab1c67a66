use super::{Alternative, Selector};
use footlight_driver::{Condition, ConditionKind};
use footlight_protocol::ErrorCode;

const PIECES: &[&str] = &[
    "text", "nth", "key", "role", "Button", "=", "*=", "&", "|", "[", "]", "\"", "'", "\\", " ", "\n", "2", "é", "😀",
    "-",
];

/// `FUZZ_ROUNDS` makes a longer run.
fn rounds() -> usize {
    std::env::var("FUZZ_ROUNDS").ok().and_then(|rounds| rounds.parse().ok()).unwrap_or(5000)
}

fn noise(random: &mut fastrand::Rng) -> String {
    (0..random.usize(..12)).map(|_| PIECES[random.usize(..PIECES.len())]).collect()
}

fn alternatives(text: &str) -> Vec<Alternative> {
    text.parse::<Selector>().unwrap_or_else(|failure| panic!("{failure}")).alternatives
}

#[test]
fn forms_that_mean_the_same() {
    for (one, other) in [
        ("Button[text=\"Save\"]", "type=Button & text='Save'"),
        ("Button[text=Save][nth=1]|Input", "type = Button&text=Save & nth=1 | type=Input"),
        ("[key=a & date='1']", "key=a & date=1"),
        ("text=Log in ", "text=\"Log in\""),
        ("text=it's", r"text='it\'s'"),
    ] {
        assert_eq!(alternatives(one), alternatives(other), "{one}");
    }
    let sizes: Vec<_> = alternatives("key=a | key=b & text=c").iter().map(|it| it.conditions.len()).collect();
    assert_eq!(sizes, [1, 2]);
}

#[test]
fn a_mistake_is_pointed_at() {
    for (text, column) in [
        ("", 1),
        ("text=\"Save", 6),
        ("key=a & & key=b", 9),
        ("key=a |", 8),
        ("key=", 5),
        ("nth=two", 5),
        ("Button[text=a", 14),
        ("text=\"é\" key=b", 10),
        ("role=button text=Save", 17),
        ("#save", 1),
        ("save", 5),
    ] {
        let failure = text.parse::<Selector>().unwrap_err();
        assert_eq!((failure.code, failure.details.column), (ErrorCode::InvalidSelector, Some(column)), "{text}");
    }
}

#[test]
fn any_value_comes_back_from_its_quotes() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..rounds() {
        let (value, mark) = (noise(&mut random), if random.bool() { "\"" } else { "'" });
        let quoted = value.replace('\\', "\\\\").replace(mark, &format!("\\{mark}"));
        let conditions =
            vec![Condition::new(ConditionKind::Type, "Tile"), Condition::new(ConditionKind::Label, &value)];
        assert_eq!(alternatives(&format!("Tile[label={mark}{quoted}{mark}]")), [Alternative { conditions, nth: None }]);
    }
}

#[test]
fn any_text_is_read_or_refused_at_one_of_its_columns() {
    let (mut random, mut read) = (fastrand::Rng::with_seed(8), 0);
    for _ in 0..rounds() {
        let text = noise(&mut random);
        match text.parse::<Selector>() {
            Ok(_) => read += 1,
            Err(failure) => {
                let column = failure.details.column.unwrap();
                assert!((1..=text.chars().count() + 1).contains(&column), "{text:?}: {failure}");
            }
        }
    }
    assert!(read > 0);
}
