/** Decides when a project uses the multilingual model, which is too large a download for a few stray posts. */
import { sum } from '../basics/lists';
import { passedOverRows, settlePassedOver } from '../ensemble/other-languages';
import type { ScoringWorkers } from '../ensemble/routing';
import type { Project } from '../project/project';
import { ANSWER_STATE } from '../questions/answers';
import type { Encoders } from '../questions/encoders';
import { STATUS } from '../questions/resolve';
import type { PostTable } from '../table/table';

/** The model is fetched with no click where more than this share of a file's posts need it. */
const MAX_PASSED_OVER = 0.02;

/** The tables share their sources: a live stream scores its new posts in a table of their own. */
function hasManyPassedOver(tables: readonly PostTable[]): boolean {
  const bySource = new Map<number, number>();
  for (const table of tables)
    for (const row of passedOverRows(table)) {
      const source = table.posts.sourceIndex(row);
      bySource.set(source, (bySource.get(source) ?? 0) + 1);
    }
  return [...bySource].some(([source, count]) => {
    const ranges = tables.map(({ posts }) => posts.rowsOfSource(source));
    return count > MAX_PASSED_OVER * sum(ranges.map(({ start, end }) => end - start));
  });
}

/** Has the posts that were given up on wait for their sentiment again. Returns whether there were any. */
export function reopenSentiment(table: PostTable): boolean {
  const rows = passedOverRows(table).filter(
    (row) => table.posts.firstCopy(row) === row && table.sentiment.answerState(row) === ANSWER_STATE.final,
  );
  settlePassedOver(table, rows, false);
  return rows.length > 0;
}

/** The same for the other questions, which may have lacked those posts' embeddings. */
export function reopenQuestions(table: PostTable): void {
  const rows = passedOverRows(table);
  for (const labels of table.asked.filter(({ question }) => question.model))
    for (const row of rows)
      if (labels.answerRow(row) === row && labels.modelStatus(row) === STATUS.unanswered) labels.forgetAnswer(row);
}

export class MultilingualGate {
  private isOpen = false;

  constructor(
    private readonly project: Project,
    private readonly workers: ScoringWorkers,
    /** The model has come to hand, so the posts that went without it can be answered. */
    private readonly onOpen: () => void,
  ) {}

  /** `scored` is the table at work. A download that fails leaves the posts not scored, and is no error. */
  readonly allows = async (scored = this.project.table): Promise<boolean> => {
    if (!this.isOpen && this.isWanted(scored)) await this.open().catch(() => {});
    return this.isOpen;
  };

  /** Rejects if the model cannot be fetched. */
  async open(): Promise<void> {
    await this.workers.fetchMultilingual?.();
    if (this.isOpen) return;
    this.isOpen = true;
    this.onOpen();
  }

  /** The same encoders, which embed other languages only where that is allowed. */
  around(encoders: Encoders): Encoders {
    return { ...encoders, embed: async (texts) => encoders.embed(texts, !(await this.allows())) };
  }

  private isWanted(scored: PostTable): boolean {
    const { table, model } = this.project;
    if (model.other?.multilingual || table.sentiment.models.some((used) => used.model === 'multilingual')) return true;
    return hasManyPassedOver([...new Set([table, scored])]);
  }
}
