// OpenAI's Responses API, used with nothing stored.
import { checkFields, checkImage, checkInputSchema, checkPairing, checkToolNames, demand, filledList } from './checks';
import { openai } from './openai';
import { inputText, type Json, type Prompt, Rejection, tokensOf, type Wire } from './wire';

const REQUEST_FIELDS = `
  model! input! include instructions max_output_tokens metadata parallel_tool_calls prompt_cache_key
  prompt_cache_options reasoning store stream text tool_choice tools`;
const ITEM_FIELDS: Record<string, string> = {
  message: 'type role! content!',
  reasoning: 'type! summary! encrypted_content!',
  function_call: 'type! call_id! name! arguments!',
  function_call_output: 'type! call_id! output!',
};
const ENCRYPTED = 'reasoning.encrypted_content';

function readTool(tool: Json, at: number): string {
  checkFields(tool, `tools[${at}]`, 'type! name! parameters! description strict');
  checkInputSchema(tool.parameters, `function ${tool.name}`);
  // The real API would make every property a required one.
  demand(tool.strict === false, `function ${tool.name}: strict is on unless it is false`);
  return tool.name;
}

function readContent({ role, content }: Json, where: string): { text: string; images: number } {
  if (typeof content === 'string') return { text: content, images: 0 };
  const parts = filledList(content, `${where}.content`);
  for (const { type, image_url: url } of parts) {
    const types = role === 'assistant' ? ['output_text'] : ['input_text', 'input_image'];
    demand(types.includes(type), `${where}.content: invalid value ${type}`);
    const [, mediaType, data] = /^data:([^;]*);base64,(.*)$/.exec(url) ?? [];
    if (type === 'input_image') checkImage(mediaType, data, where);
  }
  return { text: parts.flatMap(part => part.text ?? []).join('\n'), images: parts.filter(it => it.image_url).length };
}

function readInput(items: Json[]): Omit<Prompt, 'tools'> {
  const prompt: Omit<Prompt, 'tools'> = { system: '', inputs: [] };
  const idsOf = (type: string) => items.filter(item => item.type === type).map(item => item.call_id);
  checkPairing(idsOf('function_call'), idsOf('function_call_output'), 'input');
  for (const [at, item] of items.entries()) {
    checkFields(item, `input[${at}]`, ITEM_FIELDS[item.type ?? 'message'] ?? '');
    if (item.type === 'function_call_output') prompt.inputs.push({ from: 'tool', text: item.output, images: 0 });
    if (!item.role) continue;
    const content = readContent(item, `input[${at}]`);
    if (item.role === 'user') prompt.inputs.push({ from: 'user', ...content });
    else if (item.role !== 'assistant') prompt.system += content.text;
  }
  return prompt;
}

let lastId = 0;

const event = (type: string, fields: object) => `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;

function responsesOf(model: string, reasons: boolean): Wire {
  return {
    ...openai,
    model,
    basePath: '/v1/responses',

    read({ url, headers, body }, key) {
      if (url.pathname !== '/v1/responses') throw new Rejection(404, `Invalid URL (POST ${url.pathname})`);
      if (headers.authorization !== `Bearer ${key}`) throw new Rejection(401, 'Incorrect API key provided.');
      checkFields(body, 'request', REQUEST_FIELDS);
      if (body.model !== model) throw new Rejection(404, `The model \`${body.model}\` does not exist.`);
      demand(body.stream === true && body.store === false, 'This mock only streams, and stores nothing.');
      demand(!body.reasoning?.summary, 'Your organization must be verified to generate reasoning summaries.');
      demand(reasons || !body.include?.includes(ENCRYPTED), 'Encrypted content is not supported with this model.');
      const { system, inputs } = readInput(filledList(body.input, 'input'));
      const tools = checkToolNames((body.tools ?? []).map(readTool), /^[\w-]{1,64}$/);
      return { system: (body.instructions ?? '') + system, tools, inputs };
    },

    stream({ text, calls = [], usage, fault }, { body }) {
      const response = (status: string, rest: object) => ({ response: { id: 'resp_1', model, status, ...rest } });
      const encrypted = body.include?.includes(ENCRYPTED) ? `sealed-${++lastId}` : undefined;
      const reasoning = { type: 'reasoning', summary: [], encrypted_content: encrypted };
      const status = fault === 'cutOff' ? 'incomplete' : 'completed';
      const counts = { input_tokens: usage.input, output_tokens: usage.output };
      return {
        opening: [
          event('response.created', response('in_progress', {})),
          ...(reasons ? [event('response.output_item.done', { output_index: 0, item: reasoning })] : []),
          ...tokensOf(text).map(delta => event('response.output_text.delta', { output_index: 1, delta })),
        ],
        calls: calls.flatMap((call, index) => {
          const at = { output_index: index + 2 };
          const item = { type: 'function_call', call_id: `call_${++lastId}`, name: call.name, arguments: '' };
          const input = inputText(call);
          return [
            event('response.output_item.added', { ...at, item }),
            ...tokensOf(input).map(delta => event('response.function_call_arguments.delta', { ...at, delta })),
            event('response.output_item.done', { ...at, item: { ...item, arguments: input } }),
          ];
        }),
        ending: [event(`response.${status}`, response(status, { usage: counts }))],
        error: event('response.failed', response('failed', { error: { message: 'The model failed.' } })),
      };
    },
  };
}

/** The end of its name is no effort of reasoning. */
export const responses = responsesOf('gpt-5.6-codex-max', true);
export const plainResponses = responsesOf('gpt-4.1', false);
