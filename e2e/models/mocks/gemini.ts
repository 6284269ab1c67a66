// Gemini's streamGenerateContent, with the rules of the models that sign their thoughts.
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
import { type Failure, type Json, type Prompt, Rejection, tokensOf, type Wire } from './wire';

const MODEL = 'gemini-3-flash-preview';
const BAD_KEY = 'API key not valid. Please pass a valid API key.';
const DATA_FIELDS = ['text', 'inlineData', 'functionCall', 'functionResponse'];
const SCHEMA_FIELDS = `
  type anyOf default description enum example format items maxItems maxLength maxProperties maximum minItems minLength
  minProperties minimum nullable pattern properties propertyOrdering required title`;
const CONFIG_FIELDS = `
  candidateCount frequencyPenalty maxOutputTokens mediaResolution presencePenalty responseJsonSchema responseMimeType
  responseModalities responseSchema seed stopSequences temperature thinkingConfig topK topP`;
const STATUS_NAMES: Record<number, string> = {
  400: 'INVALID_ARGUMENT',
  403: 'PERMISSION_DENIED',
  404: 'NOT_FOUND',
  429: 'RESOURCE_EXHAUSTED',
  503: 'UNAVAILABLE',
};

/** The API takes each field's name in snake case too. */
function fieldsOf(value: Json, where: string, names: string): Json {
  demand(isObject(value), `${where}: expected an object`);
  const camel = (name: string) => name.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
  const fields = Object.fromEntries(Object.entries(value).map(([name, each]) => [camel(name), each]));
  checkFields(fields, where, names);
  return fields;
}

/** `parameters` is a subset of OpenAPI's schemas. */
function checkSubset(value: Json, where: string): void {
  const schema = fieldsOf(value, where, SCHEMA_FIELDS);
  const type = typeof schema.type === 'string' ? schema.type.toLowerCase() : schema.type;
  demand(
    schema.anyOf || /^(object|array|string|number|integer|boolean|null)$/.test(type),
    `${where}.type: invalid value`,
  );
  demand(
    type !== 'object' || Object.keys(schema.properties ?? {}).length,
    `${where}.properties: should be non-empty for OBJECT type`,
  );
  demand(type !== 'array' || schema.items, `${where}.items: missing field`);
  demand(
    !schema.enum || (type === 'string' && schema.enum.every((each: Json) => typeof each === 'string')),
    `${where}.enum: only for strings`,
  );
  for (const name of schema.required ?? [])
    demand(schema.properties?.[name], `${where}.required: ${name} is not defined`);
  for (const inner of [Object.values(schema.properties ?? {}), schema.items ?? [], schema.anyOf ?? []].flat())
    checkSubset(inner, where);
}

function readDeclaration(value: Json): string {
  const { name, parameters, parametersJsonSchema } = fieldsOf(
    value,
    'functionDeclarations',
    'name! description parameters parametersJsonSchema',
  );
  demand(!parameters || !parametersJsonSchema, `${name}: parameters and parametersJsonSchema exclude each other`);
  if (parameters) checkSubset(parameters, `${name}.parameters`);
  if (parametersJsonSchema) checkInputSchema(parametersJsonSchema, `${name}.parametersJsonSchema`);
  return name;
}

function readPart(value: Json, where: string): Json {
  const part = fieldsOf(value, where, `${DATA_FIELDS.join(' ')} thought thoughtSignature`);
  demand(
    DATA_FIELDS.filter(name => name in part).length === 1,
    `${where}: required oneof field 'data' must have one initialized field`,
  );
  demand(part.text !== '' || part.thoughtSignature, `${where}: text must not be empty`);
  if (part.inlineData) {
    const { mimeType, data } = fieldsOf(part.inlineData, `${where}.inlineData`, 'mimeType! data!');
    checkImage(mimeType, data, where);
  }
  if (part.functionCall)
    demand(
      isObject(fieldsOf(part.functionCall, where, 'name! args id').args ?? {}),
      `${where}.args: expected an object`,
    );
  if (part.functionResponse)
    demand(
      isObject(fieldsOf(part.functionResponse, where, 'name! response! id parts').response),
      `${where}.response: expected an object`,
    );
  return part;
}

const readParts = (parts: Json, where: string) =>
  filledList(parts, `${where}.parts`).map(part => readPart(part, `${where}.parts`));
const textOf = (parts: Json[]) => parts.flatMap(part => part.text ?? []).join('\n');
const signatureOf = (id: string) => Buffer.from(`signed ${id}`).toString('base64');
const labelOf = ({ name, id }: Json) => `${name} (${id})`;
const stringsIn = (value: Json): string[] =>
  typeof value === 'object' ? Object.values(value ?? {}).flatMap(stringsIn) : [String(value)];

function readInputs(parts: Json[], where: string): Prompt['inputs'] {
  const images = (list: Json[]) => list.filter(part => part.inlineData).length;
  const rest = parts.filter(part => !part.functionResponse);
  const results = parts
    .flatMap(part => part.functionResponse ?? [])
    .map(({ response, parts: inner }) => ({
      from: 'tool' as const,
      text: stringsIn(response).join('\n'),
      images: inner ? images(readParts(inner, where)) : 0,
    }));
  return rest.length ? [...results, { from: 'user', text: textOf(rest), images: images(rest) }] : results;
}

