import assert from 'node:assert/strict';
import { trace } from '../../src/queries/index.ts';
import { below, codebaseOf, reached } from './support.ts';

describe('a trace that works out values', () => {
  const FLAGS: Record<string, string> = {
    'a.cs': `class Log { void OnYes() {} void OnNo() {} void OnBoat() {}
      void Note(bool flag, Log boat) { if (flag) OnYes(); else OnNo(); if (boat != null) OnBoat(); }
      void Flip(bool flag, Log boat) => Note(!flag, boat);
      void run() => Flip(true, null); }`,
    'A.java': `class Log { void onYes() {} void onNo() {} void onBoat() {}
      void note(boolean flag, Log boat) { if (flag) onYes(); else onNo(); if (boat != null) onBoat(); }
      void flip(boolean flag, Log boat) { note(!flag, boat); }
      void run() { flip(true, null); } }`,
    'a.kt': `class Log { fun onBoat() {} }
      fun onYes() {}
      fun onNo() {}
      fun note(flag: Boolean, boat: Log?) {
        when {
          flag -> onYes()
          else -> onNo()
        }
        boat?.onBoat()
      }
      fun flip(flag: Boolean, boat: Log?) = note(!flag, boat)
      fun run() = flip(true, null)`,
    'a.go': `package a
      type Log struct{}
      func onYes() {}
      func onNo() {}
      func onBoat() {}
      func note(flag bool, boat *Log) {
        switch {
        case flag: onYes()
        default: onNo()
        }
        if boat != nil { onBoat() }
      }
      func flip(flag bool, boat *Log) { note(!flag, boat) }
      func run() { flip(true, nil) }`,
    'a.ts': `function onYes() {} function onNo() {} class Log { onBoat() {} }
      function note(flag: boolean, boat?: Log) { if (flag) onYes(); else onNo(); boat?.onBoat(); }
      function flip(kind: string, boat?: Log) { note(kind !== 'yacht', boat); }
      function run() { flip('yacht', undefined); }`,
    'a.py': `def on_yes(): pass
def on_no(): pass
def on_boat(): pass
def note(flag, boat):
    on_yes() if flag else on_no()
    if boat is not None:
        on_boat()
def flip(kind, boat): note(kind != "yacht", boat)
def run(): flip("yacht", None)`,
  };
  for (const [path, source] of Object.entries(FLAGS)) {
    it(`passes on a null, and the result of a test, in ${path}`, async () => {
      const codebase = await codebaseOf({ [path]: source });
      assert.equal(reached('run', codebase), 'no');
      assert.equal(reached(path.endsWith('.cs') ? 'Flip' : 'flip', codebase), 'boat no yes');
    });
  }

  it('gathers the keywords that no parameter takes, and hands them on', async () => {
    const codebase = await codebaseOf({
      'a.py': `def on_each(): pass
def on_any(): pass
def say(key, default=None, **values):
    for name, value in values.items():
        on_each()
    if values:
        on_any()
def relay(*args, **values): say("a", *args, **values)
def padded(**values):
    values["count"] = 1
    say("a", **values)
def bare(): say("a", default="b")
def counted(): say("a", count=2)
def relayed(): relay()
def relayed_count(): relay(count=2)
def added(): padded()`,
    });
    for (const name of ['bare', 'relayed']) assert.equal(reached(name, codebase), '');
    for (const name of ['counted', 'relayed_count', 'added'])
      assert.equal(reached(name, codebase), 'any each');
  });

  it("works out a lazy property of the default object that an interface's method declares", async () => {
    const codebase = await codebaseOf({
      'a.kt': `fun Iterable<String>.tidy() = this.map { it.trim() }.filter { it.isNotBlank() }
        class Limits(val age: Int? = null, labels: Set<String> = emptySet()) {
          val labels = labels.tidy().toSet()
          val isOn: Boolean by lazy { age != null || labels.isNotEmpty() }
        }
        interface Boats { fun find(limits: Limits = Limits()) }
        class Store : Boats {
          override fun find(limits: Limits) { if (limits.isOn) onLimited() }
        }
        fun onLimited() {}
        fun plain(boats: Boats) = boats.find()
        fun labelled(boats: Boats) = boats.find(Limits(labels = setOf("a")))
        fun aged(boats: Boats, age: Int) = boats.find(Limits(age))`,
      'page.ts': 'function edit(form) { form.age = 3; }',
    });
    assert.equal(reached('plain', codebase), '');
    assert.equal(reached('labelled', codebase), 'limited');
    assert.equal(reached('aged', codebase), 'limited');
  });

  it('follows the items of a list through a fold, a pair and a filter', async () => {
    const codebase = await codebaseOf({
      'a.kt': `sealed interface Rule
        class All(val rules: List<Rule>) : Rule { constructor(vararg rules: Rule) : this(rules.toList()) }
        class Named : Rule
        class Moored : Rule
        sealed interface Join
        class Berth : Join
        class Owner : Join
        fun onNamed() = "a"
        fun onMoored() = "b"
        fun onBerth() {}
        fun read(rule: Rule): Pair<String, Set<Join>> =
          when (rule) {
            is All -> rule.rules.fold("" to emptySet()) { all: Pair<String, Set<Join>>, each: Rule ->
              val next = read(each)
              next.first to (all.second + next.second)
            }
            is Named -> onNamed() to setOf(Owner())
            is Moored -> onMoored() to setOf(Berth())
          }
        fun search(rule: Rule) {
          val (text, joins) = read(rule)
          val berth = joins.filterIsInstance<Berth>().firstOrNull() ?: return
          onBerth()
        }
        fun byName() = search(All(Named()))
        fun byBoth() = search(All(Named(), Moored()))`,
    });
    assert.equal(reached('byName', codebase), 'named');
    assert.equal(reached('byBoth', codebase), 'berth moored named');
    assert.equal(reached('search', codebase), 'berth moored named');
  });

  it('skips a loop over an omitted list with an empty fallback', async () => {
    const codebase = await codebaseOf({
      'a.py': `def on_each(): pass
def send(images=None):
    if images and is_off():
        images = None
    for image in images or []:
        on_each()
def plain(): send()`,
    });
    assert.equal(reached('plain', codebase), '');
    assert.equal(reached('send', codebase), 'each');
  });

  it("remembers what a caller's test found in a field that nothing assigns", async () => {
    const source = (more: string) => ({
      'a.kt': `enum class Kind { SAIL, STEAM }
        class Boat(var kind: Kind)
        fun onRefused() {}
        fun stoke(boat: Boat) { if (boat.kind != Kind.STEAM) onRefused() }
        fun checked(boat: Boat) { if (boat.kind == Kind.STEAM) stoke(boat) }
        fun other(boat: Boat) { if (boat.kind == Kind.SAIL) stoke(boat) }
        ${more}`,
    });
    const codebase = await codebaseOf(source(''));
    assert.equal(reached('checked', codebase), '');
    assert.equal(reached('other', codebase), 'refused');
    const refitted = await codebaseOf(source('fun refit(boat: Boat) { boat.kind = Kind.SAIL }'));
    assert.equal(reached('checked', refitted), 'refused');
  });

  it("trusts a field's type to rule out null, where Kotlin or a validating model enforces it", async () => {
    const kotlin = await codebaseOf({
      'a.kt': `class Rig
        class Boat(val rig: Rig, val spare: Rig?)
        class Berth(val boat: Boat, val guest: Boat?)
        fun onDefault() = Rig()
        fun rigOf(boat: Boat?) = boat?.rig ?: onDefault()
        fun own(berth: Berth) = rigOf(berth.boat)
        fun from_guest(berth: Berth) = rigOf(berth.guest)
        fun from_spare(berth: Berth) = berth.boat.spare ?: onDefault()`,
    });
    assert.equal(reached('own', kotlin), '');
    for (const name of ['from_guest', 'from_spare']) assert.equal(reached(name, kotlin), 'default', name);
    const python = await codebaseOf({
      'a.py': `from pydantic import UUID4, BaseModel, Field
class Boat(BaseModel):
    id: UUID4
    name: str = "a"
    flag: str | None = None
    port: str = Field(None)
class Raft:
    name: str
def on_none(): pass
def on_empty(): pass
def show(value):
    if value is None:
        on_none()
    if not value:
        on_empty()
def by_id(boat: Boat): show(boat.id)
def by_name(boat: Boat): show(boat.name)
def by_flag(boat: Boat): show(boat.flag)
def by_port(boat: Boat): show(boat.port)
def by_raft(raft: Raft): show(raft.name)`,
    });
    assert.equal(reached('by_id', python), '');
    assert.equal(reached('by_name', python), 'empty');
    for (const name of ['by_flag', 'by_port', 'by_raft'])
      assert.equal(reached(name, python), 'empty none', name);
  });

  it('takes an injected object to be true, unless its class may say otherwise', async () => {
    const codebase = await codebaseOf({
      'a.py': `from fastapi import Depends
class Mailer: pass
class Outbox:
    def __len__(self): return 0
def on_fallback(): pass
class Desk:
    mailer: Mailer = Depends(Mailer)
    outbox: Outbox = Depends(Outbox)
    spare: Mailer | None = Depends(Mailer)
    def by_mailer(self): return self.mailer or on_fallback()
    def by_outbox(self): return self.outbox or on_fallback()
    def by_spare(self): return self.spare or on_fallback()`,
    });
    assert.equal(reached('by_mailer', codebase), '');
    for (const name of ['by_outbox', 'by_spare']) assert.equal(reached(name, codebase), 'fallback', name);
  });

  it('keeps a result that a lambda returns for its function', async () => {
    const codebase = await codebaseOf({
      'a.kt': `class Boat
        fun onFound() {}
        fun find(boats: List<Boat>): Boat? {
          boats.forEach { return it }
          return null
        }
        fun run(boats: List<Boat>) { if (find(boats) != null) onFound() }`,
    });
    assert.equal(reached('run', codebase), 'found');
  });

  it('knows that an object is there once its absence has ended the function', async () => {
    const codebase = await codebaseOf({
      'a.ts': `class Boat {} declare function load(): Boat | undefined;
        function onLoad() { return new Boat(); }
        function save(options: { boat?: Boat }) { const { boat } = options; return boat ?? onLoad(); }
        function checked() { const boat = load(); if (!boat) { throw new Error(); } save({ boat }); }
        function unchecked() { const boat = load(); save({ boat }); }
        function retried() { let boat = load(); if (!boat) boat = load(); if (!boat) { return; } save({ boat }); }
        function replaced() { let boat = load(); if (!boat) { return; } boat = load(); save({ boat }); }`,
    });
    assert.equal(reached('checked', codebase), '');
    assert.equal(reached('unchecked', codebase), 'load');
    assert.equal(reached('replaced', codebase), 'load');
    assert.equal(reached('retried', codebase), '');
  });

  it('keeps the first value of a field that only other objects of its class have assigned', async () => {
    const codebase = await codebaseOf({
      'a.py': `from pydantic import BaseModel
from elsewhere import fill
class Query(BaseModel):
    page: int = 1
    where: str | None = None
def on_filter(): pass
def search(query: Query):
    own = query.model_copy()
    own.page = 2
    if own.where:
        on_filter()
def narrow(query: Query):
    query.where = "mine"
class Store:
    def page(self, query): search(query)
    def first(self): self.page(Query())
class OwnStore(Store):
    def page(self, query: Query):
        query.where = "mine"
        search(query)
def of_store(): Store().first()
def of_own(): OwnStore().first()
def plain(): search(Query(page=1))
def given(text): search(Query(where=text))
def spread(options): search(Query(**options))
def changed():
    query = Query()
    narrow(query)
    search(query)
def filled():
    query = Query()
    fill(query)
    search(query)`,
    });
    for (const name of ['plain', 'of_store']) assert.equal(reached(name, codebase), '', name);
    for (const name of ['of_own', 'given', 'spread', 'changed', 'filled'])
      assert.equal(reached(name, codebase), 'filter', name);
  });

  it("guesses among overloads by an argument's name, where its type is not known", async () => {
    const codebase = await codebaseOf({
      'a.kt': `import org.example.Builder
        fun onPath() {}
        fun onBuilder() {}
        fun link(path: String) = onPath()
        fun link(builder: Builder) = onBuilder()
        fun named() { val builder = Builder.start().next(); link(builder) }
        fun unnamed() { val other = Builder.start().next(); link(other) }`,
    });
    assert.equal(reached('named', codebase), 'builder');
    assert.equal(trace('from named', { all: true }, codebase).children[0]?.guess, true);
    assert.equal(reached('unnamed', codebase), 'builder path');
  });

  it("takes a pack's word for what a framework's function gives", async () => {
    const codebase = await codebaseOf({
      'a.kt': `import org.springframework.data.domain.Pageable
        fun onOrder() {}
        fun onLimit() {}
        fun find(page: Pageable) {
          page.sort.mapNotNull { onOrder() }
          if (page.isPaged) onLimit()
        }
        fun all() = find(Pageable.unpaged())
        fun first() = find(Pageable.ofSize(1))`,
    });
    assert.equal(reached('all', codebase), '');
    assert.equal(reached('first', codebase), 'limit');
    assert.equal(reached('find', codebase), 'limit order');
  });
});

