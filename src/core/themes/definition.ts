/** The themes of a project, as the plain data that is stored with it. */
import type { Handle } from '../basics/identifiers';
import type { Question, QuestionDefinition } from '../questions/question';
import type { PostTable } from '../table/table';

export const THEME_QUESTION = 'theme';
/** The name of the theme that holds the posts that are like no others. */
export const LEFTOVERS = 'miscellaneous';
export const MAX_THEMES = 40;
export const MAX_NAME_LENGTH = 80;
/** With fewer different posts, themes would be chance. */
export const MIN_THEME_POSTS = 40;
export const TOO_FEW_POSTS = `Themes need at least ${MIN_THEME_POSTS} different posts with words.`;
/** Posts that are less alike than this have nothing to do with each other. */
export const MIN_SIMILARITY = 0.3;
/** Under `models/`. */
export const THEME_MODEL_FOLDER = 'sentence';

export interface Theme {
  name: string;
  /** The words and phrases that set it apart, the strongest first. */
  words: string[];
  /** A person gave the name, so nothing replaces it unasked. */
  isRenamed?: boolean;
  /** Its posts count in no figure. */
  isHidden?: boolean;
  /** It emerged in posts that came after the others were found. */
  isNew?: boolean;
}

/**
 * A region of the space of embeddings. A post's score for it is the product of `axis` and the post's centred embedding.
 * A post goes to the cell whose centroid scores highest. A merged theme has several cells.
 */
export interface ThemeCell {
  axis: number[];
  theme: number;
  /** Set where `axis` is no centroid: the cell takes those posts of these earlier cells whose score is above 0. */
  splits?: number[];
}

/** A linear model on a post's words that gives its scores for the cells, for files too large to embed. */
export interface DistilledModel {
  /** With spaces between them. */
  terms: string;
  /** In base 64: a signed byte for each cell of each term. */
  weights: string;
  scale: number;
}

export interface ThemesDefinition extends QuestionDefinition {
  kind: 'themes';
  themes: Theme[];
  cells: ThemeCell[];
  /** Of the sample's embeddings. */
  mean: number[];
  /** They are taken out of each post before it is embedded. */
  searchTerms: string[];
  distilled?: DistilledModel;
  /** How many different posts the themes were found in. */
  sampleSize: number;
  /** The `sourceKeys` of the table that they were found in. */
  sources: string[];
  /** The posts after this one have yet to be searched for a new theme. */
  searchedUpTo: Handle;
  /** A person has changed the themes. */
  isEdited?: boolean;
}

/** Stands for the question until its themes are found, and where none can be. */
export const NO_THEMES: Question = {
  id: THEME_QUESTION,
  title: 'Theme',
  classes: ['none'],
  guideline: 'Choose the theme that the post is mostly about.',
  noAnswerReason: 'too few posts for themes',
  model: { version: 'none', answer: (texts) => texts.map(() => undefined) },
};

export const themesOf = ({ questions }: PostTable): ThemesDefinition | undefined =>
  questions.find(({ id }) => id === THEME_QUESTION)?.definition as ThemesDefinition | undefined;

/** One for each file that the table holds. It changes when another column is chosen as the text. */
export const sourceKeys = ({ sources }: PostTable): string[] =>
  sources.flatMap(({ isRemoved, roles }, index) => (isRemoved ? [] : `${index} ${roles.text}`));

/** Whether the table still starts with just those files, read as they were. Files that were added later do not matter. */
export function startsWithSources(table: PostTable, sources: readonly string[]): boolean {
  const keys = sourceKeys(table);
  return sources.every((key, at) => key === keys[at]);
}
