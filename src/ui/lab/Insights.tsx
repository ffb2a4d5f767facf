import type { ReactNode } from 'react';
import { counted } from '../../core/basics/format';
import { sum } from '../../core/basics/lists';
import type { ClassNames, RankedTerm, TreeNode } from '../../engine/client';
import { toneOf } from '../widgets/class-colours';
import { ScoreBar } from '../widgets/Sentiment';
import { colourScheme } from './lab-classes';

/** Puts the largest terms in the middle. */
const cloudOrder = (terms: RankedTerm[]): RankedTerm[] => [
  ...terms.filter((_, at) => at % 2 === 1).reverse(),
  ...terms.filter((_, at) => at % 2 === 0),
];

export function TermClouds({ terms, classes }: { terms: RankedTerm[][]; classes: ClassNames }): ReactNode {
  return (
    <div className="columns">
      {classes.map(
        (name, c) =>
          name !== null && (
            <section key={name} aria-label={`Terms that speak for ${name}`}>
              <h3>Speaks for {name}</h3>
              <p {...toneOf(colourScheme(classes), c, 'cloud')}>
                {cloudOrder(terms[c]).map(({ term, score }) => (
                  <span key={term} style={{ fontSize: `${0.8 + 1.5 * (score / terms[c][0].score) ** 0.7}rem` }}>
                    {term}
                  </span>
                ))}
              </p>
              <details>
                <summary>The top terms, with their scores</summary>
                <ol>
                  {terms[c].map(({ term, score }) => (
                    <li key={term}>
                      {term} <span className="quiet">{+score.toPrecision(3)}</span>
                    </li>
                  ))}
                </ol>
              </details>
            </section>
          ),
      )}
    </div>
  );
}

/** The first levels of a decision tree, as nested lists that are drawn with their branches. */
export function DecisionTree({
  node: { counts, term, children },
  classes,
  answer,
}: {
  node: TreeNode;
  classes: ClassNames;
  answer?: string;
}): ReactNode {
  const posts = sum(counts);
  return (
    <li>
      <div className="node">
        <span>
          {answer && <span className="quiet">{answer}: </span>}
          <strong>
            {term === undefined
              ? `say ${classes[counts.indexOf(Math.max(...counts))]}`
              : `has “${term}”?${children ? '' : ' …'}`}
          </strong>
        </span>
        <ScoreBar
          probabilities={counts.map((classPosts) => classPosts / posts || 0)}
          names={classes}
          colours={colourScheme(classes)}
        />
        <small>{counted(posts, 'post')}</small>
      </div>
      {children && (
        <ul>
          <DecisionTree node={children[0]} classes={classes} answer="yes" />
          <DecisionTree node={children[1]} classes={classes} answer="no" />
        </ul>
      )}
    </li>
  );
}
