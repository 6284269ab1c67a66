//! `footlight eval`: one snippet, in a browser of its own.

use super::terminal::{described, say};
use crate::cli::EvalArgs;
use crate::error::{Result, SetupError};
use crate::options::absolute_url;

use footlight_protocol::call_log::{Kind, Outcome};
use footlight_protocol::{ErrorCode, Failure};
use footlight_script::Console;
use footlight_session::{BrowserKeeper, decode_text};
use serde_json::{Value, json};
use std::io::Read;
use std::process::ExitCode;
use std::sync::Arc;

pub async fn eval(args: EvalArgs) -> Result<ExitCode> {
    let code = if args.code == "-" { read_standard_input()? } else { args.code.clone() };
    let keeper = Arc::new(BrowserKeeper::new(args.session.launch_options()?));
    let interrupted = super::signals::shutdown_signal()?;
    let result = tokio::select! {
        result = run(&args, &code, &keeper) => result,
        () = interrupted => Ok(Err(Failure::new(ErrorCode::Cancelled, "Stopped."))),
    };
    let status = result.map(|result| report(&result, args.json));
    keeper.close().await;
    status
}

fn read_standard_input() -> Result<String> {
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes)?;
    decode_text(&bytes).ok_or_else(|| SetupError::setting("standard input", "this is neither UTF-8 nor UTF-16 text"))
}

async fn run(args: &EvalArgs, code: &str, keeper: &Arc<BrowserKeeper>) -> Result<footlight_session::Result<Outcome>> {
    let url = args.url.as_deref().map(|url| absolute_url("--url", url)).transpose()?;
    super::hosting::note_fresh_context(&args.session);
    let console = Console::open(keeper.clone(), args.session.session_options(url.as_deref())?).await?;
    let session = console.session();
    if let Some(url) = url
        && let Err(failure) = session.open_start_page(&url).await
    {
        return Ok(Err(Failure { message: session.secrets().mask().text(&failure.message), ..failure }));
    }
    let result = console.execute(code, args.session.timeout()).await;
    // Standard output is for the value alone.
    let (entries, _) = session.log().follow().next().await;
    entries.iter().flat_map(|entry| &entry.output).for_each(|line| eprintln!("{}", line.text));
    Ok(result)
}

fn report(result: &footlight_session::Result<Outcome>, as_json: bool) -> ExitCode {
    let text = match result {
        Ok(outcome) if as_json => Some(json!(outcome).to_string()),
        Err(failure) if as_json => Some(json!({ "error": failure }).to_string()),
        Ok(Outcome { kind: Kind::Action, .. }) => None,
        Ok(Outcome { value: Some(Value::String(text)), .. }) => Some(text.clone()),
        Ok(outcome) => Some(outcome.text()),
        Err(failure) => {
            eprintln!("{}", described(failure));
            None
        }
    };
    text.iter().for_each(|text| say(text));
    ExitCode::from(u8::from(result.is_err()))
}
