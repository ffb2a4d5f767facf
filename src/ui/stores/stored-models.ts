/** Which on-demand models this browser has yet to fetch. Storing them goes on when its dialog is closed. */
import { useEffect } from 'react';
import { create } from 'zustand';
import { describeError } from '../../core/basics/errors';
import { sum } from '../../core/basics/lists';
import { type OnDemandFile, storeEverything, unstoredFiles } from '../../engine/offline';
import { useOffline } from './offline';

interface StoredModels {
  /** Undefined until it is known. */
  unstored?: OnDemandFile[];
  /** Set while files are being stored. */
  progress?: { storedBytes: number; totalBytes: number };
  failure?: string;
}

export const useStoredModels = create<StoredModels>(() => ({}));

export const bytesOfFiles = (files: readonly OnDemandFile[]): number => sum(files.map(({ bytes }) => bytes));

const refresh = async (): Promise<void> => useStoredModels.setState({ unstored: await unstoredFiles() });

/** Looks again whenever `version` changes, since using a model stores it. */
export function useUnstoredFiles(version?: unknown): OnDemandFile[] | undefined {
  const offlineState = useOffline(({ state }) => state);
  // biome-ignore lint/correctness/useExhaustiveDependencies: either may mean that more files are stored
  useEffect(() => void refresh(), [offlineState, version]);
  return useStoredModels(({ unstored }) => unstored);
}

export async function storeAllFiles(): Promise<void> {
  const totalBytes = bytesOfFiles(useStoredModels.getState().unstored ?? []);
  let storedBytes = 0;
  useStoredModels.setState({ progress: { storedBytes, totalBytes }, failure: undefined });
  const failure = await storeEverything(({ bytes }) => {
    storedBytes += bytes;
    useStoredModels.setState({ progress: { storedBytes, totalBytes } });
  }).then(() => undefined, describeError);
  await refresh();
  useStoredModels.setState({ progress: undefined, failure });
}
