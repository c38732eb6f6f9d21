import type { SubKind } from '../../contract/sub-kinds.ts';
import type { Description } from '../description/defaults.ts';

/** Holds for a class that meets each of the conditions that the rule has. */
export interface ClassRule extends Description {
  decorators?: string[];
  /** Matches what the class extends or implements. */
  heritage?: RegExp;
  name?: RegExp;
  subKind?: SubKind;
}

export interface Framework extends Description {
  name: string;
  /** Matches a file that imports the framework, since a name such as `Service` means nothing alone. */
  imported: RegExp;
  /** The first rule that holds for a class decides. */
  rules: ClassRule[];
}

export const FRAMEWORKS: Framework[] = [
  {
    name: 'NestJS',
    imported: /['"]@nestjs\//,
    domain: 'Backend',
    labels: ['nestjs'],
    rules: [
      { decorators: ['Controller', 'Resolver', 'WebSocketGateway'], subKind: 'Controller' },
      { decorators: ['Schema', 'ObjectType', 'InputType'], subKind: 'Model' },
      { decorators: ['Module'], layer: 'Composition', role: 'Module' },
      { decorators: ['Catch'], layer: 'Api', role: 'Filter' },
      { heritage: /\b(?:CanActivate|AuthGuard)\b/, layer: 'Api', role: 'Guard' },
      { heritage: /\bNestInterceptor\b/, layer: 'Api', role: 'Interceptor' },
      { heritage: /\bNestMiddleware\b/, layer: 'Api', role: 'Middleware' },
      { heritage: /\bPipeTransform\b/, layer: 'Api', role: 'Pipe' },
      { decorators: ['Injectable'], name: /Repo(?:sitory)?(?:Impl)?$/, subKind: 'Repository' },
      { decorators: ['Injectable'], heritage: /Repository\b(?![^<]*>)/, subKind: 'Repository' },
      { decorators: ['Injectable'], name: /Manager$/, subKind: 'Manager' },
      {
        decorators: ['CommandHandler', 'QueryHandler', 'EventsHandler', 'Processor'],
        subKind: 'Service',
        role: 'Handler',
      },
      { decorators: ['Injectable'], subKind: 'Service' },
    ],
  },
  {
    name: 'TypeORM',
    imported: /['"]typeorm['"]/,
    rules: [
      { decorators: ['Entity', 'ViewEntity', 'ChildEntity'], subKind: 'Model' },
      { decorators: ['EntityRepository'], subKind: 'Repository' },
    ],
  },
  {
    name: 'MikroORM',
    imported: /['"]@mikro-orm\//,
    rules: [{ decorators: ['Entity', 'Embeddable'], subKind: 'Model' }],
  },
  {
    name: 'Angular',
    imported: /['"]@angular\//,
    domain: 'UI',
    labels: ['angular'],
    rules: [
      { decorators: ['NgModule'], layer: 'Composition', role: 'Module' },
      { decorators: ['Directive'], layer: 'Presentation', role: 'Directive' },
      { decorators: ['Pipe'], layer: 'Presentation', role: 'Pipe' },
      {
        heritage: /\bCan(?:Activate|ActivateChild|Deactivate|Match|Load)\b/,
        layer: 'Application',
        role: 'Guard',
      },
      { heritage: /\bHttpInterceptor\b/, layer: 'Application', role: 'Interceptor' },
      { decorators: ['Injectable', 'Service'], subKind: 'Service' },
    ],
  },
  {
    name: 'JPA',
    imported: /\bimport (?:jakarta|javax)\.persistence\./,
    rules: [{ decorators: ['Entity', 'MappedSuperclass', 'Embeddable'], subKind: 'Model' }],
  },
  {
    name: 'Spring',
    imported: /\bimport org\.springframework\./,
    domain: 'Backend',
    labels: ['spring'],
    rules: [
      { decorators: ['RestController', 'Controller'], subKind: 'Controller' },
      { decorators: ['Repository', 'RepositoryRestResource'], subKind: 'Repository' },
      {
        heritage: /\b(?:Jpa|Mongo|R2dbc|Neo4j|Elasticsearch|\w{0,20}Crud|\w{0,20}Sorting)?Repository</,
        subKind: 'Repository',
      },
      { decorators: ['Document', 'Table', 'RedisHash'], subKind: 'Model' },
      { decorators: ['Service', 'Component'], name: /Manager(?:Impl)?$/, subKind: 'Manager' },
      { decorators: ['Service'], subKind: 'Service' },
      { decorators: ['SpringBootApplication'], layer: 'Composition', role: 'EntryPoint' },
      {
        decorators: ['Configuration', 'ConfigurationProperties'],
        layer: 'Composition',
        role: 'Configuration',
      },
      { decorators: ['ControllerAdvice', 'RestControllerAdvice'], layer: 'Api', role: 'Advice' },
      { decorators: ['Component'], layer: 'Application', role: 'Bean' },
    ],
  },
];
