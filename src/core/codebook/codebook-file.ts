/** A codebook as one JSON file. docs/codebooks.md describes the format. */
import * as v from 'valibot';
import { InputError } from '../basics/errors';
import { CODEBOOK_SCHEMA } from '../definitions/codebook';
import type { Codebook } from '../definitions/codebook-model';
import type { Input } from '../ingest/contract';
import { decodeText } from '../ingest/decode';
import { holdBytes } from '../ingest/streams';

const FORMAT = 1;
const SIGNATURE = /^\s*\{\s*"moodline"\s*:\s*"codebook"/;
const MAX_BYTES = 10_000_000;

export function writeCodebook({ title, isMultiLabel, guideline, codes, examples }: Codebook): Blob {
  const content = { moodline: 'codebook', format: FORMAT, title, isMultiLabel, guideline, codes, examples };
  return new Blob([JSON.stringify(content, null, 1)], { type: 'application/octet-stream' });
}

/** Reads only the file's start, and never throws. */
export async function isCodebookFile(input: Input): Promise<boolean> {
  if (/\.moodline-codebook$/i.test(input.name)) return true;
  if (input.once) return false;
  try {
    for await (const text of decodeText(input.bytes(), input.encoding)) return SIGNATURE.test(text);
  } catch {
    // It is not text. Whoever reads it next says why.
  }
  return false;
}

export async function readCodebook(input: Input, id: string): Promise<Codebook> {
  const bytes = await holdBytes(input.bytes(), MAX_BYTES, 'a codebook', 'Moodline writes none so large');
  const head = v.pipe(
    v.string(),
    v.parseJson(),
    v.looseObject({ moodline: v.literal('codebook'), format: v.number() }),
  );
  const json = v.safeParse(head, new TextDecoder().decode(bytes));
  if (!json.success) throw new InputError('it is damaged, or not a codebook that Moodline saved.');
  if (json.output.format > FORMAT) throw new InputError('a newer Moodline saved it. Update the app to open it.');
  const given = { ...json.output, kind: 'codebook', id, model: undefined, hasNoModel: undefined };
  const { success, output, issues } = v.safeParse(CODEBOOK_SCHEMA, given, { abortEarly: true });
  if (success) return output;
  const [issue] = issues;
  const place = v.getDotPath(issue);
  throw new InputError(issue.type === 'check' ? `it is damaged. ${issue.message}` : `it is damaged, at ${place}.`);
}
