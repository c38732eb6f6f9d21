import assert from 'node:assert/strict';
import { extractPdf } from '../../src/analysis/index.ts';
import { textOf } from '../../src/contract/analysis.ts';
import { check, lines } from './check.ts';
import { assertSound } from './invariants.ts';
import { pdfOf } from './pdf.ts';

describe('PDF', () => {
  it('gives each chunk its page, and leaves the bytes as they were', async () => {
    const bytes = pdfOf([['Carts hold items.', 'They expire.'], [], ['Pay by card.']]);
    const copy = Buffer.from(bytes);
    const { text, analysis } = await extractPdf('guide.pdf', bytes);
    assertSound(text, analysis);
    assert.deepEqual(
      analysis.chunks.map((chunk) => [chunk.pdfPages, textOf(chunk, text)]),
      [
        [[1], 'Carts hold items.\nThey expire.'],
        [[3], 'Pay by card.'],
      ],
    );
    assert.deepEqual(bytes, copy);
  });

  const key = `<${'ab'.repeat(32)}>`;
  const refused = [
    ['a scan', pdfOf([[], []]), /no text.*scan/],
    [
      'an encrypted file',
      pdfOf(
        [['Secret']],
        `/ID [${key} ${key}] /Encrypt << /Filter /Standard /V 1 /R 2 /P -1 /O ${key} /U ${key} >>`,
      ),
      /encrypted/,
    ],
    ['a truncated file', pdfOf([['Carts']]).subarray(0, 60), /corrupt/],
    ['a file that is no PDF', Buffer.from('<html>Not found</html>'), /corrupt/],
    ['an empty file', Buffer.alloc(0), /corrupt/],
  ];
  for (const [name, bytes, reason] of refused) {
    it(`gives the reason for leaving out ${name}`, async () => {
      assert.match((await extractPdf('a.pdf', bytes)).reason, reason);
    });
  }
});

describe('HTML', () => {
  const readable = async (body) =>
    (await check('a.html', `<body>\n${body}`)).chunks.filter(({ exact }) => !exact);

  it('finds an anchor on, in or before a heading', async () => {
    const chunks = await readable(
      '<h1 id="on">A</h1>\n<h2><a name="in"></a>B</h2>\n<section id="before"><h2>C</h2><p id="later">Text</p></section>',
    );
    assert.deepEqual(
      chunks.map(({ htmlAnchor }) => htmlAnchor),
      ['#on', '#in', '#before'],
    );
  });

  it('reads broken markup as a browser would', async () => {
    const [{ text }] = await readable('<p>One <b>bold<p>Two &amp; <i>three</b><table><td>a<td>b</table><div');
    assert.equal(text, 'One bold\nTwo & three\na b');
  });

  it('keeps all the text of a page that is one long line, under its anchor', async () => {
    const sentences = lines(1000, (n) => `Sentence ${n} is here.`).split('\n');
    const chunks = await readable(
      `<h1 id="top">Top</h1>${sentences.map((text) => `<p>${text}</p>`).join('')}`,
    );
    const paragraphs = chunks.filter(({ text }) => !text.includes('<'));
    assert.equal(paragraphs.map(({ text }) => text).join('\n'), ['Top', ...sentences].join('\n'));
    assert.ok(paragraphs.every(({ htmlAnchor }) => htmlAnchor === '#top'));
  });

  it('keeps a template as markup alone', async () => {
    const text = '<button (click)="save()">Save</button>';
    assert.deepEqual(
      (await check('form.component.html', text)).chunks.map((chunk) => chunk.text),
      [text],
    );
  });
});
