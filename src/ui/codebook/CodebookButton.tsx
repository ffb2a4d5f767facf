import { lazy, type ReactNode, Suspense, useState } from 'react';
import { createPortal } from 'react-dom';
import type { QuestionInfo } from '../../core/questions/question';
import { showScreen } from '../stores/screen';
import { Button } from '../widgets/Button';

const CodebookDialog = lazy(() => import('./CodebookDialog'));

interface Props {
  /** The codebook to edit. Without it, a new one is made. */
  question?: QuestionInfo;
  className?: string;
  /** Called once a new codebook is the question in view. By default, labelling begins. */
  onCreated?(): void;
  children?: ReactNode;
}

/** The way into a codebook: a button and its dialog. It needs an open project. */
export function CodebookButton({
  question,
  className,
  onCreated = () => showScreen('label'),
  children,
}: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button className={className} aria-haspopup="dialog" run={() => setOpen(true)}>
        {children ?? (question ? 'Edit the codes…' : 'New codebook…')}
      </Button>
      {/* Outside the button's place, the dialog takes none of its styles, and still shows once a menu around it closes. */}
      {isOpen &&
        createPortal(
          <Suspense>
            <CodebookDialog question={question} onCreated={onCreated} onClose={() => setOpen(false)} />
          </Suspense>,
          document.body,
        )}
    </>
  );
}
