import { itFinds } from './ports.ts';

describe('the pack typeorm', () => {
  itFinds(
    'repositories, managers and active records',
    {
      'a.ts': `import { BaseEntity, Entity, Repository } from 'typeorm';
        @Entity() class Book {}
        @Entity() class Loan extends BaseEntity {}
        class Desk {
          constructor(private books: Repository<Book>) {}
          list() { return this.books.find(); }
          add(source) { source.getRepository(Book).save({}); }
          lend(manager) { manager.save(new Loan()); }
          loans() { return Loan.find(); }
          other(settings, all: Book[]) { settings.save(); all.find(() => true); }
        }`,
    },
    ['Desk.list read Book', 'Desk.add write Book', 'Desk.lend write Loan', 'Desk.loans read Loan'],
  );
});

describe('the pack prisma', () => {
  itFinds(
    'the models of a client, and of a transaction',
    {
      'a.ts': `import { db } from './db';
        const list = () => db.book.findMany();
        const lend = () => db.$transaction((tx) => tx.loan.create({}));
        const other = (app) => app.cache.delete('a');`,
      'db.ts': `import { PrismaClient } from '@prisma/client'; export const db = new PrismaClient();`,
    },
    ['list read book', 'lend write loan'],
  );
});

describe('the pack mongoose', () => {
  itFinds(
    'models, and the documents that they load',
    {
      'a.js': `const { Book, byId } = require('./books');
        const add = () => new Book({}).save();
        async function rename(id) { const book = await byId(id); await book.save(); }
        const other = (settings) => settings.save();`,
      'books.js': `const mongoose = require('mongoose');
        const Book = mongoose.model('Book', schema);
        const byId = async (id) => Book.findById(id);
        module.exports = { Book, byId };`,
    },
    ['add write Book', 'byId read Book', 'rename write Book'],
  );
});

describe('the pack drizzle', () => {
  itFinds(
    'the tables in a query',
    {
      'a.ts': `import { books, loans } from './schema';
        const list = (db) => db.select().from(books).leftJoin(loans);
        const lend = (db) => db.insert(loans).values({});
        const other = (cookies) => cookies.delete('session');`,
      'schema.ts': `import { pgTable } from 'drizzle-orm/pg-core';
        export const books = pgTable('books', {}), loans = pgTable('loans', {});`,
    },
    ['list read books', 'list read loans', 'lend write loans'],
  );
});

describe('the pack sqlalchemy', () => {
  itFinds(
    'a change that a helper makes, and its caller commits',
    {
      'a.py': `from sqlalchemy.orm import Session
class Book:
    __tablename__ = "books"
def mark(session: Session):
    book = session.query(Book).filter(Book.id == 1).first()
    book.rating = 1
def rate(session):
    mark(session)
    session.commit()`,
    },
    ['mark read Book', 'mark write Book'],
  );

  itFinds(
    'no entity in a variable that holds any subclass of a base',
    {
      'a.py': `from sqlalchemy import select
class Base: pass
class Book(Base):
    __tablename__ = "books"
def any_row(model: type[Base]): return select(model)
def book(model: type[Book]): return select(model)`,
    },
    ['book read Book'],
  );

  itFinds(
    'statements, sessions, and changes that are committed',
    {
      'a.py': `from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session
class Key: ...
class Book(Base):
    __tablename__ = "books"
    id: Mapped[Key]
def ids(session: Session): return session.execute(select(Book.id))
def count(session: Session): return session.scalar(select(func.count(Book.id)))
def purge(session: Session): session.execute(delete(Book))
def drop(session: Session): session.delete(session.get(Book, 1))
def rename(session: Session):
    book = session.execute(select(Book)).scalars().one()
    book.title = "a"
    session.commit()`,
    },
    [
      'ids read Book',
      'count read Book',
      'purge write Book',
      'drop read Book',
      'drop write Book',
      'rename read Book',
      'rename write Book',
    ],
  );
});

describe('the pack django-orm', () => {
  itFinds(
    "a view's queryset",
    {
      'a.py': `from django.db import models
class Book(models.Model): pass
class Shelf:
    queryset = Book.objects.all()
    def one(self): return self.queryset.get(pk=1)`,
    },
    ['Shelf.queryset read Book', 'Shelf.one read Book'],
  );

  itFinds(
    'managers, loaded objects, relations and serializers',
    {
      'a.py': `from django.db import models
class Book(models.Model):
    readers = models.ManyToManyField("Reader")
    def lend(self, reader): self.readers.add(reader)
class BookSerializer(ModelSerializer):
    class Meta:
        model = Book
def titles(): return Book.objects.values("title")
def rename():
    book = Book.objects.get(pk=1)
    book.save()
def create(data): BookSerializer(data=data).save()`,
    },
    [
      'Book.lend write Book',
      'titles read Book',
      'rename read Book',
      'rename write Book',
      'create write Book',
    ],
  );
});

describe('the pack gorm', () => {
  itFinds(
    'the models in arguments and in chains',
    {
      'a.go': `package a
import "gorm.io/gorm"
type Book struct{}
func List(db *gorm.DB) { var books []*Book; db.Where("a").Find(&books) }
func Add(db *gorm.DB, book *Book) { db.Create(book) }
func Rename(db *gorm.DB) { db.Model(&Book{}).Where("a").Update("title", "b") }`,
    },
    ['List read Book', 'Add write Book', 'Rename write Book'],
  );
});
