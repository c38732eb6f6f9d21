import assert from 'node:assert/strict';
import { callsIn, importsIn, typesIn } from './link.ts';

const SHOP = {
  'src/shop/__init__.py': 'from .cart import Cart as Cart\nfrom .tax import *\nfrom . import json\n',
  'src/shop/cart.py': `
class Cart:
    def __init__(self, owner: str): ...
    def add(self, sku: str) -> "Cart": ...
    @property
    def copy(self) -> Cart | None: ...
`,
  'src/shop/tax.py': 'def rate(country: str) -> float: ...\n',
  'src/shop/json.py': 'def dumps(): ...\n',
};
const [CART, ADD, RATE] = ['Cart src/shop/cart.py', 'Cart.add src/shop/cart.py', 'rate src/shop/tax.py'];

describe('call links in Python', () => {
  const cases: [string, string, string[]][] = [
    ['a name that a package passes on', 'from shop import Cart\nCart("a").add("b")', [ADD, CART]],
    ['a wildcard', 'import shop\nshop.rate("fr")', [RATE]],
    ['a dotted import', 'import shop.tax\nshop.tax.rate("fr")', [RATE]],
    ['a submodule', 'from shop import json as j\nj.dumps()', ['dumps src/shop/json.py']],
    ['an import in a body', 'def f():\n    from shop.tax import rate\n    rate("fr")', [RATE]],
    ['a property', 'from shop import Cart\ndef f(c: Optional[Cart]):\n    c.copy.add("b")', [ADD]],
    [
      'a field set in __init__',
      'from shop import Cart\nclass A:\n    def __init__(self, c: Cart):\n        self.c = c\n    def f(self):\n        self.c.add("b")',
      [ADD],
    ],
    ['super()', 'import shop\nclass A(shop.Cart):\n    def add(self):\n        super().add("b")', [ADD]],
    ['no module of a package from outside it', 'import json\njson.dumps()', []],
    [
      'no loop variable that hides an import',
      'from shop import rate\ndef f(xs):\n    for rate in xs:\n        rate()',
      [],
    ],
    [
      'no name with a fallback',
      'try:\n    from fast import rate\nexcept ImportError:\n    from shop import rate\nrate("fr")',
      [],
    ],
  ];
  for (const [what, code, links] of cases) {
    it(`follows ${what}`, async () =>
      assert.deepEqual(await callsIn({ 'tests/main.py': code, ...SHOP }), links));
  }

  it('resolves relative imports, and leaves an ambiguous name unresolved', async () => {
    const imports = await importsIn({
      'src/shop/views/list.py': 'from ..tax import rate\nfrom .. import Cart\nimport tools\nimport logging\n',
      'a/tools/__init__.py': 'x = 1',
      'b/tools/__init__.py': 'x = 1',
      'scripts/logging.py': 'x = 1',
      ...SHOP,
    });
    assert.deepEqual(imports, [
      { Module: '..tax', Names: ['rate'], Path: 'src/shop/tax.py' },
      { Module: '..', Names: ['Cart'], Path: 'src/shop/__init__.py' },
      { Module: 'tools' },
      { Module: 'logging' },
    ]);
  });
});

describe('types in Python', () => {
  it('infers from defaults, callees and callers, by position and by keyword', async () => {
    const code = `from shop import Cart

class Till:
    def open(self, name, *rest, quiet=False, note):
        return Cart(owner=name)

    def run(self):
        self.open(x, 1, 2, note=b"x")
`;
    assert.deepEqual(await typesIn({ 'main.py': code, ...SHOP }, 'open'), {
      Inferred: {
        Params: {
          name: [{ Type: 'str', Source: 'Callee' }],
          quiet: [{ Type: 'bool', Source: 'Default' }],
          note: [{ Type: 'bytes', Source: 'Caller' }],
        },
        Returns: [{ Type: 'Cart', Source: 'Callee' }],
      },
    });
  });
});
