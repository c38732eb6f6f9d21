import type { Authorization, Endpoint, EndpointResponse } from '../../../contract/structured/endpoint.ts';
import type { Route } from '../fact-keys.ts';
import { field, item, type Line, section } from '../linking.ts';

export function printRoute({ verbs, template }: Route): string {
  return `${verbs.join(',')} /${template}`;
}

export function renderEndpoint(endpoint: Endpoint, routes: Route[]): Line[] {
  const { Handler: handler, RequestBody: body } = endpoint;
  return [
    ...routes.map(printRoute),
    endpoint.Summary,
    endpoint.Description,
    field('Action', `${endpoint.ControllerName}.${endpoint.ActionName}`),
    field('Handler', handler && `${handler.Interface}.${handler.Method}`),
    field('Entity', endpoint.PrimaryEntity),
    field('API version', endpoint.ApiVersion),
    field('Access', access(endpoint.Authorization)),
    ...section(
      'Parameters',
      endpoint.Parameters.map(({ Name, BindingName, Source, Type, IsRequired, DefaultValue, Description }) =>
        item(
          BindingName ?? Name,
          [
            Type,
            Source !== 'Unknown' && Source.toLowerCase(),
            IsRequired && 'required',
            DefaultValue && DefaultValue !== 'null' && `default ${DefaultValue}`,
          ],
          Description,
        ),
      ),
    ),
    field('Body', body && item(modelOf(body) ?? '', body.ContentTypes, body.Description)),
    ...section(
      'Responses',
      endpoint.Responses.map((response) =>
        item(`${response.StatusCode}`, [response.WrapperType ?? modelOf(response)], response.Description),
      ),
    ),
    ...(endpoint.Notes ?? []),
  ];
}

function modelOf({
  ModelType,
  IsCollection,
}: Pick<EndpointResponse, 'ModelType' | 'IsCollection'>): string | undefined {
  return ModelType && IsCollection ? `list of ${ModelType}` : ModelType;
}

const TENANCIES = {
  OrgScoped: 'scoped to an organisation',
  UserScoped: 'scoped to the user',
  System: 'system-wide',
  Public: undefined,
};

function access({
  RequiresAuthentication,
  AllowAnonymous,
  Roles,
  Policies,
  Scopes,
  Tenancy,
}: Authorization): string {
  const who = AllowAnonymous
    ? 'anonymous allowed'
    : RequiresAuthentication
      ? 'authenticated'
      : 'no authentication declared';
  const listed = (label: string, names: string[] | undefined) => names && `${label} ${names.join(', ')}`;
  return [
    who,
    listed('role', Roles),
    listed('policy', Policies),
    listed('scope', Scopes),
    Tenancy && TENANCIES[Tenancy],
  ]
    .filter(Boolean)
    .join('; ');
}
