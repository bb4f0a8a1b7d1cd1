import { UserError } from "../../../schema/errors.ts";
import type { Reporter } from "../../../schema/progress.ts";
import type { Inputs, Sample } from "../dataset.ts";
import type { Encoder } from "../source.ts";
import { Levels } from "../tables/column.ts";
import { range } from "../values.ts";
import { counted } from "../wording.ts";
import { MAX_WORDS, splitWords } from "./split-words.ts";

export interface TextContent {
  kind: "text";
  /** Every word of the data. The first `known` have token ids of their own. */
  words: string[];
  known: number;
  /** The words of all sentences as indices, and where each sentence starts. */
  arrays: [Int32Array, Int32Array];
}

const MAX_VOCABULARY = 20_000;
const UNKNOWN = 1;
const FIRST_WORD = 2;

/** Words that training sees once stay unknown, so that the model learns what to make of an unknown word. */
export function fitSentences(all: string[][], train: Int32Array, reporter: Reporter): TextContent {
  const long = all.filter((sentence) => sentence.length > MAX_WORDS).length;
  if (long > 0) reporter.note(`Cut ${counted(long, "text")} to the first ${MAX_WORDS} words.`);
  const sentences = all.map((sentence) => (sentence.length > 0 ? sentence.slice(0, MAX_WORDS) : [""]));
  const counts = new Map<string, number>();
  for (const row of train) for (const word of sentences[row]) counts.set(word, (counts.get(word) ?? 0) + 1);
  const common = [...counts]
    .filter(([, count]) => count > 1)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_VOCABULARY);
  reporter.note(`The vocabulary has ${counted(common.length, "word")}; rarer ones share a token.`);

  const levels = new Levels();
  for (const [word] of common) levels.codeOf(word);
  const starts = new Int32Array(sentences.length + 1);
  for (const [row, sentence] of sentences.entries()) starts[row + 1] = starts[row] + sentence.length;
  const indices = new Int32Array(starts[sentences.length]);
  for (const [row, sentence] of sentences.entries())
    indices.set(
      sentence.map((word) => levels.codeOf(word)),
      starts[row],
    );
  return { kind: "text", words: levels.texts, known: common.length, arrays: [indices, starts] };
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
