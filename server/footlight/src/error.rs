//! Bad usage or set-up: what ends a command with exit code 2.

use std::net::SocketAddr;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error("{name}: {problem}")]
    Setting { name: &'static str, problem: String },
    #[error("{}: {problem}", path.display())]
    File { path: PathBuf, problem: String },
    #[error("Port {0} is taken. Is Footlight running already? Choose another with --port, or let --port 0 pick one.")]
    PortTaken(u16),
    #[error("Cannot listen on {address}: {cause}")]
    Listen { address: SocketAddr, cause: std::io::Error },
    #[error("--host {0} opens the console, and so the browser, to other machines. Give a --token too.")]
    TokenNeeded(String),
    #[error(transparent)]
    Session(#[from] footlight_protocol::Failure),
    #[error(transparent)]
    Run(#[from] footlight_suite::run::RunError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl SetupError {
    pub fn setting(name: &'static str, problem: impl ToString) -> Self {
        Self::Setting { name, problem: problem.to_string() }
    }

    pub fn file(path: impl Into<PathBuf>, problem: impl ToString) -> Self {
        Self::File { path: path.into(), problem: problem.to_string() }
    }
}

pub type Result<T = ()> = std::result::Result<T, SetupError>;
