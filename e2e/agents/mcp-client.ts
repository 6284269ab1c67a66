// The official MCP client, connected to Footlight on stdio or over HTTP.
import assert from 'node:assert/strict';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { Owner } from '../server/harness';
import { eventually } from '../support/deadline';
import { BINARY } from '../support/product';

export interface Answer {
  text: string;
  /** The Playwright that it begins with. */
  code: string | undefined;
  image: Buffer | undefined;
}

export class Mcp {
  /** The names of the tools that have worked, and the text of every answer. */
  readonly used = new Set<string>();
  readonly heard: string[] = [];

  private constructor(readonly client: Client) {}

  private static async over(owner: Owner, transport: Transport): Promise<Mcp> {
    const client = new Client({ name: 'test', version: '1' });
    owner.after(() => client.close());
    await client.connect(transport);
    return new Mcp(client);
  }

  static overHttp(owner: Owner, url: string, headers?: Record<string, string>): Promise<Mcp> {
    return Mcp.over(owner, new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  }

  static async onStdio(owner: Owner, cwd: string, args: string[], variables: Record<string, string> = {}) {
    const env = { ...(process.env as Record<string, string>), ...variables };
    const transport = new StdioClientTransport({ command: BINARY, args: ['mcp', ...args], cwd, env, stderr: 'pipe' });
    let stderr = '';
    transport.stderr?.on('data', (text: Buffer) => (stderr += text.toString()));
    const mcp = await Mcp.over(owner, transport);
    const [consoleUrl] = await eventually("the console's address", () =>
      /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(stderr),
    );
    return { mcp, consoleUrl };
  }

  private async answer(name: string, input: Record<string, unknown>, isError: boolean): Promise<Answer> {
    const result = (await this.client.callTool({ name, arguments: input })) as CallToolResult;
    const text = result.content.map(part => (part.type === 'text' ? part.text : '')).join('');
    this.heard.push(text);
    assert.equal(result.isError ?? false, isError, `${name} ${JSON.stringify(input)}: ${text}`);
    const image = result.content.find(part => part.type === 'image');
    return { text, code: /^```js\n([^]*?)\n```/.exec(text)?.[1], image: image && Buffer.from(image.data, 'base64') };
  }

  /** The call must work. */
  async use(name: string, input: Record<string, unknown> = {}): Promise<Answer> {
    const answer = await this.answer(name, input, false);
    this.used.add(name);
    return answer;
  }

  /** The call must fail. Gives what it says. */
  async refused(name: string, input: Record<string, unknown> = {}): Promise<string> {
    return (await this.answer(name, input, true)).text;
  }
}
