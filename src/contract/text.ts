/** The form in which text is hashed and indexed: no byte-order mark, and LF line ends. */
export function normalizeText(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}
