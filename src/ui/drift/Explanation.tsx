/** Why two periods or two groups differ. */
import type { CSSProperties, ReactNode } from 'react';
import { counted, percent, points } from '../../core/basics/format';
import { sum } from '../../core/basics/lists';
import { roundKeepingSum } from '../../core/drift/contributions';
import { nameGroup } from '../../core/drift/group-ranking';
import { formatEstimate, formatValue, isNet, nameMeasure } from '../../core/drift/measure';
import { type Axis, describePeriod } from '../../core/drift/wording';
import { classColour } from '../../core/questions/class-colour';
import { classesIn, describeLabel } from '../../core/questions/question';
import { answerColumn } from '../../core/table/answer-groups';
import { KEYWORDS_COLUMN } from '../../core/table/columns';
import { THEME_QUESTION } from '../../core/themes/definition';
import type { PostView, WhyView } from '../../engine/client';
import { toneOf } from '../widgets/class-colours';

type Part = WhyView['parts'][number];

/** Each makes a text lead to its posts. */
export interface WhyLinks {
  toPosts(text: string, side: 0 | 1, part?: Part): ReactNode;
  toPost(text: string, post: PostView): ReactNode;
}

/** Points are shown to one decimal. */
const UNIT = 0.001;
/** This many parts are in view, and the others are folded into one line. */
const UNFOLDED_PARTS = 5;
const LONGEST_EXAMPLE = 400;

interface Shown {
  why: WhyView;
  links: WhyLinks;
}

function namePart({ by }: WhyView, { name, value }: Part): string {
  if (by === KEYWORDS_COLUMN) return name ? `Posts with “${name}”` : 'All other posts';
  if (value === undefined) return 'Not listed';
  return name === '' && by === answerColumn(THEME_QUESTION) ? 'No theme' : nameGroup(name);
}

const nameSide = ({ sides }: WhyView, side: 0 | 1): string => sides[side].name ?? (side === 0 ? 'before' : 'after');

function Examples({ why, links, evidence }: Shown & Pick<Part, 'evidence'>): ReactNode {
  if (!evidence || evidence.examples.length === 0) return null;
  const { question } = why.measure;
  const side = why.sides[evidence.side].name ? `for ${nameSide(why, evidence.side)}` : nameSide(why, evidence.side);
  return (
    <>
      <p className="quiet">
        Typical posts {side}
        {evidence.words.length > 0 && `, with more of ${evidence.words.map((word) => `“${word}”`).join(', ')}`}:
      </p>
      {evidence.examples.map((post) => (
        <blockquote key={post.handle} dir="auto" {...toneOf(question, classesIn(question, post.label)[0], 'example')}>
          {links.toPost(post.text.slice(0, LONGEST_EXAMPLE), post)}{' '}
          <small className="quiet">{describeLabel(question, post.label)}</small>
        </blockquote>
      ))}
    </>
  );
}

/** `rounded` are the part's points as they are shown, so that all add up. */
function PartRow({ why, links, part, rounded }: Shown & { part: Part; rounded: number }): ReactNode {
  const { measure } = why;
  const { shares, levels, posts, value } = part;
  const fromVolume = Math.round(part.fromVolume / UNIT) * UNIT;
  const largest = Math.max(UNIT, ...why.parts.map((other) => Math.abs(other.points)));
  const isGain = part.points > 0 || measure.minus === undefined;
  const bar = {
    '--length': `${(100 * Math.abs(part.points)) / largest}%`,
    '--tone': classColour(measure.question, isGain ? measure.plus : (measure.minus as number)),
  };
  const level = (side: 0 | 1): string => (levels[side] === undefined ? 'none' : formatValue(measure, levels[side]));
  const link = (side: 0 | 1): ReactNode =>
    links.toPosts(
      `${counted(posts[side], 'post')} ${why.sides[side].name ? 'for ' : ''}${nameSide(why, side)}`,
      side,
      part,
    );
  return (
    <li>
      <p className="part-head" style={bar as CSSProperties}>
        <strong dir="auto">{namePart(why, part)}</strong> <strong>{points(rounded, 1)}</strong>
      </p>
      <dl>
        <dt>
          How many spoke of it: {percent(shares[0])} → {percent(shares[1])}
        </dt>
        <dd>{points(fromVolume, 1)}</dd>
        <dt>
          {isNet(measure) ? 'How they felt' : nameMeasure(measure)}: {level(0)} → {level(1)}
        </dt>
        <dd>{points(rounded - fromVolume, 1)}</dd>
      </dl>
      <Examples why={why} links={links} evidence={part.evidence} />
      {value !== undefined && (
        <p className="quiet">
          {link(0)} · {link(1)}
        </p>
      )}
    </li>
  );
}

