import { Command, InvalidArgumentError, Option } from 'commander';

/** The flags that most commands share. */
export interface CommonFlags {
  root?: string;
  json?: boolean;
  embedder?: string;
  reranker?: string;
  qdrant?: string;
  readOnly?: boolean;
  store?: string;
  connection?: string;
  repoUrl?: string;
  projectId?: string;
}

/** A command with the common flags. */
export function projectCommand(name: string, description: string): Command {
  const options = [
    new Option('--root <dir>', 'the folder to work in (default: the nearest with .nuvos or .git)'),
    new Option('--json', 'print the result as JSON'),
    new Option('--embedder <name>', '"default", "none" for keywords alone, or another model'),
    new Option('--qdrant <url>', "the team's Qdrant"),
    new Option('--read-only', "search the team's index, and upload nothing"),
    new Option('--store <name>', 'the store, which is one collection in Qdrant'),
    new Option('--connection <id>', "the name of this checkout's data in the store"),
  ];
  const command = new Command(name).description(description);
  for (const option of options) command.addOption(option.helpGroup('Common options:'));
  return command;
}

export function wholeNumber(min: number, max: number): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= min && Number(value) <= max) return Number(value);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

/** For a flag that may be repeated, or hold several values with commas between. */
export function list(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(',')];
}
