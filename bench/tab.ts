/** The installed app in a fresh profile on disk, with the server stopped, and the gauges that the benchmarks read. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import { ensureBrowser } from '../test/support/browser';
import { press, storeAllModels } from '../test/support/page';
import { serveApp } from '../test/support/server';

/** Milliseconds from the next file or click to the first row and to a new "Done", and the longest task since. */
const WATCH = `window.watched = new Promise((resolve) => {
  let began, firstRow, busy = false;
  window.longest = 0;
  for (const type of ['change', 'click']) addEventListener(type, () => { began ??= performance.now(); }, true);
  new PerformanceObserver((list) => { for (const task of list.getEntries()) longest = Math.max(longest, task.duration); }).observe({ type: 'longtask' });
  const status = document.querySelector('[role=status]');
  const changes = new MutationObserver(() => {
    if (document.querySelector('.scroller td')) firstRow ??= performance.now() - began;
    if (!status.textContent.startsWith('Done')) busy = true;
    else if (busy) {
      const time = performance.now() - began;
      changes.disconnect();
      setTimeout(() => resolve({ time, firstRow, longest }), 500);
    }
  });
  changes.observe(document.body, { childList: true, characterData: true, subtree: true });
}); 0`;

export async function watch(
  page: Page,
  act: () => Promise<unknown>,
): Promise<Record<'time' | 'firstRow' | 'longest', number>> {
  await page.evaluate(WATCH);
  await act();
  return page.evaluate('window.watched');
}

export const peakMegabytesOf = (pid: number): number =>
  process.platform === 'linux'
    ? Math.round(Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1000)
    : Number.NaN;

export interface Installed {
  browser: Browser;
  openWith(model: string): Promise<Page>;
  /** The peak resident memory of the largest renderer, which holds the page and all its workers. Linux only. */
  peakMegabytes(): Promise<number>;
  close(): Promise<void>;
}

export async function install(withAllModels = false, args: string[] = []): Promise<Installed> {
  const profile = mkdtempSync(join(tmpdir(), 'moodline-'));
  const context = await chromium.launchPersistentContext(profile, { executablePath: ensureBrowser(), args });
  const browser = context.browser() as Browser;
  // Themes start by themselves once their model is stored, and would be timed with everything else. They have their own bench.
  const server = await serveApp((request, response) => {
    if (!withAllModels && request.url?.includes('/sentence/')) response.writeHead(404).end();
    return response.writableEnded;
  });
  const tools = await browser.newBrowserCDPSession();
  const peaks = new Map<number, number>();
  // Chromium resets the system's own record of a peak now and then.
  async function peakMegabytes(): Promise<number> {
    const renderers = (await tools.send('SystemInfo.getProcessInfo')).processInfo.filter(
      ({ type }) => type === 'renderer',
    );
    for (const { id } of renderers) peaks.set(id, Math.max(peaks.get(id) ?? 0, peakMegabytesOf(id)));
    return Math.max(...renderers.map(({ id }) => peaks.get(id) as number));
  }
  const sampling = setInterval(() => peakMegabytes().catch(() => {}), 1000);
  async function open(): Promise<Page> {
    const page = await context.newPage();
    await page.goto(server.url);
    await page.getByText('Ready offline').waitFor();
    return page;
  }
  const first = await open();
  if (withAllModels) await storeAllModels(first);
  await first.close();
  server.stop();
  return {
    browser,
    async openWith(model) {
      const page = await open();
      await press(page, /^Model/);
      await page.getByLabel('Score with').selectOption(model);
      await page.getByRole('button', { name: 'Close' }).click();
      return page;
    },
    peakMegabytes,
    async close() {
      clearInterval(sampling);
      console.log(`Chromium ${browser.version()}`);
      await context.close();
      rmSync(profile, { recursive: true });
    },
  };
}
