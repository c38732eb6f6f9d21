import type { SymbolId } from '../../model/file-model.ts';
import type { Codebase } from '../codebase.ts';
import { reach } from '../reach.ts';
import { closure } from './downstream.ts';
import type { EntryPort } from './steps.ts';
import { Works } from './works.ts';

/**
 * The entry points that write one of some entities through generic code. On the way back, the entity is lost at a
 * field that has no type arguments, so each entry point that reaches such code is followed forward. The value is true
 * where every way has a guess.
 */
export function genericWriters(
  entities: Set<SymbolId>,
  codebase: Codebase,
): Map<EntryPort, true | undefined> {
  const { graph, flow, upstream } = codebase;
  const holders = graph
    .ports('write')
    .flatMap(({ entity, symbol }) => (entity.parameter && graph.symbol(symbol)) || []);
  const untyped = [...new Set(holders)]
    .flatMap((holder) => graph.unresolved(holder))
    .flatMap(({ from }) => graph.symbol(from) ?? []);
  const starts = [...holders, ...untyped].map((holder) => ({
    source: upstream.source(flow.unitOf(holder)),
    depth: 0,
  }));
  const sources = reach(starts, codebase, (link) => !flow.isMounting(link)).keys();
  const found = new Map<EntryPort, true | undefined>();
  for (const entry of new Set([...sources].flatMap((source) => upstream.entriesOf(source)))) {
    const step = flow.entryStep(entry);
    const works = step && new Works(step, step.symbol.path, () => true, codebase);
    const guesses = [...(works ? closure([works.start], works) : [])].flatMap(([each, guessed]) =>
      (works?.of(each).entities ?? [])
        .filter(({ port, entity }) => port.kind === 'write' && entities.has(entity.id ?? 0))
        .map(({ port }) => guessed || port.guess),
    );
    if (guesses.length > 0) found.set(entry, guesses.every(Boolean) || entry.guess);
  }
  return found;
}
