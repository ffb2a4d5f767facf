import type { ReactNode } from 'react';
import { describeCondition, describeQuery } from '../../core/table/filter-wording';
import { SearchBox } from '../query/SearchBox';
import { changeView, useFilter } from '../stores/view';
import { Button } from '../widgets/Button';

/** What narrows the shares, the chart and the list. */
export function FilterBar(): ReactNode {
  const { addedQueries = [], where } = useFilter();
  return (
    <>
      {addedQueries.map((query) => (
        <Button
          key={query}
          className="condition"
          aria-pressed
          title="Remove this filter"
          run={() => changeView({ addedQueries: addedQueries.filter((other) => other !== query) })}
        >
          With {describeQuery(query)} ✕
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
