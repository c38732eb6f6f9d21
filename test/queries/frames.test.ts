import assert from 'node:assert/strict';
import { endpoints, trace } from '../../src/queries/index.ts';
import { below, codebaseOf, nodesOf, reached } from './support.ts';

const STORE = `using Microsoft.EntityFrameworkCore;
    class Boat {} class Log {} class Db : DbContext { public DbSet<Boat> Boats { get; set; } public DbSet<Log> Logs { get; set; } }`;

describe('a trace that follows what functions are given', () => {
  const SWITCHES: Record<string, string> = {
    'a.cs': `class Event {} class Moored : Event {} class Sailed : Event {} class Sunk : Event {}
      class Log { void OnMoored() {} void OnSailed() {} void OnOther() {}
        void Note(Event e) { switch (e) { case Moored m: OnMoored(); break; case Sailed: OnSailed(); break; default: OnOther(); break; } }
        void moor() => Note(new Moored());
        void sink() => Note(new Sunk());
        void relay(Event e) => Note(e); }`,
    'A.java': `class Event {} class Moored extends Event {} class Sailed extends Event {} class Sunk extends Event {}
      class Log { void onMoored() {} void onSailed() {} void onOther() {}
        void note(Event e) { if (e instanceof Moored m) onMoored(); else if (e instanceof Sailed) onSailed(); else onOther(); }
        void moor() { note(new Moored()); }
        void sink() { note(new Sunk()); }
        void relay(Event e) { note(e); } }`,
    'a.kt': `sealed class Event
      class Moored : Event()
      class Sailed : Event()
      class Sunk : Event()
      fun onMoored() {}
      fun onSailed() {}
      fun onOther() {}
      fun note(e: Event) {
        when (e) {
          is Moored -> onMoored()
          is Sailed -> onSailed()
          else -> onOther()
        }
      }
      fun moor() = note(Moored())
      fun sink() = note(Sunk())
      fun relay(e: Event) = note(e)`,
    'a.ts': `enum Kind { Moored, Sailed, Sunk }
      function onMoored() {} function onSailed() {} function onOther() {}
      function note(kind: Kind) { switch (kind) { case Kind.Moored: onMoored(); break; case Kind.Sailed: return onSailed(); default: onOther(); } }
      function moor() { note(Kind.Moored); }
      function sink() { note(Kind.Sunk); }
      function relay(kind: Kind) { note(kind); }`,
    'a.py': `class Moored: pass
class Sailed: pass
class Sunk: pass
def on_moored(): pass
def on_sailed(): pass
def on_other(): pass
def note(event):
    if isinstance(event, Moored):
        on_moored()
    elif isinstance(event, Sailed):
        on_sailed()
    else:
        on_other()
def moor(): note(Moored())
def sink(): note(event=Sunk())
def relay(event): note(event)`,
    'a.go': `package a
      type Moored struct{}
      type Sailed struct{}
      type Sunk struct{}
      func onMoored() {}
      func onSailed() {}
      func onOther() {}
      func note(e any) {
        switch e.(type) {
        case *Moored: onMoored()
        case *Sailed: onSailed()
        default: onOther()
        }
      }
      func moor() { note(&Moored{}) }
      func sink() { note(&Sunk{}) }
      func relay(e any) { note(e) }`,
  };
  for (const [path, text] of Object.entries(SWITCHES)) {
    it(`takes only the branch that the argument chooses, in ${path}`, async () => {
      const codebase = await codebaseOf({ [path]: text });
      assert.deepEqual(
        ['moor', 'sink', 'relay'].map((name) => reached(name, codebase)),
        ['moored', 'other', 'moored other sailed'],
      );
    });
  }

  it('settles flags, defaults, early returns and cases that fall through', async () => {
    const codebase = await codebaseOf({
      'a.ts': `function onAudit() {} function onSave() {} function onBig() {} function onAny() {}
        function save(dry: boolean, audit = false) { if (audit) onAudit(); if (dry) return; onSave(); }
        function size(name: string) { switch (name) { case 'big': onBig(); case 'small': onAny(); } }
        function preview() { save(true); }
        function commit() { save(false, true); }
        function both() { save(true, true); save(false); }
        function spread(flags: [boolean, boolean]) { save(...flags); }
        function big() { size('big'); }
        function small() { size('small'); }`,
    });
    assert.deepEqual(
      ['preview', 'commit', 'both', 'spread', 'big', 'small'].map((name) => reached(name, codebase)),
      ['', 'audit save', 'audit save', 'audit save', 'any big', 'any'],
    );
  });

  it('reads the fields of an object literal that is passed straight on', async () => {
    const codebase = await codebaseOf({
      'a.ts': `interface Note { loud: boolean; copy?: string }
        function onLoud() {} function onCopy() {}
        function send(note: Note) { if (note.loud) onLoud(); if (note.copy) onCopy(); }
        function quiet() { send({ loud: false }); }
        function merged(rest: Partial<Note>) { send({ loud: false, ...rest }); }`,
    });
    assert.deepEqual([reached('quiet', codebase), reached('merged', codebase)], ['', 'copy loud']);
  });

  it('keeps a branch whose value may have changed since it was given', async () => {
    const codebase = await codebaseOf({
      'Fill.cs': 'static class Filler { public static void Fill(Options options) { options.Loud = true; } }',
      'A.cs': `class Options { public bool Loud { get; set; } public bool Fast { get; set; } }
        class Horn { void OnLoud() {} void OnFast() {} void OnFound() {} void OnReset() {}
          void Blow(Options options) { if (options.Loud) OnLoud(); if (options.Fast) OnFast(); }
          void Filled() { var options = new Options { Loud = false, Fast = false }; Filler.Fill(options); Blow(options); }
          void Parsed(string text) { var found = false; bool.TryParse(text, out found); if (found) OnFound(); }
          void Reset(bool again, bool now) { again |= now; if (again) OnReset(); }
          void Changed(bool now) => Reset(false, now);
          void Swap(bool again) { Flip(ref again); if (again) OnReset(); }
          void Swapped() => Swap(false); }`,
    });
    assert.deepEqual(
      ['Filled', 'Parsed', 'Changed', 'Swapped'].map((name) => reached(name, codebase)),
      ['loud', 'found', 'reset', 'reset'],
    );
  });

  it('runs the getter of a property that is read, and not its setter', async () => {
    const codebase = await codebaseOf({
      'Db.cs': STORE,
      'A.cs': `class Sail(Db db) {
        int Area {
          get { return db.Boats.Count(); }
          set { db.Logs.Add(new Log()); }
        }
        int Measure() => Area;
        void Trim() { Area = 2; } }`,
    });
    assert.deepEqual(below('Measure', codebase), ['Sail.Area', 'Boat read']);
    assert(below('Trim', codebase).includes('Log write'));
  });

  it('follows a repository and its classes through constructors and untyped fields', async () => {
    const codebase = await codebaseOf({
      'app.py': `from typing import Generic, TypeVar
from fastapi import FastAPI
from sqlalchemy import select
from sqlalchemy.orm import joinedload
M = TypeVar("M")
class Mast:
    __tablename__ = "masts"
class Boat:
    __tablename__ = "boats"
    mast: Mast
class Dock:
    __tablename__ = "docks"
class View:
    @classmethod
    def options(cls): return []
class BoatView(View):
    @classmethod
    def options(cls): return [joinedload(Boat.mast)]
class Store(Generic[M]):
    def __init__(self, session, model: type[M], view: type[View]):
        self.session = session
        self.model = model
        self.view = view
    def rename(self, name, view=None):
        chosen = view or self.view
        row: M = self.session.scalar(select(self.model).options(*chosen.options()))
        row.update(name=name)
        self.session.commit()
class BoatStore(Store):
    def __init__(self, session):
        super().__init__(session, Boat, BoatView)
class Crud:
    def __init__(self, store):
        self.store = store
    def rename(self, name): self.store.rename(name)
app = FastAPI()
@app.put("/boats")
def boats(session): Crud(BoatStore(session)).rename("a")
@app.put("/docks")
def docks(session): Crud(Store(session, Dock, View)).rename("a")
def plain(session): BoatStore(session).rename("a", view=View)`,
    });
    const entities = (name: string) => below(name, codebase).filter((each) => / (?:read|write)$/.test(each));
    assert.deepEqual(entities('boats'), ['Mast read', 'Boat write']);
    assert.deepEqual(entities('docks'), ['Dock write']);
    assert.deepEqual(entities('plain'), ['Boat write']);
    const writers = (writes: string) => endpoints({ writes }, codebase).map(({ route }) => route);
    assert.deepEqual([writers('Boat'), writers('Dock')], [['/boats'], ['/docks']]);
  });

  it('gives a subscriber the event that was published', async () => {
    const codebase = await codebaseOf({
      'a.kt': `import org.springframework.context.ApplicationEventPublisher
        import org.springframework.context.event.EventListener
        sealed class Event
        class Moored : Event()
        class Sailed : Event()
        class Log {
          fun onMoored() {}
          fun onSailed() {}
          @EventListener
          fun note(event: Event) {
            when (event) {
              is Moored -> onMoored()
              is Sailed -> onSailed()
            }
          }
        }
        class Port(private val events: ApplicationEventPublisher) {
          fun moor() = events.publishEvent(Moored())
          fun announce(event: Event) = events.publishEvent(event)
          fun sail() = announce(Sailed())
        }`,
    });
    assert.deepEqual([reached('moor', codebase), reached('sail', codebase)], ['moored', 'sailed']);
  });

  it('asks each of several listeners apart, through a callback and a background task', async () => {
    const codebase = await codebaseOf({
      'a.py': `from fastapi import BackgroundTasks
def on_mail(): pass
def on_hook(): pass
def find(): return input()
class Mail:
    def wanted(self, kind): return find()
    def send(self): on_mail()
class Hook:
    def wanted(self, kind):
        if kind != "timer":
            return []
        return find()
    def send(self): on_hook()
def listeners(): return [Mail(), Hook()]
def deliver(kind):
    for listener in listeners():
        if found := listener.wanted(kind):
            listener.send()
def queue(kind, tasks: BackgroundTasks): tasks.add_task(deliver, kind=kind)
def announce(publish): publish("saved", None)
def save(): announce(queue)
def tick(): deliver("timer")`,
    });
    assert.deepEqual([reached('save', codebase), reached('tick', codebase)], ['mail', 'hook mail']);
  });

  it('runs no default that is overridden, no initial value on a read, and no function that is only named', async () => {
    const codebase = await codebaseOf({
      'a.kt': `fun onDefault() = 1
        class Hull(val size: Int = onDefault())
        fun given() = Hull(size = 2)
        fun omitted() = Hull()`,
      'b.py': `def on_named(): pass
def label(function): return function.__name__
def describe(): label(on_named)`,
    });
    assert.deepEqual(
      ['given', 'omitted', 'describe'].map((name) => reached(name, codebase)),
      ['', 'default', ''],
    );
    const stored = await codebaseOf({
      'Db.cs': STORE,
      'A.cs': `class Dock(Db db) {
        int Count { get; } = db.Boats.Count();
        int Sound() => Count; }`,
    });
    assert.deepEqual(below('Sound', stored), []);
  });

  it('skips a loop over a list that is known to be empty', async () => {
    const codebase = await codebaseOf({
      'a.kt': `fun onJoin() {}
        fun select(joins: Set<String> = emptySet()) { joins.forEach { onJoin() } }
        fun plain() = select()
        fun joined() = select(setOf("a"))`,
    });
    assert.deepEqual([reached('plain', codebase), reached('joined', codebase)], ['', 'join']);
  });

  it('guesses at the callbacks that are registered, or that a package wraps', async () => {
    const codebase = await codebaseOf({
      'a.go': `package a
        type Bell struct{ rung []func(); muted []func() }
        func (b *Bell) WhenRung(f func()) { b.rung = append(b.rung, f) }
        func (b *Bell) WhenMuted(f func()) { b.muted = append(b.muted, f) }
        func (b *Bell) Ring() { for _, f := range b.rung { f() } }
        func onRing() {}
        func onMute() {}
        func wire(b *Bell) { b.WhenRung(onRing); b.WhenMuted(onMute) }`,
      'b.ts': `import { makeProxy } from 'proxy';
        class Gateway { private proxy: any;
          constructor() { const shared = { router: () => this.onRoute() }; this.proxy = makeProxy({ ...shared }); }
          onRoute() {}
          forward() { this.proxy(); } }`,
    });
    assert.deepEqual([reached('Ring', codebase), reached('forward', codebase)], ['ring', 'route']);
    assert.equal(trace('from Ring', {}, codebase).children[0].guess, true);
  });

  it('guesses at the classes that fit a protocol without naming it', async () => {
    const codebase = await codebaseOf({
      'a.py': `from typing import Protocol
from abc import abstractmethod
class Speaker(Protocol):
    @abstractmethod
    def say(self): pass
class Parrot:
    def say(self): pass
def greet(speaker: Speaker): speaker.say()`,
    });
    const [{ symbol, guess }] = trace('from greet', {}, codebase).children;
    assert.deepEqual([symbol, guess], ['Parrot.say', true]);
  });

  it('ends where a function calls itself with ever larger objects', async () => {
    const codebase = await codebaseOf({
      'a.ts': `class Box { constructor(readonly inner?: Box) {} }
        function onFull() {}
        function pack(box: Box) { if (box.inner) onFull(); pack(new Box(box)); }
        function start() { pack(new Box()); }`,
    });
    assert.equal(reached('start', codebase), 'full');
  });
});

