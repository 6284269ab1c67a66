// Starts the real llama.cpp server with a small model, behind a tap that notes how each request went.
import { execFileSync, spawn } from 'node:child_process';
import http from 'node:http';
import net from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Owner } from '../../server/harness';
import { eventually } from '../../support/deadline';
import { supervise } from '../../support/process';
import { listen } from '../../support/site';

const here = (name: string) => fileURLToPath(new URL(name, import.meta.url));

export interface Tapped {
  status: number;
  request: string;
  response: string;
}

/** The folder that has the servers and the model. */
export const setUp = () =>
  execFileSync(here('set-up'), { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();

export async function freePort(): Promise<number> {
  const { port, close } = await listen(net.createServer());
  await close();
  return port;
}

export async function startLlama(owner: Owner): Promise<{ origin: string; traffic: Tapped[] }> {
  const home = setUp();
  const port = await freePort();
  const model = [
    '--model',
    join(home, 'model.gguf'),
    '--ctx-size',
    '8192',
    '--chat-template-file',
    here('template.jinja'),
  ];
  // So small a model may repeat itself for ever, so its replies are kept short.
  const settings = `--host 127.0.0.1 --port ${port} --predict 64 -np 1 -t 1 --seed 1 --jinja --no-webui --offline`;
  const server = supervise(
    spawn(join(home, 'server/bin/llama-server'), [...model, ...settings.split(' ')], { detached: true }),
  );
  owner.after(server.stop);
  const isReady = () =>
    fetch(`http://127.0.0.1:${port}/health`).then(
      ({ ok }) => ok,
      () => false,
    );
  await eventually('answer from llama.cpp', isReady, 120_000);

  const traffic: Tapped[] = [];
  const tap = await listen(
    http.createServer((request, response) => {
      const entry = { status: 0, request: '', response: '' };
      traffic.push(entry);
      const { method, url: path, headers } = request;
      const onward = http.request({ host: '127.0.0.1', port, method, path, headers }, answer => {
        response.writeHead((entry.status = answer.statusCode ?? 0), answer.headers);
        answer.on('data', bytes => (entry.response += bytes)).pipe(response);
      });
      onward.on('error', () => response.destroy());
      response.on('close', () => onward.destroy());
      request.on('data', bytes => (entry.request += bytes)).pipe(onward);
    }),
  );
  owner.after(tap.close);
  return { origin: `http://127.0.0.1:${tap.port}`, traffic };
}
