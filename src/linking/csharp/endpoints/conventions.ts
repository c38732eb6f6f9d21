import type { Attribute, Call } from '../../../contract/csharp-outline.ts';

/** Each convention, and the attribute that means the same. */
const CONVENTIONS = new Map(
  Object.entries({
    RequireAuthorization: 'Authorize',
    RequireScope: 'RequiredScope',
    AllowAnonymous: 'AllowAnonymous',
    WithName: 'EndpointName',
    WithSummary: 'EndpointSummary',
    WithDescription: 'EndpointDescription',
    WithTags: 'Tags',
    HasApiVersion: 'ApiVersion',
    MapToApiVersion: 'MapToApiVersion',
    Accepts: 'Consumes',
    Produces: 'ProducesResponseType',
    ProducesProblem: 'ProducesResponseType',
    ProducesValidationProblem: 'ProducesValidationProblem',
  }),
);

/** The attribute that a call such as `RequireAuthorization()` equals. */
export function conventionOf({
  name: called,
  arguments: list = [],
  typeArguments,
}: Call): Attribute | undefined {
  const name = CONVENTIONS.get(called);
  if (!name) return undefined;
  const values = list.filter(({ lambda }) => !lambda).map(({ name, value }) => ({ name, value }));
  const [major, minor] = values.map(({ value }) => value);
  if (!name.endsWith('ApiVersion') || typeof major !== 'number')
    return { name, typeArguments, arguments: values };
  return {
    name,
    arguments: [
      { value: Number.isInteger(major) ? `${major}.${typeof minor === 'number' ? minor : 0}` : major },
    ],
  };
}
