import assert from 'node:assert/strict';
import { typesIn } from './link.ts';

describe('declared types', () => {
  const cases: [string, string, string][] = [
    ['a.cs', 'class A { Task<int> f(string a, int[] b) { } }', 'a: string, b: int[] -> Task<int>'],
    [
      'a.ts',
      'const f = (a: string, { x }: Props, ...b: number[]): void => {};',
      'a: string, __1: Props, b: number[] -> void',
    ],
    [
      'a.py',
      'def f(a: str, /, *b: int, c: dict[str,\n  int] = {}) -> None: ...',
      'a: str, b: int, c: dict[str, int] -> None',
    ],
    [
      'a.go',
      'package p\nfunc (s *S) f(a, b int, c ...string) (int, error) { }',
      'a: int, b: int, c: ...string -> (int, error)',
    ],
    ['a.rs', 'impl S { fn f(&self, a: &str, mut b: u8) -> Option<u8> { } }', 'a: &str, b: u8 -> Option<u8>'],
    ['A.java', 'class A { List<X> f(final int a, String... b) { } }', 'a: int, b: String... -> List<X>'],
    ['a.kt', 'fun Foo.f(a: Int = 1, b: (X) -> Y): String? { }', 'a: Int, b: (X) -> Y -> String?'],
    ['a.scala', 'object O { def f[T](a: Int)(b: T): Option[T] = None }', 'a: Int, b: T -> Option[T]'],
    ['a.swift', 'func f(of a: Int, _ b: [String] = []) throws -> Bool { }', 'a: Int, b: [String] -> Bool'],
    ['a.php', '<?php function f(?int $a, $b, string ...$c): static { }', '$a: ?int, $c: string -> static'],
    [
      'a.c',
      'static const char *f(const struct s *a, int b[]) { }',
      'a: const struct s *, b: int [] -> const char *',
    ],
    ['a.cpp', 'std::string& f(const T& a, int b = 2) { }', 'a: const T&, b: int -> std::string &'],
  ];
  for (const [path, code, expected] of cases) {
    it(`are read from ${path}`, async () => {
      const { Params = {}, Returns } = (await typesIn({ [path]: `${code}\n` }, 'f'))?.Declared ?? {};
      const parameters = Object.entries(Params).map(([name, [entry]]) => `${name}: ${entry?.Type}`);
      assert.equal(`${parameters.join(', ')} -> ${Returns?.[0]?.Type}`, expected);
    });
  }
});
