import type { Database } from './database.ts';

/** Named values that a database keeps about itself, such as how far a mirror has caught up. */
export class Notes {
  constructor(private readonly database: Database) {}

  text(name: string): string | undefined {
    const value = this.database.get<{ value: string | number }>(
      'SELECT value FROM notes WHERE name = ?',
      name,
    )?.value;
    return value === undefined ? undefined : String(value);
  }

  number(name: string): number {
    return Number(this.text(name) ?? 0);
  }

  /** Writes nothing if the value is already there. */
  set(name: string, value: string | number | undefined): void {
    if (this.text(name) === (value === undefined ? undefined : String(value))) return;
    if (value === undefined) this.database.run('DELETE FROM notes WHERE name = ?', name);
    else this.database.run('INSERT OR REPLACE INTO notes VALUES (?, ?)', name, value);
  }

  removeAll(prefix: string): void {
    this.database.run('DELETE FROM notes WHERE substr(name, 1, length(?)) = ?', prefix, prefix);
  }
}
