//! `__native`: the few things that the runtime cannot do in JavaScript. None reaches outside the process but `send`.

use super::compile::Positions;
use super::watchdog::Watchdog;
use footlight_protocol::code;
use footlight_protocol::locator::{Step, only_visible};
use rquickjs::function::Opt;
use rquickjs::{CatchResultExt, Coerced, Ctx, Exception, Function, Object, String as Text, TypedArray};
use serde_json::json;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;
use url::{Url, quirks};

/// What an entry is called in a stack trace, before its id.
pub const ENTRY_FILE: &str = "entry-";

/// The id and the source map of the newest entry.
pub type SourceMap = Rc<RefCell<Option<(u64, Positions)>>>;

pub fn install<'js>(ctx: &Ctx<'js>, epoch: Instant, map: SourceMap, watchdog: Arc<Watchdog>) -> rquickjs::Result<()> {
    let native = Object::new(ctx.clone())?;
    macro_rules! define {
        ($name:literal, $function:expr) => {
            native.set($name, Function::new(ctx.clone(), $function)?)?
        };
    }
    define!("send", move |message: String, body: Option<TypedArray<'js, u8>>| {
        if message.starts_with(r#"{"type":"done""#) {
            watchdog.end_entry();
        }
        match body {
            Some(body) => with_bytes(&body, |bytes| super::send_with_body(&message, bytes)),
            None => super::send(&message),
        }
    });
    define!("now", move || epoch.elapsed().as_secs_f64() * 1000.0);
    define!("printLocator", |ctx: Ctx<'js>, steps: String, language: Opt<Option<String>>| {
        print_locator(&steps, language.0.flatten()).map_err(|error| refuse_locator(&ctx, &error))
    });
    define!("onlyVisible", |ctx: Ctx<'js>, steps: String| {
        let steps = serde_json::from_str::<Vec<Step>>(&steps).map_err(|error| refuse_locator(&ctx, &error));
        steps.map(|steps| json!(only_visible(&steps)).to_string())
    });
    define!("parseUrl", |url: String, base: Option<String>| {
        let base = base.map(|base| Url::parse(&base)).transpose().ok()?;
        Url::options().base_url(base.as_ref()).parse(&url).ok().as_ref().map(url_parts)
    });
    define!("loadJest", |ctx: Ctx<'js>| {
        super::evaluate(&ctx, footlight_driver::bundle!("jest.js"), "footlight".to_owned())
    });
    define!("parses", |code: String| super::compile::parses(&code));
    define!("parseYaml", |text: String| super::yaml::parse(&text).map(|value| value.to_string()));
    define!("collator", |ctx: Ctx<'js>, options: String| {
        let collator = super::collation::collator(&options);
        let collator = collator.map_err(|error| Exception::throw_range(&ctx, &error.to_string()))?;
        Function::new(ctx, move |left: Coerced<Text<'js>>, right: Coerced<Text<'js>>| {
            let (left, right) = (left.0.to_cstring()?, right.0.to_cstring()?);
            rquickjs::Result::Ok(collator.compare_utf8(left.as_bytes(), right.as_bytes()) as i32)
        })
    });
    define!("updateUrl", |href: String, part: String, value: String| update_url(&href, &part, &value));
    define!("encodeUtf8", |ctx: Ctx<'js>, text: Text<'js>| TypedArray::<u8>::new_copy(
        ctx,
        text.to_cstring()?.as_bytes()
    ));
    define!("decodeUtf8", |ctx: Ctx<'js>, array: TypedArray<'js, u8>| {
        with_bytes(&array, |bytes| Text::from_str(ctx, &String::from_utf8_lossy(bytes)))
    });
    define!("locate", move |stack: String| {
        let (line, column) = locate(&stack, map.borrow().as_ref()?)?;
        Some(json!({ "line": line, "column": column }).to_string())
    });
    let modules = Rc::new(RefCell::new(HashMap::<String, Positions>::new()));
    let known = modules.clone();
    define!("compileModule", move |ctx: Ctx<'js>, path: String, source: String| {
        let refuse = |place: (u32, u32), message: &str| {
            Exception::throw_syntax(&ctx, &format!("{path}:{}:{}: {message}", place.0, place.1))
        };
        let compiled = super::module::compile_module(&source).map_err(|failure| {
            let message = failure.message.trim_start_matches("SyntaxError: ");
            refuse(failure.position().unwrap_or((1, 1)), message.split(" (line ").next().unwrap_or_default())
        })?;
        known.borrow_mut().insert(path.clone(), compiled.positions);
        let body = super::evaluate(&ctx, &compiled.function, path.clone()).catch(&ctx).map_err(|error| {
            let (message, stack) = super::describe(&error);
            let place = frames(&stack, &known.borrow()).first().map_or((1, 1), |(_, place)| *place);
            refuse(
                place,
                &format!("{message}. Footlight supports neither decorators nor await at the top level of a file."),
            )
        })?;
        let module = Object::new(ctx.clone())?;
        module.set("body", body)?;
        module.set("dependencies", compiled.dependencies)?;
        rquickjs::Result::Ok(module)
    });
    define!("frames", move |stack: String| {
        let place = |(file, (line, column))| json!({ "file": file, "line": line, "column": column });
        json!(frames(&stack, &modules.borrow()).into_iter().map(place).collect::<Vec<_>>()).to_string()
    });
    ctx.globals().set("__native", native)
}

