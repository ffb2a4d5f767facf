import { type FormEvent, type ReactNode, useState, useTransition } from 'react';
import { describeError } from '../../core/basics/errors';
import { type CodebookDraft, draftCodes } from '../../core/codebook/draft';
import { CODE_COUNT, MAX_CODE_LENGTH, newCodes } from '../../core/questions/codes';
import type { QuestionInfo } from '../../core/questions/question';
import { THEME_QUESTION } from '../../core/themes/definition';
import { chooseFiles } from '../choose-files';
import { askToConfirm } from '../stores/confirmation';
import { engine, useProject } from '../stores/session';
import { Button } from '../widgets/Button';
import { Choice } from '../widgets/Choice';
import { Dialog } from '../widgets/Dialog';
import { deleteIfConfirmed, openCodebookFile, saveChanges, showNewQuestion } from './actions';
import { CodeEditor } from './CodeEditor';
import './codebook.css';

const CODES_A_POST = [
  [false, 'one code'],
  [true, 'any number of codes'],
] as const;

/** Where a draft came from. With a `column`, `sizes` counts the posts with each of its values. */
interface Start {
  draft: CodebookDraft;
  column?: string;
  sizes?: number[];
}

function blankStart(): Start {
  const codes = draftCodes(newCodes(['', '', ''])).map((code) => ({ ...code, from: [] }));
  return { draft: { title: 'Codes', isMultiLabel: false, codes } };
}

const startFromQuestion = ({ title, isMultiLabel = false, codes = [] }: QuestionInfo): Start => ({
  draft: { title, isMultiLabel, codes: draftCodes(codes) },
});

/** A row that was left empty is no code. */
const withoutEmptyRows = (draft: CodebookDraft): CodebookDraft => ({
  ...draft,
  codes: draft.codes.filter(({ name, description, from }) => name.trim() || description.trim() || from.length > 0),
});

interface Props {
  question?: QuestionInfo;
  onCreated(): void;
  onClose(): void;
}

export default function CodebookDialog({ question, onCreated, onClose }: Props): ReactNode {
  const project = useProject();
  const [start, setStart] = useState(() => (question ? startFromQuestion(question) : blankStart()));
  const [draft, setDraft] = useState(start.draft);
  const [fault, setFault] = useState<string>();
  const [isBusy, startWork] = useTransition();
  const hasThemes = project?.questions.some(
    ({ id, classes }) => id === THEME_QUESTION && classes.length >= CODE_COUNT.min,
  );

  /** A failure shows in the dialog, which hides the rest of the page. */
  function attempt(work: () => Promise<unknown>): void {
    setFault(undefined);
    startWork(() =>
      work().then(
        () => {},
        (error: unknown) => setFault(describeError(error)),
      ),
    );
  }
  async function mayDropDraft(): Promise<boolean> {
    const consequences = ['What you have typed here is not saved.'];
    return draft === start.draft || askToConfirm({ title: 'Drop your changes?', consequences, action: 'Drop them' });
  }
  async function startAgain(next: Start): Promise<void> {
    if (!(await mayDropDraft())) return;
    setStart(next);
    setDraft(next.draft);
  }
  async function save(): Promise<void> {
    const finished = withoutEmptyRows(draft);
    if (question) return (await saveChanges(question.id, finished)) ? onClose() : undefined;
    await showNewQuestion(await engine.codebooks.create(finished, start.column));
    onClose();
    onCreated();
  }
  function openFile(): void {
    chooseFiles('files', ([file]) =>
      attempt(async () => {
        if (!file || !(await mayDropDraft())) return;
        await openCodebookFile(file);
        onClose();
      }),
    );
  }
  function submit(event: FormEvent): void {
    event.preventDefault();
    if (!isBusy) attempt(save);
  }

  return (
    <Dialog
      title={question ? 'Edit the codebook' : 'New codebook'}
      className="wide"
      onClose={async () => (await mayDropDraft()) && onClose()}
    >
      {!question && (
        <div className="field">
          <span className="quiet">Type your codes below, or start from</span>
          <Button
            disabled={!hasThemes}
            title={hasThemes ? undefined : 'Find the themes first'}
            run={() => attempt(async () => startAgain({ draft: await engine.codebooks.draftFromThemes() }))}
          >
            The themes
          </Button>
          <Button run={openFile}>A codebook file</Button>
          <Choice
            label="A column"
            value={start.column}
            options={[[undefined, 'choose…'], ...(project?.sources.columns ?? []).map((name) => [name, name] as const)]}
            onChange={(column) =>
              attempt(async () =>
                startAgain(column ? { ...(await engine.codebooks.draftFromColumn(column)), column } : blankStart()),
              )
            }
          />
        </div>
      )}
      <form className="stack" onSubmit={submit}>
        <div className="field">
          <label className="field">
            Name
            <input
              value={draft.title}
              maxLength={MAX_CODE_LENGTH.name}
              onChange={({ target }) => setDraft({ ...draft, title: target.value })}
            />
          </label>
          <Choice
            label="A post gets"
            value={draft.isMultiLabel}
            options={CODES_A_POST}
            onChange={(isMultiLabel) => setDraft({ ...draft, isMultiLabel })}
          />
        </div>
        <p className="quiet">
          The model starts from the names and descriptions, so say what such a post is about. It then learns from your
          labels.
          {start.column !== undefined && ' The cells of the column become labels.'}
          {!draft.isMultiLabel && ' Add a code such as “Other” if some posts fit none.'}
        </p>
        <CodeEditor codes={draft.codes} sizes={start.sizes} onChange={(codes) => setDraft({ ...draft, codes })} />
        {fault && (
          <p role="alert" className="warning">
            {fault}
          </p>
        )}
        <div className="field">
          <button type="submit" className="primary" disabled={isBusy}>
            {question ? 'Save the changes' : 'Create the codebook'}
          </button>
          <span className="spacer" />
          {question && (
            <Button
              run={() => attempt(async () => (await deleteIfConfirmed(question.id, question.title)) && onClose())}
            >
              Delete the codebook
            </Button>
          )}
        </div>
      </form>
    </Dialog>
  );
}
