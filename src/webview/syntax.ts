import type { RootContent } from 'hast';
import elixir from 'highlight.js/lib/languages/elixir';
import haskell from 'highlight.js/lib/languages/haskell';
import scala from 'highlight.js/lib/languages/scala';
import { common, createLowlight } from 'lowlight';

/** Offsets into a text, with `end` exclusive. */
export interface Stretch {
  start: number;
  end: number;
}

/** Past this, colouring a line would cost more than it gives. */
const MOST_CHARACTERS = 3000;

const lowlight = createLowlight({ ...common, elixir, haskell, scala });
lowlight.registerAlias({ xml: ['vue', 'svelte', 'razor'] });

/** The coloured stretches of one part of a text, outer ones first. Each name is a class in `panel.css`. */
export function syntaxOf(text: string, part: Stretch, language: string): (Stretch & { name: string })[] {
  if (!lowlight.registered(language) || part.end - part.start > MOST_CHARACTERS) return [];
  const stretches: (Stretch & { name: string })[] = [];
  let at = part.start;
  const visit = (node: RootContent) => {
    if (node.type === 'text') at += node.value.length;
    if (node.type !== 'element') return;
    const stretch = { start: at, end: at, name: [node.properties.className].flat().join(' ') };
    stretches.push(stretch);
    node.children.forEach(visit);
    stretch.end = at;
  };
  lowlight.highlight(language, text.slice(part.start, part.end)).children.forEach(visit);
  return stretches;
}
