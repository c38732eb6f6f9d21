import type { SearchableFile } from '../../contract/searchable.ts';
import { fold, partsOf, stemOf, wordsOf } from '../words.ts';

/** A path, taken apart. */
export interface Place {
  /** Without the extension. A file such as `index.ts` goes by its folder's name. */
  name: string;
  folder: string;
  /** The indexed forms of `name`, once a query has come close enough to need them. */
  whole?: NamePart;
  parts?: NamePart[];
}

export interface NamePart {
  folded: string;
  stem: string;
}

const ENTRY_POINTS = new Set(['index', 'mod', 'init', '__init__']);

const places = new WeakMap<SearchableFile, Place>();

export function placeOf(file: SearchableFile): Place {
  let place = places.get(file);
  if (!place) {
    const folders = file.path.split('/');
    const base = folders.pop()?.replace(/(?<=.)\.[^.]+$/, '') ?? '';
    const name = ENTRY_POINTS.has(base) ? (folders.pop() ?? base) : base;
    places.set(file, (place = { name, folder: folders.join('/') }));
  }
  return place;
}

export function namePartsOf(name: string): NamePart[] {
  return wordsOf(name)
    .flatMap(partsOf)
    .map(({ text }) => ({ folded: fold(text), stem: stemOf(text) }));
}
