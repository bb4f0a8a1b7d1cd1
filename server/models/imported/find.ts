import { existsSync, statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { UserError } from "../../../schema/errors.ts";

const DEPTH = 3;
const LAST_EPOCH = 2 ** 31 - 1;
const PYTORCH_FILE = /\.(pth?|ckpt|safetensors)$/i;

export interface Found {
  /** In order of epoch. */
  checkpoints: { epoch: number; path: string }[];
  /** Files such as best.onnx, whose names give no epoch. */
  unnumbered: string[];
}

type Numbering = (name: string) => string | undefined;

const byEpoch: Numbering = (name) => /(?<![a-z])ep(?:och)?[-_= .]?(\d+)/i.exec(name)?.[1];
const byStep: Numbering = (name) => /(?:step|iter(?:ation)?)[-_= .]?(\d+)/i.exec(name)?.[1];
const byLastNumber: Numbering = (name) => /(?:^|[-_= ])(\d+)(?:\.onnx|.model\.json)$/i.exec(name)?.[1];

/** Names hold other numbers too, as in resnet20-3-loss0.4.onnx: takes the first that tells the files apart. */
function numberingOf(names: string[]): Numbering | undefined {
  if (names.length === 1) return (name) => byEpoch(name) ?? byLastNumber(name) ?? "0";
  const places = Math.max(...names.map((name) => name.match(/\d+/g)?.length ?? 0));
  const byPlace = Array.from(
    { length: places },
    (_, place): Numbering =>
      (name) =>
        name.match(/\d+/g)?.[place],
  );
  return (names.some(byEpoch) ? [byEpoch, byStep] : [byStep, ...byPlace]).find((numbering) => {
    const numbers = names.flatMap((name) => numbering(name) ?? []).map(Number);
    return numbers.length > 0 && new Set(numbers).size === numbers.length;
  });
}

async function entriesOf(root: string, folder: string): Promise<string[]> {
  if (!statSync(join(root, folder), { throwIfNoEntry: false })?.isDirectory()) return [];
  const names = await readdir(join(root, folder));
  return names.filter((name) => !name.startsWith(".")).map((name) => join(folder, name));
}

/** The checkpoints nearest the top of a folder. Deeper ones are other things, such as an older run or the store. */
async function namesIn(folder: string): Promise<string[]> {
  let entries = [""];
  let cure = "save one for each epoch, with the epoch in its name";
  for (let depth = 0; depth < DEPTH; depth++) {
    entries = (await Promise.all(entries.map((entry) => entriesOf(folder, entry)))).flat().sort();
    const onnx = entries.filter((name) => /\.onnx$/i.test(name));
    const names = onnx.length > 0 ? onnx : entries.filter((name) => basename(name) === "model.json");
    if (names.length > 0) return names;
    if (entries.some((name) => PYTORCH_FILE.test(name))) cure = "export each with torch.onnx.export";
  }
  throw new UserError(`${folder} holds no .onnx checkpoint and no TensorFlow.js model.json; ${cure}.`);
}

/** The checkpoints in a folder, or the one in a file. */
export async function findCheckpoints(path: string): Promise<Found> {
  if (!existsSync(path)) throw new UserError(`There is no checkpoint or folder ${path}.`);
  const isFolder = statSync(path).isDirectory();
  if (!isFolder && PYTORCH_FILE.test(path)) {
    throw new UserError(`${path} is in one of PyTorch's own formats; export the model with torch.onnx.export.`);
  }
  const names = isFolder ? await namesIn(path) : [basename(path)];
  const numbering = numberingOf(names);
  if (!numbering) {
    const some = names.slice(0, 3).join(", ");
    throw new UserError(`The names in ${path} (${some}) give no epoch to each file; name them as in epoch-3.onnx.`);
  }
  const checkpoints = names
    .filter(numbering)
    .map((name) => ({ epoch: Number(numbering(name)), path: isFolder ? join(path, name) : path }))
    .sort((a, b) => a.epoch - b.epoch);
  const late = checkpoints.find(({ epoch }) => epoch > LAST_EPOCH);
  if (late) throw new UserError(`The number in ${late.path} is too large for an epoch; name it as in epoch-3.onnx.`);
  return { checkpoints, unnumbered: names.filter((name) => !numbering(name)) };
}
