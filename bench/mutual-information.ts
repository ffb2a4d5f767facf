/** Adjusted mutual information (Vinh, Epps and Bailey 2010), over the mean of the two entropies as in scikit-learn. */
import { groupBy, sum } from '../src/core/basics/lists';

export function adjustedMutualInformation(first: readonly unknown[], second: readonly unknown[]): number {
  const total = first.length;
  const logFactorial = [0];
  for (let n = 1; n <= total; n++) logFactorial[n] = logFactorial[n - 1] + Math.log(n);
  const logChoose = (n: number, k: number): number => logFactorial[n] - logFactorial[k] - logFactorial[n - k];
  const rows = [...groupBy(first.keys(), (at) => first[at]).values()];
  const columns = groupBy(second.keys(), (at) => second[at]);
  let information = 0;
  let expected = 0;
  for (const row of rows)
    for (const [label, { length: columnSize }] of columns) {
      const term = (cell: number): number =>
        cell === 0 ? 0 : (cell / total) * Math.log((total * cell) / (row.length * columnSize));
      information += term(row.filter((at) => second[at] === label).length);
      for (let cell = Math.max(1, row.length + columnSize - total); cell <= Math.min(row.length, columnSize); cell++) {
        const ways = logChoose(columnSize, cell) + logChoose(total - columnSize, row.length - cell);
        expected += term(cell) * Math.exp(ways - logChoose(total, row.length));
      }
    }
  const entropy = (parts: number[][]): number =>
    -sum(parts.map(({ length }) => (length / total) * Math.log(length / total)));
  return (information - expected) / ((entropy(rows) + entropy([...columns.values()])) / 2 - expected);
}
