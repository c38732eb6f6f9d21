import { messageOf } from '../../contract/errors.ts';
import type { AnalysedFile, Facts, LinkResult } from '../../contract/links.ts';
import type { ProjectSettings } from '../../contract/settings/project.ts';
import { NO_GRAPH, type Program, programOf } from '../../graph/index.ts';
import { linkFile, unclassified } from '../../render/index.ts';
import { type PackedFacts, packFacts } from '../../store/sqlite/facts.ts';
import { faultOf } from '../../store/sqlite/faults.ts';
import { type PackedGraph, packGraph } from '../../store/sqlite/graph.ts';
import type { IndexReader } from '../../store/sqlite/index-reader.ts';
import type { PackedLinks } from '../../store/sqlite/index-writer.ts';
import { packChunks } from '../../store/sqlite/keywords.ts';
import { packLinks } from '../../store/sqlite/links.ts';
import { type PackedReads, packReads } from '../../store/sqlite/readers.ts';
import type { FileRow } from '../../store/sqlite/rows.ts';
import { structuredParts } from '../chunks/parts.ts';
import { searchableOf } from '../chunks/searchable.ts';

/** A program remembers all that it has resolved, so a long run starts afresh now and then. */
const FILES_PER_PROGRAM = 3000;

/** All that linking one file gives, ready to store. */
export interface Linked {
  row: FileRow;
  /** Absent where they are the same as the stored ones. */
  links: PackedLinks | undefined;
  graph: PackedGraph;
  derived: PackedFacts;
  reads: PackedReads;
  warning: string | undefined;
}

/** Links files against an index, which it only reads. It serves while no declared fact changes. */
export class Linker {
  #program: Program | undefined;
  #linked = 0;

  constructor(
    private readonly index: IndexReader,
    private readonly settings: ProjectSettings,
    private readonly find: Facts['find'],
  ) {}

  link(row: FileRow): Linked {
    const file = this.index.modelled(row);
    if (this.#linked++ % FILES_PER_PROGRAM === 0) this.#program = undefined;
    const program = (this.#program ??= programOf({ find: this.find }));
    const { result, reads } = program.lookups.record(() => this.#attempt(row, file, program));
    const { links, derived, graph, warning } = result;
    const json = packLinks(links);
    const pack = (): PackedLinks => ({
      links: json,
      classification: links.classification,
      sourceChunks: file.analysis.chunks.length,
      keywords: packChunks(
        structuredParts({ ...file, links }).map((part) => searchableOf(part, file.analysis)),
      ),
    });
    return {
      row,
      links: json === this.index.linksJson(row) ? undefined : pack(),
      graph: packGraph(graph),
      derived: packFacts(derived),
      reads: packReads(reads),
      warning,
    };
  }

  /** A fault in linking costs one file its links, and flags it. Its text is still found. */
  #attempt(row: FileRow, file: AnalysedFile, program: Program): LinkResult & { warning?: string } {
    try {
      return linkFile(file, program, this.settings, row.override ?? undefined);
    } catch (error) {
      if (faultOf(error)) throw error;
      this.#program = undefined;
      const flag = `it could not be linked (${messageOf(error)})`;
      const classification = { ...unclassified(row.override ?? undefined), flag };
      const links = { classification, file: {}, chunks: [], structured: [] };
      return { links, derived: [], graph: NO_GRAPH, warning: `${row.path}: ${flag}` };
    }
  }
}
