import { writeFile } from 'node:fs/promises';
import Mocha from 'mocha';

/** The editor calls this inside its extension host. The outcome goes to a file, for the outer test to judge. */
export async function run(): Promise<void> {
  const mocha = new Mocha({ timeout: 120_000, reporter: Mocha.reporters.Base });
  mocha.suite.emit('pre-require', globalThis, 'suite', mocha);
  await import('./suite.ts');

  const report: { title: string; failure?: string }[] = [];
  await new Promise((resolve) => {
    mocha
      .run(resolve)
      .on('pass', ({ title }) => report.push({ title }))
      .on('fail', ({ title }, error) => report.push({ title, failure: error.stack }));
  });
  await writeFile(process.env.KINDEX_TEST_REPORT!, JSON.stringify(report));
}
