/** A project's spot-checks, and the corrections that they give. Each is kept until the posts or the labels change. */
import type { Row } from '../basics/identifiers';
import { memoize } from '../basics/memoize';
import type { CorrectionSource, Corrector } from '../drift/corrector';
import type { PostTable } from '../table/table';
import { correctorOf } from './correction';
import { randomOrder, type SpotCheckSample, type Successor, spotCheckSample } from './random-queue';

export class SpotChecks implements CorrectionSource {
  private readonly known = {
    order: memoize<Row[]>(),
    sample: memoize<SpotCheckSample>(2),
    corrector: memoize<Corrector | undefined>(2),
  };

  constructor(private readonly project: { table: PostTable; labelling: { seed: number; successors?: Successor[] } }) {}

  get order(): Row[] {
    const { table, labelling } = this.project;
    return this.known.order([table, table.postsVersion, labelling.seed], () =>
      randomOrder(table, labelling.seed, table.rows, labelling.successors),
    );
  }

  sample(question: string): SpotCheckSample {
    const { table } = this.project;
    const labels = table.labels(question);
    return this.known.sample([labels, table.labelsVersion], () =>
      spotCheckSample(labels, labels.hasAnnotations ? this.order : []),
    );
  }

  checkedPosts(question: string): number {
    return this.sample(question).checked.length;
  }

  waitingChecks(question: string): number {
    return this.sample(question).ahead;
  }

  corrector(question: string): Corrector | undefined {
    const sample = this.sample(question);
    return this.known.corrector([sample], () => correctorOf(this.project.table, question, sample.checked));
  }
}
