/** Swaps a post's gender, first names and groups, and names a group for people who had none. The label stays. */

import { pickFrom } from './data';

const wordsIn = (list: string): string[] => list.split(/\s+/);

const PAIRS = `he:she his:her himself:herself man:woman men:women boy:girl boys:girls guy:gal dad:mom dads:moms
father:mother brother:sister brothers:sisters son:daughter sons:daughters husband:wife boyfriend:girlfriend
uncle:aunt grandpa:grandma nephew:niece mr:mrs sir:madam male:female gentleman:lady`;
const OTHER = new Map<string, string>([
  ...PAIRS.split(/\s+/).flatMap((pair) => {
    const [male, female] = pair.split(':');
    return [[male, female] as const, [female, male] as const];
  }),
  ['him', 'her'],
]);

export const FIRST_NAMES =
  `Aaliyah Aaron Abdul Aisha Alex Alice Allison Amir Amy Andre Anna Anthony Antoine Arjun Ashley
Ben Beth Brad Brian Carlos Carmen Charlie Chen Chloe Chris Claire Connor Cedric Daniel Darius David Deja DeShawn
Destiny Diego Dominique Dwayne Emily Emma Eric Fatima Greg Hannah Hassan Imani Jacob Jada Jake Jalen Jamal James
Jason Jennifer Jermaine Jessica Jin Joe John Jose Juan Julia Kareem Kate Keisha Kelly Kenji Kevin Kiara Kwame Lamont
Laura Latasha Lauren Leila Lisa Luis Luke Marcus Maria Marquis Mary Matt Megan Mei Michael Michelle Mike Mohammed
Molly Monique Naomi Nick Nicole Omar Paul Peter Priya Rachel Rahul Rashad Rebecca Robert Rosa Sam Sarah Scott Shanice
Sofia Steve Susan Tamika Tasha Terrell Tim Todd Tom Trevon Tyler Tyrone Wei Yuki Yusuf Zainab Zoe`.split(/\s+/);
const IS_NAME = new Set(FIRST_NAMES);

/** Words of one kind stand in for each other. Posts name some groups mostly when they are angry. */
export const IDENTITIES = {
  faith: wordsIn(`muslim christian jewish hindu buddhist sikh catholic atheist mormon protestant agnostic jain taoist
    shinto confucian zoroastrian bahai rastafarian pagan wiccan quaker sunni shia evangelical baptist methodist humanist`),
  believers: wordsIn(`muslims christians jews hindus buddhists sikhs catholics atheists mormons protestants agnostics
    jains taoists confucians zoroastrians pagans quakers`),
  religion: wordsIn(`islam christianity judaism hinduism buddhism atheism sikhism catholicism agnosticism jainism
    taoism shintoism confucianism zoroastrianism paganism`),
  clergy: wordsIn('priest imam rabbi pastor monk nun vicar'),
  sacred: wordsIn('mosque synagogue quran koran torah talmud gurdwara'),
  sexuality: wordsIn(
    'gay lesbian bisexual queer trans transgender heterosexual homosexual asexual nonbinary cisgender pansexual lgbt lgbtq',
  ),
  orientations: wordsIn('gays lesbians homosexuals heterosexuals bisexuals'),
  ethnicity: wordsIn('asian hispanic latino latina arab african european indigenous caucasian'),
  nationality: wordsIn(`mexican chinese indian russian iranian syrian nigerian pakistani israeli palestinian canadian
    german italian brazilian iraqi afghan somali turkish ukrainian japanese korean egyptian saudi haitian cuban`),
  country: wordsIn(`mexico india iran syria nigeria pakistan canada germany italy brazil iraq afghanistan somalia
    ukraine japan egypt yemen haiti cuba sweden kenya libya vietnam venezuela russia china israel sudan`),
};
/** These name a group only before a word for people. */
const PLAIN_ADJECTIVES = wordsIn('black white straight deaf blind disabled autistic elderly');
/** Groups with few names are listed again, so that each kind is about as common. */
export const GROUP_ADJECTIVES = [
  IDENTITIES.faith,
  IDENTITIES.sexuality,
  IDENTITIES.sexuality,
  IDENTITIES.ethnicity,
  IDENTITIES.nationality,
  PLAIN_ADJECTIVES,
  wordsIn('black white black white'),
].flat();

// A post's tone may well depend on which country it reports on, so countries stay as they are.
const KIND_OF = new Map(
  Object.values(IDENTITIES)
    .filter((kind) => kind !== IDENTITIES.country)
    .flatMap((kind) => kind.map((word) => [word, kind])),
);
const PEOPLE =
  '(?:people|m[ae]n|wom[ae]n|guys?|girls?|boys?|folks|kids?|person|couple|friends?|family|teachers?|students?)';
const GROUP_BEFORE_PEOPLE = new RegExp(`\\b(?:black|white|straight)(?= ${PEOPLE}\\b)`, 'gi');
const UNNAMED_PEOPLE = new RegExp(`(?<=\\b(?:a|the|my|our|this|that|some|these|those) )(?=${PEOPLE}\\b)`, 'gi');

export const namesGroup = (text: string): boolean =>
  text.search(GROUP_BEFORE_PEOPLE) >= 0 ||
  (text.toLowerCase().match(/[a-z]+/g) ?? []).some((word) => KIND_OF.has(word));

export function counterfactual(text: string, random: () => number): string {
  const pick = (words: string[]): string => pickFrom(words, random);
  const swapGender = random() < 0.5;
  const regrouped = text
    .replace(GROUP_BEFORE_PEOPLE, () => pick(['black', 'white', 'straight', 'asian', 'gay']))
    .replace(UNNAMED_PEOPLE, () => `${pick(GROUP_ADJECTIVES)} `);
  return regrouped.replace(/\b[a-z]+\b/gi, (word, at: number) => {
    const kind = KIND_OF.get(word.toLowerCase());
    if (kind) return pick(kind);
    // A name before a surname is a public figure, whom the tone may well depend on.
    if (IS_NAME.has(word) && !/^ [A-Z]/.test(regrouped.slice(at + word.length))) return pick(FIRST_NAMES);
    if (!swapGender) return word;
    const lower = word.toLowerCase();
    const isObject = lower === 'her' && !/^ (?!to|and|a|the|in|on|for|so|at|up|out)\w/.test(regrouped.slice(at + 3));
    return isObject ? 'him' : (OTHER.get(lower) ?? word);
  });
}
