import { type ReactNode, useState } from 'react';
import { useQueryFields } from '../stores/query-fields';
import { Button } from '../widgets/Button';
import { Dialog } from '../widgets/Dialog';

const EXAMPLES = [
  ['bag late', 'Both words, whole, in any letter case'],
  ['bag OR luggage', 'Either word'],
  ['(bag OR luggage) -lost', 'Either, without “lost”; NOT does the same'],
  ['"on hold"', 'The phrase'],
  ['bag*  *phone*', 'Words that start with “bag”; words that hold “phone”'],
  ['lost NEAR/3 bag', 'At most three words apart, in either order'],
  ['sentiment:negative', 'An answer to any question'],
  ['airline:united', 'A word in a column; airline:=united is the whole cell'],
  ['likes:>10  likes:5..20', 'A number in a column'],
];

function HelpText(): ReactNode {
  const { questions, found, columns } = useQueryFields();
  return (
    <div className="stack">
      <table className="query-help">
        <tbody>
          {EXAMPLES.map(([example, meaning]) => (
            <tr key={example}>
              <th scope="row">
                <code>{example}</code>
              </th>
              <td>{meaning}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p>
        <strong>Questions:</strong> {questions.map(({ id }) => id).join(', ')}
      </p>
      <p className="query-columns">
        <strong>Columns:</strong> {[...new Set([...found, ...columns])].join(', ')}
      </p>
    </div>
  );
}

export function QueryHelp(): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button aria-label="How to search" title="How to search" run={() => setIsOpen(true)}>
        ?
      </Button>
      {isOpen && (
        <Dialog title="How to search" onClose={() => setIsOpen(false)}>
          <HelpText />
        </Dialog>
      )}
    </>
  );
}
