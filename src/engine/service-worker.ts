/** Stores the app and its models. Every file has a hash, so a wrong answer from the network is never kept. */
import { clientsClaim } from 'workbox-core';
import { PrecacheController, type PrecacheEntry, PrecacheRoute } from 'workbox-precaching';
import { registerRoute } from 'workbox-routing';
import { ON_DEMAND_FOLDER } from '../core/models/built-files';

declare const self: ServiceWorkerGlobalScope;

const entries = self.__WB_MANIFEST as PrecacheEntry[];
// The WebGPU runtime is 27 MB that a machine with no GPU never runs.
const hasGpu = new URL(self.location.href).searchParams.has('gpu');
const isOnDemand = ({ url }: PrecacheEntry): boolean => url.startsWith(ON_DEMAND_FOLDER);

const files = new PrecacheController({
  // The wrong answer may now sit in the HTTP cache, where every retry would find it again.
  plugins: [
    {
      fetchDidFail: ({ request }) =>
        fetch(request.url, { cache: 'reload' }).then(
          (response) => response.body?.cancel(),
          () => {},
        ),
    },
  ],
});
files.precache(entries.filter((entry) => !isOnDemand(entry) && (hasGpu || !entry.url.includes('.asyncify'))));
registerRoute(new PrecacheRoute(files, { ignoreURLParametersMatching: [/.*/] }));
clientsClaim();

/** These are stored as they are first used. Their addresses hold their hashes, so an update keeps the unchanged ones. */
const onDemand = new Map(
  entries.filter(isOnDemand).map(({ url, integrity }) => [new URL(url, self.location.href).href, integrity]),
);
/** The cache keeps the name that the first release gave it, so that an update clears out that release's files. */
const onDemandCache = (): Promise<Cache> => caches.open(`moodline-pictures-${self.registration.scope}`);

registerRoute(
  ({ url }) => onDemand.has(url.href),
  async ({ url: { href } }) => {
    const cache = await onDemandCache();
    const stored = await cache.match(href);
    if (stored) return stored;
    const response = await fetch(href, { integrity: onDemand.get(href), cache: 'no-store' });
    // A full disk need not stop the model from being used.
    await cache.put(href, response.clone()).catch(() => {});
    return response;
  },
);

self.addEventListener('activate', (event) =>
  event.waitUntil(
    onDemandCache().then(async (cache) => {
      for (const request of await cache.keys()) if (!onDemand.has(request.url)) await cache.delete(request);
    }),
  ),
);

/** The on-demand files that are not stored, or else the precached files that are not. */
async function missingFiles(areOnDemand: boolean): Promise<string[]> {
  const urls = areOnDemand ? [...onDemand.keys()] : files.getCachedURLs();
  const cache = await onDemandCache();
  const stored = await Promise.all(urls.map((url) => (areOnDemand ? cache.match(url) : files.matchPrecache(url))));
  return urls.filter((_, at) => !stored[at]);
}

self.addEventListener('message', (event) => {
  if (event.data?.type === 'SKIP_WAITING') void self.skipWaiting();
  if (event.data?.type === 'MISSING_FILES')
    event.waitUntil(missingFiles(event.data.areOnDemand).then((urls) => event.ports[0].postMessage(urls)));
});
