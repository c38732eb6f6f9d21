import type { CSharpOutline } from '../../../contract/csharp-outline.ts';
import type { TypeSymbol } from '../symbols/types.ts';

const TEST_FOLDER = /(?:^|[/._-])(?:[Tt]ests?|[Ss]pecs|\w{1,30}Tests)[/._-]/;
const TEST_ATTRIBUTE = /^(?:Fact|Theory|Test|TestCase|TestMethod|DataTestMethod)$/;
const DOUBLE_NAME = /(?:Mock|Fake|Stub|Dummy)(?!\p{Ll})/u;

export function isTestPath(path: string): boolean {
  return TEST_FOLDER.test(path.slice(0, path.lastIndexOf('/') + 1));
}

export function isTestFile(path: string, outline: CSharpOutline): boolean {
  if (isTestPath(path)) return true;
  return outline.types.some(({ members }) =>
    members.some(({ attributes }) => attributes?.some(({ name }) => TEST_ATTRIBUTE.test(name))),
  );
}

export function isTestDouble({ name, parts }: TypeSymbol): boolean {
  return DOUBLE_NAME.test(name) || isTestPath(parts[0].path);
}
