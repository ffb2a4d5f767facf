/**
 * Picks the small corpus for continued training: a sample of every source, on which the models must keep their answers,
 * and real posts whose labels for other tasks hint at a tone that the models miss.
 */
import { seededRandom, shuffleInPlace } from '../src/core/basics/random';
import { classIndex } from '../src/core/basics/sentiment';
import { fingerprintOf, heldOutFingerprints } from './barred-texts';
import { type CorpusPost, type Example, readSet, writeWork } from './data';

const REPLAYED: Record<string, number> = {
  'tweeteval-sentiment/train': 15_000,
  'unlabelled-emoji-2023/all': 4500,
  'sentiment140/train': 2500,
  'unlabelled-bluesky/all': 2500,
  'goemotions/train': 2000,
  'unlabelled-covid-2020/all': 1800,
  'tweeteval-offensive/train': 2000,
  'semeval-emotions/train': 1200,
  'tweeteval-stance/train': 1500,
  'isarcasm/train': 1500,
  'tweeteval-irony/train': 1400,
  'news-targets/train': 1000,
  'financial-news/train': 800,
  'stream-robinhood-2021/all': 700,
  'stream-arsenal-2020/all': 600,
  'stream-pfizer-2021/all': 500,
  'stream-worldcup-2022/all': 400,
};
const SERVICE_TROUBLE =
  /\b(customer (service|support|care)|refund|delayed|cancell?ed|on hold|still waiting|still no|luggage|my (order|account|flight|train|package|bags?)|outage|no (reply|response|answer)|been waiting|charged)\b/i;

const MOCK_CHEER =
  /^(great|wonderful|lovely|fantastic|brilliant|perfect)[,.]|\b(oh (the )?(joy|great|yay|goody)|just (great|what i needed)|gotta love|love (it )?(how|when)|what a (great|lovely|wonderful|nice) (way|start)|fun fun|fun times|lucky me|yay (me|for me)|thanks a lot|how (fun|exciting|lovely)|the joys of)\b/i;

const SHORT_WORDS = 7;

const random = seededRandom(4);
const seen = heldOutFingerprints();

function take(set: string, limit: number, isWanted: (post: Example) => boolean = () => true): CorpusPost[] {
  const taken: CorpusPost[] = [];
  for (const post of shuffleInPlace(readSet(set).filter(isWanted), random)) {
    if (taken.length === limit) break;
    if (seen.has(fingerprintOf(post.text))) continue;
    seen.add(fingerprintOf(post.text));
    taken.push({
      text: post.text,
      set,
      label: set.startsWith('tweeteval-sentiment') ? classIndex(post.label) : undefined,
    });
  }
  return taken;
}

const hinted = (posts: CorpusPost[], tone: string, share: number): CorpusPost[] =>
  posts.map((post) => ({ ...post, hint: { label: classIndex(tone), share } }));
const isShort = ({ text }: Example): boolean => (text.match(/(?<![@#\w'])[a-z][a-z']*/gi) ?? []).length <= SHORT_WORDS;
const matching =
  (label: string, pattern: RegExp) =>
  (post: Example): boolean =>
    post.label === label && pattern.test(post.text);

/** The sets' authors removed the hashtag or emoticon that gave the sarcasm away. Without it, a short post is plain praise. */
const sarcastic = (set: string, limit: number, label: string, pattern = /./): CorpusPost[] =>
  take(set, limit, (post) => matching(label, pattern)(post) && !isShort(post));

const corpus = [
  hinted(sarcastic('isarcasm/train', Infinity, 'sarcastic'), 'negative', 0.8),
  hinted(sarcastic('tweeteval-irony/train', Infinity, 'ironic'), 'negative', 0.6),
  hinted(sarcastic('sentiment140/train', 1200, 'negative', MOCK_CHEER), 'negative', 0.75),
  take('sentiment140/train', 1200, matching('positive', MOCK_CHEER)),
  take('sentiment140/train', 2500, (post) => post.label === 'positive' && isShort(post)),
  take('goemotions/train', 1500, isShort),
  hinted(take('sentiment140/train', 1500, matching('negative', SERVICE_TROUBLE)), 'negative', 0.5),
  take('sentiment140/train', 500, matching('positive', SERVICE_TROUBLE)),
  ...Object.entries(REPLAYED).map(([set, limit]) => take(set, limit)),
].flat();
writeWork('corpus.jsonl', shuffleInPlace(corpus, random));
