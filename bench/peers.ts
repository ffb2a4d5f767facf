/** The tools that users would run instead. They are timed warm, on text already in memory; Moodline never is. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import sirv from 'sirv';
import { PACKAGE_ROOT } from '../src/node/paths';

type Transformers = typeof import('@huggingface/transformers');

export const PEER_FOLDER = join(import.meta.dirname, 'work/peer');

const vader = createRequire(import.meta.url)('vader-sentiment').SentimentIntensityAnalyzer as {
  polarity_scores(text: string): { compound: number };
};

/** Classes by VADER's own thresholds, and its posts a second. */
export function runVader(texts: readonly string[]): { labels: number[]; speed: number } {
  for (const text of texts.slice(0, 2000)) vader.polarity_scores(text);
  const began = performance.now();
  const scores = texts.map((text) => vader.polarity_scores(text).compound);
  const speed = (texts.length * 1000) / (performance.now() - began);
  return { labels: scores.map((score) => (score <= -0.05 ? 0 : score >= 0.05 ? 2 : 1)), speed };
}

/** Also runs in the page, so it uses nothing from this file. Links and handles are masked, as its card advises. */
async function timeRoberta(library: Transformers, model: string, texts: string[]): Promise<number> {
  const tokenizer = await library.AutoTokenizer.from_pretrained(model);
  const classifier = await library.AutoModelForSequenceClassification.from_pretrained(model, { dtype: 'q8' });
  const sorted = texts
    .map((text) => text.replace(/@\w+/g, '@user').replace(/http\S+/g, 'http'))
    .map((text) => ({ text, length: tokenizer.encode(text).length }))
    .sort((a, b) => a.length - b.length)
    .map(({ text }) => text);
  await classifier(tokenizer(sorted.slice(0, 16), { padding: true }));
  const began = performance.now();
  for (let at = 0; at < sorted.length; at += 16)
    await classifier(tokenizer(sorted.slice(at, at + 16), { padding: true }));
  const speed = (texts.length * 1000) / (performance.now() - began);
  await classifier.dispose();
  return speed;
}

function evenSample(texts: readonly string[], size: number, peer = 'peer'): string[] {
  if (!existsSync(join(PEER_FOLDER, '..', peer))) throw new Error('Export the peer first, with bench/export_peer.py');
  return Array.from({ length: size }, (_, i) => texts[Math.floor((i * texts.length) / size)]);
}

export async function robertaInNode(texts: readonly string[]): Promise<number> {
  return timeRoberta(await import('@huggingface/transformers'), PEER_FOLDER, evenSample(texts, 1600));
}

/** On the plain WASM build, in a page that is cross-origin isolated so that it has a thread on every core. */
export async function robertaInPage(browser: Browser, texts: readonly string[], peer = 'peer'): Promise<number> {
  const files = sirv(PACKAGE_ROOT, { dev: true });
  const server = createServer((request, response) => {
    response
      .setHeader('Cross-Origin-Opener-Policy', 'same-origin')
      .setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
    if (request.url === '/') response.setHeader('Content-Type', 'text/html').end();
    else files(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const page = await browser.newPage();
  try {
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    return await page.evaluate<number>(`(async () => {
      if (!crossOriginIsolated) throw new Error('The peer would have one thread.');
      const library = await import('/node_modules/@huggingface/transformers/dist/transformers.min.js');
      const runtime = '/node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded';
      Object.assign(library.env, { allowLocalModels: true, allowRemoteModels: false, useBrowserCache: false, useWasmCache: false, localModelPath: '/bench/work/' });
      Object.assign(library.env.backends.onnx.wasm, { numThreads: navigator.hardwareConcurrency, wasmPaths: { mjs: runtime + '.mjs', wasm: runtime + '.wasm' } });
      return (${timeRoberta})(library, '${peer}', ${JSON.stringify(evenSample(texts, 480, peer))});
    })()`);
  } finally {
    await page.close();
    server.close();
  }
}
