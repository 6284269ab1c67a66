// Ollama's own chat API, which drops the oldest messages that its context has no room for.
import { checkFields, checkImage, checkInputSchema, checkToolNames, demand, filledList, isObject } from './checks';
import { inputText, type Json, type Prompt, Rejection, retryHeader, tokensOf, type Wire } from './wire';

const MODEL = 'qwen3:8b';
const DEFAULT_CONTEXT = 4096;
const IMAGE_TOKENS = 768;
const MESSAGE_FIELDS = 'role! content thinking images tool_calls tool_name tool_call_id';

const tokensIn = ({ images = [], ...rest }: Json) => JSON.stringify(rest).length / 4 + images.length * IMAGE_TOKENS;

/** The system messages and the last one always stay. */
function fitting({ messages, tools = [], options }: Json): Json[] {
  const kept = [...messages];
  const size = () => [{ tools }, ...kept].reduce((sum, part) => sum + tokensIn(part), 0);
  while (size() > (options?.num_ctx ?? DEFAULT_CONTEXT)) {
    const oldest = kept.findIndex(({ role }) => role !== 'system');
    if (oldest === kept.length - 1) break;
    kept.splice(oldest, 1);
  }
  return kept;
}

function checkMessage(message: Json, at: number): void {
  checkFields(message, `messages[${at}]`, MESSAGE_FIELDS);
  demand(typeof (message.content ?? '') === 'string', 'json: cannot unmarshal array into a content of type string');
  for (const image of message.images ?? []) checkImage('image/jpeg', image, `messages[${at}].images`);
  for (const call of message.tool_calls ?? [])
    demand(isObject(call.function.arguments), 'json: cannot unmarshal string into the arguments of a tool call');
}

function readTool(tool: Json): string {
  checkInputSchema(tool.function.parameters, `function ${tool.function.name}`);
  return tool.function.name;
}

export const ollama: Wire = {
  provider: 'ollama',
  model: MODEL,
  basePath: '',

  read({ url, body }) {
    if (url.pathname !== '/api/chat') throw new Rejection(404, '404 page not found');
    if (body.model !== MODEL) throw new Rejection(404, `model '${body.model}' not found`);
    filledList(body.messages, 'messages').forEach(checkMessage);
    const prompt: Prompt = { system: '', tools: checkToolNames((body.tools ?? []).map(readTool), /^\S+$/), inputs: [] };
    for (const { role, content: text = '', images = [] } of fitting(body)) {
      if (role === 'system') prompt.system += text;
      else if (role !== 'assistant') prompt.inputs.push({ from: role, text, images: images.length });
    }
    return prompt;
  },

  stream({ text, calls = [], usage, fault }) {
    const line = (data: object) => `${JSON.stringify(data)}\n`;
    const piece = (message: object, rest: object = { done: false }) =>
      line({ model: MODEL, message: { role: 'assistant', content: '', ...message }, ...rest });
    // It parses a call before it sends it. One that it cannot parse comes as text.
    const callPiece = (name: string, input: string, index: number) => {
      try {
        return piece({ tool_calls: [{ function: { index, name, arguments: JSON.parse(input) } }] });
      } catch {
        return piece({ content: input });
      }
    };
    const counts = { prompt_eval_count: usage.input, eval_count: usage.output };
    return {
      opening: [piece({ thinking: 'Hm.' }), ...tokensOf(text).map(content => piece({ content }))],
      calls: calls.map((call, index) => callPiece(call.name, inputText(call), index)),
      ending: [piece({}, { done: true, done_reason: fault === 'cutOff' ? 'length' : 'stop', ...counts })],
      error: line({ error: 'an error was encountered while running the model' }),
    };
  },

  describe: failure => ({ body: { error: failure.message }, headers: retryHeader(failure) }),
};
