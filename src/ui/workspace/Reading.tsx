/** How the models read a text, which the user may edit. */
import { type ReactNode, useCallback } from 'react';
import { percent } from '../../core/basics/format';
import { CLASSES, topClass } from '../../core/basics/sentiment';
import { MODEL_NAMES } from '../../core/ensemble/members';
import { type QuestionInfo, titlesOfClasses } from '../../core/questions/question';
import type { Influence } from '../../engine/client';
import { engine } from '../stores/session';
import { useAnswer } from '../stores/use-query';
import { classColour } from '../widgets/class-colours';
import { ScoreBar } from '../widgets/Sentiment';

/** In log-odds: below the first a word is not highlighted, and at the second it is highlighted in full. */
const PUSH = { min: 0.25, full: 3 };

export function Votes({
  label,
  votes,
}: {
  label: string;
  votes: [name: string, probabilities: number[] | undefined][];
}): ReactNode {
  return (
    <table className="votes" aria-label={label}>
      <tbody>
        {votes.map(
          ([name, probabilities]) =>
            probabilities && (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td>{CLASSES[topClass(probabilities)]}</td>
                <td>
                  <ScoreBar probabilities={probabilities} />
                </td>
              </tr>
            ),
        )}
      </tbody>
    </table>
  );
}

export function Probabilities({
  question,
  probabilities,
}: {
  question: QuestionInfo;
  probabilities: number[];
}): ReactNode {
  return (
    <table className="votes" aria-label="The model's probabilities">
      <tbody>
        {titlesOfClasses(question).map((name, c) =>
          question.hidesEmptyClasses && !probabilities[c] ? null : (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{percent(probabilities[c] ?? 0, 0)}</td>
              <td>
                <span
                  className="score-bar"
                  style={{ width: percent(probabilities[c] ?? 0), background: classColour(question, c) }}
                />
              </td>
            </tr>
          ),
        )}
      </tbody>
    </table>
  );
}

function Word({ word, push, threshold }: Influence & { threshold: number }): ReactNode {
  if (Math.abs(push) < threshold) return word;
  const tone = push > 0 ? 'positive' : 'negative';
  const strength = `${Math.round(12 + 33 * Math.min(1, Math.abs(push) / PUSH.full))}%`;
  return (
    <>
      <mark
        className={tone}
        title={`Towards ${tone} by ${Math.abs(push).toFixed(1)}`}
        style={{ background: `color-mix(in srgb, var(--tone) ${strength}, transparent)` }}
      >
        {word.trimEnd()}
        <sup>{push > 0 ? '+' : '−'}</sup>
      </mark>
      {word.slice(word.trimEnd().length)}
    </>
  );
}

/** `handle` names the post that the text is from, whose file may declare its language. */
export function Reading({ text, handle }: { text: string; handle?: number }): ReactNode {
  const answer = useAnswer(useCallback(() => engine.inspector.votes(text, handle), [text, handle]));
  const words = useAnswer(useCallback(() => engine.inspector.words(text, handle), [text, handle]));
  if (!answer) return <p className="quiet">Asking every model…</p>;
  if (answer.votes.length === 0)
    return (
      <p className="quiet">
        {answer.isOtherLanguage
          ? 'This text is not English, and the multilingual model is not in use.'
          : 'The models do not score this text: it is empty, or unreadable.'}
      </p>
    );
  const votes = answer.votes.map(({ model, probabilities }): [string, number[]] => [MODEL_NAMES[model], probabilities]);
  // Where several words say the same, none is missed much.
  const threshold = Math.min(PUSH.min, Math.max(0.02, ...(words ?? []).map(({ push }) => Math.abs(push) / 2)));
  return (
    <>
      <section className="pushes" dir="auto" aria-label="The words that pushed the score">
        {words?.map((influence, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a word may stand twice
          <Word key={at} {...influence} threshold={threshold} />
        )) ?? <span className="quiet">Weighing each word…</span>}
      </section>
      <Votes label="Each model's vote" votes={[...votes, ['Taught by this project', answer.adapted]]} />
      <p className="quiet">Read as: {answer.prepared}</p>
    </>
  );
}
