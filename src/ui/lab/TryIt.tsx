import { type ReactNode, useCallback } from 'react';
import { likeliestClass } from '../../core/metrics/classification';
import type { ClassNames } from '../../engine/client';
import { engine } from '../stores/session';
import { useAnswer } from '../stores/use-query';
import { ScoreBar } from '../widgets/Sentiment';
import { colourScheme } from './lab-classes';

/** Shows what a trained model says of a text. */
export function TryIt({ id, text, classes }: { id: string; text: string; classes: ClassNames }): ReactNode {
  const probabilities = useAnswer(useCallback(() => engine.lab.classify(id, text), [id, text]));
  return (
    <div className="prediction" aria-live="polite">
      <span>
        Your model says{' '}
        <strong>{probabilities ? classes[likeliestClass(probabilities, 0, classes.length)] : '…'}</strong>
      </span>
      {probabilities && <ScoreBar probabilities={probabilities} names={classes} colours={colourScheme(classes)} />}
    </div>
  );
}
