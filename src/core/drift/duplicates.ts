/** Groups the posts of a table that say the same thing. */
import type { PostTable } from '../table/table';
import { NearCopies, SHORT_LETTERS } from '../text/near-copies';

export interface DuplicateClusters {
  /** By row: a number from 1, or 0 for a post that is like no other. */
  ofRow: Uint32Array;
  count: number;
}

export function findDuplicateClusters(table: PostTable): DuplicateClusters {
  const clusters: DuplicateClusters = { ofRow: new Uint32Array(table.size), count: 0 };
  const copies = new NearCopies((row) => table.text(row), table.size);
  for (const [index, { picture }] of table.posts.chunks.entries()) {
    const { data, ends } = table.pictures.texts(index);
    for (let at = 0, row = table.posts.starts[index]; at < ends.length; at++, row++) {
      if (!table.countedRows.counts(row)) continue;
      const count = copies.read(data, at === 0 ? 0 : ends[at - 1], ends[at]);
      if (count === 0 || (picture && count < SHORT_LETTERS && table.posts.picture(row))) continue;
      const first = copies.firstLike(row);
      if (first === row) continue;
      clusters.ofRow[first] ||= ++clusters.count;
      clusters.ofRow[row] = clusters.ofRow[first];
    }
  }
  return clusters;
}
