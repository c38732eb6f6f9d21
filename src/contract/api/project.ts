import type { Payload } from '../payload.ts';
import type { SubKind } from '../sub-kinds.ts';
import type { DiffApi } from './diff.ts';
import type { GraphApi } from './graph.ts';
import type { IndexRequest, IndexResult, Progress } from './indexing.ts';
import type { RulesApi } from './rules.ts';
import type { SearchRequest, SearchResponse } from './search.ts';
import type { FileOutline, FileSummary, OverrideResult, Status } from './status.ts';
import type { TeamApi } from './team.ts';

export interface SearchOptions {
  /** Answer from what has been read so far, and count the rest, instead of waiting for a long run. */
  hurry?: boolean;
  /** What a path filter may call the root, where it is one of several workspace folders. */
  rootName?: string | undefined;
}

/** How to search for similar code. */
export type SimilarRequest = Pick<SearchRequest, 'filter' | 'top_k' | 'max_per_file' | 'explain'>;

export interface Rename {
  from: string;
  to: string;
}

export interface ProjectEvents {
  onProgress?: (progress: Progress) => void;
  onWarning?: (message: string) => void;
  /** The index has changed, by this process or another. */
  onChange?: () => void;
  /** A run that watching started has ended. */
  onIndexed?: (result: IndexResult) => void;
}

/** One root and its index: all that a front end can ask. Paths are relative to the root, with forward slashes. */
export interface Project extends DiffApi, RulesApi, TeamApi, GraphApi {
  readonly root: string;

  /** Returns when keywords, vectors and Qdrant have all caught up. */
  index(request?: IndexRequest): Promise<IndexResult>;
  /** Keeps the index fresh until `close`. */
  watch(): void;
  /** Stops or resumes the work that watching starts. Searches stay fresh. */
  setPaused(paused: boolean): void;
  /** Names the files that are open in an editor, whose vectors watching makes first. */
  setOpenFiles(paths: string[]): void;
  /** Says that files may have changed, so that they are read without waiting for a sweep. */
  hint(paths: string[]): void;
  /** Makes a file's unsaved text searchable, or forgets it. The text stays in memory. */
  setUnsaved(path: string, text: string | undefined): void;

  search(request: SearchRequest, options?: SearchOptions): Promise<SearchResponse>;
  /** Code like `text`, leaving out the lines that it came from. */
  similar(
    text: string,
    from?: { path: string; startLine: number; endLine: number },
    request?: SimilarRequest,
    options?: SearchOptions,
  ): Promise<SearchResponse>;

  /** In a hurry, a large tree that is being watched may list the files that it leaves out as of the last sweep. */
  status(options?: { hurry?: boolean }): Promise<Status>;
  files(): Promise<FileSummary[]>;
  /** Follows unsaved text. Throws a `missing` error, with the reason, for a file that is not indexed. */
  outline(path: string): Promise<FileOutline>;
  /** One file's payloads, by `PartIndex`. Follows unsaved text. */
  payloads(path: string): Promise<Payload[]>;
  /** The payloads of the file that holds a chunk. */
  payloadsAround(chunkId: string): Promise<Payload[]>;
  /** Every payload of the files as they are now, by path and then `PartIndex`. */
  export(): AsyncIterable<Payload>;
  /** For each embedded segment, its virtual path and the text that it stands for. */
  exportSegments(): AsyncIterable<object>;

  /** Sets the override of each file, or clears it. */
  override(paths: string[], subKind: SubKind | undefined): Promise<OverrideResult[]>;
  /** Says that files or folders were renamed, so that their overrides follow. */
  renamed(renames: Rename[]): Promise<void>;
  close(): Promise<void>;
}
