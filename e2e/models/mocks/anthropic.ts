// Anthropic's Messages API, with the rules of the models that always think.
import { createHash } from 'node:crypto';
import {
  checkCount,
  checkFields,
  checkImage,
  checkInputSchema,
  checkPairing,
  checkToolNames,
  demand,
  filledList,
  isObject,
} from './checks';
import { inputText, type Json, type Prompt, Rejection, retryHeader, tokensOf, type Wire } from './wire';

const MODEL = 'claude-opus-5-5';
/** What it may think through before it says a word. */
const THINKING_TOKENS = 12_000;
const VERSIONS = ['2023-06-01', '2026-10-21'];
const REQUEST_FIELDS = `
  model! max_tokens! messages! cache_control metadata output_config service_tier stop_sequences stream system thinking
  tool_choice tools`;
const BLOCK_FIELDS: Record<string, string> = {
  'user text': 'type! text! cache_control citations',
  'user image': 'type! source! cache_control',
  'user tool_result': 'type! tool_use_id! content is_error cache_control',
  'assistant text': 'type! text! cache_control citations',
  'assistant tool_use': 'type! id! name! input! cache_control',
  'assistant thinking': 'type! thinking! signature!',
};
const ERROR_TYPES: Record<number, string> = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  404: 'not_found_error',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

/** A thinking block is valid only after the very prompt that it was an answer to. */
function signatureAfter({ system, tools }: Json, messages: Json[]): string {
  const prefix = JSON.stringify([system, tools, messages], (key, value) =>
    key === 'cache_control' ? undefined : value,
  );
  return createHash('sha256').update(prefix).digest('base64');
}

function readBlocks(content: Json, role: string, where: string): Json[] {
  const blocks = typeof content === 'string' ? [{ type: 'text', text: content }] : filledList(content, where);
  for (const block of blocks) {
    const fields = BLOCK_FIELDS[`${role} ${block.type}`];
    demand(fields, `${where}: a ${block.type} block cannot be in a message of the ${role}`);
    checkFields(block, where, fields);
    if (block.type === 'text') demand(block.text.trim(), `${where}: text content blocks must be non-empty`);
    if (block.type === 'tool_use')
      demand(isObject(block.input) && /^[\w-]+$/.test(block.id), `${where}: invalid tool_use input or id`);
    if (block.type === 'tool_result')
      demand(!block.is_error || block.content?.length, `${where}: an error's content cannot be empty`);
    if (block.type !== 'image') continue;
    checkFields(block.source, `${where}.source`, 'type! media_type! data!');
    checkImage(block.source.media_type, block.source.data, where);
  }
  return blocks;
}

const ofType = (blocks: Json[], type: string) => blocks.filter(block => block.type === type);
const textOf = (blocks: Json[]) =>
  ofType(blocks, 'text')
    .map(block => block.text)
    .join('\n');

function readInputs(blocks: Json[], where: string): Prompt['inputs'] {
  const results = ofType(blocks, 'tool_result');
  demand(
    results.every((block, at) => blocks[at] === block),
    `${where}: tool_result blocks must come first`,
  );
  const input = (from: 'user' | 'tool', parts: Json[]) => ({
    from,
    text: textOf(parts),
    images: ofType(parts, 'image').length,
  });
  const rest = blocks.slice(results.length);
  return [
    ...results.map(({ content }) => input('tool', content?.length ? readBlocks(content, 'user', where) : [])),
    ...(rest.length ? [input('user', rest)] : []),
  ];
}

function readMessages(body: Json): Prompt['inputs'] {
  const messages = filledList(body.messages, 'messages');
  demand(
    messages.at(-1).role === 'user',
    'This model does not support prefill. The conversation must end with a user message.',
  );
  let calls: string[] = [];
  const ids = new Set<string>();
  return messages.flatMap((message, at) => {
    const where = `messages.${at}`;
    checkFields(message, where, 'role! content!');
    const blocks = readBlocks(message.content, message.role, where);
    checkPairing(
      calls,
      ofType(blocks, 'tool_result').map(block => block.tool_use_id),
      where,
    );
    calls = ofType(blocks, 'tool_use').map(block => block.id);
    for (const id of calls) demand(!ids.has(id) && ids.add(id), `${where}: tool_use ids must be unique`);
    for (const { signature } of ofType(blocks, 'thinking'))
      demand(
        signature === signatureAfter(body, messages.slice(0, at)),
        `${where}: The thinking block is bound to a different conversation.`,
      );
    return message.role === 'user' ? readInputs(blocks, where) : [];
  });
}

