// What the manual shows and the tests do not run, each with its reason.

/** They are still parsed, and the flags and the paths of the checkout that they name must exist. */
export const COMMANDS_NOT_RUN = [
  { like: /^(scripts\/|cargo |rustup )/, because: 'It builds Footlight.' },
  { like: /^(\w+=\S+ )*node --import tsx /, because: 'It is a test or a benchmark itself.' },
  { like: /^(sha256sum|tar|cp) .*footlight-\*/, because: 'e2e/install/release.test.ts runs it.' },
  { like: /^(export \w+_API_KEY=|llama-server )/, because: 'A mock stands in for the model.' },
  { like: /^(npm (pack|install)|pip install) /, because: 'e2e/agents/clients.test.ts installs the clients so.' },
  { like: /^(claude|codex) mcp add /, because: 'It sets up a host. What the host would start is run.' },
  { like: /^footlight debug -- pytest/, because: 'e2e/debug/pytest.test.ts installs pytest and runs it so.' },
  { like: /^footlight (trace|explain) /, because: 'e2e/trace makes traces, and runs it on them.' },
  { like: /^footlight .*--mcp-server /, because: "It starts another maker's server, with a browser of its own." },
];

export const BLOCKS_NOT_RUN = [
  { page: 'docs/architecture.md', has: 'page engine', because: 'It is a diagram.' },
  { page: 'docs/flutter.md', has: 'Semantics(', because: 'It is Dart, and the tests have no Dart SDK.' },
];
