import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { PROJECT } from './folders.ts';

export const CLI = join(PROJECT, 'dist/cli.js');

/** Starts the built command line. `output` grows while it runs, and `ended` gives all of it with the exit code. */
export function start(args, { cwd = PROJECT, env = {} } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(KINDEX_|FORCE_COLOR)/.test(name));
  const child = spawn(process.execPath, [CLI, ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  return { child, output, ended: once(child, 'close').then(([code]) => ({ ...output, code })) };
}

export function kindex(args, { input = '', ...options } = {}) {
  const { child, ended } = start(args, options);
  child.stdin.end(input);
  return ended;
}

/** The JSON result of a command that must succeed. */
export async function kindexJson(root, args, options = {}) {
  const { code, stdout, stderr } = await kindex([...args, '--json', '--root', root], options);
  if (code !== 0) throw new Error(`kindex ${args.join(' ')} ended with ${code}: ${stderr}`);
  return JSON.parse(stdout);
}
