import { sha256 } from '../../contract/ids.ts';
import type { IndexReader } from '../../store/sqlite/index-reader.ts';

/** Raised when the same chunk would become another point, so that every checkout uploads again. */
const POINT_VERSION = 1;

interface Place {
  index: IndexReader;
  store: string;
  connection: string;
}

/** The revision of the index up to which a service has been told. The service's URL is kept only as a hash. */
export class Cursor {
  private readonly note: string;

  constructor(
    private readonly place: Place,
    url: string,
  ) {
    const target = [POINT_VERSION, url.trim().replace(/\/$/, ''), place.store, place.connection];
    this.note = `published:${sha256(JSON.stringify(target)).slice(0, 16)}`;
  }

  get revision(): number {
    return this.place.index.notes.number(this.note);
  }

  set revision(revision: number) {
    this.place.index.notes.set(this.note, revision);
  }
}
