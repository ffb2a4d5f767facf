import { type ReactNode, useCallback, useState } from 'react';
import { count, timeIn } from '../../core/basics/format';
import { type Decision, decidingAnnotation, isRemovableBy } from '../../core/questions/annotation';
import type { QuestionInfo } from '../../core/questions/question';
import type { PostView } from '../../engine/client';
import { useAnnotator } from '../stores/annotator';
import { useBlur } from '../stores/blurring';
import { giveLabel, takeBack } from '../stores/labels';
import { engine, useQuestion } from '../stores/session';
import { useUrgentQuery } from '../stores/use-query';
import { useSavedValue } from '../stores/use-saved-value';
import { useView, useZone } from '../stores/view';
import { SimilarPostsButton } from '../themes/SimilarPostsButton';
import { Blurrable } from '../widgets/Blurrable';
import { Button } from '../widgets/Button';
import { DecisionButtons } from '../widgets/DecisionButtons';
import { LabelChip } from '../widgets/LabelChip';
import { AnnotationList } from './AnnotationList';
import { describeFallback } from './LabelPicker';
import { Picture } from './Picture';
import { PictureParts } from './PictureParts';
import { Probabilities, Reading } from './Reading';

function YourLabel({ question, post }: { question: QuestionInfo; post: PostView }): ReactNode {
  const { handle, annotations } = post;
  const by = useAnnotator(({ id }) => id);
  const isSetHere = decidingAnnotation(annotations)?.queue === 'table';
  const [decision, setDecision] = useSavedValue(post.decision, (chosen) =>
    giveLabel(question.id, handle, chosen as Decision, 'table'),
  );
  return (
    <fieldset className="field" aria-label="Your label">
      Your label
      <DecisionButtons
        question={question}
        value={decision}
        verb="Label it"
        onChange={(chosen) => (chosen !== decision || !isSetHere) && setDecision(chosen)}
      />
      {annotations.some((annotation) => isRemovableBy(by, annotation)) && (
        <Button className="link" run={() => takeBack(question.id, handle)}>
          Back to {describeFallback(question, annotations, by)}
        </Button>
      )}
    </fieldset>
  );
}

export function PostDetail({ handle }: { handle: number }): ReactNode {
  const question = useQuestion();
  // Only sentiment has members that vote, and can score any text on demand.
  const isSentiment = question.id === 'sentiment';
  const zone = useZone();
  const post = useUrgentQuery(useCallback(() => engine.queries.post(handle, question.id), [handle, question]));
  const [edited, setEdited] = useState<string>();
  const { isBlurred } = useBlur(post);
  const close = <Button run={() => useView.setState({ openPost: undefined })}>Close</Button>;
  if (!post) return <section className="panel detail">{close}</section>;
  return (
    <aside className="panel detail" aria-label="Post">
      <div className="panel-head">
        <h2>Row {count(post.row)}</h2>
        <LabelChip post={post} />
        <span className="spacer" />
        {isSentiment && !isBlurred && (
          <Button
            aria-pressed={edited !== undefined}
            title="The post and its label stay as they are"
            run={() => setEdited(edited === undefined ? post.text : undefined)}
          >
            Try other words
          </Button>
        )}
        {post.text !== '' && <SimilarPostsButton handle={handle} />}
        {close}
      </div>
      {edited === undefined || !isSentiment || isBlurred ? (
        <Blurrable post={post}>
          <blockquote dir="auto" tabIndex={0}>
            {post.text}
          </blockquote>
        </Blurrable>
      ) : (
        <textarea aria-label="Text to try" rows={3} value={edited} onChange={({ target }) => setEdited(target.value)} />
      )}
      {post.hasPicture && !isBlurred && <Picture handle={handle} />}
      {post.note && <p className="warning">{post.note}</p>}
      <p className="quiet">
        {[
          post.time && `${timeIn(zone, 'full', post.time)} ${zone}`,
          post.decision === undefined &&
            (isSentiment ? post.textScores : post.probabilities) &&
            `${post.hasPicture ? 'Text scored' : 'Labelled'} by: ${post.model}`,
        ]
          .filter(Boolean)
          .join(' · ')}
      </p>
      <YourLabel key={`label ${post.handle} ${question.id}`} question={question} post={post} />
      <AnnotationList annotations={post.annotations} />
      {post.hasPicture && !isBlurred && <PictureParts key={post.handle} post={post} showsScores={isSentiment} />}
      {!isSentiment && post.probabilities && <Probabilities question={question} probabilities={post.probabilities} />}
      {isSentiment && !isBlurred && (edited ?? post.text) !== '' && (
        <Reading text={edited ?? post.text} handle={handle} />
      )}
      <details hidden={isBlurred}>
        <summary>Its row in {post.file}</summary>
        <p className="lines">{post.fields.map(([name, cell]) => `${name}: ${cell.slice(0, 300)}`).join('\n')}</p>
      </details>
    </aside>
  );
}
