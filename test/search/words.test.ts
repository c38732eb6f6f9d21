import assert from 'node:assert/strict';
import { highlights, parseQuery } from '../../src/search/index.ts';
import { partsOf, stemOf } from '../../src/search/words.ts';

describe('partsOf', () => {
  for (const [word, parts] of [
    ['parseHTTPUrl2', 'parse HTTP Url 2'],
    ['__MAX_retry_count', 'MAX retry count'],
    ['IDeviceManager', 'I Device Manager'],
    ['userIDs', 'user IDs'],
    ['größeÄndern', 'größe Ändern'],
    ['получитьДанные', 'получить Данные'],
    ['设备管理', '设 设备 备 备管 管 管理 理'],
    ['getユーザ', 'get ユ ユー ー ーザ ザ'],
    ['नमस्ते', 'नमस्ते'],
  ]) {
    it(`splits ${word}`, () => {
      assert.equal(
        partsOf(word)
          .map(({ text }) => text)
          .join(' '),
        parts,
      );
      for (const { text, start } of partsOf(word)) assert.ok(word.startsWith(text, start));
    });
  }
});

describe('stemOf', () => {
  for (const spellings of [
    ['DeviceManager', 'device_manager', 'DEVICE_MANAGERS'],
    ['caching', 'caches', 'Cached'],
    ['café', 'cafe\u0301', 'CAFE', 'ｃａｆｅ'],
  ]) {
    it(`is one for ${spellings.join(', ')}`, () => assert.equal(new Set(spellings.map(stemOf)).size, 1));
  }
});

describe('highlights', () => {
  const marked = (query, text) => highlights(parseQuery(query), text).map((range) => text.slice(...range));

  it('marks parts of identifiers and other forms of a word, but no stop word or filter', () => {
    assert.deepEqual(marked('the cached device path:src', 'the src DeviceStore.caches()'), [
      'Device',
      'caches',
    ]);
  });

  it('joins ranges that touch', () => {
    assert.deepEqual(marked('device manager', 'IDeviceManager'), ['DeviceManager']);
    assert.deepEqual(marked('管理', '😀设备管理器'), ['管理']);
  });

  it('marks a phrase whole', () => {
    assert.deepEqual(marked('"is (not) found"', 'It IS (not)\n found.'), ['IS (not)\n found']);
  });
});
