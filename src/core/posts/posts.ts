import { Fingerprints } from '../basics/hashing';
import type { Handle, Row, Time } from '../basics/identifiers';
import { withRoomFor } from '../basics/lists';
import { firstWhere } from '../basics/search-sorted';
import { type Chunk, cellIn, charactersOf, joinChunks } from './chunk';
import type { Source } from './source';
import { stringAt } from './string-column';

/** Two chunks that are both under these sizes are joined, because every chunk costs time to save and to open. */
const SMALL_CHUNK = { rows: 500, characters: 1_000_000 };
const isSmall = (chunk: Chunk): boolean =>
  chunk.row.length < SMALL_CHUNK.rows && charactersOf(chunk) < SMALL_CHUNK.characters;

/** The posts as they were read. More may be added at the end; a post never changes. */
export class Posts {
  size = 0;
  /** Their size in memory: see `charactersOf`. */
  characters = 0;
  readonly chunks: Chunk[] = [];
  /** Each chunk's first row. */
  readonly starts: Row[] = [];
  private chunkOfRow = new Uint32Array();
  private times = new Float64Array();
  private firstCopies = new Uint32Array();
  /** Links the rows that share a text, starting from the first of them. 0 ends the list. */
  private nextCopies = new Uint32Array();
  private readonly rowOfText = new Fingerprints();

  constructor(readonly sources: Source[] = []) {}

  add(chunk: Chunk): void {
    const start = this.size;
    const last = this.chunks.at(-1);
    if (last && isSmall(last) && isSmall(chunk)) this.chunks[this.chunks.length - 1] = joinChunks(last, chunk);
    else {
      this.chunks.push(chunk);
      this.starts.push(start);
    }
    this.size += chunk.row.length;
    this.characters += charactersOf(chunk);
    this.chunkOfRow = withRoomFor(this.chunkOfRow, this.size).fill(this.chunks.length - 1, start, this.size);
    this.times = withRoomFor(this.times, this.size);
    this.times.set(chunk.time, start);
    this.linkCopies(chunk, start);
  }

  private linkCopies({ text: { data, ends }, picture }: Chunk, start: Row): void {
    this.firstCopies = withRoomFor(this.firstCopies, this.size);
    this.nextCopies = withRoomFor(this.nextCopies, this.size);
    const { firstCopies, nextCopies, rowOfText } = this;
    for (let i = 0, row = start; i < ends.length; i++, row++) {
      let first =
        picture && stringAt(picture, i) ? row : rowOfText.first(row, data, i === 0 ? 0 : ends[i - 1], ends[i]);
      firstCopies[row] = row;
      // The file's language decides which model reads a doubtful text, so copies must agree in it.
      if (first !== row && this.declaredLanguage(first) !== this.declaredLanguage(row))
        first = rowOfText.first(row, `${this.declaredLanguage(row)}\0${this.textAsRead(row)}`);
      // Two different texts may share a hash.
      if (first === row || this.textAsRead(first) !== this.textAsRead(row)) continue;
      firstCopies[row] = first;
      nextCopies[row] = nextCopies[first];
      nextCopies[first] = row;
    }
  }

  chunkIndex(row: Row): number {
    return this.chunkOfRow[row];
  }

  private chunkOf(row: Row): Chunk {
    return this.chunks[this.chunkOfRow[row]];
  }

  private placeInChunk(row: Row): number {
    return row - this.starts[this.chunkOfRow[row]];
  }

  /** `PostTable.text` also knows the words that were read in a picture. */
  textAsRead(row: Row): string {
    return stringAt(this.chunkOf(row).text, this.placeInChunk(row));
  }

  /** `PostTable.time` also knows the date that was read in a screenshot. */
  timeAsRead(row: Row): Time {
    return this.times[row];
  }

  notesAsRead(row: Row): number {
    return this.chunkOf(row).notes[this.placeInChunk(row)];
  }

  /** As the file gave it, even if damaged. */
  id(row: Row): string {
    return stringAt(this.chunkOf(row).id, this.placeInChunk(row));
  }

  /** The name of the post's picture. */
  picture(row: Row): string | undefined {
    const { picture } = this.chunkOf(row);
    return (picture && stringAt(picture, this.placeInChunk(row))) || undefined;
  }

  get hasPictures(): boolean {
    return this.chunks.some(({ picture }) => picture);
  }

  sourceIndex(row: Row): number {
    return this.chunkOf(row).source[this.placeInChunk(row)];
  }

  source(row: Row): Source {
    return this.sources[this.sourceIndex(row)];
  }

  /** The rows of one source lie together: from `start` up to, not including, `end`. */
  rowsOfSource(index: number): { start: Row; end: Row } {
    const firstOf = (source: number): Row => firstWhere(this.size, (row) => this.sourceIndex(row) >= source);
    return { start: firstOf(index), end: firstOf(index + 1) };
  }

  /** The post's number in its file. */
  sourceRow(row: Row): number {
    return this.chunkOf(row).row[this.placeInChunk(row)];
  }

  /** By the columns of the row's source; -1 gives an empty cell. */
  cell(row: Row, column: number): string {
    return column < 0 ? '' : cellIn(this.chunkOf(row), column, this.placeInChunk(row));
  }

  /** The post's cell of its file's language column, as it stands there. */
  declaredLanguage(row: Row): string {
    return this.cell(row, this.source(row).roles.language);
  }

  cells(row: Row): string[] {
    const chunk = this.chunkOf(row);
    const place = this.placeInChunk(row);
    const width = Math.min(chunk.cells.length, this.source(row).columns.length);
    const cells: string[] = [];
    for (let column = 0; column < width; column++) cells.push(cellIn(chunk, column, place));
    return cells;
  }

  /** Handles rise with rows. */
  handle(row: Row): Handle {
    return this.sourceIndex(row) * 2 ** 32 + this.sourceRow(row);
  }

  rowOf(handle: Handle): Row | undefined {
    const row = firstWhere(this.size, (candidate) => this.handle(candidate) >= handle);
    return row < this.size && this.handle(row) === handle ? row : undefined;
  }

  /** The first row with this text and declared language, which is scored for all. A post with a picture has no copies. */
  firstCopy(row: Row): Row {
    return this.firstCopies[row];
  }

  /** Starting from a first copy, this visits all the others, and then gives 0. */
  nextCopy(row: Row): Row {
    return this.nextCopies[row];
  }
}