function readContents(contents: Json[]): Prompt['inputs'] {
  let calls: Json[] = [];
  const inputs = contents.flatMap((content, at) => {
    const where = `contents[${at}]`;
    const { role = 'user', parts: given } = fieldsOf(content, where, 'parts! role');
    demand(role === 'user' || role === 'model', `${where}: Please use a valid role: user, model.`);
    const parts = readParts(given, where);
    checkPairing(
      calls.map(part => labelOf(part.functionCall)),
      parts.flatMap(part => part.functionResponse ?? []).map(labelOf),
      where,
    );
    calls = parts.filter(part => part.functionCall);
    const [first] = calls;
    if (!first) return role === 'user' ? readInputs(parts, where) : [];
    demand(
      role === 'model' && at > 0 && contents[at - 1].role !== 'model',
      `${where}: a function call turn must come immediately after a user turn`,
    );
    // The real API checks only the current turn's. Checking them all is stricter.
    demand(first.thoughtSignature, `${where}: Function call is missing a thought_signature in functionCall parts.`);
    demand(first.thoughtSignature === signatureOf(first.functionCall.id), `${where}: Corrupted thought signature.`);
    return [];
  });
  demand(contents.at(-1).role !== 'model', 'Requests must end with a user turn.');
  return inputs;
}

function errorBody({ status, message, retryAfter }: Failure) {
  const rpc = 'type.googleapis.com/google.rpc';
  const details = [
    ...(message === BAD_KEY
      ? [{ '@type': `${rpc}.ErrorInfo`, reason: 'API_KEY_INVALID', domain: 'googleapis.com' }]
      : []),
    ...(retryAfter === undefined ? [] : [{ '@type': `${rpc}.RetryInfo`, retryDelay: `${retryAfter}s` }]),
  ];
  return { error: { code: status, message, status: STATUS_NAMES[status] ?? 'INTERNAL', details } };
}

let lastId = 0;

export const gemini: Wire = {
  provider: 'gemini',
  model: MODEL,
  basePath: '',
  keyVariable: 'GEMINI_API_KEY',

  read({ url, headers, body: given }, key) {
    const model = /^\/v1beta\/models\/([^/:]+):streamGenerateContent$/.exec(url.pathname)?.[1];
    const givenKey = headers['x-goog-api-key'] ?? url.searchParams.get('key');
    if (!givenKey) throw new Rejection(403, "Method doesn't allow unregistered callers. Please use an API key.");
    demand(givenKey === key, BAD_KEY);
    if (model !== MODEL) throw new Rejection(404, `models/${model} is not found for API version v1beta.`);
    demand(url.searchParams.get('alt') === 'sse', 'This mock only streams events.');
    const body = fieldsOf(
      given,
      'request',
      'contents! systemInstruction tools toolConfig generationConfig safetySettings cachedContent',
    );
    checkCount(
      fieldsOf(body.generationConfig ?? {}, 'generationConfig', CONFIG_FIELDS).maxOutputTokens,
      'maxOutputTokens',
      65_536,
    );
    const { functionCallingConfig = {} } = fieldsOf(body.toolConfig ?? {}, 'toolConfig', 'functionCallingConfig');
    const { mode = 'AUTO' } = fieldsOf(functionCallingConfig, 'functionCallingConfig', 'mode allowedFunctionNames');
    demand(/^(AUTO|ANY|NONE|VALIDATED)$/i.test(mode), 'functionCallingConfig.mode: invalid value');
    const declarations = (body.tools ?? []).flatMap(
      (tool: Json) => fieldsOf(tool, 'tools', 'functionDeclarations!').functionDeclarations,
    );
    const system = body.systemInstruction && fieldsOf(body.systemInstruction, 'systemInstruction', 'parts! role');
    return {
      system: system ? textOf(readParts(system.parts, 'systemInstruction')) : '',
      tools: checkToolNames(declarations.map(readDeclaration), /^[a-zA-Z_][\w.:-]{0,127}$/),
      inputs: readContents(filledList(body.contents, 'contents')),
    };
  },

  stream({ text, calls = [], usage, fault }) {
    if (fault === 'blocked') {
      const block = `data: ${JSON.stringify({ promptFeedback: { blockReason: 'PROHIBITED_CONTENT' } })}\r\n\r\n`;
      return { opening: [], calls: [], ending: [block], error: '' };
    }
    const event = (data: object) => `data: ${JSON.stringify(data)}\r\n\r\n`;
    // Each chunk has the counts so far, and thoughts are counted apart from the answer.
    const counts = (output: number) => ({
      promptTokenCount: usage.input,
      candidatesTokenCount: output - 1,
      thoughtsTokenCount: 1,
      totalTokenCount: usage.input + output,
    });
    const chunk = (parts?: object[], finishReason?: string) =>
      event({
        candidates: [{ content: { parts, role: 'model' }, finishReason, index: 0 }],
        usageMetadata: counts(finishReason ? usage.output : 2),
        modelVersion: MODEL,
      });
    // The API parses a call itself, and sends nothing of one that does not parse.
    const isMalformed = calls.some(call => typeof call.input === 'string');
    const parts = calls.map(({ name, input }, at) => {
      const id = `call${++lastId}`;
      return { functionCall: { name, args: input, id }, thoughtSignature: at === 0 ? signatureOf(id) : undefined };
    });
    const finish = fault === 'cutOff' ? 'MAX_TOKENS' : isMalformed ? 'MALFORMED_FUNCTION_CALL' : 'STOP';
    return {
      opening: tokensOf(text).map(piece => chunk([{ text: piece }])),
      calls: isMalformed ? [] : parts.map(part => chunk([part])),
      ending: [chunk(finish === 'STOP' ? [{ text: '' }] : undefined, finish)],
      error: event(errorBody({ status: 503, message: 'The model is overloaded.' })),
    };
  },

  describe: failure => ({ body: errorBody(failure) }),
};
