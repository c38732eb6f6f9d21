import { realpathSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import type { Project } from '../contract/api/project.ts';
import { KindexError } from '../contract/errors.ts';
import { findRoot, openProject, type ProjectOptions, relativeToRoot } from '../engine/index.ts';
import type { CommonFlags } from './options.ts';
import { printWarning } from './output.ts';
import { ProgressBar } from './progress.ts';
import { settingsOf } from './settings.ts';

/** Opens the project that the flags name, with progress and warnings on standard error, and closes it after. */
export async function withProject<Result>(
  flags: CommonFlags,
  work: (project: Project) => Promise<Result>,
  options: ProjectOptions = {},
): Promise<Result> {
  const bar = new ProgressBar();
  const project = await openProject(rootOf(flags), settingsOf(flags), {
    inThread: true,
    onProgress: (progress) => bar.show(progress),
    onWarning: (message) => {
      bar.clear();
      printWarning(message);
    },
    ...options,
  });
  try {
    return await work(project);
  } finally {
    bar.clear();
    await project.close();
  }
}

export function rootOf(flags: CommonFlags): string {
  return flags.root ?? findRoot(process.cwd());
}

/** A path as the index spells it. It is typed from the root if `--root` is given, else from the current folder. */
export function pathIn(project: Project, flags: CommonFlags, typed: string): string {
  const slashed = typed.replaceAll('\\', '/');
  const base = flags.root === undefined ? realpathSync.native(process.cwd()) : project.root;
  const path =
    relativeToRoot(project.root, resolve(base, slashed)) ??
    // The root may be known by another spelling, through a link.
    (isAbsolute(slashed) ? relativeToRoot(resolve(rootOf(flags)), slashed) : undefined);
  if (path === undefined) throw new KindexError('usage', `${typed} is outside the root, ${project.root}.`);
  return slashed.endsWith('/') && path !== '' ? `${path}/` : path;
}

/** Resolves when the user or the system asks the process to stop. */
export function untilStopped(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => resolve());
  });
}
