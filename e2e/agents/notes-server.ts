// A small MCP server on stdio, for the autopilot to use. It appends its process id and each call to the file it is given.
import { appendFileSync } from 'node:fs';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';

const note = (what: unknown) => appendFileSync(process.argv[2] as string, `${JSON.stringify(what)}\n`);
const tool = (name: string, field: string) => ({
  name,
  description: `Takes ${field}`,
  inputSchema: {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    type: 'object',
    properties: { [field]: { type: 'string' } },
    additionalProperties: false,
  },
});

const server = new Server({ name: 'notes', version: '1' }, { capabilities: { tools: {} } });
server.setRequestHandler(ListToolsRequestSchema, () => ({
  tools: [
    tool('write', 'text'),
    tool('open', 'url'),
    tool('delete_note', 'title'),
    tool('jam', 'why'),
    tool('quit', 'why'),
  ],
}));
server.setRequestHandler(CallToolRequestSchema, ({ params: { name, arguments: input } }) => {
  note([name, input]);
  if (name === 'quit') process.exit(1);
  return { isError: name === 'jam', content: [{ type: 'text', text: `Did ${name} with ${JSON.stringify(input)}` }] };
});
note(process.pid);
await server.connect(new StdioServerTransport());
