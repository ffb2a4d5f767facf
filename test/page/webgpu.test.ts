/** The real shaders on Chromium's software adapter. Faults are injected by a script served ahead of the GPU worker's. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { APP_FOLDER } from '../../src/node/paths';
import { SOFTWARE_GPU } from '../support/browser';
import { chooseFile, exportRows, menuItem, press, revealed, statusBecomes } from '../support/page';
import { shareBrowser } from '../support/session';

const POSTS = ['What a lovely day', 'The bus leaves at nine', 'It was fine I guess', 'Never again, truly awful'];

async function scoreWith(page: Page, model: string, backend: string) {
  await (await revealed(page.getByLabel('Back end'))).selectOption(backend);
  await press(page, /^Model/);
  await page.getByLabel('Score with').selectOption(model);
  await page.getByRole('button', { name: 'Close' }).click();
  // The header and the status come from one report, so "Done" cannot be that of the model before.
  await menuItem(page, `Model: ${model}`).waitFor({ state: 'attached' });
  if ((await page.getByRole('status').innerText()).startsWith('No posts'))
    await chooseFile(page, 'posts.txt', POSTS.join('\n'));
  await statusBecomes(page, /^Done: 4 posts/, 170_000);
  return { rows: await exportRows(page), backend: await page.getByTestId('backend').textContent() };
}

describe('with a software adapter', () => {
  const visit = shareBrowser(SOFTWARE_GPU);
  const visitWith = (script: string) =>
    visit(undefined, (request, response) => {
      if (!/(?:scoring|workspace)\.worker/.test(request.url ?? '')) return false;
      response
        .writeHead(200, { 'content-type': 'text/javascript' })
        .end(`${script};\n${readFileSync(join(APP_FOLDER, request.url ?? ''))}`);
      return true;
    });

  test('both models match WASM, and nothing is copied back between layers', async () => {
    const { page } = await visitWith(`{
      const { mapAsync } = GPUBuffer.prototype, { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
      self.gpuLog = '';
      GPUBuffer.prototype.mapAsync = function (mode, ...rest) { if (mode === GPUMapMode.READ) self.gpuLog += 'R'; return mapAsync.call(this, mode, ...rest); };
      GPUComputePassEncoder.prototype.dispatchWorkgroups = function (...args) { self.gpuLog += 'd'; return dispatchWorkgroups.apply(this, args); };
      new BroadcastChannel('log').onmessage = ({ target }) => { if (self.name === 'webgpu') { target.postMessage(self.gpuLog); self.gpuLog = ''; } };
    }`);
    const takeLog = () =>
      page.evaluate(
        () =>
          new Promise<string>((resolve) =>
            Object.assign(new BroadcastChannel('log'), {
              onmessage: ({ data }: MessageEvent) => resolve(data),
            }).postMessage(''),
          ),
      );
    const onGpu = { 'cnn-lstm': await scoreWith(page, 'cnn-lstm', 'webgpu') };
    await takeLog();
    const bert = await scoreWith(page, 'bert', 'webgpu');
    // Each batch is dozens of shaders in a row, and then only the outputs are read. BERT has two.
    expect(await takeLog()).toMatch(/^(?:d{50,}R{1,2})*d{100,}RR$/);
    for (const [model, gpu] of Object.entries({ ...onGpu, bert })) {
      const wasm = await scoreWith(page, model, 'wasm');
      expect([gpu.backend, wasm.backend]).toEqual([
        expect.stringMatching(/on WebGPU/),
        expect.stringMatching(/on WASM/),
      ]);
      for (const [i, row] of gpu.rows.entries()) {
        expect(row.moodline_label).toBe(wasm.rows[i].moodline_label);
        expect(Math.abs(+row.moodline_positive - +wasm.rows[i].moodline_positive)).toBeLessThan(0.04);
      }
    }
  });

  test('the task and sentence encoders match WASM', async () => {
    const { page } = await visit();
    const script = readdirSync(join(APP_FOLDER, 'assets')).find((name) => name.includes('scoring.worker'));
    const calls = {
      embed: POSTS.slice(0, 2),
      taskLabels: [POSTS[0], POSTS[3]],
      toward: ['Pepsi', 'Coke'].map((target) => ({ text: 'I love Pepsi but Coke is disgusting', target })),
    };
    // A scoring worker's name is its back end, and by itself it has no other to fall back on. The messages are Comlink's.
    const outputsOn = (backend: string) =>
      page.evaluate(
        async ([url, name, calls]) => {
          const worker = new Worker(url, { type: 'module', name });
          const outputs: Record<string, number[]> = {};
          for (const [id, value] of Object.entries(calls)) {
            worker.postMessage({ id, type: 'APPLY', path: [id], argumentList: [{ type: 'RAW', value }] });
            const reply = await new Promise((resolve) =>
              worker.addEventListener('message', ({ data }) => data?.id === id && resolve(data.value)),
            );
            if (!(reply instanceof Float32Array)) throw new Error(JSON.stringify(reply));
            outputs[id] = [...reply];
          }
          worker.terminate();
          return outputs;
        },
        [`assets/${script}`, backend, calls] as const,
      );
    const gpu = await outputsOn('webgpu');
    const wasm = await outputsOn('wasm');
    expect(Object.values(gpu).map(({ length }) => length)).toEqual([768, 18, 10]);
    // The two graphs round differently, so equal numbers would mean that one of them did not run.
    expect(gpu.taskLabels).not.toEqual(wasm.taskLabels);
    expect(gpu.embed.reduce((sum, value, i) => sum + value * wasm.embed[i], 0) / 2).toBeGreaterThan(0.99);
    for (const call of ['taskLabels', 'toward'])
      for (const [i, value] of gpu[call].entries()) expect(Math.abs(value - wasm[call][i])).toBeLessThan(0.05);
  });

  test('it is never chosen by default', async () => {
    expect((await scoreWith((await visit()).page, 'bert', 'auto')).backend).toMatch(/WASM.*software/);
  });

  test('posing as hardware, it loses the timing', async () => {
    const { page } = await visitWith(
      `Object.defineProperties(GPUAdapterInfo.prototype, { isFallbackAdapter: { value: false }, architecture: { value: 'posing' } })`,
    );
    expect((await scoreWith(page, 'bert', 'auto')).backend).toMatch(/WASM.*(?:measured faster|too slow)/);
  });

  test('wrong numbers with no error are caught by the known answers', async () => {
    const { page } = await visitWith(`{
      const { getMappedRange } = GPUBuffer.prototype;
      GPUBuffer.prototype.getMappedRange = function (...args) {
        const range = getMappedRange.apply(this, args);
        return this.usage & GPUBufferUsage.MAP_READ ? new Float32Array(range).map((value) => -value).buffer : range;
      };
    }`);
    const { backend, rows } = await scoreWith(page, 'bert', 'webgpu');
    expect(backend).toMatch(/WASM.*wrong answers/);
    expect([rows[0].moodline_label, rows[3].moodline_label]).toEqual(['positive', 'negative']);
  });

  test('a device lost in mid-run loses no row', async () => {
    const { page } = await visitWith(`if (self.name === 'webgpu') {
      const { createCommandEncoder } = GPUDevice.prototype;
      let scoring = false;
      self.addEventListener('message', ({ data }) => { scoring ||= data.path?.[0] === 'score'; });
      GPUDevice.prototype.createCommandEncoder = function (...args) { if (scoring) this.destroy(); return createCommandEncoder.apply(this, args); };
    }`);
    const { backend, rows } = await scoreWith(page, 'bert', 'webgpu');
    expect(backend).toMatch(/WASM.*lost/);
    expect(rows).toEqual((await scoreWith(page, 'vote', 'wasm').then(() => scoreWith(page, 'bert', 'wasm'))).rows);
  });
});

describe('with no adapter', () => {
  const visit = shareBrowser(['--disable-gpu']);

  test('asking for WebGPU still scores, on WASM', async () => {
    const { page } = await visit();
    expect(await page.evaluate(() => navigator.gpu.requestAdapter())).toBeNull();
    expect((await scoreWith(page, 'bert', 'webgpu')).backend).toMatch(/WASM.*no GPU/);
  });
});