describe('a trace that goes on past a step', () => {
  it('leads from a new row to the one job that polls for it', async () => {
    const codebase = await codebaseOf({
      'Db.cs': STORE,
      'A.cs': `class Launched : INotification {}
        class Yard(Db db) { void Build() => db.Boats.Add(new Boat()); void Scrap(Boat boat) => db.Boats.Remove(boat); }
        class Crane(IMediator bus, DbCommand command) : BackgroundService {
          protected override Task ExecuteAsync(CancellationToken token) { command.CommandText = "select id from yard.boats"; bus.Publish(new Launched()); } }
        class Logger(Db db) : INotificationHandler<Launched> { public void Handle(Launched e) => db.Logs.Add(new Log()); }`,
    });
    const [boat] = trace('from Build', {}, codebase).children;
    const [job] = boat.children;
    assert.deepEqual([job.key, job.link, job.guess], ['Crane', 'poller', true]);
    assert(below('Build', codebase).includes('Log write'));
    assert.deepEqual(below('Scrap', codebase), ['Boat write']);
  });

  it('shows the entities below a step that is cut for length', async () => {
    const chain = Array.from({ length: 80 }, (_, index) => `public void M${index}() => M${index + 1}();`);
    const codebase = await codebaseOf({
      'Db.cs': STORE,
      'A.cs': `class Long(Db db) { ${chain.join('\n')} public void M80() => db.Logs.Add(null); }`,
    });
    const [cut] = nodesOf(trace('from M0', {}, codebase)).filter(({ truncated }) => truncated);
    assert.deepEqual(
      cut.children.map(({ symbol, access, link, via }) => [symbol, access, link, via?.symbol]),
      [['Log', 'write', 'further', 'Long.M80']],
    );
  });
});
