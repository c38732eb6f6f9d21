// What the search panel's webview and the extension say to each other.
import type { Hit, Hits } from './protocol.ts';

export interface PanelQuery {
  text: string;
  team: boolean;
  subKind: string;
  language: string;
  /** Paths or globs, separated by commas. */
  include: string;
  exclude: string;
  repository: string;
}

export interface PanelHit extends Hit {
  /** The name of the hit's workspace folder, where there are several. */
  folderName?: string | undefined;
}

export interface PanelResults extends Hits {
  /** Names this answer. The panel refers to hits by their place in it, so it never supplies a path. */
  answer: number;
  hits: PanelHit[];
  /** Whether asking for more may give more. */
  more: boolean;
  /** Where the code came from, when these are the results of "find similar code". */
  similarTo?: string | undefined;
}

export interface PanelStatus {
  /** Absent while the index is at rest. */
  activity?: { label: string; done: number; total: number } | undefined;
  languages: string[];
  teamAvailable: boolean;
  problems: string[];
}

export type ToPanel =
  | { type: 'status'; status: PanelStatus }
  | { type: 'results'; results: PanelResults }
  | { type: 'failure'; message: string }
  | { type: 'history'; history: string[] }
  | { type: 'focus'; text?: string | undefined }
  | { type: 'explain'; hit: number }
  | { type: 'collapse' }
  | { type: 'clear' };

export interface HitReference {
  answer: number;
  /** Places in the answer's `hits`. */
  hits: number[];
}

export type FromPanel =
  | { type: 'ready'; query: PanelQuery }
  | { type: 'search'; query: PanelQuery }
  | { type: 'more' }
  | { type: 'remember'; text: string }
  | ({ type: 'open'; line: number; mode: OpenMode } & HitReference)
  | ({ type: 'copy' | 'similar' } & HitReference)
  | { type: 'connect' | 'log' };

/** `preview` leaves the focus in the panel. */
export type OpenMode = 'preview' | 'focus' | 'pin' | 'beside';
