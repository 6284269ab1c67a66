//! `footlight mcp`: MCP on standard input and output, with a console in which to watch.

use super::hosting::{Host, app_at};
use crate::cli::McpArgs;
use crate::error::Result;
use std::process::ExitCode;

/// The browser starts at the first call, since a host starts all of its servers whether or not they are used.
pub async fn mcp(args: McpArgs) -> Result<ExitCode> {
    let (host, stopped) = (Host::listen(&args.server, 0).await?, super::signals::shutdown_signal()?);
    let url = args.url.as_deref().unwrap_or("about:blank");
    let app = app_at(&host, Some(url), &args.server, &args.session).await?;
    // Standard output is the protocol's.
    eprintln!("Watch at {}", host.url());
    // The address with its token is for the person, and not for a model.
    let server = app.mcp_server(Some(host.url()).filter(|url| !url.contains('?')));
    tokio::spawn(host.serve(app.clone()));
    let result = tokio::select! {
        result = server.serve_stdio() => result,
        () = stopped => Ok(()),
    };
    app.sessions.shut_down().await;
    Ok(result.map(|()| ExitCode::SUCCESS)?)
}
