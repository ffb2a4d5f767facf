import type { ReactNode } from 'react';
import { percent } from '../../core/basics/format';
import { CLASSES } from '../../core/basics/sentiment';
import type { QuestionInfo } from '../../core/questions/question';
import { SENTIMENT } from '../../core/questions/sentiment';
import { toneOf } from './class-colours';

/** The probabilities as one bar, each part with its number where it fits. */
export function ScoreBar({
  probabilities,
  names = CLASSES,
  colours = SENTIMENT,
}: {
  probabilities: readonly number[];
  names?: readonly (string | null)[];
  /** The question whose colours the parts take. */
  colours?: QuestionInfo;
}): ReactNode {
  return (
    <span
      className="score-bar"
      role="img"
      aria-label={names.flatMap((name, c) => (name ? `${name} ${percent(probabilities[c], 0)}` : [])).join(', ')}
    >
      {names.map(
        (name, c) =>
          name !== null && (
            <span
              key={name}
              className={toneOf(colours, c).className}
              style={{ ...toneOf(colours, c).style, flexGrow: probabilities[c] }}
              title={`${name} ${percent(probabilities[c])}`}
            >
              {probabilities[c] >= 0.12 && Math.round(probabilities[c] * 100)}
            </span>
          ),
      )}
    </span>
  );
}
