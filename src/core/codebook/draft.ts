/** A codebook as the user edits it, and the codebook that follows from that. */
import { InputError } from '../basics/errors';
import { type Codebook, codebookInfo } from '../definitions/codebook-model';
import { type Code, faultOfCodes, foldedName } from '../questions/codes';
import { type ClassMap, mapLabel, type QuestionInfo } from '../questions/question';

export const FIRST_CODEBOOK_ID = 'code';

export interface DraftCode extends Omit<Code, 'formerNames'> {
  /** The indexes of the earlier codes that it stands for: none for a new code, and several after a merge. */
  from: number[];
}

export interface CodebookDraft {
  title: string;
  isMultiLabel: boolean;
  codes: DraftCode[];
}

export const draftCodes = (codes: readonly Code[]): DraftCode[] =>
  codes.map(({ name, description, key, colour }, at) => ({ name, description, key, colour, from: [at] }));

/** `code`, and then `code2` and so on. */
export function freeCodebookId(questions: readonly QuestionInfo[]): string {
  for (let number = 1; ; number++) {
    const id = `${FIRST_CODEBOOK_ID}${number > 1 ? number : ''}`;
    if (questions.every((question) => question.id !== id)) return id;
  }
}

export const blankCodebook = (id: string, codes: Code[] = [], isMultiLabel = false): Codebook => ({
  kind: 'codebook',
  id,
  title: 'Codes',
  isMultiLabel,
  codes,
  examples: [],
});

/** The model stays while each code keeps its place, until it is learnt again. */
export function reviseCodebook(earlier: Codebook, draft: CodebookDraft): { codebook: Codebook; classMap: ClassMap } {
  const fault = draft.title.trim() === '' ? 'The codebook needs a name.' : faultOfCodes(draft.codes);
  if (fault) throw new InputError(fault);
  const classMap = earlier.codes.map((_, old) => draft.codes.findIndex(({ from }) => from.includes(old)));
  const codes = draft.codes.map(({ name, description, key, colour, from }) => {
    const names = from.flatMap((old) => earlier.codes[old] ?? []).flatMap((old) => [old.name, ...old.formerNames]);
    const formerNames = [...new Set(names)].filter((former) => foldedName(former) !== foldedName(name));
    return { name: name.trim(), description: description.trim(), key, colour, formerNames };
  });
  const { isMultiLabel } = draft;
  const revised = { ...earlier, title: draft.title.trim(), isMultiLabel, codes };
  const before = codebookInfo(earlier);
  const after = codebookInfo(revised);
  const examples = earlier.examples.flatMap((example) => {
    const label = mapLabel(example.label, before, after, classMap);
    return label === undefined ? [] : { ...example, label };
  });
  const keepsPlaces =
    isMultiLabel === earlier.isMultiLabel &&
    codes.length === classMap.length &&
    classMap.every((place, old) => place === old);
  return { codebook: { ...revised, examples, model: keepsPlaces ? earlier.model : undefined }, classMap };
}
