/** WebGPU beside WASM in the page, on a machine with a GPU. Arguments are passed to Chromium. */
import { join } from 'node:path';
import { percent } from '../src/core/basics/format';
import { exportRows, revealed } from '../test/support/page';
import { write } from '../training/data';
import { readPictureSet } from '../training/picture-data';
import { unseen } from './inputs';
import { install, watch } from './tab';

const [airline] = unseen();
const TABLE = join(import.meta.dirname, 'work/posts.csv');
const photos = readPictureSet('mvsa-single/dev').map(({ path }) => path);
write(TABLE, airline.csv);

const app = await install(true, process.argv.slice(2));
for (const [name, model, files] of [
  [airline.name, 'ensemble', [TABLE]],
  [airline.name, 'full', [TABLE]],
  [`photos (${photos.length})`, 'ensemble', photos],
] as const) {
  let first: string[] | undefined;
  for (const backend of ['wasm', 'auto']) {
    const page = await app.openWith(model);
    await (await revealed(page.getByLabel('Back end'))).selectOption(backend);
    const { time } = await watch(page, () => page.locator('input[type=file]').setInputFiles(files));
    const labels = (await exportRows(page)).map((row) => row.moodline_label);
    first ??= labels;
    const same = percent(labels.filter((label, at) => label === first?.[at]).length / labels.length);
    const speed = Math.round((labels.length * 1000) / time);
    const ran = await page.getByTestId('backend').textContent();
    console.log(`${name}, ${model}, ${backend}: ${speed} a second; ${same} as on WASM. ${ran}`);
    await page.close();
  }
}
await app.close();
