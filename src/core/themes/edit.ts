/** A person's changes to the themes. None of them moves a post of a theme that it does not touch. */
import { InputError } from '../basics/errors';
import type { ClassMap } from '../questions/question';
import type { PostTable } from '../table/table';
import { embedForThemes, postsByTheme } from './assign';
import { findCentroids, mergeCost, nearestCentroid } from './clustering';
import { MAX_NAME_LENGTH, MAX_THEMES, type Theme, type ThemesDefinition } from './definition';
import { fitToSize, THEME_SAMPLE_SIZE } from './find';
import { isSameName, nameThemes } from './naming';
import { type EmbeddedPost, sampleTexts, type ThemeContext } from './sample';
import { addScaled, plainVector, sumOfVectors, type Vector } from './vectors';

const MIN_POSTS_TO_SPLIT = 10;
/** "More" and "fewer" change the count by this share of it. */
const STEP_SHARE = 0.2;

/** Themes go by name, so that a click on a list that has since changed cannot reach another theme. */
export type ThemeEdit =
  | { kind: 'rename'; theme: string; name: string }
  | { kind: 'hide' | 'show' | 'split' | 'acknowledge'; theme: string }
  | { kind: 'merge'; theme: string; into: string }
  | { kind: 'more' | 'fewer' };

export interface EditedThemes {
  definition: ThemesDefinition;
  classMap?: ClassMap;
}

const sumOfPosts = (posts: readonly EmbeddedPost[]): Vector => sumOfVectors(posts.map(({ point }) => point));

function indexOfTheme({ themes }: ThemesDefinition, name: string): number {
  const index = themes.findIndex((theme) => theme.name === name);
  if (index < 0) throw new InputError(`There is no theme “${name}” any more.`);
  return index;
}

function amended(definition: ThemesDefinition, name: string, change: Partial<Theme>): EditedThemes {
  const index = indexOfTheme(definition, name);
  const themes = definition.themes.map((theme, at) =>
    at === index ? { ...theme, isNew: undefined, ...change } : theme,
  );
  if (themes.every(({ isHidden }) => isHidden)) throw new InputError('That is the only theme that is not hidden.');
  return { definition: { ...definition, themes } };
}

function checkedName({ themes }: ThemesDefinition, theme: string, typed: string): string {
  const name = typed.replace(/\s+/g, ' ').trim();
  if (name === '' || name.length > MAX_NAME_LENGTH)
    throw new InputError(`A theme's name needs from 1 to ${MAX_NAME_LENGTH} characters.`);
  if (themes.some((other) => other.name !== theme && isSameName(other.name, name)))
    throw new InputError(`Another theme is called “${name}”. Merge the two, or choose another name.`);
  return name;
}

/** Gives the `changed` themes their key words and, unless a person named them, their names. */
export async function withNames(
  definition: ThemesDefinition,
  changed: readonly number[],
  sample: readonly EmbeddedPost[],
  context: ThemeContext,
): Promise<ThemesDefinition> {
  const lists = postsByTheme(definition, sample);
  const names = await nameThemes(
    changed.map((theme) => lists[theme]),
    {
      otherPosts: lists.filter((_, theme) => !changed.includes(theme)).flat(),
      otherNames: definition.themes
        .filter(({ isRenamed }, at) => isRenamed || !changed.includes(at))
        .map(({ name }) => name),
      searchTerms: new Set(definition.searchTerms),
    },
    context,
  );
  const themes = definition.themes.map((theme, at) => ({
    ...theme,
    ...names[changed.indexOf(at)],
    ...(theme.isRenamed && { name: theme.name }),
  }));
  return { ...definition, themes };
}

/** The changes that need the sample's embeddings. */
class Regrouping {
  private readonly lists: EmbeddedPost[][];

  constructor(
    private readonly definition: ThemesDefinition,
    private readonly sample: readonly EmbeddedPost[],
    private readonly context: ThemeContext,
  ) {
    this.lists = postsByTheme(definition, sample);
  }

  /** No theme is in two pairs. The second of each joins the first. */
  async merge(pairs: readonly [into: number, theme: number][]): Promise<EditedThemes> {
    const { definition } = this;
    const before = definition.themes;
    const intoOf = new Map(pairs.map(([into, theme]) => [theme, into]));
    const kept = [...before.keys()].filter((theme) => !intoOf.has(theme));
    const classMap = before.map((_, theme) => kept.indexOf(intoOf.get(theme) ?? theme));
    const themes = kept.map((theme) => before[theme]);
    for (const [into, theme] of pairs) {
      const { name, isRenamed } = before[into].isRenamed ? before[into] : before[theme];
      themes[classMap[into]] = { ...before[into], name, isRenamed, isNew: undefined };
    }
    const cells = definition.cells.map((cell) => ({ ...cell, theme: classMap[cell.theme] }));
    const changed = pairs.map(([into]) => classMap[into]);
    return {
      definition: await withNames({ ...definition, themes, cells }, changed, this.sample, this.context),
      classMap,
    };
  }

