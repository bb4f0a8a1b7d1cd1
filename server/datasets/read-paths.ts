import { realpathSync } from "node:fs";
import { UserError } from "../../schema/errors.ts";
import { fileName } from "./files/bytes.ts";
import { type DataFile, listFiles } from "./files/list.ts";
import { splitFiles } from "./files/split.ts";
import { checkUnread } from "./files/unread.ts";
import { formatOf } from "./formats.ts";
import type { Recipe } from "./named.ts";
import type { Reading, Source } from "./source.ts";
import { list } from "./wording.ts";

async function listAll(paths: string[], cache: string): Promise<DataFile[]> {
  const files = [];
  for (const path of paths) files.push(await listFiles(path, cache));
  return files.flat();
}

/** Reads files, folders and archives as one data set, together with the further and the held-out data. */
export async function readPaths(paths: string[], reading: Reading, recipe: Recipe = {}): Promise<Source> {
  const { options, cache } = reading;
  const picked = (await listAll(paths, cache)).filter(
    (file) => file.given || (recipe.files?.test(file.trail.slice(1).join("/")) ?? true),
  );
  const format = formatOf(picked);
  checkUnread(format ? picked.filter(({ given }) => given) : picked);
  if (!format) throw new UserError(`${fileName(paths[0])} holds no tables, arrays, images, sentences or point clouds.`);
  if (reading.inputs && !format.ready) {
    throw new UserError(
      `Only your own code knows how your model prepares ${format.name}; save its ready inputs as x and y in an .npz file.`,
    );
  }
  const all = [picked];
  const filesOf = async (path: string): Promise<DataFile[]> => {
    const files = await listFiles(path, cache);
    all.push(files);
    if (files.some(format.matches)) return files.filter(format.matches);
    throw new UserError(`${fileName(path)} holds no ${format.name}, as the data does; give data of one kind.`);
  };

  const files = splitFiles(picked.filter(format.matches), !format.single);
  for (const path of options.moreData) {
    const more = splitFiles(await filesOf(path), !format.single);
    if (files.test.length > 0) files.test = files.test.concat(more.test);
    files.train = files.train.concat(more.train, files.test.length > 0 ? [] : more.test);
  }
  if (options.testData) {
    files.test = await filesOf(options.testData);
    const heldOut = new Set(files.test.map(({ path }) => realpathSync(path)));
    const rest = files.train.filter(({ path }) => !heldOut.has(realpathSync(path)));
    if (rest.length > 0) files.train = rest;
    else reading.reporter.note("The test data is the training data, so test scores say nothing about unseen samples.");
  }
  if (format.single) checkUnread(all.flat(), format.name, files.train.concat(files.test));
  if (!format.single && files.train.length + files.test.length > 1) {
    const names = (part: DataFile[]): string => list(part.map(({ trail }) => trail[trail.length - 1]));
    reading.reporter.note(
      `Reading ${names(files.train)}${files.test.length ? `, and holding out ${names(files.test)}` : ""}.`,
    );
  }
  return format.read(files, reading, { all: all.flat(), recipe });
}
