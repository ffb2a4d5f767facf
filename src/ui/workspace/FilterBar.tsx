import type { ReactNode } from 'react';
import { describeCondition, describeWholeWords } from '../../core/table/filter-wording';
import { SearchBox } from '../query/SearchBox';
import { changeView, useFilter } from '../stores/view';
import { Button } from '../widgets/Button';

/** What narrows the shares, the chart and the list. */
export function FilterBar(): ReactNode {
  const { wholeWords = [], where } = useFilter();
  return (
    <>
      {wholeWords.map((words) => (
        <Button
          key={words.join()}
          className="condition"
          aria-pressed
          title="Remove this filter"
          run={() => changeView({ wholeWords: wholeWords.filter((other) => other !== words) })}
        >
          With {describeWholeWords(words)} ✕
        </Button>
      ))}
      {where.map((condition) => (
        <Button
          key={condition.column + condition.test}
          className="condition"
          aria-pressed
          title="Remove this filter"
          run={() => changeView({ where: where.filter((other) => other !== condition) })}
        >
          {describeCondition(condition)} ✕
        </Button>
      ))}
      <SearchBox />
    </>
  );
}
