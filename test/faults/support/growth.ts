import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { git, repository, sample, write } from '../../support/folders.ts';

/** The sample as a repository with two branches, which differ in every source file and in which files there are. */
export function twoBranches() {
  const root = repository(sample());
  const paths = globSync('**/*.{cs,ts}', { cwd: root }).sort();
  const read = (path) => readFileSync(join(root, path), 'utf8');
  const commit = () => {
    git(root, 'add', '.');
    git(root, 'commit', '--quiet', '-m', 'Change');
  };
  commit();
  git(root, 'checkout', '--quiet', '-b', 'rentals');
  for (const path of paths) {
    write(root, { [path]: `// Rentals.\n${read(path).replaceAll('Loan', 'Rental')}` });
  }
  write(root, { 'rentals/Terms.cs': 'public class Terms { public int Days { get; set; } }' });
  commit();

  let switches = 0;
  return {
    root,
    /** Saves a file with a last line that has never been seen, and returns the path and a word of that line. */
    save(number) {
      const [path, word] = [paths[number % paths.length], `save${number}x`];
      write(root, { [path]: `${read(path).replace(/\n\/\/ save\d+x\n$/, '')}\n// ${word}\n` });
      return { path, word };
    },
    switchBranch: () => git(root, 'checkout', '--quiet', '--force', switches++ % 2 ? 'rentals' : 'main'),
  };
}