  /** Splits the `count` of `candidates` that gain most by it. The larger half of each keeps the theme's place. */
  async split(candidates: readonly number[], count: number): Promise<EditedThemes> {
    const { definition } = this;
    const room = MAX_THEMES - definition.themes.length;
    if (room <= 0) throw new InputError(`There can be at most ${MAX_THEMES} themes. Merge some first.`);
    const splits: { theme: number; axis: Vector; gain: number }[] = [];
    for (const theme of candidates) {
      const halves = await this.halvesOf(theme);
      if (halves) splits.push({ theme, ...halves });
    }
    if (splits.length === 0) throw new InputError('There are too few different posts to split any further.');
    const themes = [...definition.themes];
    const cells = [...definition.cells];
    const changed: number[] = [];
    for (const { theme, axis } of splits.sort((a, b) => b.gain - a.gain).slice(0, Math.min(count, room))) {
      const parents = [...cells.keys()].filter((cell) => cells[cell].theme === theme);
      changed.push(theme, themes.length);
      cells.push({ axis: plainVector(axis), theme: themes.length, splits: parents });
      themes.push({ name: '', words: [], isHidden: themes[theme].isHidden });
    }
    return { definition: await withNames({ ...definition, themes, cells }, changed, this.sample, this.context) };
  }

  /** Leaves alone what a person has named or hidden, unless nothing else is left. */
  async stepCount(direction: 'more' | 'fewer'): Promise<EditedThemes> {
    const { themes } = this.definition;
    const shown = [...themes.keys()].filter((theme) => !themes[theme].isHidden);
    const untouched = shown.filter((theme) => !themes[theme].isRenamed);
    const step = Math.max(1, Math.round(shown.length * STEP_SHARE));
    if (direction === 'more') return this.split(untouched.length > 0 ? untouched : shown, step);
    if (shown.length <= 2) throw new InputError('There must be at least two themes.');
    const sums = this.lists.map(sumOfPosts);
    const closest = shown
      .flatMap((into) =>
        untouched.filter((theme) => theme > into || themes[into].isRenamed).map((theme) => ({ into, theme })),
      )
      .filter(({ into }) => untouched.length < 2 || !themes[into].isRenamed)
      .map((pair) => ({ ...pair, cost: mergeCost(sums[pair.into], sums[pair.theme]) }))
      .sort((a, b) => a.cost - b.cost);
    if (closest.length === 0) throw new InputError('You have named every theme, so choose which ones to merge.');
    const pairs: [number, number][] = [];
    for (const { into, theme } of closest)
      if (pairs.length < step && !pairs.flat().some((used) => used === into || used === theme))
        pairs.push([into, theme]);
    return this.merge(pairs);
  }

  /** `axis` points from the larger half to the smaller. */
  private async halvesOf(theme: number): Promise<{ axis: Vector; gain: number } | undefined> {
    const points = this.lists[theme].map(({ point }) => point);
    if (points.length < MIN_POSTS_TO_SPLIT) return undefined;
    const centroids = await findCentroids(points, 2, this.context.pause);
    if (centroids.length < 2) return undefined;
    const [larger, smaller] = centroids
      .map((centroid, half) => ({
        centroid,
        members: points.filter((point) => nearestCentroid(point, centroids) === half),
      }))
      .sort((a, b) => b.members.length - a.members.length);
    return {
      axis: addScaled(smaller.centroid.slice(), larger.centroid, -1),
      gain: mergeCost(sumOfVectors(larger.members), sumOfVectors(smaller.members)),
    };
  }
}

export const embeddedSample = async (
  definition: ThemesDefinition,
  table: PostTable,
  context: ThemeContext,
): Promise<EmbeddedPost[]> =>
  embedForThemes(await sampleTexts(table, table.rows, THEME_SAMPLE_SIZE, context), definition, context);

export async function editThemes(
  definition: ThemesDefinition,
  edit: ThemeEdit,
  table: PostTable,
  context: ThemeContext,
): Promise<EditedThemes> {
  switch (edit.kind) {
    case 'rename':
      return amended(definition, edit.theme, { name: checkedName(definition, edit.theme, edit.name), isRenamed: true });
    case 'hide':
    case 'show':
      return amended(definition, edit.theme, { isHidden: edit.kind === 'hide' });
    case 'acknowledge':
      return amended(definition, edit.theme, {});
  }
  if (edit.kind === 'merge' && (edit.into === edit.theme || definition.themes.length <= 2))
    throw new InputError('There must be at least two themes.');
  const sample = await embeddedSample(definition, table, context);
  const regrouping = new Regrouping(definition, sample, context);
  const edited = await (edit.kind === 'merge'
    ? regrouping.merge([[indexOfTheme(definition, edit.into), indexOfTheme(definition, edit.theme)]])
    : edit.kind === 'split'
      ? regrouping.split([indexOfTheme(definition, edit.theme)], 1)
      : regrouping.stepCount(edit.kind));
  const hasNewCells = edited.definition.cells.length > definition.cells.length;
  return hasNewCells ? { definition: await fitToSize(edited.definition, table, sample, context) } : edited;
}
