import type { ReactNode } from 'react';
import { percent } from '../../core/basics/format';
import { sum } from '../../core/basics/lists';
import { krippendorffsAlpha } from '../../core/metrics/agreement';
import { Button } from '../widgets/Button';
import { useLabWork } from './work';

/** These posts are model-written. Some are plain, and some lie between two subjects. */
const POSTS = [
  'The maths test was much harder than last year’s',
  'Nobody saved me a seat at lunch again',
  'We won the match and then went for pizza together',
  'Coach says no training until my grades go up',
  'The canteen has run out of chips',
  'Stayed up all night playing online with my best friend',
];
const MAX_HANDS = 999;

/** Krippendorff's own advice is to rely on codes from 0.8, and to draw only tentative conclusions from 0.667. */
function describeAlpha(alpha: number): string {
  if (alpha >= 0.8) return 'That is enough to rely on.';
  if (alpha >= 0.667) return 'That allows only careful conclusions.';
  return 'That is too low to count on: the result would depend on who did the coding.';
}

/** The class codes a few posts by raising hands, and sees how far it agrees. */
export function ShowOfHands({ codes }: { codes: readonly string[] }): ReactNode {
  const hands = useLabWork((work) => work.hands);
  const counts = POSTS.map((_, post) => {
    const byCode = new Map(Object.entries(hands[post] ?? {}));
    return codes.map((code) => byCode.get(code) ?? 0);
  });
  const alpha = krippendorffsAlpha(counts.map((row) => row.flatMap((size, c) => new Array<number>(size).fill(c))));
  const isEnough = counts.filter((row) => sum(row) > 1).length > 1 && Number.isFinite(alpha);
  function setHands(post: number, code: string, typed: number): void {
    const size = Math.min(MAX_HANDS, Math.max(0, Math.round(typed) || 0));
    useLabWork.setState({ hands: { ...hands, [post]: { ...hands[post], [code]: size } } });
  }
  return (
    <>
      <div className="confusion-scroller">
        <table className="figures hands" aria-label="Hands for each code">
          <thead>
            <tr>
              <th>Post (model-written)</th>
              {codes.map((code) => (
                <th key={code}>{code}</th>
              ))}
              <th>Largest group</th>
            </tr>
          </thead>
          <tbody>
            {POSTS.map((text, post) => (
              <tr key={text}>
                <th scope="row">{text}</th>
                {codes.map((code, c) => (
                  <td key={code}>
                    <input
                      type="number"
                      min={0}
                      max={MAX_HANDS}
                      aria-label={`Hands for ${code}, post ${post + 1}`}
                      value={counts[post][c] || ''}
                      onChange={({ target }) => setHands(post, code, target.valueAsNumber)}
                    />
                  </td>
                ))}
                <td>{sum(counts[post]) > 0 ? percent(Math.max(...counts[post]) / sum(counts[post]), 0) : '–'}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p aria-live="polite">
        {isEnough ? (
          <>
            <strong>Your agreement is {alpha.toFixed(2)}</strong> by Krippendorff's alpha, where 1 is full agreement and
            0 is what chance gives. {describeAlpha(alpha)}{' '}
          </>
        ) : (
          <span className="quiet">Your agreement shows once two posts have hands, for more than one code. </span>
        )}
        <Button className="link" disabled={sum(counts.flat()) === 0} run={() => useLabWork.setState({ hands: {} })}>
          Start a new vote
        </Button>
      </p>
    </>
  );
}
