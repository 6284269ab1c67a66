// The mocks are evidence only if they refuse bad requests: each accepts a sound one, and refuses it with one flaw.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { anthropic } from './anthropic';
import { gemini } from './gemini';
import { openai } from './openai';
import { Rejection } from './wire';

const PNG = 'iVBORw0KGgo=';
const schema = () => ({ type: 'object', properties: { ref: { type: 'string' } } });

const SUITES = [
  {
    wire: openai,
    path: '/v1/chat/completions',
    headers: { authorization: 'Bearer key' },
    body: {
      model: openai.model,
      stream: true,
      tools: [{ type: 'function', function: { name: 'look', parameters: schema() } }],
      messages: [
        { role: 'user', content: 'Goal' },
        { role: 'assistant', tool_calls: [{ id: 'a', type: 'function', function: { name: 'look', arguments: '{}' } }] },
        { role: 'tool', tool_call_id: 'a', content: 'Seen' },
        { role: 'user', content: [{ type: 'image_url', image_url: { url: `data:image/png;base64,${PNG}` } }] },
      ],
    },
    flaws: [
      [/Incorrect API key/, ({ headers }) => (headers.authorization = 'Bearer other')],
      [/unknown field "system"/, ({ body }) => (body.system = 'Be brief')],
      [/max_completion_tokens/, ({ body }) => (body.max_tokens = 10)],
      [/no result/, ({ body }) => body.messages.splice(2, 1)],
      [/answers no call/, ({ body }) => body.messages.splice(1, 1)],
      [
        /only allowed for messages with role 'user'/,
        ({ body }) => (body.messages[2].content = body.messages[3].content),
      ],
      [/expected a string/, ({ body }) => (body.messages[1].tool_calls[0].function.arguments = {})],
      [/missing items/, ({ body }) => (body.tools[0].function.parameters.properties.ref.type = 'array')],
    ],
  },
  {
    wire: anthropic,
    path: '/v1/messages',
    headers: { 'x-api-key': 'key', 'anthropic-version': '2023-06-01' },
    body: {
      model: anthropic.model,
      stream: true,
      max_tokens: 100,
      tools: [{ name: 'look', input_schema: schema() }],
      messages: [
        { role: 'user', content: 'Goal' },
        { role: 'assistant', content: [{ type: 'tool_use', id: 'a', name: 'look', input: {} }] },
        {
          role: 'user',
          content: [
            { type: 'tool_result', tool_use_id: 'a', content: 'Seen' },
            { type: 'image', source: { type: 'base64', media_type: 'image/png', data: PNG } },
          ],
        },
      ],
    },
    flaws: [
      [/anthropic-version/, ({ headers }) => delete headers['anthropic-version']],
      [/max_tokens: field required/, ({ body }) => delete body.max_tokens],
      [/forced tool use/, ({ body }) => (body.tool_choice = { type: 'any' })],
      [/must be non-empty/, ({ body }) => body.messages[1].content.unshift({ type: 'text', text: ' ' })],
      [/must come first/, ({ body }) => body.messages[2].content.reverse()],
      [/no result/, ({ body }) => (body.messages[2].content[0].tool_use_id = 'b')],
      [/must end with a user/, ({ body }) => body.messages.pop()],
      [/not image\/jpeg/, ({ body }) => (body.messages[2].content[1].source.media_type = 'image/jpeg')],
      [
        /different conversation/,
        ({ body }) => body.messages[1].content.unshift({ type: 'thinking', thinking: '', signature: 'old' }),
      ],
    ],
  },
  {
    wire: gemini,
    path: `/v1beta/models/${gemini.model}:streamGenerateContent?alt=sse`,
    headers: { 'x-goog-api-key': 'key' },
    body: {
      tools: [{ functionDeclarations: [{ name: 'look', parameters: schema() }] }],
      contents: [
        { role: 'user', parts: [{ text: 'Goal' }] },
        { role: 'model', parts: [{ functionCall: { id: 'a', name: 'look' }, thoughtSignature: btoa('signed a') }] },
        {
          role: 'user',
          parts: [
            { functionResponse: { id: 'a', name: 'look', response: { output: 'Seen' } } },
            { inline_data: { mime_type: 'image/png', data: PNG } },
          ],
        },
      ],
    },
    flaws: [
      [/API key not valid/, ({ headers }) => (headers['x-goog-api-key'] = 'other')],
      [
        /"additionalProperties"/,
        ({ body }) => (body.tools[0].functionDeclarations[0].parameters.additionalProperties = false),
      ],
      [/non-empty for OBJECT/, ({ body }) => (body.tools[0].functionDeclarations[0].parameters.properties = {})],
      [/missing a thought_signature/, ({ body }) => delete body.contents[1].parts[0].thoughtSignature],
      [/Corrupted/, ({ body }) => (body.contents[1].parts[0].thoughtSignature = 'AAAA')],
      [/after a user turn/, ({ body }) => body.contents.shift()],
      [/valid role/, ({ body }) => (body.contents[1].role = 'assistant')],
      [/no result/, ({ body }) => body.contents[2].parts.shift()],
      [/response: expected an object/, ({ body }) => (body.contents[2].parts[0].functionResponse.response = 'Seen')],
    ],
  },
];

for (const { wire, path, flaws, ...sound } of SUITES) {
  const read = request => wire.read({ ...request, url: new URL(path, 'http://127.0.0.1') }, 'key');

  test(`the ${wire.provider} mock accepts a sound request`, () => {
    const inputs = [
      { from: 'user', text: 'Goal', images: 0 },
      { from: 'tool', text: 'Seen', images: 0 },
      { from: 'user', text: '', images: 1 },
    ];
    assert.deepEqual(read(sound), { system: '', tools: ['look'], inputs });
  });

  test(`the ${wire.provider} mock refuses each flaw`, () => {
    for (const [reason, spoil] of flaws) {
      const request = structuredClone(sound);
      spoil(request);
      assert.throws(
        () => read(request),
        error => error instanceof Rejection && reason.test(error.message),
        `${reason}`,
      );
    }
  });
}
