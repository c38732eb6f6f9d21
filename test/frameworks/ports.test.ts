import { itFinds } from './ports.ts';

const SHOP = {
  'Shop.cs': `
    class Order { public List<Line> Lines { get; } public int Total { get; set; } public void Cancel() {} public int Size() => 1; }
    class Line {}
    class Buyer {}
    class ShopContext : DbContext { public DbSet<Order> Orders { get; set; } public DbSet<Buyer> Buyers { get; set; } }`,
};

describe('the pack entity-framework', () => {
  itFinds(
    'reads and writes through sets and the context',
    {
      ...SHOP,
      'A.cs': `class A(ShopContext db) {
        void Add(Order order) => db.Orders.Add(order);
        object List() => from buyer in db.Buyers select buyer;
        void Purge() => db.Orders.Where(order => order.Total == 0).ExecuteDelete();
        void Touch(Buyer buyer) => db.Entry(buyer).State = EntityState.Modified;
        void Fill(Order order) => db.Entry(order).Collection(each => each.Lines).Load();
        object Any<T>() => db.Set<T>().ToList();
      }`,
    },
    [
      'A.Add write Order',
      'A.List read Buyer',
      'A.Purge read Order',
      'A.Purge write Order',
      'A.Touch write Buyer',
      'A.Any read T',
    ],
  );

  itFinds(
    'changes to loaded entities, only where they are saved',
    {
      ...SHOP,
      'A.cs': `class A(ShopContext db) {
        void Set(Order order) { order.Total = 1; db.SaveChanges(); }
        void Extend(Order order) { order.Lines.Add(new Line()); db.SaveChanges(); }
        void Cancel(Order order) { order.Cancel(); db.SaveChanges(); }
        void Measure(Order order) { order.Size(); db.SaveChanges(); }
        void Draft(Order order) { order.Total = 1; }
      }`,
    },
    ['A.Set write Order', 'A.Extend write Line', 'A.Cancel write Order?'],
  );
});

describe('the pack dapper', () => {
  itFinds(
    'the tables of SQL, through constants',
    {
      'A.cs': `class A(IDbConnection sql) {
        const string Open = "WITH recent AS (SELECT 1 FROM [dbo].[Orders]) SELECT * FROM recent JOIN Buyers b ON 1 = 1";
        object List() => sql.Query<int>(Open);
        void Add(DbCommand command) => command.CommandText = "INSERT INTO Lines VALUES (1)";
        void Drop(int id) => sql.Execute($"DELETE FROM Orders WHERE Id = {id}");
      }`,
    },
    ['A.List read dbo.Orders', 'A.List read Buyers', 'A.Drop write Orders', 'A.Add write Lines'],
  );
});

describe('the pack document-stores', () => {
  itFinds(
    'a session that a store opens, and what was loaded from it',
    {
      'A.cs': `class Book {}
      class A { IDocumentStore store;
        async Task Renew() { using var session = store.LightweightSession(); var book = await session.LoadAsync<Book>(1); session.Update(book); }
      }`,
    },
    ['A.Renew read Book', 'A.Renew write Book'],
  );

  itFinds(
    'sessions and collections',
    {
      ...SHOP,
      'A.cs': `class A(IDocumentSession session, IMongoCollection<Buyer> buyers) {
        void Keep(Order order) => session.Store(order);
        object List() => session.Query<Order>();
        void Join(Buyer buyer) => buyers.InsertOne(buyer);
      }`,
    },
    ['A.Keep write Order', 'A.List read Order', 'A.Join write Buyer'],
  );
});

describe('the pack dotnet', () => {
  itFinds(
    'registrations by type, instance and factory',
    {
      'A.cs': `interface IBell {} class Brass : IBell {} class Tin : IBell {} class Horn : IBell {}
      class A { void Add(IServiceCollection services) {
        services.AddScoped<IBell, Brass>().AddSingleton<IBell>(new Tin()).AddTransient<IBell>(_ => new Horn());
      } }`,
    },
    [
      'A.Add registration IBell as Brass',
      'A.Add registration IBell as Tin',
      'A.Add registration IBell as Horn',
    ],
  );

  itFinds(
    'a hosted service',
    {
      'A.cs':
        'class Sweeper : BackgroundService { protected override Task ExecuteAsync(CancellationToken stop) => null; }',
    },
    ['Sweeper.ExecuteAsync job Sweeper'],
  );

  itFinds(
    'requests with base paths, helpers and wrappers, but none to a public host',
    {
      'A.cs': `class A(HttpClient http) {
        private readonly string root = "api/orders/";
        Task One(int id) => http.GetFromJsonAsync<int>($"{root}{id}?full=true");
        Task Make() => http.SendAsync(new HttpRequestMessage(HttpMethod.Post, root));
        Task Lines(int id) { var uri = LinesUri(id); return Load(uri); }
        Task Rates() => http.GetAsync("https://rates.example.com/api/orders");
        Task Load(string url) => http.GetAsync(url);
        static string LinesUri(int id) => $"/api/orders/{id}/lines";
      }`,
    },
    [
      'A.One request GET /api/orders/{}',
      'A.Make request POST /api/orders/',
      'A.Lines request GET /api/orders/{}/lines',
    ],
  );

  itFinds(
    'the calls of a gRPC client',
    {
      'A.cs':
        'using Client = Shop.Cart.CartClient; class A(Client carts, Stock.StockClient stock) { void F() { carts.EmptyAsync(); stock.Count(); } }',
    },
    ['A.F request POST /Cart/Empty', 'A.F request POST /Stock/Count'],
  );
});

