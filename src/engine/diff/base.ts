import { setImmediate as breathe } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Analysis } from '../../contract/analysis.ts';
import type { Diff } from '../../contract/api/diff.ts';
import type { ProjectSettings } from '../../contract/settings/project.ts';
import type { SubKind } from '../../contract/sub-kinds.ts';
import { unpackModels } from '../../store/sqlite/file-models.ts';
import type { IndexReader } from '../../store/sqlite/index-reader.ts';
import type { FileRow } from '../../store/sqlite/rows.ts';
import { FolderSource } from '../../workspace/folder-source.ts';
import type { MergeBase } from '../../workspace/git-base.ts';
import { limitInlining } from '../indexing/inlining.ts';
import type { ReadAccess } from '../reading/access.ts';
import { BaseFiles, type Difference } from './base-files.ts';
import type { IndexedCode } from './indexed-code.ts';
import { type BaseSource, Overlay } from './overlay.ts';

export interface Base extends MergeBase {
  /** The code as it was at that commit. An `unparsed` file is in it as it is now, so that it makes no difference. */
  code: IndexedCode;
  files: Diff['files'];
  unparsed: Diff['unparsed'];
  /** The submodules and nested clones, which are in it as they are now too. */
  repositories: string[];
}

type Parsed = BaseSource & { warning: string | undefined };

/** What is known of one commit, under one state of the settings. */
interface Known {
  key: string;
  settings: ProjectSettings;
  overrides: ReadonlyMap<string, SubKind>;
  files: BaseFiles;
  /** Undefined for a file that would be left out. */
  parsed: Map<string, Parsed | undefined>;
  built?: Built;
}

interface Built extends Pick<Base, 'files' | 'unparsed' | 'repositories'> {
  /** The state of the index that the overlay lies on. */
  index: IndexReader;
  version: number;
  /** The hashes of the files that are in the base as they are now. */
  borrowed: string;
  overlay: Overlay;
}

/** Other questions are answered between two slices of linking. */
const SLICE_MS = 25;

/** Gives the code of a merge base. What is parsed and linked for the last one is kept, since a save does not change it. */
export class Bases {
  private readonly inTurn = pLimit(1);
  private readonly closing = new AbortController();
  private known: Known | undefined;

  constructor(private readonly access: ReadAccess) {
    limitInlining();
  }

  /**
   * Lends `read` the base and the index, in one snapshot. `meanwhile` runs while other threads parse the base.
   * The caller has brought the index up to date.
   */
  at<Result>(
    base: MergeBase,
    read: (base: Base, index: IndexReader) => Result,
    meanwhile?: (differences: Difference[], index: IndexReader) => void,
  ): Promise<Result> {
    return this.inTurn(async () => {
      const known = await this.knownOf(base.commit);
      let slice = SLICE_MS;
      for (;;) {
        this.closing.signal.throwIfAborted();
        const { index } = this.access.stores();
        const step = index.database.read((): { result: Result } | { differences?: Difference[] } => {
          if (known.built?.index !== index || known.built.version !== index.dataVersion) {
            const differences = known.files.differences(index);
            if (differences.some(({ path, base: text }) => text && !known.parsed.has(path)))
              return { differences };
            known.built = build(index, differences, known);
            // Each change of the index starts the linking again, so slices grow until one is enough.
            slice *= 2;
          }
          const { overlay, files, unparsed, repositories } = known.built;
          if (!overlay.linkUntil(performance.now() + slice)) return {};
          return { result: read({ ...base, files, unparsed, repositories, code: overlay.code() }, index) };
        });
        if ('result' in step) return step.result;
        const { differences } = step;
        await Promise.all([
          differences && this.parse(differences, known),
          breathe().then(() => differences && index.database.read(() => meanwhile?.(differences, index))),
        ]);
      }
    });
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.inTurn(() => (this.known = undefined));
  }

  private async knownOf(commit: string): Promise<Known> {
    const { site, source, stores } = this.access;
    const settings = await new FolderSource(site.root).settings();
    const overrides = await source.overrides();
    const key = JSON.stringify([commit, stores().index.id, settings, [...overrides]]);
    if (this.known?.key === key) return this.known;
    const files = new BaseFiles(site.root, commit, settings);
    return (this.known = { key, settings, overrides, files, parsed: new Map() });
  }

  private async parse(differences: Difference[], { parsed }: Known): Promise<void> {
    const parsing = differences.map(async ({ path, base: reading }) => {
      if (!reading || parsed.has(path)) return;
      const prepared = await this.access.indexer().prepare({ path, reading });
      if ('reason' in prepared) return void parsed.set(path, undefined);
      const { facts, warning, models } = prepared;
      const analysis = { ...JSON.parse(prepared.analysis), ...unpackModels(models) } as Analysis;
      parsed.set(path, { file: { path, text: reading.text, analysis }, facts, warning });
    });
    await Promise.all(parsing);
  }
}

function build(index: IndexReader, differences: Difference[], known: Known): Built {
  const unparsed = differences.flatMap((difference) => {
    const problem = problemOf(index, difference, known.parsed.get(difference.path));
    return problem ? [{ path: difference.path, ...problem }] : [];
  });
  const compared = differences
    .filter(({ path }) => !unparsed.some((file) => file.path === path))
    .map(({ path, row }) => ({ path, row, source: known.parsed.get(path) }));
  const pathsOf = (isThen: boolean, isNow: boolean) =>
    compared.filter(({ row, source }) => !!source === isThen && !!row === isNow).map(({ path }) => path);
  const states = index.states();
  const foreign = states.filter(({ path }) => known.files.repositoryOf(path));
  const borrowed = JSON.stringify([
    unparsed.map(({ path }) => [path, index.file(path)?.hash]),
    foreign.map(({ path, hash }) => [path, hash]),
  ]);
  const repoUrl = states.find(({ path }) => !known.files.repositoryOf(path))?.repoUrl ?? '';
  const overlay = new Overlay(
    index,
    { settings: known.settings, overrides: known.overrides, repoUrl },
    new Map(compared.map(({ path, source }) => [path, source])),
    known.built?.borrowed === borrowed ? known.built.overlay : undefined,
  );
  return {
    ...{ index, version: index.dataVersion, borrowed, overlay, unparsed },
    files: { added: pathsOf(false, true), removed: pathsOf(true, false), changed: pathsOf(true, true) },
    repositories: [...new Set(foreign.flatMap(({ path }) => known.files.repositoryOf(path) ?? []))],
  };
}

/** Why a file cannot be compared. A grammar may stumble on valid code, so syntax errors count only where the base had fewer. */
function problemOf(index: IndexReader, { path, row }: Difference, before: Parsed | undefined) {
  const leftOut = index.leftOutFile(path);
  if (leftOut) return { line: 1, reason: `it is left out: ${leftOut.reason}` };
  return row && faultIn(index, row, before);
}

function faultIn(index: IndexReader, row: FileRow, before: Parsed | undefined) {
  if (row.warning && row.warning !== before?.warning && index.graph.symbolsIn(row.path).length === 0)
    return { line: 1, reason: row.warning };
  const errors = index.source(row).analysis.syntaxErrors;
  return errors && errors.count > (before?.file.analysis.syntaxErrors?.count ?? 0)
    ? { line: errors.line, reason: 'it has a syntax error' }
    : undefined;
}
