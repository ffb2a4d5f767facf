import { type ReactNode, useCallback } from 'react';
import type { PostsLink } from '../../core/report/finding';
import { engine, useIsReading } from '../stores/session';
import { useQuery } from '../stores/use-query';
import { changeSelection, showFilter, useFigureView, useView } from '../stores/view';
import { Button } from '../widgets/Button';
import './findings.css';

function showPosts({ filter, selection }: PostsLink): void {
  showFilter(filter);
  useView.setState({ openPost: undefined, why: undefined });
  changeSelection({ classFilter: undefined, period: undefined, checked: undefined, ...selection });
}

/** Two to four plain sentences about the posts in view. Their phrases open the posts that they speak of. */
export function Findings(): ReactNode {
  const view = useFigureView();
  const isReading = useIsReading();
  const findings = useQuery(
    useCallback(() => engine.queries.report.findings(view), [view]),
    !isReading,
  );
  const isWaiting = isReading || !findings;
  return (
    <section className="key-findings" aria-label="Findings">
      <h2 className="visually-hidden">Findings</h2>
      {isWaiting && <p className="quiet">They follow once every post is read.</p>}
      {!isWaiting && findings.length === 0 && <p className="quiet">No post in view has an answer yet.</p>}
      {!isWaiting && findings.length > 0 && (
        <ul>
          {findings.map(({ kind, parts, compared }) => (
            <li key={kind}>
              {parts.map((part, at) =>
                typeof part === 'string' ? (
                  part
                ) : (
                  // biome-ignore lint/suspicious/noArrayIndexKey: the parts of a sentence have only their order
                  <Button key={at} className="link" title="List these posts" run={() => showPosts(part)}>
                    {part.text}
                  </Button>
                ),
              )}{' '}
              {compared && (
                <Button className="link" title="Explain this change" run={() => useView.setState({ why: compared })}>
                  Explain
                </Button>
              )}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
