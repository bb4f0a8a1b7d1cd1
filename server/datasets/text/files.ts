import { decoderFor, readBytes } from "../files/bytes.ts";
import type { SampleReader } from "../files/samples.ts";
import { fitSentences } from "./encoder.ts";
import { splitWords } from "./split-words.ts";

export const readTexts: SampleReader = async (files, { ids, train }, { options, reporter }) => {
  const sentences = [];
  for (const id of ids) {
    const { path } = files[id];
    sentences.push(splitWords(decoderFor(path, options.encoding)(await readBytes(path))));
  }
  return fitSentences(sentences, train, reporter);
};
