// OpenAI's chat completions, and the same format as llama.cpp serves it.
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
import {
  type Answer,
  type HttpRequest,
  inputText,
  type Json,
  type Prompt,
  Rejection,
  retryHeader,
  type Stream,
  tokensOf,
  type Usage,
  type Wire,
} from './wire';

type Server = 'openai' | 'llama.cpp';

const REQUEST_FIELDS = `
  model! messages! frequency_penalty logit_bias logprobs max_completion_tokens max_tokens metadata modalities n
  parallel_tool_calls prediction presence_penalty prompt_cache_key prompt_cache_options reasoning_effort response_format
  safety_identifier seed service_tier stop store stream stream_options temperature tool_choice tools top_logprobs
  top_p user verbosity`;
const MESSAGE_FIELDS: Record<string, string> = {
  system: 'role! content! name',
  developer: 'role! content! name',
  user: 'role! content! name',
  assistant: 'role! content name refusal tool_calls',
  tool: 'role! content! tool_call_id!',
};
const ERROR_CODES: Record<number, string> = {
  401: 'invalid_api_key',
  404: 'model_not_found',
  429: 'rate_limit_exceeded',
};

/** The rules of the current reasoning models, which are the strictest. */
function checkOptions(body: Json): void {
  checkFields(body, 'request', REQUEST_FIELDS);
  demand(
    !('max_tokens' in body),
    "'max_tokens' is not supported with this model. Use 'max_completion_tokens'.",
    'max_tokens',
  );
  demand(
    (body.temperature ?? 1) === 1,
    "'temperature' supports only the default value with this model.",
    'temperature',
  );
  checkCount(body.max_completion_tokens, 'max_completion_tokens', 128_000);
  if (body.stream_options) checkFields(body.stream_options, 'stream_options', 'include_usage include_obfuscation');
  demand(
    body.tools || !('tool_choice' in body || 'parallel_tool_calls' in body),
    'tool options are only allowed with tools',
  );
  demand(
    isObject(body.tool_choice) || /^(auto|none|required)$/.test(body.tool_choice ?? 'auto'),
    'tool_choice: invalid value',
  );
  demand(
    !body.model.startsWith('gpt-5.6') || !body.tools || body.reasoning_effort === 'none',
    `Function tools with reasoning_effort are not supported for ${body.model} in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.`,
    'reasoning_effort',
  );
}

function readTool(tool: Json, at: number): string {
  checkFields(tool, `tools[${at}]`, 'type! function!');
  demand(tool.type === 'function', `tools[${at}].type: expected "function"`);
  checkFields(tool.function, `tools[${at}].function`, 'name! description parameters strict');
  const { name, parameters, strict } = tool.function;
  if (parameters) checkInputSchema(parameters, `function ${name}`);
  demand(!parameters || parameters.properties, `function ${name}: object schema missing properties`);
  const isClosed = () =>
    parameters?.additionalProperties === false &&
    parameters.required?.length === Object.keys(parameters.properties).length;
  demand(!strict || isClosed(), `function ${name}: a strict schema must require every property, and allow no other`);
  return name;
}

function readContent({ role, content }: Json, where: string, server: Server): { text: string; images: number } {
  const parts =
    typeof content === 'string' ? [{ type: 'text', text: content }] : filledList(content, `${where}.content`);
  for (const part of parts) {
    checkFields(part, `${where}.content`, part.type === 'image_url' ? 'type! image_url!' : 'type! text!');
    if (part.type === 'text') continue;
    demand(part.type === 'image_url', `${where}.content: unknown type ${part.type}`);
    demand(role === 'user', `${where}: Image URLs are only allowed for messages with role 'user'`);
    checkFields(part.image_url, `${where}.image_url`, 'url! detail');
    const [, type, data] = /^data:([^;]*);base64,(.*)$/.exec(part.image_url.url) ?? [];
    checkImage(type, data, where);
    if (server === 'llama.cpp')
      throw new Rejection(
        500,
        'image input is not supported - hint: if this is unexpected, you may need to provide the mmproj',
      );
  }
  return {
    text: parts.flatMap(part => part.text ?? []).join('\n'),
    images: parts.filter(part => part.image_url).length,
  };
}

function readCall(call: Json, where: string, server: Server): string {
  checkFields(call, where, 'id! type! function!');
  checkFields(call.function, `${where}.function`, 'name! arguments!');
  checkToolNames([call.function.name], /^[\w-]+$/);
  demand(typeof call.function.arguments === 'string', `${where}.function.arguments: expected a string`);
  demand(call.id.length > 0 && call.id.length <= 40, `${where}.id: expected 1 to 40 characters`);
  // llama.cpp parses the arguments, to give them to the model's template.
  try {
    if (server !== 'openai') JSON.parse(call.function.arguments);
  } catch {
    throw new Rejection(500, 'invalid tool call arguments');
  }
  return call.id;
}

