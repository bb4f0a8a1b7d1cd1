const CHARACTER = "\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}";
const LETTERS = `(?:(?![${CHARACTER}]|n't\\b)[\\p{L}\\p{M}\\p{N}])+`;
/** Splits as the Penn Treebank does ("does", "n't"), so that raw sentences match a corpus that is already split. */
const WORD = new RegExp(`n't\\b|'(?:s|re|ve|ll|d|m)\\b|${LETTERS}(?:-${LETTERS})*|\\.{3}|--|\\S`, "gu");

/** In lower case. Scripts that have no spaces give a word for each character. */
export function splitWords(text: string): string[] {
  return (
    text
      .normalize()
      .toLowerCase()
      .replaceAll("’", "'")
      .replace(/<br ?\/?>/g, " ")
      .match(WORD) ?? []
  );
}
