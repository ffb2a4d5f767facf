/** In the page: how soon a live post is charted, a retraining's time, and memory under a flood. Arguments: the flood's minutes and model. */
import { join } from 'node:path';
import { jetstreamServer } from '../test/support/live-servers';
import { button, press, statusBecomes } from '../test/support/page';
import { DATA, readSet } from '../training/data';
import { median } from './inputs';
import { install } from './tab';

const MINUTES = Number(process.argv[2] ?? 3);
const FLOOD_A_SECOND = 3000;

const app = await install();
let page = await app.openWith('fast');

await page.locator('input[type=file]').setInputFiles(join(DATA, 'exports/kaggle-airline/Tweets.csv'));
await statusBecomes(page, /^Done/);
await press(page, 'Stream…');
await button(page, 'Replay this project').click();
await button(page, 'Adaptation: off').click();
await page.getByLabel('Retrain after').check();
await page.getByText('At the end', { exact: true }).waitFor({ timeout: 120_000 });
const seconds = [...(await page.getByLabel('Retrainings').innerText()).matchAll(/([\d.]+) s/g)].map(([, time]) =>
  Number(time),
);
console.log(
  `A retraining with its teacher: median ${median(seconds)} s, at most ${Math.max(...seconds)} s, of ${seconds.length}`,
);
await page.close();

const server = await jetstreamServer(2);
const texts = readSet('sentiment140/train').map(({ text }) => text);
async function follow(model: string): Promise<void> {
  page = await app.openWith(model);
  await press(page, 'Stream…');
  await page.getByLabel('Server').fill(server.address);
  await page.getByRole('button', { name: 'Start', exact: true }).click();
  await page.waitForTimeout(3000);
}

await follow('ensemble');
const delays: number[] = [];
for (const [at, { text }] of readSet('airline/all').slice(0, 40).entries()) {
  await page.evaluate(`window.drawn = new Promise((resolve) => {
    const bars = () => [...document.querySelectorAll('.chart path')].map((path) => path.getAttribute('d')).join(), before = bars();
    new MutationObserver(() => bars() !== before && resolve(Date.now())).observe(document.body, { subtree: true, childList: true, attributes: true });
  }); 0`);
  const sent = Date.now();
  server.post(`single${at}`, text);
  delays.push((await page.evaluate<number>('window.drawn')) - sent);
  await page.waitForTimeout(300 + ((at * 37) % 200));
}
console.log(
  `A live post reaches the chart: the first in ${delays[0]} ms; then median ${median(delays.slice(1))} ms, at most ${Math.max(...delays.slice(1))} ms`,
);
await page.close();

await follow(process.argv[3] ?? 'fast');
let sent = 0;
const flood = setInterval(() => {
  for (let at = 0; at < FLOOD_A_SECOND / 10; at++) server.post(`${sent}`, texts[sent++ % texts.length]);
  server.delete(`${sent - 2000}`);
}, 100);
for (let half = 1; half <= MINUTES * 2; half++) {
  await page.waitForTimeout(30_000);
  console.log(
    `${half / 2} min, peak ${await app.peakMegabytes()} MB: ${(await page.getByRole('region', { name: 'Stream' }).innerText()).split('\n')[0]}`,
  );
}
clearInterval(flood);
server.stop();
await app.close();
