import assert from 'node:assert/strict';
import { callsIn, importsIn } from './link.ts';

const FILES = {
  'Till.cs': `// Uses Shop.Stock and more.
using Shop.Stock;
using Old = Shop.Legacy;
using Shop.Tax;

class Till(IStock stock) {
  void Sell() { var item = new Item(); stock.Take(item); item.Weigh(); Rates.Find(); Console.WriteLine(); }
}`,
  'Stock.cs': `namespace Shop.Stock;
public interface IStock { void Take(Item item); }
public class Item { public void Weigh() { } }
public class Rates { public static void Find() { } }`,
  'Tax.cs': 'namespace Shop.Tax; public class Rates { public static void Find() { } }',
};

describe('Meta in C#', () => {
  it('links calls, but not to a type that two usings offer', async () => {
    assert.deepEqual(await callsIn(FILES), ['Item Stock.cs', 'IStock.Take Stock.cs', 'Item.Weigh Stock.cs']);
  });

  it('lists usings as imports', async () => {
    assert.deepEqual(await importsIn(FILES), [
      { Module: 'Shop.Stock' },
      { Module: 'Shop.Legacy', Names: ['Old'] },
      { Module: 'Shop.Tax' },
    ]);
  });
});
