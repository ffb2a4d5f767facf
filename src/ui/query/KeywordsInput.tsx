import { type ComponentProps, type ReactNode, useEffect, useMemo, useRef } from 'react';
import type { QueryFields } from '../../core/query/fields';
import { checkKeywordList } from '../../core/query/keyword-list';
import { QueryError } from '../../core/query/query';
import { QueryNote } from './QueryNote';

type Props = ComponentProps<'input'> & { value: string; fields: QueryFields };

/** A list of queries with commas between them. A form cannot be sent while one of them has an error. */
export function KeywordsInput({ value, fields, ...rest }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const checked = useMemo(() => checkKeywordList(value, fields), [value, fields]);
  const error = checked instanceof QueryError ? checked.message : '';
  useEffect(() => input.current?.setCustomValidity(error), [error]);
  return (
    <>
      <input ref={input} dir="auto" autoCapitalize="off" aria-invalid={error !== ''} value={value} {...rest} />
      <QueryNote source={value} checked={checked} />
    </>
  );
}