describe('a trace of Go', () => {
  it('does not run a middleware that is only registered', async () => {
    const codebase = await codebaseOf({
      'a.go': `package a
        import "github.com/gin-gonic/gin"
        func onMade() {}
        func onRequest() {}
        func onInline() {}
        func guard() gin.HandlerFunc {
          onMade()
          return func(c *gin.Context) { onRequest() }
        }
        type Plugins struct { mux *gin.RouterGroup }
        func (p *Plugins) mount() {
          p.mux.Group("/a", guard())
          p.mux.Use(func(c *gin.Context) { onInline() })
        }
        func direct(c *gin.Context) { guard()(c) }`,
    });
    assert.equal(reached('mount', codebase), 'made');
    assert.equal(reached('direct', codebase), 'made request');
  });

  const ENGINES = {
    'go.mod': 'module example.com/yard',
    'engine/engine.go': `package engine
      type Engine interface { Start() }
      type Diesel struct{}
      func (d *Diesel) Start() {}
      type Steam struct{}
      func (s *Steam) Start() {}`,
  };
  const started = async (sources: Record<string, string>) =>
    below('Boat.Sail', await codebaseOf({ ...ENGINES, ...sources })).sort();
  const boat = (main: string) => `package main
    import "example.com/yard/engine"
    type Boat struct { motor engine.Engine }
    func newBoat(motor engine.Engine) *Boat { return &Boat{motor: motor} }
    func (b *Boat) Sail() { b.motor.Start() }
    func main() { ${main} }`;

  it('shows only the implementations that a field is ever given', async () => {
    assert.deepEqual(await started({ 'boat/main.go': boat('newBoat(&engine.Diesel{})') }), ['Diesel.Start']);
    for (const more of [
      'b.motor = &engine.Steam{}',
      'b.motor = load()',
      'b.motor, _ = load()',
      '_ = Boat{load()}',
    ]) {
      const main = boat(`b := newBoat(&engine.Diesel{}); ${more}`);
      assert.deepEqual(await started({ 'boat/main.go': main }), ['Diesel.Start', 'Steam.Start'], more);
    }
  });

  it('leaves out an implementation that is only built into another program', async () => {
    const sail = (name: string) => `package ${name}
      type ${name[0]?.toUpperCase()}${name.slice(1)} struct{}
      func (s *${name[0]?.toUpperCase()}${name.slice(1)}) Start() {}`;
    const sources = {
      'boat/main.go': boat('newBoat(load())'),
      'wind/wind.go': sail('wind'),
      'solar/solar.go': sail('solar'),
      'mill/main.go': `package main
        import ("example.com/yard/engine"; "example.com/yard/wind")
        func main() { var e engine.Engine = &wind.Wind{}; e.Start() }`,
    };
    assert.deepEqual(await started(sources), ['Diesel.Start', 'Solar.Start', 'Steam.Start']);
  });
});
