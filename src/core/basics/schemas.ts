/** Schemas for values that many kinds of stored data hold. */
import * as v from 'valibot';

export const wholeNumber = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

type Numbers = Uint8Array | Uint16Array | Uint32Array | Float32Array | Float64Array;

/** A typed array, or a JSON list in which null stands for NaN. */
export function numbers<T extends Numbers>(
  Type: { new (values: number[]): T },
  min: number,
  max: number,
): v.GenericSchema<unknown, T> {
  const isInteger = new Type([0.5])[0] === 0;
  const fits = (value: unknown): boolean =>
    value === null || Number.isNaN(value)
      ? !isInteger
      : typeof value === 'number' && value >= min && value <= max && (!isInteger || Number.isInteger(value));
  const needsNoCheck = (list: unknown): boolean => isInteger && list instanceof Type && new Type([-1])[0] <= max;
  return v.pipe(
    v.custom<T | (number | null)[]>(
      (list) =>
        needsNoCheck(list) || ((list instanceof Type || Array.isArray(list)) && (list as unknown[]).every(fits)),
      `not a list of numbers from ${min} to ${max}`,
    ),
    v.transform((list) => (Array.isArray(list) ? new Type(list.map((value) => value ?? Number.NaN)) : list)),
  );
}
