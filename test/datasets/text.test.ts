import { expect, test } from "vitest";
import { splitWords } from "../../server/datasets/text/split-words.ts";
import { csv, file, folder, load, refusal, reopen, times } from "./load.ts";

test("a raw sentence splits as a corpus that is already split", () => {
  const words = "it does n't help , it 's well-made ... 好 看".split(" ");
  expect(splitWords("It doesn’t help, it's well-made... 好看")).toEqual(words);
  expect(splitWords(words.join(" "))).toEqual(words);
});

test("a column of prose and a label are sentences, whatever quotes they hold", async () => {
  const rows = times(20, (row) => [`${row === 3 ? '"' : ""}the film was number${row}${row === 9 ? '"' : ""}`, row % 2]);
  const data = file("train.tsv", csv([["sentence", "label"], ...rows], "\t"));
  const testData = file("dev.tsv", "sentence\tlabel\nfilm unseen unseen\t1\n");
  const dataset = await reopen(await load({ data, testData, target: "label" }));
  expect([dataset.modality, dataset.train.length]).toEqual(["text", 20]);
  expect(dataset.batch([0, 20]).x).toEqual({ shape: [2, 4], values: Int32Array.of(2, 3, 4, 1, 3, 1, 1, 0) });
  expect(dataset.sample(20).view.words).toEqual(["film", "unseen", "unseen"]);
  expect(await dataset.encode({ text: "Film unseen UNSEEN" })).toEqual(dataset.sample(20));
  expect(await refusal(dataset.encode({ text: " " }))).toContain("0 words");
});

test("--text picks the sentences out of a wider table", async () => {
  const data = file("reviews.csv", 'stars,review,y\n1,"dull,\nlong",0\n5,fine,1\n');
  expect((await load({ data, target: "y", text: "review" })).sample(0).view.words).toEqual(["dull", ",", "long"]);
});

test("folders of text files are classes", async () => {
  const data = folder(
    Object.fromEntries(times(12, (row) => [`${row < 6 ? "neg" : "pos"}/${row}.txt`, "word ".repeat(1 + 30 * row)])),
  );
  const dataset = await load({ data });
  expect([dataset.task.classes, dataset.shape]).toEqual([["neg", "pos"], [256]]);
  expect(dataset.notes).toContain("Cut 3 texts");
});
