import type { ReactNode } from 'react';
import { count, counted, percent } from '../../core/basics/format';
import type { Confusion } from '../../core/metrics/classification';
import { qualityByClass } from '../../core/metrics/evaluation';
import type { Estimate } from '../../core/metrics/intervals';
import type { QuestionInfo } from '../../core/questions/question';
import { classColour } from '../widgets/class-colours';
import './codebook.css';

/** With fewer labels, the range of a code's recall can be wider than 50 points. */
const MIN_TRUSTED_LABELS = 10;

function Figure({ estimate }: { estimate?: Estimate }): ReactNode {
  if (!estimate) return <td>–</td>;
  return (
    <td>
      {percent(estimate.value, 0)}{' '}
      <small className="quiet">
        {Math.round(estimate.low * 100)} to {Math.round(estimate.high * 100)}
      </small>
    </td>
  );
}

/** Each code's precision and recall, with 95% ranges. */
export function CodeQuality({ question, confusion }: { question: QuestionInfo; confusion: Confusion }): ReactNode {
  const { classes } = question;
  // The figures may be those of the codes before a change, for a moment.
  if (confusion.length !== classes.length) return null;
  const qualities = qualityByClass(question, confusion);
  const scarce = qualities.filter(({ actual }) => actual < MIN_TRUSTED_LABELS).length;
  return (
    <>
      <table className="figures code-quality" aria-label="Precision and recall of each code">
        <thead>
          <tr>
            <th>Code</th>
            <th>Labels</th>
            <th title="Of the posts that the model gives this code, the share that people give it too">Precision</th>
            <th title="Of the posts that people give this code, the share that the model finds">Recall</th>
          </tr>
        </thead>
        <tbody>
          {qualities.map(({ actual, precision, recall }, c) => (
            <tr key={classes[c]}>
              <th scope="row">
                <span className="code-swatch" style={{ background: classColour(question, c) }} />
                {classes[c]}
              </th>
              <td>
                {count(actual)}
                {actual < MIN_TRUSTED_LABELS && <small className="warning"> too few</small>}
              </td>
              <Figure estimate={precision} />
              <Figure estimate={recall} />
            </tr>
          ))}
        </tbody>
      </table>
      {scarce > 0 && (
        <p className="warning">
          Too few labels to trust the figures of {counted(scarce, 'code')}: each needs at least {MIN_TRUSTED_LABELS}.
        </p>
      )}
    </>
  );
}
