/** The report's texts: Moodline's wording or the user's, and whether the figures have changed under the user's. */
import { hashOfText } from '../basics/hashing';
import { formatEstimate } from '../drift/measure';
import type { ReportContent } from './content';
import { FINDING_KINDS, sentenceOf } from './finding';
import type { ReportSettings, WordsId } from './settings';

export interface ReportWords {
  /** Empty where there is nothing to say. */
  text: string;
  /** What Moodline would write now. */
  suggested: string;
  isReworded: boolean;
  /** The user wrote it beside other figures. */
  isStale: boolean;
}

function suggestedWords({ title, name, findings }: ReportContent, id: WordsId): string {
  if (id === 'title') return title;
  if (id === 'subject') return name;
  const finding = findings.find(({ kind }) => kind === id);
  return finding ? sentenceOf(finding) : '';
}

/** A sentence rests on the headline and its own finding. The title and the note may speak of any finding. */
function figuresBehind(content: ReportContent, id: WordsId): string {
  const { headline, findings, selection } = content;
  if (id === 'subject') return '';
  const sentences = id === 'title' || id === 'note' ? findings.map(sentenceOf) : suggestedWords(content, id);
  const figure = headline.estimate && formatEstimate(headline.measure, headline.estimate);
  return hashOfText(JSON.stringify([selection, figure, sentences]));
}

export function wordsOf(content: ReportContent, settings: ReportSettings, id: WordsId): ReportWords {
  const suggested = suggestedWords(content, id);
  const rewording = settings.words[id];
  if (!rewording) return { text: suggested, suggested, isReworded: false, isStale: false };
  const isStale = rewording.text.trim() !== '' && rewording.writtenFor !== figuresBehind(content, id);
  return { text: rewording.text, suggested, isReworded: true, isStale };
}

/** With no `text`, or with Moodline's own, the words follow the figures again. */
export function withWords(
  content: ReportContent,
  settings: ReportSettings,
  id: WordsId,
  text?: string,
): ReportSettings {
  const { [id]: _, ...others } = settings.words;
  if (text === undefined || text === suggestedWords(content, id)) return { ...settings, words: others };
  return { ...settings, words: { ...others, [id]: { text, writtenFor: figuresBehind(content, id) } } };
}

/** The texts that the chosen blocks show, or would if they were not empty. */
export function wordsInUse(content: ReportContent, settings: ReportSettings): WordsId[] {
  const sentences = FINDING_KINDS.filter((id) => settings.words[id] || suggestedWords(content, id));
  return [
    'title',
    'subject',
    ...(settings.blocks.includes('findings') ? sentences : []),
    ...(settings.blocks.includes('note') ? (['note'] as const) : []),
  ];
}
