import { type ComponentProps, type MouseEvent, type ReactNode, useRef } from 'react';
import type { Label } from '../../core/basics/identifiers';
import type { Answer } from '../../core/questions/annotation';
import { CLASS_KEYS } from '../../core/questions/codes';
import { classTitle, hasClass, type QuestionInfo } from '../../core/questions/question';
import { CodeDescriptions } from '../codebook/CodeDescriptions';
import { toneOf } from '../widgets/class-colours';

/** The key of each class. */
export const classKeys = ({ classes, codes }: QuestionInfo): string[] =>
  codes?.map(({ key }) => key) ?? CLASS_KEYS.slice(0, classes.length);

/** Not every browser counts the taps of a double tap, so they are told by the time between them. */
const DOUBLE_TAP_MILLISECONDS = 350;
const MAX_LARGE_BUTTONS = 6;

interface Props {
  question: QuestionInfo;
  ticked: Label;
  isDisabled: boolean;
  /** Gives the class or, where a post may have several, ticks it. */
  onClass(classIndex: number): void;
  /** Without an answer, it gives the ticked classes. */
  onAnswer(answer?: Answer): void;
}

function KeyButton({ shortcut, children, ...rest }: ComponentProps<'button'> & { shortcut?: string }): ReactNode {
  return (
    <button type="button" aria-keyshortcuts={shortcut} {...rest}>
      {shortcut && <kbd aria-hidden>{shortcut}</kbd>} {children}
    </button>
  );
}

export function AnswerButtons({ question, ticked, isDisabled, onClass, onAnswer }: Props): ReactNode {
  const touches = useRef({ last: -Infinity, isDouble: false }).current;
  /** The second click of a double click would answer for a post that nobody has seen. */
  const once =
    (run: () => void) =>
    ({ detail }: MouseEvent): void => {
      if (detail === 0 || (detail === 1 && !touches.isDouble)) run();
    };
  const { isMultiLabel, classes, codes } = question;
  const keys = classKeys(question);
  return (
    <fieldset
      className={classes.length > MAX_LARGE_BUTTONS ? 'answers many' : 'answers'}
      aria-label="Your answer"
      disabled={isDisabled}
      // A key that is held down on a button would click it again and again.
      onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
      onPointerDown={({ pointerType, timeStamp }) => {
        touches.isDouble = pointerType === 'touch' && timeStamp - touches.last < DOUBLE_TAP_MILLISECONDS;
        touches.last = timeStamp;
      }}
    >
      <div className="classes">
        {classes.map((name, c) => (
          <KeyButton
            key={name}
            {...toneOf(question, c)}
            shortcut={keys[c]}
            title={codes?.[c].description || undefined}
            aria-pressed={isMultiLabel ? hasClass(question, ticked, c) : undefined}
            onClick={isMultiLabel ? () => onClass(c) : once(() => onClass(c))}
          >
            {classTitle(question, c)}
          </KeyButton>
        ))}
      </div>
      <div>
        {isMultiLabel && (
          <KeyButton className="primary" shortcut="Enter" onClick={once(() => onAnswer())}>
            {ticked === 0 ? 'none of these' : 'done'}
          </KeyButton>
        )}
        <KeyButton shortcut="I" onClick={once(() => onAnswer('irrelevant'))}>
          irrelevant
        </KeyButton>
        <KeyButton shortcut="S" onClick={once(() => onAnswer('skipped'))}>
          skip
        </KeyButton>
      </div>
      {codes && <CodeDescriptions codes={codes} />}
    </fieldset>
  );
}
