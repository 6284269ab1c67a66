//! The jobs by which spec files are run. `runtime/src/tests/contract.ts` explains them.

use footlight_protocol::{Failure, Id};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub type Environment = BTreeMap<String, String>;

#[derive(Debug, Clone, Serialize)]
pub struct Under {
    pub config: Option<PathBuf>,
    pub project: usize,
    pub r#use: Map<String, Value>,
    pub workers: usize,
    pub retries: Option<u32>,
    pub shard: Option<(usize, usize)>,
}

#[derive(Clone, Copy, Serialize)]
pub struct TestName<'a> {
    pub titles: &'a [String],
    pub index: usize,
}

#[derive(Serialize)]
#[serde(tag = "op", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Job<'a> {
    Config {
        file: Option<&'a Path>,
    },
    List {
        file: &'a Path,
        under: &'a Under,
    },
    Test {
        file: &'a Path,
        under: &'a Under,
        test: TestName<'a>,
        next: Option<TestName<'a>>,
        retry: u32,
        worker_index: usize,
        parallel_index: usize,
        debug: bool,
        halt_at_end: bool,
    },
    Resume,
    Environment,
    Inherit {
        environment: &'a Environment,
    },
    Use {
        under: &'a Under,
    },
    ShutDown,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    pub index: usize,
    pub name: String,
    pub test_dir: PathBuf,
    pub names_test_dir: bool,
    pub respect_git_ignore: bool,
    pub test_match: Vec<String>,
    pub test_ignore: Vec<String>,
    pub timeout: f64,
    pub expect_timeout: f64,
    pub action_timeout: f64,
    pub retries: u32,
    #[serde(rename = "baseURL")]
    pub base_url: Option<String>,
    pub refused: Vec<String>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WebServer {
    pub command: String,
    pub name: Option<String>,
    pub url: Option<String>,
    pub port: Option<u16>,
    pub cwd: PathBuf,
    pub env: Environment,
    pub timeout: f64,
    pub reuse_existing_server: bool,
    pub shows_stdout: bool,
    pub shows_stderr: bool,
    #[serde(rename = "ignoreHTTPSErrors")]
    pub ignore_https_errors: bool,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Config {
    pub projects: Vec<Project>,
    pub workers: Value,
    pub forbid_only: bool,
    pub global_timeout: f64,
    pub web_servers: Vec<WebServer>,
    pub refused: Vec<String>,
    pub left_aside: Vec<String>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct Place {
    pub file: PathBuf,
    pub line: usize,
    pub column: usize,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ListedTest {
    pub titles: Vec<String>,
    pub tags: Vec<String>,
    pub line: usize,
    pub describe_lines: Vec<usize>,
    pub only: bool,
    pub skipped: bool,
    pub group: usize,
    pub serial: Option<usize>,
    pub retries: Option<u32>,
}

#[derive(Debug, Clone, Deserialize)]
pub struct TestError {
    #[serde(flatten)]
    pub failure: Failure,
    pub stack: Vec<Place>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TestStep {
    pub title: String,
    pub depth: usize,
    pub duration_ms: f64,
    pub failed: bool,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Attachment {
    pub name: String,
    pub content_type: String,
    pub base64: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum HaltCause {
    Pause,
    Failure,
    End,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum TestStatus {
    Passed,
    Failed,
    Skipped,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "state", rename_all = "camelCase")]
pub enum TestProgress {
    Halted {
        why: HaltCause,
        page: Option<Id>,
        stack: Vec<Place>,
        error: Option<TestError>,
    },
    Finished {
        status: TestStatus,
        errors: Vec<TestError>,
        steps: Vec<TestStep>,
        attachments: Vec<Attachment>,
        #[serde(default)]
        blocked: Vec<Vec<String>>,
    },
}
