import { itFinds } from './ports.ts';

describe('the pack web-clients', () => {
  itFinds(
    'fetch, axios and SWR, through base URLs, conditions and helpers',
    {
      'a.ts': `import axios from 'axios';
        import useSWR from 'swr';
        import { api, inApi } from './api';
        const one = (id) => fetch(\`/api/books/\${id}?full=1\`, { method: 'PUT' });
        const all = () => api.get('/books');
        const config = () => axios({ url: inApi('shelves'), method: 'post' });
        function either(kind, id) {
          const url = kind ? \`/api/films/\${id}\` : '/api/shows';
          useSWR(id ? \`\${url}\` : null);
        }
        const relay = (path) => fetch(path.replace('/relay', ''));
        async function header() { (await axios.get('https://example.com/rates')).headers.get('etag'); }`,
      'api.ts': `import axios from 'axios';
        export const api = axios.create({ baseURL: '/api/v2' });
        export const inApi = (name) => '/api/' + name;`,
    },
    [
      'one request PUT /api/books/{}',
      'all request GET /api/v2/books',
      'config request POST /api/shelves',
      'either request GET /api/films/{}',
      'either request GET /api/shows',
    ],
  );

  itFinds(
    "Angular's client, thin wrappers and TanStack Query",
    {
      'a.ts': `import { HttpClient } from '@angular/common/http';
        import { send } from './send';
        class Books { constructor(private web: HttpClient) {} drop(id) { this.web.delete('/books/' + id); } }
        const lend = () => send('POST', '/loans');
        const useLoans = () => useQuery({ queryKey: ['loans'], queryFn: () => send('GET', '/loans') });
        const useFines = () => useQuery({ queryKey: ['/api/fines', 1] });`,
      'send.ts': 'export const send = (method, path) => fetch(`/api${path}`, { method });',
    },
    [
      'Books.drop request DELETE /books/{}',
      'lend request POST /api/loans',
      'useLoans request GET /api/loans',
      'useFines request GET /api/fines?',
    ],
  );

  itFinds(
    'generated clients, and a client known only by its name, but no route',
    {
      'a.ts': `export const Creator = function () {
          return {
            drop: async (id) => {
              const localVarPath = '/books/{id}'.replace('{id}', id);
              const localVarUrlObj = new URL(localVarPath, BASE);
              const localVarRequestOptions = { method: 'DELETE' };
            },
            link: () => new URL('/help', BASE),
          };
        };
        const read = (options) => options.client.get({ url: '/books/{id}', ...options });
        const mine = (http) => http.post('/loans');
        const mount = (api, cache) => { api.get('/books', () => 1); cache.get('/books'); api.get('key'); };`,
    },
    ['Creator.drop request DELETE /books/{id}', 'read request GET /books/{id}?', 'mine request POST /loans?'],
  );
});

describe('the pack python-clients', () => {
  itFinds(
    'requests and httpx, but no look-up in a response',
    {
      'a.py': `import httpx, requests
from urllib.parse import urljoin
def one(id): requests.get(f"http://books:8000/api/books/{id}").json().get("title")
def lend():
    with httpx.Client(base_url="/api") as web:
        web.post("/loans/{}".format(1))
def drop(base): requests.request("DELETE", urljoin(base, "api/loans"))
def check(client): client.get("/health")`,
    },
    [
      'one request GET /api/books/{}',
      'lend request POST /api/loans/{}',
      'drop request DELETE /api/loans',
      'check request GET /health?',
    ],
  );
});

describe('the pack go-standard', () => {
  itFinds(
    'requests and SQL, but no look-up of a header',
    {
      'a.go': `package a
import ("fmt"; "net/http")
const lend = \`-- name: Lend :one
INSERT INTO loans SELECT id FROM books\`
func One(id int) { res, _ := http.Get(fmt.Sprintf("%s/api/books/%d", base, id)); res.Header.Get("Etag") }
func Drop() { http.NewRequest(http.MethodDelete, "/api/loans", nil) }
func Lend(db Pool) { db.QueryRow(ctx, lend) }
func Count(db Pool) { db.QueryContext(ctx, "select count(*) from fines") }`,
    },
    [
      'One request GET /api/books/{}',
      'Drop request DELETE /api/loans',
      'Lend write loans',
      'Lend read books',
      'Count read fines',
    ],
  );
});

describe('the packs of events and jobs in modules', () => {
  itFinds(
    'the event that an aggregate applies',
    {
      'a.ts': `import { AggregateRoot } from '@nestjs/cqrs';
        class Lent {}
        class Book extends AggregateRoot { lend() { this.apply(new Lent()); } }`,
    },
    ['Book.lend publish Lent'],
  );

  itFinds(
    'the emitters and schedulers of Node.js',
    {
      'a.ts': `import { EventEmitter } from 'node:events';
        import cron from 'node-cron';
        const bus = new EventEmitter();
        function lend() { bus.emit('lent'); }
        function notify() {}
        function sweep() {}
        function start() { bus.on('lent', notify); cron.schedule('0 3 * * *', () => sweep()); }`,
    },
    [
      'lend publish lent',
      'notify subscribe lent',
      'start schedule sweep (0 3 * * *)',
      'start job sweep (0 3 * * *)',
    ],
  );

  itFinds(
    'the events, commands and jobs of NestJS',
    {
      'a.ts': `import { EventEmitter2, OnEvent } from '@nestjs/event-emitter';
        import { CommandBus, CommandHandler } from '@nestjs/cqrs';
        const Events = { LENT: 'book.lent' } as const;
        class Lend {}
        class Desk {
          constructor(private events: EventEmitter2, private commands: CommandBus) {}
          lend() { this.commands.execute(new Lend()); this.events.emit(Events.LENT); }
          @OnEvent(Events.LENT) notify() {}
          @Cron('0 3 * * *') sweep() {}
        }
        @CommandHandler(Lend) class Lender { execute() {} }`,
    },
    [
      'Desk.lend publish Lend',
      'Desk.lend publish book.lent',
      'Desk.notify subscribe book.lent',
      'Desk.sweep job Desk.sweep (0 3 * * *)',
      'Lender.execute subscribe Lend',
    ],
  );

  itFinds(
    "the named jobs of Bull in NestJS, but not a project's own queue",
    {
      'a.ts': `import { InjectQueue, Process, Processor } from '@nestjs/bull';
        import { Queue } from 'bull';
        class Desk {
          constructor(@InjectQueue('mail') private mail: Queue) {}
          lend() { this.mail.add('receipt', {}); }
        }
        @Processor('mail') class Mailer { @Process('receipt') send() {} @Process({ name: 'fine' }) warn() {} }`,
      'b.ts': `import { Injectable } from '@nestjs/common';
        class Queue { add(name: string) {} }
        const wait = (line: Queue) => line.add('reader');`,
    },
    ['Desk.lend publish receipt', 'Mailer.send subscribe receipt', 'Mailer.warn subscribe fine'],
  );

  itFinds(
    "Celery's tasks, and where they are queued",
    { 'a.py': 'from celery import shared_task\n@shared_task\ndef sweep(): ...\ndef start(): sweep.delay()' },
    ['sweep job sweep', 'start schedule sweep'],
  );
});
