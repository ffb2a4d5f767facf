/** What the user has chosen or typed in the lab. It outlives a change of tab and a reload. */
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { DEFAULT_RECIPE, type Recipe } from '../../core/lab/recipe';
import { recall, remember } from '../stores/remembered';

export type LabPart = 'build' | 'learning' | 'fooling' | 'drift' | 'codebook';
export type Trick = 'negation' | 'sarcasm' | 'names';

interface LabWork {
  part: LabPart;
  recipe: Recipe;
  /** The id of the model whose details show. */
  chosenModel?: string;
  /** The numbers of examples that Lesson 1 has tried, the latest last. */
  learningSizes: number[];
  trick: Trick;
  driftRound: number;
  driftGuess?: boolean;
  /** In Lesson 4, how many hands went up for each code, by post and then by the code's name. */
  hands: Record<number, Record<string, number>>;
  /** The text of each box that the user has edited, by the box's name. */
  texts: Record<string, string>;
}

export const useLabWork = create<LabWork>()(
  persist(
    (): LabWork => ({
      part: 'build',
      recipe: DEFAULT_RECIPE,
      learningSizes: [],
      trick: 'negation',
      driftRound: 0,
      hands: {},
      texts: {},
    }),
    {
      name: 'lab',
      storage: createJSONStorage(() => ({
        getItem: recall,
        setItem: remember,
        removeItem: (key) => remember(key, undefined),
      })),
    },
  ),
);

export const changeRecipe = (change: Partial<Recipe>): void =>
  void useLabWork.setState(({ recipe }) => ({ recipe: { ...recipe, ...change } }));

/** Works like `useState`, for the text box called `box`. */
export function useKeptText(box: string, initial: string): [string, (text: string) => void] {
  const text = useLabWork(({ texts }) => texts[box] ?? initial);
  return [text, (typed) => useLabWork.setState(({ texts }) => ({ texts: { ...texts, [box]: typed } }))];
}
