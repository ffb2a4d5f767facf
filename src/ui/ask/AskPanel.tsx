import { type ReactNode, useCallback } from 'react';
import { counted, megabytes, percent, points } from '../../core/basics/format';
import { classTitle, type QuestionInfo } from '../../core/questions/question';
import { THEME_QUESTION } from '../../core/themes/definition';
import type { QuestionFigures } from '../../engine/client';
import { engine, useIsReading, useProject, useQuestion } from '../stores/session';
import { bytesOfFiles, useUnstoredFiles } from '../stores/stored-models';
import { useQuery } from '../stores/use-query';
import { showQuestion, useFilter } from '../stores/view';
import { Button } from '../widgets/Button';
import { Answering } from './Answering';
import { confirmAndRemove } from './actions';
import { TargetsButton } from './TargetsButton';
import './ask.css';

/** A share with its range takes the room of three without. */
const LISTED_CLASSES = { whole: 3, sample: 1 };

/** The net figure or the largest shares. While they come from a sample, each has its range. */
function describeFigures(question: QuestionInfo, { tally, shares, net, isCorrected }: QuestionFigures): string {
  if (shares.length === 0) return tally.waiting > 0 ? '' : 'No post in view has an answer';
  const isSample = tally.waiting > 0;
  const largest = [...shares.entries()]
    .filter(([index]) => index !== question.noneClass)
    .sort(([, a], [, b]) => b.value - a.value)
    .slice(0, LISTED_CLASSES[isSample ? 'sample' : 'whole'])
    .map(([index, { value, low, high }]) => {
      const range = isSample ? ` (${percent(low, 0)} to ${percent(high, 0)})` : '';
      return `${classTitle(question, index)} ${percent(value, 0)}${range}`;
    });
  const figures = net
    ? `net ${points(net.value)}${isSample ? ` (${points(net.low)} to ${points(net.high)})` : ''} in ${counted(tally.answered, 'post')}`
    : largest.join(' · ');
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
  const invitation = unstoredBytes > 0 ? `Ask: fetches ${megabytes(unstoredBytes)}` : 'Ask';
  const summary = isSentiment ? 'The overall tone' : figures && describeFigures(question, figures);
  return (
    <li className={isAsked ? 'asked' : undefined}>
      <Button className="ask" aria-pressed={isShown} run={() => showQuestion(id)}>
        <strong>{title}</strong> <span className="quiet">{isAsked ? summary : invitation}</span>
      </Button>
      {isAsked && !isSentiment && (
        <>
          {/* The page finds themes by itself, so they would only come back. */}
          {id !== THEME_QUESTION && (
            <Button className="remove" aria-label={`Remove ${title}`} run={() => confirmAndRemove(question)}>
              ✕
            </Button>
          )}
          <Answering question={question} tally={figures?.tally} isBrief />
        </>
      )}
    </li>
  );
}

/** Every question that the posts can be asked, each with one click. `children` are more ways to define one. */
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
    <section className="panel ask-panel" aria-label="Ask the posts">
      <div className="panel-head">
        <h2>Ask the posts</h2>
        <span className="spacer" />
        <TargetsButton>Toward a target…</TargetsButton>
        {children}
      </div>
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
    </section>
  );
}
