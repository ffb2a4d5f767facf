import { type ChangeEvent, type ReactNode, useEffect, useId, useMemo, useState } from 'react';
import { percent } from '../../core/basics/format';
import { checkQuery } from '../../core/query/parse';
import { QueryError, questionsIn } from '../../core/query/query';
import { useQueryFields } from '../stores/query-fields';
import { useProject } from '../stores/session';
import { changeView, useView } from '../stores/view';
import { QueryHelp } from './QueryHelp';
import { QueryNote } from './QueryNote';
import { SavedQueries } from './SavedQueries';

/** Half a word matches nothing, so the figures wait for a pause in the typing. */
const TYPING_PAUSE_MILLISECONDS = 300;

/** Says which of the questions that a search tests are not answered for every post. */
function WaitingNote({ ids }: { ids: string[] }): ReactNode {
  const project = useProject();
  return ids.map((id) => {
    const state = project?.answering[id];
    const title = project?.questions.find((question) => question.id === id)?.title;
    return (
      state && (
        <p key={id} className="query-note warning">
          {title}: {'error' in state ? state.error : `${percent(state.share, 0)} answered.`} Posts with no answer yet
          are left out.
        </p>
      )
    );
  });
}

/** Only a query that can be read becomes the view's search. Until then the text is a draft, and the last results stay. */
export function SearchBox(): ReactNode {
  const search = useView(({ view }) => view.search);
  const fields = useQueryFields();
  const noteId = useId();
  const [draft, setDraft] = useState<{ text: string; over: string }>();
  // A search that was set from elsewhere replaces the draft.
  if (draft && draft.over !== search) setDraft(undefined);
  const text = draft?.text ?? search;
  const checked = useMemo(() => checkQuery(text, fields), [text, fields]);
  const isValid = !(checked instanceof QueryError);

  useEffect(() => {
    if (!draft || !isValid) return;
    const timer = setTimeout(() => changeView({ search: draft.text }), TYPING_PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [draft, isValid]);

  function edit({ target: { value }, nativeEvent }: ChangeEvent<HTMLInputElement>): void {
    const { inputType = '', data, isComposing } = nativeEvent as InputEvent;
    const isKeystroke = isComposing || data?.length === 1 || inputType.startsWith('deleteContent');
    const isTyped = isKeystroke && value !== '';
    if (isTyped || checkQuery(value, fields) instanceof QueryError) setDraft({ text: value, over: search });
    else {
      setDraft(undefined);
      changeView({ search: value });
    }
  }
  const consequence =
    text === search
      ? 'No post is shown.'
      : search.trim()
        ? `Still showing “${search.trim()}”.`
        : 'No search is applied.';
  return (
    <>
      <search className="search-box">
        <input
          type="search"
          dir="auto"
          aria-label="Search posts"
          aria-invalid={!isValid}
          aria-describedby={noteId}
          placeholder="Search: bag* OR luggage"
          autoCapitalize="off"
          spellCheck={false}
          value={text}
          onChange={edit}
          onKeyDown={({ key }) => key === 'Enter' && isValid && changeView({ search: text })}
        />
        <QueryHelp />
        <SavedQueries typed={text} />
      </search>
      <div id={noteId} className="search-notes" aria-live="polite">
        <QueryNote source={text} checked={checked} consequence={consequence} />
        {isValid && <WaitingNote ids={questionsIn(checked.query)} />}
      </div>
    </>
  );
}
