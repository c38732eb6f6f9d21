import { calleeOf, is, isBlank, visitExpressions } from '../../../model/expressions.ts';
import type { Expression } from '../../../model/file-model.ts';
import { codeOf } from '../../../model/symbols.ts';
import { lineAt } from '../../lines.ts';
import type { Hook } from '../action.ts';
import { guardsWithin, impliedMark } from '../marks.ts';
import { NODES } from '../routers/table.ts';

/** The fallback policy, which holds for each endpoint that says nothing of its own access. */
export const aspnetPolicies: Hook = {
  declare(routing) {
    const { file, resolved, routers } = routing;
    if (!file.text.includes('FallbackPolicy')) return;
    for (const scope of resolved.definitions.values()) {
      const declare = (value: Expression | undefined, at: number) => {
        if (value === undefined || isBlank(value)) return;
        const place = { path: file.path, line: lineAt(file, at) };
        const stated =
          is(value, 'name') && value.name === 'DefaultPolicy'
            ? [impliedMark('Authorize', place)]
            : guardsWithin({ value, scope }, routing);
        const marks = stated.length > 0 ? stated : [impliedMark('FallbackPolicy', place)];
        routers.add(NODES.scope('app'), {
          kind: 'use',
          marks: marks.map((mark) => ({ ...mark, fallback: true })),
        });
      };
      visitExpressions(codeOf(scope.symbol), (each) => {
        if (each.kind === 'assign' && is(each.target, 'name') && each.target.name === 'FallbackPolicy')
          declare(each.value, each.target.at);
        else if (each.kind === 'call' && /^(?:Set|Add)FallbackPolicy$/.test(calleeOf(each)?.name ?? ''))
          declare(each.arguments?.at(-1)?.value, each.at);
      });
    }
  },
};
