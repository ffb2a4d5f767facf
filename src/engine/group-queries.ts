/** What the page may ask about groups. The other groups stay in view while one is chosen. */
import { proxyMarker } from 'comlink';
import { count } from '../core/basics/format';
import type { Period } from '../core/basics/time';
import { type Crossing, crossGroups } from '../core/drift/crossing';
import { withoutGroup } from '../core/drift/group-filter';
import { type GroupOrder, sortGroups } from '../core/drift/group-ranking';
import { crossingCsv, groupsCsv, shareOfVoiceCsv } from '../core/drift/group-records';
import type { Grouping, Groups } from '../core/drift/grouping';
import { type ShareOfVoice, shareOfVoice } from '../core/drift/share-of-voice';
import { BYTE_ORDER_MARK } from '../core/export/csv';
import type { View } from '../core/project/view';

const MAX_EXPORTED = 1000;

const csvFile = (text: string): Blob => new Blob([BYTE_ORDER_MARK, text], { type: 'text/csv;charset=utf-8' });

const describeCut = (listed: number, total: number): string =>
  listed < total ? ` Only ${count(listed)} of the ${count(total)} groups are listed.` : '';

export class GroupQueries {
  readonly [proxyMarker] = true;

  constructor(private readonly grouping: Grouping) {}

  private widened(view: View): View {
    return withoutGroup(view, this.grouping.columnOf(view));
  }

  /** What a view with this `groupBy` is grouped by, and the obvious column. Either is empty where there is none. */
  columns(groupBy: string): { asked: string; chosen: string; obvious: string } {
    return { asked: groupBy, chosen: this.grouping.columnOf({ groupBy }), obvious: this.grouping.obviousColumn };
  }

  list(view: View, find = ''): Groups {
    return this.grouping.groups(this.widened(view), find);
  }

  crossing(view: View, crossBy: string): Crossing {
    return crossGroups(this.grouping, withoutGroup(this.widened(view), crossBy), crossBy);
  }

  shareOfVoice(view: View, zoom?: Period): ShareOfVoice {
    return shareOfVoice(this.grouping, this.widened(view), { ...view, zoom });
  }

  /** Each `note` says what the figures cover. */
  listCsv(view: View, find: string, order: GroupOrder, note: string): Blob {
    const all = this.grouping.groups(this.widened(view), find, MAX_EXPORTED);
    const sorted = { ...all, groups: sortGroups(all.groups, order) };
    return csvFile(groupsCsv(sorted, note + describeCut(all.groups.length, all.total)));
  }

  crossingCsv(view: View, crossBy: string, note: string): Blob {
    const crossing = this.crossing(view, crossBy);
    const cuts = [crossing.groups, crossing.crossed].map(({ values, total }) => describeCut(values.length, total));
    return csvFile(crossingCsv(crossing, note + cuts.join('')));
  }

  shareOfVoiceCsv(view: View, zoom: Period | undefined, note: string): Blob {
    const shares = this.shareOfVoice(view, zoom);
    return csvFile(shareOfVoiceCsv(shares, note + describeCut(shares.values.length, shares.total)));
  }
}
