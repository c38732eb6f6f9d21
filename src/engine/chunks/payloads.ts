import { posix } from 'node:path';
import { CONTENT_TYPES } from '../../contract/content-types.ts';
import { chunkId, pointIds, sha256 } from '../../contract/ids.ts';
import { CHARACTERS_PER_TOKEN, estimateTokens } from '../../contract/limits.ts';
import type { Payload } from '../../contract/payload.ts';
import { DEFAULT_ORG } from '../../contract/settings/names.ts';
import type { IndexReader } from '../../store/sqlite/index-reader.ts';
import type { FileRow } from '../../store/sqlite/rows.ts';
import type { Choices } from '../choices.ts';
import { type Part, partsOf, type StoredFile, symbolOf } from './parts.ts';

export type Scope = Pick<Choices, 'store' | 'connection' | 'orgId'>;

interface NumberedPart {
  part: Part;
  partIndex: number;
  spanIndex: number;
}

const UNKNOWN_ROLE = { Domain: 'Unknown', Layer: 'Unknown', Role: 'Unknown' };

/** Assembles a file's payloads, for the export, search results and Qdrant alike. */
export class FilePayloads {
  /** In the order of the file's searchable chunks. */
  readonly parts: Part[];
  private readonly placed = new Map<Part, NumberedPart>();
  private readonly pointId: (partIndex: number) => string;

  static load(index: IndexReader, row: FileRow, scope: Scope): FilePayloads {
    return new FilePayloads(row, { ...index.source(row), links: index.links(row) }, scope);
  }

  constructor(
    readonly row: FileRow,
    readonly file: StoredFile,
    private readonly scope: Scope,
  ) {
    this.parts = partsOf(file);
    this.pointId = pointIds(row.generation, scope.connection);
    const spans = new Map<string, number>();
    // A description comes before the source that starts where it does.
    const inFileOrder = this.parts.toSorted(
      (a, b) => a.span.start - b.span.start || Number(!b.source) - Number(!a.source),
    );
    for (const part of inFileOrder) {
      const key = `${part.span.start} ${part.span.end}`;
      // A source chunk's id must not change when a description of the same span comes or goes.
      const spanIndex = part.source ? 0 : (spans.get(key) ?? 0) + 1;
      if (!part.source) spans.set(key, spanIndex);
      this.placed.set(part, { part, partIndex: this.placed.size + 1, spanIndex });
    }
  }

  /** The payloads of another wording of this file, whose chunks are in the same places. */
  reworded(file: StoredFile): FilePayloads {
    return file === this.file ? this : new FilePayloads(this.row, file, this.scope);
  }

  /** By `PartIndex`. */
  all(): Payload[] {
    return this.inOrder().map((part) => this.of(part));
  }

  inOrder(): Part[] {
    return [...this.placed.keys()];
  }

  /** `own` stands in for the part's labels, where the file was loaded without them. */
  of(part: Part, own = part.labels): Payload {
    const { row, file, scope } = this;
    const { partIndex = 0, spanIndex = 0 } = this.placed.get(part) ?? {};
    const { span, declaration, source } = part;
    const { Types, Relations, ...labels } = { ...file.links?.file, ...withoutGaps(own) };
    const { Kind = 'Unknown', ContentType = 'Unknown' } = labels;
    const segment = file.analysis.segments[source?.segment ?? -1]?.segment;
    const text = part.reverseLinks ? `${part.text}\n${part.reverseLinks}` : part.text;
    const symbol = symbolOf(part);
    const isCode = Kind === 'SourceCode' || segment !== undefined;

    return withoutGaps({
      PointId: this.pointId(partIndex),
      DocId: row.docId,
      ChunkId: chunkId(scope.store, row.docId, {
        segmentId: segment?.SegmentId,
        start: span.start,
        end: span.end,
        spanIndex,
      }),
      Store: scope.store,
      ConnectionId: scope.connection,
      OrgId: scope.orgId ?? DEFAULT_ORG,
      ProjectId: row.projectId,
      RepoUrl: row.repoUrl,
      Path: row.canonical,
      RelativePath: row.path,
      Title: this.titleOf(part),
      Kind,
      SubKind: file.links?.classification.subKind ?? row.subKind,
      ContentType,
      ContentTypeId: CONTENT_TYPES.indexOf(ContentType),
      Language: part.language.LanguageId,
      ChunkFlavor: 'Raw',
      PartIndex: partIndex,
      PartTotal: this.parts.length,
      ...positionOf(part),
      SymbolType: declaration?.symbolType ?? (isCode ? 'File' : undefined),
      Symbol: symbol,
      Symbols: part.symbols.length > 0 ? part.symbols : undefined,
      ...(isCode && UNKNOWN_ROLE),
      Priority: 5,
      LabelSlugs: [],
      LabelIds: [],
      ...labels,
      ContentHash: sha256(text),
      EstimatedTokens: estimateTokens(text),
      IndexedUtc: row.indexedUtc,
      Text: text,
      Meta: withoutGaps({
        Range: { Start: span.start, End: span.end },
        Container: file.analysis.container,
        Effective: part.language,
        Segment: segment,
        Signature: declaration?.signature,
        Doc: declaration?.doc,
        Types,
        Relations,
      }),
    });
  }

  private titleOf(part: Part): string {
    const container = this.file.analysis.declarations[part.declaration?.parent ?? -1];
    const symbol = symbolOf(part);
    if (!symbol) return posix.basename(this.row.path);
    const separator = container?.symbolType === 'Heading' ? ' > ' : '.';
    return container && container.symbolType !== 'Namespace' ? container.name + separator + symbol : symbol;
  }
}

/** Lines are a text file's. Character offsets are given only where `Text` is exactly that slice of it. */
function positionOf({ span, source }: Part): Partial<Payload> {
  if (source?.pdfPages) return { PdfPages: source.pdfPages };
  return {
    LineStart: span.startLine,
    LineEnd: span.endLine,
    ...(source && source.text === undefined && { CharStart: span.start, CharEnd: span.end - 1 }),
    OverlapTokens: source?.overlap && Math.ceil(source.overlap / CHARACTERS_PER_TOKEN),
    HtmlAnchor: source?.htmlAnchor,
  };
}

function withoutGaps<Fields extends object>(fields: Fields): Fields {
  const kept: Partial<Fields> = {};
  for (const name in fields) if (fields[name] !== undefined && fields[name] !== '') kept[name] = fields[name];
  return kept as Fields;
}
