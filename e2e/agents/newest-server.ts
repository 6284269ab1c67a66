// An MCP server on stdio that speaks only the protocol of 2026-07-28, and answers only with structured content.
import { createInterface } from 'node:readline';

const VERSION = '2026-07-28';
const CACHING = { ttlMs: 0, cacheScope: 'private' };
const RESULTS: Record<string, object> = {
  'server/discover': { supportedVersions: [VERSION], capabilities: { tools: {} }, ...CACHING },
  'tools/list': { tools: [{ name: 'stock', inputSchema: { type: 'object', properties: {} } }], ...CACHING },
  'tools/call': { content: [], structuredContent: { hats: 7 } },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const result = params?._meta?.['io.modelcontextprotocol/protocolVersion'] === VERSION && RESULTS[method];
  const error = { code: -32601, message: `This server speaks only ${VERSION}.` };
  const answer = result ? { result: { resultType: 'complete', ...result } } : { error };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}
