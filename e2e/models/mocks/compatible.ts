// Servers of chat completions that add rules of their own.
import { demand } from './checks';
import { openai } from './openai';
import { type HttpRequest, inputText, type Json, Rejection, type Wire } from './wire';

const repliesIn = ({ messages }: Json): Json[] => messages.filter((message: Json) => message.role === 'assistant');
const delta = (delta: object) => `data: ${JSON.stringify({ choices: [{ index: 0, delta }] })}\n\n`;

/** As OpenAI would take it: under its model's name, and without `fields` wherever they are. */
function asOpenAi(request: HttpRequest, ...fields: string[]): HttpRequest {
  const body = JSON.parse(JSON.stringify(request.body), (name, value) => (fields.includes(name) ? undefined : value));
  return { ...request, body: { ...body, model: openai.model } };
}

function withOpening(opening: object[]): Wire['stream'] {
  return (answer, request) => {
    const stream = openai.stream(answer, request);
    return { ...stream, opening: [...opening.map(delta), ...stream.opening] };
  };
}

/** As DeepSeek, Kimi and Qwen are while they think. */
export const thinking: Wire = {
  ...openai,
  model: 'qwen3-max',
  read(request, key) {
    const { body } = request;
    if (body.model !== this.model) throw new Rejection(404, `The model \`${body.model}\` does not exist.`);
    demand(!body.reasoning_effort, 'Unknown parameter.');
    demand(body.tool_choice !== 'required', 'tool_choice does not support being set to required in thinking mode');
    for (const reply of repliesIn(body))
      demand(reply.reasoning_content === 'Let me see.', 'The `reasoning_content` must be passed back to the API.');
    return openai.read(asOpenAi(request, 'reasoning_content'), key);
  },
  stream: withOpening([{ reasoning_content: 'Let me ' }, { reasoning_content: 'see.' }]),
};

const DETAILS = [
  { type: 'reasoning.text', text: 'Let me see.', index: 0 },
  { type: 'reasoning.encrypted', data: 'sealed', index: 0 },
];

/** As OpenRouter is, with a model that reads no images. */
export const router: Wire = {
  ...openai,
  model: 'google/gemini-3-pro',
  read(request, key) {
    if (JSON.stringify(request.body).includes('"image_url"'))
      throw new Rejection(404, 'No endpoints found that support image input');
    for (const reply of repliesIn(request.body))
      demand(JSON.stringify(reply.reasoning_details) === JSON.stringify(DETAILS), 'reasoning_details has changed.');
    return openai.read(asOpenAi(request, 'reasoning_details'), key);
  },
  stream: withOpening(
    [{ ...DETAILS[0], text: 'Let me ' }, { ...DETAILS[0], text: 'see.' }, DETAILS[1]].map(detail => ({
      reasoning_details: [detail],
    })),
  ),
};

let lastId = 0;

/** Its calls come whole and with no index, and the first has a signature. */
export const compatibleGemini: Wire = {
  ...openai,
  model: 'gemini-3-flash',
  read(request, key) {
    for (const { tool_calls: [call] = [] } of repliesIn(request.body)) {
      const signature = call?.extra_content?.google.thought_signature;
      demand(!call || signature === `signed-${call.id}`, 'Function call is missing a thought_signature.');
    }
    return openai.read(asOpenAi(request, 'extra_content'), key);
  },
  stream(answer, request) {
    const calls = (answer.calls ?? []).map((call, index) => {
      const id = `call_${++lastId}`;
      const signed = index ? {} : { extra_content: { google: { thought_signature: `signed-${id}` } } };
      const called = { name: call.name, arguments: inputText(call) };
      return delta({ tool_calls: [{ id, type: 'function', function: called, ...signed }] });
    });
    return { ...openai.stream(answer, request), calls };
  },
};

const DEPLOYMENT = '/openai/deployments/mine/chat/completions?api-version=2024-10-21';

export const azure: Wire = {
  ...openai,
  basePath: DEPLOYMENT,
  read({ url, headers, body }, key) {
    if (url.pathname + url.search !== DEPLOYMENT) throw new Rejection(404, 'Resource not found');
    const authorization = `Bearer ${String(headers['api-key'])}`;
    return openai.read({ url: new URL('/v1/chat/completions', url), headers: { authorization }, body }, key);
  },
};