function readTool(tool: Json, at: number): string {
  checkFields(
    tool,
    `tools.${at}`,
    'name! input_schema! description type strict cache_control input_examples eager_input_streaming',
  );
  checkInputSchema(tool.input_schema, `tools.${at}.input_schema`);
  return tool.name;
}

let lastId = 0;

const event = (type: string, fields: object = {}) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
const errorBody = (status: number, message?: string) => ({
  error: { type: ERROR_TYPES[status] ?? 'api_error', message },
});

export const anthropic: Wire = {
  provider: 'anthropic',
  model: MODEL,
  basePath: '',
  keyVariable: 'ANTHROPIC_API_KEY',

  read({ url, headers, body }, key) {
    if (url.pathname !== '/v1/messages') throw new Rejection(404, 'Not found');
    if (headers['x-api-key'] !== key && headers.authorization !== `Bearer ${key}`)
      throw new Rejection(401, 'invalid x-api-key');
    demand(VERSIONS.includes(String(headers['anthropic-version'])), 'anthropic-version: header is required');
    checkFields(body, 'request', REQUEST_FIELDS);
    if (body.model !== MODEL) throw new Rejection(404, `model: ${body.model}`);
    checkCount(body.max_tokens, 'max_tokens', 128_000);
    demand(JSON.stringify(body).split('"cache_control"').length <= 5, 'A maximum of 4 blocks may have cache_control.');
    demand(body.stream === true, 'This mock only streams.');
    demand(
      (body.thinking?.type ?? 'adaptive') === 'adaptive',
      `thinking.type.${body.thinking?.type} is not supported for this model.`,
    );
    if ('tool_choice' in body) checkFields(body.tool_choice, 'tool_choice', 'type! name disable_parallel_tool_use');
    demand(
      /^(auto|none)$/.test(body.tool_choice?.type ?? 'auto'),
      'tool_choice: forced tool use is not supported for this model.',
    );
    return {
      system: body.system?.length ? textOf(readBlocks(body.system, 'user', 'system')) : '',
      tools: checkToolNames((body.tools ?? []).map(readTool), /^[\w-]{1,128}$/),
      inputs: readMessages(body),
    };
  },

  stream({ text, calls = [], usage, fault }, { body }) {
    let index = 0;
    const block = (start: object, deltas: object[]) => [
      event('content_block_start', { index, content_block: start }),
      ...deltas.map(delta => event('content_block_delta', { index, delta })),
      event('content_block_stop', { index: index++ }),
    ];
    const counts = { input_tokens: usage.input, cache_creation_input_tokens: 0, cache_read_input_tokens: 0 };
    const message = {
      id: 'msg_1',
      type: 'message',
      role: 'assistant',
      model: MODEL,
      content: [],
      stop_reason: null,
      stop_sequence: null,
    };
    const signature = signatureAfter(body, body.messages);
    const isCutOff = fault === 'cutOff' || body.max_tokens < THINKING_TOKENS;
    const stopReason = isCutOff ? 'max_tokens' : calls.length ? 'tool_use' : 'end_turn';
    return {
      opening: [
        event('message_start', { message: { ...message, usage: { ...counts, output_tokens: 1 } } }),
        ...block({ type: 'thinking', thinking: '', signature: '' }, [{ type: 'signature_delta', signature }]),
        event('ping'),
        ...(text
          ? block(
              { type: 'text', text: '' },
              tokensOf(text).map(piece => ({ type: 'text_delta', text: piece })),
            )
          : []),
      ],
      calls: calls.flatMap(call => {
        // A call with no input streams only the empty piece.
        const pieces = ['', ...tokensOf(inputText(call).replace(/^\{\}$/, ''))];
        const start = { type: 'tool_use', id: `toolu_${++lastId}`, name: call.name, input: {} };
        return block(
          start,
          pieces.map(piece => ({ type: 'input_json_delta', partial_json: piece })),
        );
      }),
      ending: [
        // These counts are totals, and not additions to those at the start.
        event('message_delta', {
          delta: { stop_reason: stopReason, stop_sequence: null },
          usage: { ...counts, output_tokens: usage.output },
        }),
        event('message_stop'),
      ],
      error: event('error', errorBody(529, 'Overloaded')),
    };
  },

  describe: failure => ({
    body: { type: 'error', ...errorBody(failure.status, failure.message), request_id: 'req_1' },
    headers: retryHeader(failure),
  }),
};
