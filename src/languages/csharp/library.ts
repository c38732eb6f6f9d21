import { Library } from '../../resolve/library.ts';

const NUMBERS = 'int uint long ulong short ushort byte sbyte float double decimal';

/** .NET's own types, and those of the packages that most projects use. */
/** The lambda, which takes an object of the type argument, may follow an id and a queue. */
const JOB = '((R) => ?, (R) => ?, (R) => ?) => string';

export const DOTNET = new Library({
  literals: { string: 'string', number: 'int', boolean: 'bool' },
  keywords: `void object string bool char ${NUMBERS}`,
  dynamic: 'dynamic',
  top: 'object Object',
  typeValue: 'Type',
  types: [
    { names: `${NUMBERS} Int16 Int32 Int64 UInt32 UInt64 Single Double Decimal Byte`, sealed: true },
    { names: 'bool Boolean', sealed: true },
    { names: 'char Char', sealed: true },
    { names: 'Guid', sealed: true },
    { names: 'DateTime DateTimeOffset', sealed: true },
    { names: 'TimeSpan', sealed: true },
    { names: 'CancellationToken', sealed: true },
    { names: 'StringComparison', sealed: true },
    { names: 'StringComparer', sealed: true },
    { names: 'Type', sealed: true, members: { 'Name FullName': 'string' } },
    {
      names: 'string String',
      sealed: true,
      base: 'ReadOnlySpan<char>',
      members: {
        'Trim TrimStart TrimEnd Substring Replace ToLower ToUpper ToLowerInvariant ToUpperInvariant':
          '() => string',
        'Contains StartsWith EndsWith': '() => bool',
        'IndexOf LastIndexOf': '(string) => int',
        Split: '(char) => string[]',
        Length: 'int',
      },
    },
    {
      names: 'Span ReadOnlySpan Memory ReadOnlyMemory',
      parameters: 'T',
      element: 'T',
      members: { 'Slice Trim TrimStart TrimEnd': '() => S', Span: 'Span<T>', Length: 'int' },
    },
    { names: '[]', parameters: 'T', base: 'List<T>' },
    {
      names:
        'List IList IReadOnlyList ICollection IReadOnlyCollection Collection ReadOnlyCollection ObservableCollection ' +
        'HashSet ISet IReadOnlySet SortedSet FrozenSet LinkedList Queue Stack ConcurrentQueue ConcurrentBag ' +
        'ConcurrentStack BlockingCollection ImmutableArray ImmutableList IImmutableList ImmutableHashSet ArraySegment',
      parameters: 'T',
      base: 'IEnumerable<T>',
      members: {
        'Add Remove Enqueue Push Contains TryDequeue TryPeek TryPop TryTake': '(T) => bool',
        Insert: '(int, T) => void',
        IndexOf: '(T) => int',
        CopyTo: '(T[], int) => void',
        'Dequeue Pop Peek': '() => T',
        'Find FindLast': '((T) => bool) => T',
        FindAll: '((T) => bool) => S',
        'ForEach Exists RemoveAll FindIndex TrueForAll': '((T) => ?) => int',
        Sort: '((T, T) => int) => void',
        ConvertAll: '((T) => R) => List<R>',
        'AsReadOnly GetRange': '() => S',
        AsSpan: '() => Span<T>',
        Length: 'int',
      },
    },
    {
      names: 'DbSet',
      parameters: 'T',
      base: 'IQueryable<T>',
      members: { Find: '() => T', FindAsync: '() => Task<T>' },
    },
    {
      names: 'IDocumentStore DocumentStore',
      members: {
        'OpenSession LightweightSession IdentitySession DirtyTrackedSession QuerySession':
          '() => IDocumentSession',
        OpenAsyncSession: '() => IAsyncDocumentSession',
      },
    },
    {
      names: 'IDocumentSession IAsyncDocumentSession IQuerySession',
      members: { Load: '() => R', LoadAsync: '() => Task<R>', Query: '() => IQueryable<R>' },
    },
    {
      names: 'IBackgroundJobClient IBackgroundJobClientV2 IRecurringJobManager IRecurringJobManagerV2',
      members: { 'Enqueue Schedule ContinueJobWith AddOrUpdate': JOB },
    },
    {
      names: 'IQueryable IOrderedQueryable',
      parameters: 'T',
      base: 'IEnumerable<T>',
      members: {
        'Where OrderBy OrderByDescending ThenBy ThenByDescending Include Skip Take Distinct':
          '((T) => ?) => IQueryable<T>',
        'ThenInclude AsNoTracking AsNoTrackingWithIdentityResolution AsTracking AsSplitQuery AsSingleQuery':
          '() => IQueryable<T>',
        'IgnoreQueryFilters TagWith FromSql FromSqlRaw FromSqlInterpolated': '() => IQueryable<T>',
        Select: '((T) => R) => IQueryable<R>',
      },
    },
    {
      names: 'IEnumerable IOrderedEnumerable IAsyncEnumerable ParallelQuery',
      parameters: 'T',
      element: 'T',
      members: {
        'Where OrderBy OrderByDescending ThenBy ThenByDescending Order Skip Take SkipWhile TakeWhile SkipLast TakeLast':
          '((T, int) => ?) => IEnumerable<T>',
        'Distinct DistinctBy Reverse Concat Except Union Intersect Append Prepend DefaultIfEmpty':
          '((T) => ?) => IEnumerable<T>',
        'AsEnumerable AsAsyncEnumerable ToAsyncEnumerable AsParallel WithCancellation':
          '() => IEnumerable<T>',
        AsQueryable: '() => IQueryable<T>',
        'First FirstOrDefault Single SingleOrDefault Last LastOrDefault ElementAt ElementAtOrDefault MinBy MaxBy':
          '((T) => ?) => T',
        'FirstAsync FirstOrDefaultAsync SingleAsync SingleOrDefaultAsync LastAsync LastOrDefaultAsync':
          '((T) => ?) => Task<T>',
        'Contains Any All AnyAsync AllAsync': '((T) => ?) => bool',
        'Count LongCount CountAsync LongCountAsync Sum SumAsync Average': '((T) => ?) => int',
        'Min Max': '((T) => R) => R',
        Select: '((T, int) => R) => IEnumerable<R>',
        SelectMany: '((T) => IEnumerable<R>) => IEnumerable<R>',
        'OfType Cast': '() => IEnumerable<R>',
        GroupBy: '((T) => K) => IEnumerable<IGrouping<K, T>>',
        Chunk: '() => IEnumerable<T[]>',
        'ToList ToHashSet ToImmutableArray ToImmutableList ToFrozenSet': '() => List<T>',
        ToArray: '() => T[]',
        'ToListAsync ToArrayAsync ToHashSetAsync': '() => Task<List<T>>',
        'ToDictionary ToFrozenDictionary': '((T) => K, (T) => V) => Dictionary<K, V>',
        ToLookup: '((T) => K) => Dictionary<K, IEnumerable<T>>',
      },
    },
    { names: 'IGrouping', parameters: 'K T', base: 'IEnumerable<T>', members: { Key: 'K' } },
    {
      names:
        'Dictionary IDictionary IReadOnlyDictionary ReadOnlyDictionary ConcurrentDictionary SortedDictionary ' +
        'SortedList FrozenDictionary ImmutableDictionary',
      parameters: 'K V',
      base: 'IEnumerable<KeyValuePair<K, V>>',
      indexed: 'V',
      members: {
        'TryGetValue TryRemove Remove TryAdd Add': '(K, V) => bool',
        GetValueOrDefault: '(K) => V',
        'GetOrAdd AddOrUpdate': '(K, (K) => V, (K, V) => V) => V',
        Keys: 'ICollection<K>',
        Values: 'ICollection<V>',
      },
    },
    { names: 'KeyValuePair', parameters: 'K V', indexed: '(K, V)', members: { Key: 'K', Value: 'V' } },
    { names: 'Tuple ValueTuple ()', parameters: 'A B', members: { Item1: 'A', Item2: 'B' } },
    {
      names: 'Task ValueTask',
      parameters: 'T',
      awaited: 'T',
      members: { Result: 'T', GetResult: '() => T', 'GetAwaiter AsTask WaitAsync': '() => S' },
    },
    {
      names: 'Lazy Nullable AsyncLocal ThreadLocal IOptions IOptionsSnapshot IOptionsMonitor ActionResult',
      parameters: 'T',
      members: { 'Value CurrentValue': 'T' },
    },
    {
      names: 'IDbContextFactory',
      parameters: 'T',
      members: { CreateDbContext: '() => T', CreateDbContextAsync: '() => Task<T>' },
    },
    {
      names: 'Mock',
      parameters: 'T',
      members: { Object: 'T', 'Setup SetupGet SetupSet SetupSequence Verify VerifyGet': '((T) => ?) => ?' },
    },
    {
      names: 'ControllerBase Controller PageModel HttpContext',
      members: {
        User: 'ClaimsPrincipal',
        HttpContext: 'HttpContext',
        Request: 'HttpRequest',
        Response: 'HttpResponse',
      },
    },
    { names: 'IHttpContextAccessor HttpRequest HttpResponse', members: { HttpContext: 'HttpContext' } },
    { names: 'IHttpClientFactory WebApplicationFactory', members: { CreateClient: '() => HttpClient' } },
    { names: 'ModelBuilder', members: { Entity: '((EntityTypeBuilder<T>) => ?) => EntityTypeBuilder<T>' } },
    { names: 'WebApplication', base: 'IApplicationBuilder' },
    {
      names: 'WebApplicationBuilder IHostApplicationBuilder',
      members: { Services: 'IServiceCollection', Build: '() => WebApplication' },
    },
    { names: 'Expression', parameters: 'T', base: 'T' },
    { names: 'Action', call: '() => void' },
    { names: 'Action Predicate', parameters: 'A', call: '(A) => ?' },
    { names: 'Action', parameters: 'A B', call: '(A, B) => void' },
    { names: 'Action', parameters: 'A B C', call: '(A, B, C) => void' },
    { names: 'EventHandler', parameters: 'A', call: '(object, A) => void' },
    { names: 'Comparison', parameters: 'A', call: '(A, A) => int' },
    { names: 'Func', parameters: 'R', call: '() => R', members: { Invoke: '() => R' } },
    { names: 'Func', parameters: 'A R', call: '(A) => R', members: { Invoke: '() => R' } },
    { names: 'Func', parameters: 'A B R', call: '(A, B) => R', members: { Invoke: '() => R' } },
    { names: 'Func', parameters: 'A B C R', call: '(A, B, C) => R', members: { Invoke: '() => R' } },
  ],
  functions: {
    'Task.FromResult ValueTask.FromResult': '(T) => Task<T>',
    'ActivatorUtilities.CreateInstance Activator.CreateInstance': '() => T',
    'BackgroundJob.Enqueue BackgroundJob.Schedule BackgroundJob.ContinueJobWith RecurringJob.AddOrUpdate':
      JOB,
    'Task.Run': '(() => T) => T',
    'Task.WhenAll': '(IEnumerable<Task<T>>) => Task<T[]>',
    'Array.Empty Enumerable.Empty': '() => T[]',
    'Array.Find Array.FindLast': '(T[], (T) => bool) => T',
    'Array.FindAll': '(T[], (T) => bool) => T[]',
    'Array.Exists Array.FindIndex Array.ForEach Parallel.ForEach Parallel.ForEachAsync':
      '(IEnumerable<T>, (T) => ?) => ?',
    'Array.ConvertAll': '(T[], (T) => U) => U[]',
    'Guid.NewGuid Guid.Parse': '() => Guid',
    'Path.Combine Path.Join Path.GetFileName Path.GetDirectoryName Path.GetExtension Path.GetFileNameWithoutExtension':
      '() => string',
    'WebApplication.CreateBuilder WebApplication.CreateSlimBuilder': '() => WebApplicationBuilder',
    'Mock.Of Substitute.For A.Fake It.IsAny Arg.Any': '((T) => ?) => T',
    'Assert.IsType Assert.IsAssignableFrom': '() => T',
    'Assert.Single': '(IEnumerable<T>) => T',
    'Assert.All Assert.Collection Assert.Contains': '(IEnumerable<T>, (T) => ?) => void',
  },
  anywhere: {
    ToString: '() => string',
    GetType: '() => Type',
    GetServices: '() => IEnumerable<T>',
    AsSpan: '() => ReadOnlySpan<char>',
    ConfigureAwait: '() => S',
    'GetService GetRequiredService GetKeyedService GetRequiredKeyedService CreateInstance Resolve Create Get':
      '() => T',
    'Map Adapt Deserialize DeserializeObject ToObject': '() => T',
    'DeserializeAsync ReadFromJsonAsync GetFromJsonAsync': '() => Task<T>',
    Set: '() => DbSet<T>',
  },
});