/// `read` must run no JavaScript.
fn with_bytes<T>(array: &TypedArray<u8>, read: impl FnOnce(&[u8]) -> T) -> T {
    // SAFETY: no JavaScript runs while the slice is held, so the buffer cannot be detached or resized.
    #[allow(unsafe_code)]
    let bytes = unsafe { array.as_bytes() };
    read(bytes.unwrap_or_default())
}

fn refuse_locator(ctx: &Ctx, error: &serde_json::Error) -> rquickjs::Error {
    Exception::throw_type(ctx, &format!("not a valid locator: {error}"))
}

fn print_locator(steps: &str, language: Option<String>) -> serde_json::Result<String> {
    let steps: Vec<Step> = serde_json::from_str(steps)?;
    Ok(match language {
        Some(language) => code::locator(&steps, serde_json::from_value(language.into())?),
        None => code::describe(&steps),
    })
}

fn url_parts(url: &Url) -> String {
    json!({
        "href": quirks::href(url), "origin": quirks::origin(url), "protocol": quirks::protocol(url),
        "username": quirks::username(url), "password": quirks::password(url),
        "host": quirks::host(url), "hostname": quirks::hostname(url), "port": quirks::port(url),
        "pathname": quirks::pathname(url), "search": quirks::search(url), "hash": quirks::hash(url),
    })
    .to_string()
}

fn update_url(href: &str, part: &str, value: &str) -> Option<String> {
    let mut url = Url::parse(href).ok()?;
    // As the standard says, a setter ignores a value that it cannot take.
    let _ = match part {
        "protocol" => quirks::set_protocol(&mut url, value),
        "username" => quirks::set_username(&mut url, value),
        "password" => quirks::set_password(&mut url, value),
        "host" => quirks::set_host(&mut url, value),
        "hostname" => quirks::set_hostname(&mut url, value),
        "port" => quirks::set_port(&mut url, value),
        _ => Ok(()),
    };
    match part {
        "pathname" => quirks::set_pathname(&mut url, value),
        "search" => quirks::set_search(&mut url, value),
        "hash" => quirks::set_hash(&mut url, value),
        _ => {}
    }
    Some(url_parts(&url))
}

/// A position means something only in the newest entry, whose text the user is looking at.
pub fn locate(stack: &str, (id, positions): &(u64, Positions)) -> Option<(u32, u32)> {
    stack.split(&format!("{ENTRY_FILE}{id}:")).skip(1).find_map(|frame| {
        let mut numbers = frame.split(|character: char| !character.is_ascii_digit()).map(str::parse);
        positions.original(numbers.next()?.ok()?, numbers.next()?.ok()?)
    })
}

/// The frames of a stack that are in modules. QuickJS writes each as `at name (file:line:column)` or `at file:line:column`.
fn frames(stack: &str, modules: &HashMap<String, Positions>) -> Vec<(String, (u32, u32))> {
    let place = |frame: &str| {
        let mut parts = frame.trim_end_matches(')').rsplitn(3, ':');
        let (column, line, rest) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?, parts.next()?);
        let (file, positions) =
            modules.iter().filter(|(file, _)| rest.ends_with(*file)).max_by_key(|(file, _)| file.len())?;
        Some((file.clone(), positions.original(line, column)?))
    };
    stack.lines().filter_map(place).collect()
}