function Parts({ why, links }: Shown): ReactNode {
  const { parts, isClear, sides } = why;
  if (parts.length < 2) return null;
  const rounded = roundKeepingSum(
    parts.map((part) => part.points),
    UNIT,
  );
  const sizeOf = ({ points: size, shares, evidence }: Part): number =>
    (evidence ? 1 : 0) + Math.abs(isClear ? size : shares[1] - shares[0]);
  const largest = parts.toSorted((a, b) => sizeOf(b) - sizeOf(a)).slice(0, UNFOLDED_PARTS);
  const indexes = [...parts.keys()];
  const folded = parts.length > UNFOLDED_PARTS + 1 ? indexes.filter((at) => !largest.includes(parts[at])) : [];
  const list = (shown: number[]): ReactNode => (
    <ol>
      {shown.map((at) => (
        <PartRow key={parts[at].value ?? null} why={why} links={links} part={parts[at]} rounded={rounded[at]} />
      ))}
    </ol>
  );
  return (
    <>
      {list(indexes.filter((at) => !folded.includes(at)))}
      {folded.length > 0 && (
        <details>
          <summary>
            {counted(folded.length, 'smaller part')} <strong>{points(sum(folded.map((at) => rounded[at])), 1)}</strong>
          </summary>
          {list(folded)}
        </details>
      )}
      <p className="part-head total">
        <strong>In all: {sides.map(({ estimate }) => formatValue(why.measure, estimate.value, 1)).join(' → ')}</strong>{' '}
        <strong>{points(sum(rounded), 1)}</strong>
      </p>
    </>
  );
}

interface Props {
  on: Axis;
  why: WhyView;
  links: WhyLinks;
  /** It stands between the sentences and the parts. */
  children?: ReactNode;
}

export function Explanation({ on, why, links, children }: Props): ReactNode {
  const { measure, sides, sentence, lead, notes, lacksThemes, isCorrected } = why;
  return (
    <div className="why">
      <p>{sentence}</p>
      {lead && <p className="why-lead">{lead}</p>}
      <Examples why={why} links={links} evidence={why.evidence} />
      {notes.length > 0 && <p>{notes.join(' ')}</p>}
      {lacksThemes && <p className="quiet">These posts have no themes yet, so this goes by their words.</p>}
      {children}
      <Parts why={why} links={links} />
      {([0, 1] as const).map((side) => {
        const { name, period, independentPosts, estimate } = sides[side];
        return (
          <p key={side} className="quiet">
            {period && (side === 0 ? 'Before: ' : 'After: ')}
            {links.toPosts(period ? describePeriod(on, period) : (name ?? ''), side)};{' '}
            {counted(independentPosts, 'independent post')}
            {independentPosts > 0 && `, ${formatEstimate(measure, estimate)}`}.
          </p>
        );
      })}
      <p className="quiet">
        Shares and points count copies and floods once.
        {isCorrected && " The points are scaled to the corrected difference; each part's own figures are the model's."}{' '}
        This shows what came with the difference, which need not be its cause.
      </p>
    </div>
  );
}
