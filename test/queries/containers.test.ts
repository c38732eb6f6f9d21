import assert from 'node:assert/strict';
import { type Codebase, trace } from '../../src/queries/index.ts';
import { codebaseOf, nodesOf } from './support.ts';

/** The methods below a function, with `?` after an alternative. */
const reached = (target: string, codebase: Codebase) =>
  nodesOf(trace(`from ${target}`, { all: true }, codebase))
    .slice(1)
    .filter(({ kind, symbol }) => kind === 'method' && !symbol.endsWith('constructor'))
    .map(({ symbol, alternative }) => symbol + (alternative ? '?' : ''))
    .sort()
    .join(' ');

describe("a trace through an ORM's listeners", () => {
  it("follows those of TypeORM's that the kind of write calls", async () => {
    const codebase = await codebaseOf({
      'a.ts': `import { Entity, AfterInsert, AfterUpdate, AfterRemove, Repository, EntitySubscriberInterface } from 'typeorm';
        class Stamped { @AfterUpdate() changed() {} }
        @Entity() export class Boat extends Stamped {
          @AfterInsert() built() {}
          @AfterRemove() sunk() {}
        }
        @Entity() export class Dock {}
        class Watch implements EntitySubscriberInterface<Boat> {
          listenTo() { return Boat; }
          afterRemove() {}
        }
        class Audit implements EntitySubscriberInterface { beforeRemove() {} }
        class Stranger { afterRemove() {} }
        class Yard {
          constructor(private boats: Repository<Boat>, private docks: Repository<Dock>) {}
          build() { this.boats.save(new Boat()); }
          keep(boat: Boat) { this.boats.save(boat); }
          async mend() {
            const boat = await this.boats.findOneOrFail({});
            await this.boats.save(boat);
          }
          async mendAll() { for (const boat of await this.boats.find()) await this.boats.save(boat); }
          launch(big: boolean) { let boat: Boat; if (big) boat = new Boat(); else boat = new Boat(); this.boats.save(boat); }
          sink(boat: Boat) { this.boats.remove(boat); }
          forget() { this.boats.delete(1); }
          close(dock: Dock) { this.docks.remove(dock); }
          list() { return this.boats.find(); }
        }`,
    });
    const names = ['build', 'keep', 'mend', 'mendAll', 'launch', 'sink', 'forget', 'close', 'list'];
    assert.deepEqual(
      names.map((name) => reached(`Yard.${name}`, codebase)),
      [
        'Boat.built',
        'Boat.built? Stamped.changed?',
        'Stamped.changed',
        'Stamped.changed',
        'Boat.built',
        'Audit.beforeRemove Boat.sunk Watch.afterRemove',
        'Audit.beforeRemove Watch.afterRemove',
        'Audit.beforeRemove',
        '',
      ],
    );
  });

  it("follows JPA's, in the entity and in the classes that it lists", async () => {
    const codebase = await codebaseOf({
      'A.java': `import jakarta.persistence.*;
        class Audit { @PostPersist void note(Object o) {} }
        @Entity @EntityListeners(Audit.class)
        class Boat { @PrePersist void built() {} @PostRemove void sunk() {} }
        class Yard { EntityManager em;
          void build(Boat b) { em.persist(b); }
          void sink(Boat b) { em.remove(b); } }`,
    });
    assert.equal(reached('Yard.build', codebase), 'Audit.note Boat.built');
    assert.equal(reached('Yard.sink', codebase), 'Boat.sunk');
  });

  it("follows SQLAlchemy's", async () => {
    const codebase = await codebaseOf({
      'a.py': [
        'from sqlalchemy import event',
        'class Boat:\n  __tablename__ = "boats"',
        '@event.listens_for(Boat, "after_insert")\ndef built(m, c, t):\n  pass',
        '@event.listens_for(Boat, "after_delete")\ndef sunk(m, c, t):\n  pass',
        'def sink(session, boat: Boat):\n  session.delete(boat)\n',
      ].join('\n'),
    });
    assert.equal(reached('sink', codebase), 'sunk');
  });

  it("calls an entity's own listener without arguments", async () => {
    const codebase = await codebaseOf({
      'a.ts': `import { AfterUpdate, Entity, Repository } from 'typeorm';
        function warn() {}
        @Entity() class Boat { @AfterUpdate() moved(isLate = false) { if (isLate) warn(); } }
        async function move(boats: Repository<Boat>) { await boats.save(await boats.findOneOrFail({})); }
        function late(boat: Boat) { boat.moved(true); }`,
    });
    assert.equal(reached('move', codebase), 'Boat.moved');
    assert.equal(reached('late', codebase), 'Boat.moved warn');
  });

  it('takes an object that a repository makes of its model class to be inserted', async () => {
    const codebase = await codebaseOf({
      'a.py': `from typing import Generic, TypeVar
from sqlalchemy import event
M = TypeVar("M")
class Boat:
    __tablename__ = "boats"
@event.listens_for(Boat, "before_insert")
def built(m, c, t): pass
@event.listens_for(Boat, "before_update")
def changed(m, c, t): pass
class Store(Generic[M]):
    def __init__(self, session, model: type[M]):
        self.session = session
        self.model = model
    def create(self, data):
        row = self.model(**data)
        self.session.add(row)
    def create_many(self, items):
        rows = []
        for data in items:
            rows.append(self.model(**data))
        self.session.add_all(rows)
    def keep(self, row: M):
        self.session.add(row)
def one(boats: Store[Boat]): boats.create({})
def many(boats: Store[Boat]): boats.create_many([])
def any_boat(boats: Store[Boat], boat): boats.keep(boat)`,
    });
    const listeners = (name: string) => reached(name, codebase).replace(/^(?:Store\S+ )+/, '');
    assert.equal(listeners('one'), 'built');
    assert.equal(listeners('many'), 'built');
    assert.equal(listeners('any_boat'), 'built? changed?');
  });
});

