import { is, lastName } from '../model/expressions.ts';
import type { Annotation } from '../model/file-model.ts';
import { annotationsIn } from '../model/symbols.ts';
import type { Environment } from './environment.ts';
import type { Evaluator } from './evaluator.ts';
import { baseScope, isInterface } from './hierarchy.ts';
import { type Definition, EXTERNAL } from './types.ts';

/** Notes what a symbol mentions before its code: its annotations, bounds and bases. */
export function evaluateHeading(evaluator: Evaluator, scope: Definition, environment: Environment): void {
  const { typeParameters = [], bases = [] } = scope.symbol;
  for (const annotation of annotationsIn(scope.symbol))
    evaluateAnnotation(evaluator, annotation, environment);
  for (const { bounds = [] } of typeParameters) for (const bound of bounds) evaluator.type(bound, scope);
  const outside = bases.length > 0 ? baseScope(scope) : scope;
  for (const base of bases) {
    let meaning = EXTERNAL;
    const receiver = evaluator.program.type(base, outside, (written, found) => {
      if (written === base) meaning = found;
      else
        evaluator.observer?.mention({
          kind: 'uses',
          scope,
          name: lastName(written.name),
          at: written.at,
          meaning: found,
        });
    });
    const kind = isInterface(receiver) && scope.symbol.kind !== 'interface' ? 'implements' : 'extends';
    evaluator.observer?.mention({ kind, scope, name: lastName(base.name), at: base.at, meaning, receiver });
  }
}

function evaluateAnnotation(
  evaluator: Evaluator,
  { target, arguments: list }: Annotation,
  environment: Environment,
): void {
  const { scope } = environment;
  if (!is(target, 'name')) evaluator.evaluate(target, environment);
  else {
    const { annotationSuffix = '' } = evaluator.program.language(scope);
    const long =
      annotationSuffix &&
      evaluator.name({ ...target, name: target.name + annotationSuffix }, environment).meaning;
    const meaning = long && long.members ? long : evaluator.name(target, environment).meaning;
    const isCalled =
      list !== undefined && !annotationSuffix && meaning.members?.[0]?.symbol.kind !== 'interface';
    evaluator.observer?.expression(target, meaning);
    evaluator.observer?.mention({
      kind: isCalled ? 'calls' : 'uses',
      scope,
      name: target.name,
      at: target.at,
      meaning,
    });
  }
  for (const { value } of list ?? []) evaluator.evaluate(value, environment);
}
