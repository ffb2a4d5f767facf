import { type ReactNode, useCallback, useEffect, useRef } from 'react';
import { megabytes, percent, points } from '../../core/basics/format';
import { classTitle, type QuestionInfo } from '../../core/questions/question';
import { THEME_QUESTION } from '../../core/themes/definition';
import type { QuestionFigures } from '../../engine/client';
import { engine, useIsReading, useProject, useQuestion, useSession } from '../stores/session';
import { bytesOfFiles, useUnstoredFiles } from '../stores/stored-models';
import { useQuery } from '../stores/use-query';
import { showQuestion, useFilter } from '../stores/view';
import { Button } from '../widgets/Button';
import { confirmAndRemove } from './actions';
import { TargetsButton } from './TargetsButton';
import './ask.css';

/** The net figure or the largest share. While it comes from a sample, it has its range. */
function describeFigures(question: QuestionInfo, { tally, shares, net, isCorrected }: QuestionFigures): string {
  if (shares.length === 0) return tally.waiting > 0 ? '' : 'No post in view has an answer';
  const isSample = tally.waiting > 0;
  const [index, largest] = [...shares.entries()]
    .filter(([at]) => at !== question.noneClass)
    .reduce((a, b) => (b[1].value > a[1].value ? b : a));
  const format = net ? points : (value: number): string => percent(value, 0);
  const { value, low, high } = net ?? largest;
  const figures = `${net ? 'net' : classTitle(question, index)} ${format(value)}${isSample ? ` (${format(low)} to ${format(high)})` : ''}`;
  return isCorrected ? `${figures}, corrected` : figures;
}

interface CardProps {
  question: QuestionInfo;
  isAsked: boolean;
  figures?: QuestionFigures;
  /** What must be fetched before it can be answered. */
  unstoredBytes: number;
}

function QuestionCard({ question, isAsked, figures, unstoredBytes }: CardProps): ReactNode {
  const { id, title } = question;
  const isShown = useQuestion().id === id;
  const isSentiment = id === 'sentiment';
  const state = useSession((session) => session.state?.project?.answering[id]);
  const invitation = unstoredBytes > 0 ? `Ask: ${megabytes(unstoredBytes)}` : 'Ask';
  const summary = isSentiment
    ? 'Overall tone'
    : state && 'error' in state
      ? 'Not answered: see why'
      : figures && describeFigures(question, figures);
  const card = useRef<HTMLLIElement>(null);
  // Where the cards scroll sideways, the one in view must not lie out of sight.
  useEffect(() => {
    const item = card.current;
    const strip = item?.parentElement;
    if (!isShown || !item || !strip) return;
    const observer = new ResizeObserver(() => strip.scrollTo(item.offsetLeft - strip.clientWidth / 4, 0));
    observer.observe(strip);
    observer.observe(item);
    return () => observer.disconnect();
  }, [isShown]);
  return (
    <li ref={card} className={isAsked ? 'asked' : undefined}>
      <Button className="ask" title={title} aria-pressed={isShown} run={() => showQuestion(id)}>
        <strong>{question.target ? `Toward ${question.target}` : title}</strong>{' '}
        <span className="quiet">{(isAsked ? summary : invitation) || '…'}</span>
      </Button>
      {isAsked && !isSentiment && (
        <>
          {/* The page finds themes by itself, so they would only come back. */}
          {id !== THEME_QUESTION && (
            <Button className="remove" aria-label={`Remove ${title}`} run={() => confirmAndRemove(question)}>
              ✕
            </Button>
          )}
          {state && 'share' in state && (
            <progress aria-label={`Progress of ${title}`} value={state.share || undefined} />
          )}
        </>
      )}
    </li>
  );
}

/** Every question that the posts can be asked, each with one click. `children` are more ways to look at them. */
export function AskPanel({ children }: { children?: ReactNode }): ReactNode {
  const project = useProject();
  const filter = useFilter();
  const isReading = useIsReading();
  const figures = useQuery(
    useCallback(() => engine.queries.questions.figures(filter), [filter]),
    !isReading,
  );
  const unstored = useUnstoredFiles(figures?.filter(({ tally }) => tally.answered > 0).length) ?? [];
  if (!project) return null;
  const bytesFor = ({ modelFiles = [] }: QuestionInfo): number =>
    bytesOfFiles(unstored.filter(({ name }) => modelFiles.some((start) => name.startsWith(start))));
  return (
    <section className="ask-panel" aria-label="Ask the posts">
      <h2 className="visually-hidden">Ask the posts</h2>
      <ul>
        {project.questions.map((question) => (
          <QuestionCard
            key={question.id}
            question={question}
            isAsked={project.asked.includes(question.id)}
            figures={figures?.find(({ id }) => id === question.id)}
            unstoredBytes={bytesFor(question)}
          />
        ))}
      </ul>
      <div className="field">
        <TargetsButton>Toward a target…</TargetsButton>
        {children}
      </div>
    </section>
  );
}
