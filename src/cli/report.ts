import type { Host } from '../core/api/host';
import type { PostInput, ReportOptions } from '../core/api/options';
import { writeReport } from '../core/api/report';
import { print } from './terminal';

export async function runReport(host: Host, input: PostInput, options: ReportOptions): Promise<void> {
  await print(`${await writeReport(host, input, options)}\n`);
}
