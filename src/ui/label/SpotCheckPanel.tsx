import { type ReactNode, useCallback } from 'react';
import { count, counted, percent } from '../../core/basics/format';
import { describeShare } from '../../core/metrics/intervals';
import { type QuestionInfo, titlesOfClasses } from '../../core/questions/question';
import type { SpotCheck } from '../../engine/client';
import { CodeQuality } from '../codebook/CodeQuality';
import { showScreen } from '../stores/screen';
import { engine } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { changeSelection } from '../stores/view';
import { ConfusionTable } from '../widgets/ConfusionTable';

/** With several labels a post, an answer is right only if all its classes are. */
export const nameAccuracy = ({ isMultiLabel }: QuestionInfo): string => (isMultiLabel ? 'Exact match' : 'Accuracy');

function showCell(row: number, column: number): void {
  changeSelection({ checked: [row, column], classFilter: undefined, period: undefined });
  showScreen('overview');
}

function CorrectedSharesTable({ question, corrected }: SpotCheck & { question: QuestionInfo }): ReactNode {
  if (!corrected) return null;
  return (
    <table className="figures" aria-label="Corrected shares">
      <thead>
        <tr>
          <th>Share</th>
          <th>Model</th>
          <th>Corrected</th>
        </tr>
      </thead>
      <tbody>
        {titlesOfClasses(question).map((name, c) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{percent(corrected.raw[c])}</td>
            <td>{describeShare(corrected.shares[c])}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function SpotCheckPanel({ question }: { question: QuestionInfo }): ReactNode {
  const check = useQuery(useCallback(() => engine.queries.labels.spotCheck(question.id), [question.id]));
  if (!check) return <progress aria-label="Counting the labels" />;
  const { labels, audit, skipped, ahead, unscored } = check;
  return (
    <>
      <h2>Can I trust it on these posts?</h2>
      <p className="quiet">
        A random sample, with the model's answer hidden. {counted(labels, 'label')} so far
        {labels > (audit?.checked ?? 0) && `, ${count(labels - (audit?.checked ?? 0))} of them irrelevant`}. Ranges are
        95%.
      </p>
      {ahead > 0 && (
        <p className="warning">
          {counted(ahead, 'earlier label')} will count again once you have checked the posts before them in the queue,
          which changed with the files.
        </p>
      )}
      {unscored > 0 && (
        <p className="warning">{counted(unscored, 'label')} cannot count here until a model has scored the posts.</p>
      )}
      {skipped > 0 && <p className="warning">{count(skipped)} skipped. Skipping the hard posts flatters the model.</p>}
      {audit && (
        <>
          <table className="figures" aria-label="How good the model is">
            <tbody>
              {Object.entries({
                [nameAccuracy(question)]: audit.accuracy,
                'Macro-recall': audit.macroRecall,
                'Macro-F1': audit.macroF1,
              }).map(([name, figure]) => (
                <tr key={name}>
                  <th scope="row">{name}</th>
                  <td>{describeShare(figure)}</td>
                </tr>
              ))}
            </tbody>
          </table>
          {question.codes && <CodeQuality question={question} confusion={audit.confusion} />}
          <ConfusionTable
            confusion={audit.confusion}
            classes={titlesOfClasses(question)}
            isMultiLabel={question.isMultiLabel}
            onCell={showCell}
          />
        </>
      )}
      <CorrectedSharesTable question={question} {...check} />
    </>
  );
}
