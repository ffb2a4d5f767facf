/** The open project's report: its settings, which are saved at every change, and its content. */
import { useCallback, useMemo } from 'react';
import type { ContentSettings } from '../../core/report/content';
import { FIRST_REPORT, type ReportSettings } from '../../core/report/settings';
import type { ReportContent } from '../../engine/client';
import { describeScorer } from '../settings/describe-scorer';
import { engine, useIsReading, useSession } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { useSavedValue } from '../stores/use-saved-value';
import { useFigureView, useView } from '../stores/view';

export interface ReportEditing {
  content: ReportContent;
  settings: ReportSettings;
  /** Changes with one `mergeKey` that follow each other, such as keystrokes, are undone together. */
  change(settings: ReportSettings, mergeKey?: string): void;
}

/** Undefined until every post is read and the content has come. */
export function useReport(): ReportEditing | undefined {
  // Each of the engine's reports brings new objects, so the settings are compared as text.
  const stored = useSession(({ state }) => JSON.stringify(state?.project?.report ?? FIRST_REPORT));
  const [latest, save] = useSavedValue(stored, (text, mergeKey?: string) =>
    engine.setReport(JSON.parse(text), mergeKey),
  );
  const settings = useMemo(() => JSON.parse(latest) as ReportSettings, [latest]);
  const { quotes, hidesNames, hasAppendix } = settings;
  const gathered = JSON.stringify({ quotes, hidesNames, hasAppendix } satisfies ContentSettings);
  const view = useFigureView();
  const zoom = useView((looking) => looking.zoom);
  const scorer = useSession(({ state }) => describeScorer(state));
  const isReading = useIsReading();
  const content = useQuery(
    useCallback(
      () => engine.queries.report.content(view, zoom, JSON.parse(gathered), scorer),
      [view, zoom, gathered, scorer],
    ),
    !isReading,
  );
  if (!content || isReading) return undefined;
  return { content, settings, change: (changed, mergeKey) => save(JSON.stringify(changed), mergeKey) };
}
