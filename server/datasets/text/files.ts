import { holdsPoints, readClouds } from "../clouds/files.ts";
import { readText } from "../files/bytes.ts";
import type { SampleReader } from "../files/samples.ts";
import { fitSentences } from "./encoder.ts";
import { splitWords } from "./split-words.ts";

/** `.txt` files hold sentences, unless they hold points. */
export const readTexts: SampleReader = async (files, rows, reading, all) => {
  if (await holdsPoints(files[rows.ids[0]].path)) return readClouds(files, rows, reading, all);
  const texts = [];
  for (const id of rows.ids) texts.push(await readText(files[id].path, reading.options.encoding));
  return fitSentences(texts, splitWords, rows.train, reading.reporter);
};
