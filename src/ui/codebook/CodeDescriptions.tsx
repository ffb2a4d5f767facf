import type { ReactNode } from 'react';
import type { Code } from '../../core/questions/codes';
import './codebook.css';

/** What each code covers, for the person who labels. */
export function CodeDescriptions({ codes }: { codes: readonly Code[] }): ReactNode {
  const described = codes.filter(({ description }) => description);
  if (described.length === 0) return null;
  return (
    <details className="code-descriptions" open>
      <summary>What the codes cover</summary>
      <ul tabIndex={0}>
        {described.map(({ name, description, colour }) => (
          <li key={name}>
            <span className="code-swatch" style={{ background: colour }} />
            <strong>{name}</strong>: {description}
          </li>
        ))}
      </ul>
    </details>
  );
}
