import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { findCheckpoints } from "../../../server/models/imported/find.ts";
import { scratch } from "../../scratch.ts";

function folderOf(names) {
  const folder = scratch();
  for (const name of names) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), "");
  }
  return folder;
}

test.each([
  [{ "2.onnx": 2, "10.onnx": 10 }],
  [{ "ckpt_009.onnx": 9, "ckpt_010.ONNX": 10 }],
  [{ "resnet20-3.onnx": 3, "resnet20-12.onnx": 12 }],
  [{ "loss0.91-epoch1.onnx": 1, "loss0.35-epoch2.onnx": 2 }],
  [{ "epoch=0-step=100.onnx": 100, "epoch=0-step=200.onnx": 200 }],
  [{ "checkpoint-500/model.onnx": 500, "checkpoint-1000/model.onnx": 1000 }],
  [{ "epoch-0/model.json": 0, "epoch-5/model.json": 5 }],
  [{ "resnet20.onnx": 0 }],
  [{ "resnet20-7.onnx": 7 }],
])("reads the epochs of %j", async (epochs) => {
  const folder = folderOf(Object.keys(epochs));
  const { checkpoints } = await findCheckpoints(folder);
  expect(checkpoints.map(({ path, epoch }) => [relative(folder, path), epoch])).toEqual(Object.entries(epochs));
});

test("leaves out files that name no epoch, hidden ones and deeper ones", async () => {
  const names = [
    "vgg11-1.onnx",
    "vgg11-2.onnx",
    "vgg11-2.onnx.data",
    "vgg11-best.onnx",
    "._vgg11-1.onnx",
    "old/vgg11-1.onnx",
  ];
  const { checkpoints, unnumbered } = await findCheckpoints(folderOf(names));
  expect(checkpoints.map(({ epoch }) => epoch)).toEqual([1, 2]);
  expect(unnumbered).toEqual(["vgg11-best.onnx"]);
});

test.each([
  [["best.onnx", "last.onnx"], /give no epoch to each file/],
  [["a/epoch-1.onnx", "b/epoch-1.onnx"], /give no epoch to each file/],
  [["seed1/1.onnx", "seed1/2.onnx", "seed2/1.onnx", "seed2/2.onnx"], /give no epoch to each file/],
  [["1767225600000.onnx", "1767225700000.onnx"], /too large for an epoch/],
  [["epoch-1.pt"], /torch\.onnx\.export/],
  [[], /holds no \.onnx checkpoint/],
])("refuses %j", async (names, message) => {
  await expect(findCheckpoints(folderOf(names))).rejects.toThrow(message);
});

test("one file in PyTorch's own format is told how to export", async () => {
  await expect(findCheckpoints(join(folderOf(["model.pt"]), "model.pt"))).rejects.toThrow(/torch\.onnx\.export/);
});