function readMessages(messages: Json[], server: Server): Omit<Prompt, 'tools'> {
  const prompt: Omit<Prompt, 'tools'> = { system: '', inputs: [] };
  let [calls, results]: [string[], string[]] = [[], []];
  for (const [at, message] of messages.entries()) {
    const where = `messages[${at}]`;
    checkFields(message, where, MESSAGE_FIELDS[message.role] ?? '');
    if (message.role === 'tool') results.push(message.tool_call_id);
    else {
      checkPairing(calls, results, where);
      calls =
        'tool_calls' in message
          ? filledList(message.tool_calls, `${where}.tool_calls`).map(call => readCall(call, where, server))
          : [];
      results = [];
    }
    if (calls.length && message.role === 'assistant' && message.content == null) continue;
    const content = readContent(message, where, server);
    if (message.role === 'user' || message.role === 'tool') prompt.inputs.push({ from: message.role, ...content });
    else if (message.role !== 'assistant') prompt.system += content.text;
  }
  checkPairing(calls, results, 'messages');
  return prompt;
}

let lastId = 0;

function stream(answer: Answer & { usage: Usage }, { body }: HttpRequest): Stream {
  const event = (data: object) => `data: ${JSON.stringify(data)}\n\n`;
  const chunk = (fields: object) =>
    event({ id: 'chatcmpl-1', object: 'chat.completion.chunk', created: 1, model: body.model, ...fields });
  const delta = (delta: object, finish: string | null = null) =>
    chunk({ choices: [{ index: 0, delta, finish_reason: finish }] });
  const { text, calls = [], usage, fault } = answer;
  const counts = {
    prompt_tokens: usage.input,
    completion_tokens: usage.output,
    total_tokens: usage.input + usage.output,
  };
  const callEvents = calls.flatMap((call, index) => {
    const start = (input: string) => ({
      index,
      id: `call_${++lastId}`,
      type: 'function',
      function: { name: call.name, arguments: input },
    });
    const pieces = tokensOf(inputText(call)).map(piece => ({ index, function: { arguments: piece } }));
    return [start(''), ...pieces].map(each => delta({ tool_calls: [each] }));
  });
  return {
    opening: [delta({ role: 'assistant', content: null }), ...tokensOf(text).map(content => delta({ content }))],
    calls: callEvents,
    ending: [
      delta({}, fault === 'cutOff' ? 'length' : calls.length ? 'tool_calls' : 'stop'),
      ...(body.stream_options?.include_usage ? [chunk({ choices: [], usage: counts })] : []),
      'data: [DONE]\n\n',
    ],
    error: event({
      error: { message: 'The server had an error in mid-stream.', type: 'server_error', param: null, code: null },
    }),
  };
}

function chatCompletions(server: Server, model: string): Wire {
  return {
    provider: 'openai',
    model,
    basePath: '/v1',
    keyVariable: server === 'openai' ? 'OPENAI_API_KEY' : undefined,
    read({ url, headers, body }, key) {
      if (url.pathname !== '/v1/chat/completions') throw new Rejection(404, `Invalid URL (POST ${url.pathname})`);
      // Quoted in full, as some gateways do, to show that it is not passed on.
      if (server === 'openai' && headers.authorization !== `Bearer ${key}`)
        throw new Rejection(401, `Incorrect API key provided: ${headers.authorization?.replace('Bearer ', '')}.`);
      // llama.cpp serves its one model under any name, and ignores options that it does not know.
      if (server !== 'llama.cpp' && body.model !== model)
        throw new Rejection(404, `The model \`${body.model}\` does not exist.`);
      if (server === 'openai') checkOptions(body);
      demand(body.stream === true, 'This mock only streams.');
      const tools = 'tools' in body ? filledList(body.tools, 'tools').map(readTool) : [];
      return {
        tools: checkToolNames(tools, /^[\w-]{1,64}$/),
        ...readMessages(filledList(body.messages, 'messages'), server),
      };
    },
    stream,
    describe({ status, message, param = null, ...failure }) {
      const type = status >= 500 ? 'server_error' : 'invalid_request_error';
      const code = server === 'llama.cpp' ? status : (ERROR_CODES[status] ?? null);
      return { body: { error: { message, type, param, code } }, headers: retryHeader({ status, ...failure }) };
    },
  };
}

export const openai = chatCompletions('openai', 'gpt-5.4');
/** Takes tools only with its reasoning switched off. */
export const reasoningOpenai = chatCompletions('openai', 'gpt-5.6-luna');
/** With a model that reads no images. */
export const llamaCpp = chatCompletions('llama.cpp', 'local');
