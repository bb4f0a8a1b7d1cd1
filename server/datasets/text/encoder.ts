import { UserError } from "../../../schema/errors.ts";
import type { Reporter } from "../../../schema/progress.ts";
import type { Inputs, Sample } from "../dataset.ts";
import type { Encoder } from "../source.ts";
import { Levels } from "../tables/column.ts";
import { gather, range, withRoom } from "../values.ts";
import { counted } from "../wording.ts";
import { splitWords } from "./split-words.ts";

export interface TextContent {
  kind: "text";
  /** Every word of the data. The first `known` have token ids of their own. */
  words: string[];
  known: number;
  /** The words of all sentences as indices, and where each sentence starts. */
  arrays: [Int32Array, Int32Array];
}

const MAX_WORDS = 256;
const MAX_VOCABULARY = 20_000;
const UNKNOWN = 1;
const FIRST_WORD = 2;

/** Each sentence's words are numbered as soon as it is split, as all words at once would take many times the memory. */
function numberWords<Text>(
  texts: Text[],
  split: (text: Text) => string[],
  reporter: Reporter,
): [string[], Int32Array, Int32Array] {
  const words = new Levels();
  const starts = new Int32Array(texts.length + 1);
  let indices = new Int32Array();
  let long = 0;
  for (const [row, text] of texts.entries()) {
    const sentence = split(text);
    if (sentence.length > MAX_WORDS) long++;
    const length = Math.max(1, Math.min(sentence.length, MAX_WORDS));
    starts[row + 1] = starts[row] + length;
    indices = withRoom(indices, starts[row + 1]);
    for (let at = 0; at < length; at++) indices[starts[row] + at] = words.codeOf(sentence[at] ?? "");
  }
  if (long > 0) reporter.note(`Cut ${counted(long, "text")} to the first ${MAX_WORDS} words.`);
  return [words.texts, indices.subarray(0, starts[texts.length]), starts];
}

/** Words that training sees once stay unknown, so that the model learns what to make of an unknown word. */
export function fitSentences<Text>(
  texts: Text[],
  split: (text: Text) => string[],
  train: Int32Array,
  reporter: Reporter,
): TextContent {
  const [words, indices, starts] = numberWords(texts, split, reporter);
  const counts = new Int32Array(words.length);
  const seen: number[] = [];
  for (const row of train)
    for (let at = starts[row]; at < starts[row + 1]; at++) if (counts[indices[at]]++ === 0) seen.push(indices[at]);
  const common = seen
    .filter((word) => counts[word] > 1)
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, MAX_VOCABULARY);
  reporter.note(`The vocabulary has ${counted(common.length, "word")}; rarer ones share a token.`);

  const order = [...new Set([...common, ...words.keys()])];
  const places = new Int32Array(words.length);
  for (const [place, word] of order.entries()) places[word] = place;
  return {
    kind: "text",
    words: order.map((word) => words[word]),
    known: common.length,
    arrays: [gather(places, indices), starts],
  };
}

export function textEncoder({ words, known, arrays: [indices, starts] }: TextContent): Encoder {
  const tokenOf = (index: number): number => (index >= 0 && index < known ? FIRST_WORD + index : UNKNOWN);
  const sentenceAt = (row: number): Int32Array => indices.subarray(starts[row], starts[row + 1]);
  const longest = (rows: ArrayLike<number>): number =>
    Int32Array.from(rows).reduce((most, row) => Math.max(most, starts[row + 1] - starts[row]), 0);
  const sampleOf = (sentence: string[], found: Int32Array): Sample => ({
    inputs: { x: { shape: [sentence.length], values: found.map(tokenOf) } },
    view: { words: sentence },
    units: sentence.map((name, at) => ({ name, entries: range(at, at + 1) })),
  });

  return {
    modality: "text",
    shape: [longest(range(0, starts.length - 1))],
    vocabulary: FIRST_WORD + known,
    batch(rows): Inputs {
      const length = longest(rows);
      const values = new Int32Array(rows.length * length);
      for (let index = 0; index < rows.length; index++)
        values.set(sentenceAt(rows[index]).map(tokenOf), index * length);
      return { x: { shape: [rows.length, length], values } };
    },
    sample: (row) =>
      sampleOf(
        Array.from(sentenceAt(row), (index) => words[index]),
        sentenceAt(row),
      ),
    async encode({ text }): Promise<Sample> {
      if (text === undefined) throw new UserError("This run is of sentences; give the input as `text`.");
      const sentence = splitWords(text);
      if (sentence.length === 0 || sentence.length > MAX_WORDS) {
        throw new UserError(`The text has ${counted(sentence.length, "word")}; give 1 to ${MAX_WORDS}.`);
      }
      return sampleOf(
        sentence,
        Int32Array.from(sentence, (word) => words.indexOf(word)),
      );
    },
  };
}