describe('a trace through an injected class that has a subclass', () => {
  const kotlin = (mark: string, field: string, more = '') => ({
    'a.kt': `import org.springframework.stereotype.Component
      @Component
      open class Chart {
        fun print() { draw() }
        open fun draw() {}
      }
      @Component ${mark}
      class SeaChart : Chart() {
        override fun draw() {}
      }
      @Component
      class Pilot(private val ${field}: Chart) {
        fun steer() { ${field}.print() }
      }
      ${more}`,
  });

  it('shows only the class that the container gives', async () => {
    assert.equal(reached('Pilot.steer', await codebaseOf(kotlin('', 'chart'))), 'Chart.draw Chart.print');
  });

  it('keeps the subclass where it is preferred, named or passed by hand', async () => {
    const byHand = kotlin('', 'chart', 'fun make() = Pilot(SeaChart())');
    for (const sources of [kotlin('@Primary', 'chart'), kotlin('', 'seaChart'), byHand])
      assert.match(reached('Pilot.steer', await codebaseOf(sources)), /SeaChart\.draw/);
  });
});

describe('a trace through an injected interface', () => {
  const started = async (profile: string) =>
    reached(
      'Boat.sail',
      await codebaseOf({
        'A.java': `import org.springframework.stereotype.*;
          interface Engine { void start(); }
          @Component class Diesel implements Engine { public void start() {} }
          @Component @Profile("${profile}") class Steam implements Engine { public void start() {} }
          @Service class Boat { private final Engine engine; Boat(Engine engine) { this.engine = engine; } void sail() { engine.start(); } }`,
      }),
    );

  it('leaves out a class that is made only for tests, and keeps that of another profile', async () => {
    assert.equal(await started('test'), 'Diesel.start');
    assert.equal(await started('cloud'), 'Diesel.start? Steam.start?');
  });
});