describe('the pack dotnet-messaging', () => {
  itFinds(
    'each class that a published variable may hold, and the handler of each message',
    {
      'A.cs': `class ShopEvent : INotification {} class Paid : ShopEvent {} class Refused : ShopEvent {}
      class A(IMediator bus) {
        void Settle(bool ok) { ShopEvent outcome = ok ? new Paid() : new Refused(); bus.Publish(outcome); }
        void Pass(object any) => bus.Publish(any);
      }
      class Order { Order() { AddDomainEvent(new Paid()); } void AddDomainEvent(ShopEvent raised) {} }
      class Mailer : INotificationHandler<Paid>, INotificationHandler<Refused> {
        public void Handle(Paid paid) {}
        public void Handle(Refused refused) {}
      }`,
    },
    [
      'A.Settle publish Paid',
      'A.Settle publish Refused',
      'A.Pass publish',
      'Order.Order publish Paid?',
      'Mailer.Handle subscribe Paid',
      'Mailer.Handle subscribe Refused',
    ],
  );
});

describe('the pack hangfire', () => {
  itFinds(
    'the method of the class that a job is queued on',
    {
      'A.cs': `class Mail { public void Send() {} public void Log() {} public void Sweep() {} }
      class A { IBackgroundJobClient jobs;
        void Now() { var id = jobs.Enqueue<Mail>(x => x.Send()); jobs.ContinueJobWith<Mail>(id, x => x.Log()); }
        void Plan() => RecurringJob.AddOrUpdate<Mail>(x => x.Sweep(), "0 3 * * *");
      }`,
    },
    [
      'A.Now schedule Mail.Send',
      'A.Now job Mail.Send',
      'A.Now schedule Mail.Log',
      'A.Now job Mail.Log',
      'A.Plan schedule Mail.Sweep (0 3 * * *)',
      'A.Plan job Mail.Sweep (0 3 * * *)',
    ],
  );

  itFinds(
    'a recurring job, and the call that triggers it by name',
    {
      'A.cs': `class A {
        void Plan() => RecurringJob.AddOrUpdate("nightly", () => Sweep(), "0 3 * * *");
        void Now() => RecurringJob.TriggerJob("nightly");
        void Sweep() {}
      }`,
    },
    ['A.Plan schedule nightly (0 3 * * *)', 'A.Plan job nightly (0 3 * * *)', 'A.Now schedule nightly'],
  );
});

const BOOK = {
  'Book.java': 'import jakarta.persistence.*; @Entity class Book { void setTitle(String title) {} }',
};

describe('the pack jpa', () => {
  itFinds(
    'no table in a join of a relation',
    {
      'A.java': `import jakarta.persistence.*; class A { EntityManager em;
        void all() { em.createQuery("SELECT b FROM Book b left join fetch b.loans l join l.reader"); } }`,
    },
    ['A.all read Book'],
  );

  itFinds(
    "the entity manager's calls, and changes inside a transaction",
    {
      ...BOOK,
      'A.java': `import jakarta.persistence.*; class A { EntityManager em;
        void add(Book book) { em.persist(book); }
        @Transactional void rename(long id) { em.find(Book.class, id).setTitle("x"); }
      }`,
    },
    ['A.add write Book', 'A.rename read Book', 'A.rename write Book?'],
  );
});

describe('the pack spring-data', () => {
  itFinds(
    'declared and inherited methods of a repository, from Kotlin too',
    {
      ...BOOK,
      'Books.java': 'interface Books extends JpaRepository<Book, Long> { Book findByTitle(String title); }',
      'A.kt':
        'class A(val books: Books) {\n  fun copy(title: String) = books.save(books.findByTitle(title))\n}\n',
    },
    ['A.copy read Book', 'A.copy write Book'],
  );
});

describe('the pack spring', () => {
  itFinds(
    "a listening class's handlers, and a queue whose name is not known",
    {
      'A.java': `import org.springframework.amqp.rabbit.annotation.*;
      @RabbitListener(queues = "loans") class Desk { @RabbitHandler void take(String text) {} void other(String text) {} }
      class Door { RabbitTemplate rabbit; void tell(Queue queue) { rabbit.convertAndSend(queue.getName(), "a"); } }`,
    },
    ['Desk.take subscribe loans', 'Door.tell publish'],
  );

  itFinds(
    'events, queues, scheduled methods and clients',
    {
      'A.java': `import org.springframework.context.*; class Lent {} class A {
        ApplicationEventPublisher events; KafkaTemplate<String, String> kafka; RestTemplate rest;
        void lend() { events.publishEvent(new Lent()); kafka.send("loans", "x"); rest.getForObject("/books/{id}", String.class); }
        @EventListener void count(Lent lent) {}
        @KafkaListener(topics = {"loans", "returns"}) void log(String text) {}
        @Scheduled(cron = "0 0 * * * *") void remind() {}
      }`,
    },
    [
      'A.lend publish Lent',
      'A.lend publish loans',
      'A.lend request GET /books/{id}',
      'A.count subscribe Lent',
      'A.log subscribe loans',
      'A.log subscribe returns',
      'A.remind job A.remind (0 0 * * * *)',
    ],
  );
});
