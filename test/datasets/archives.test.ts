import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { Header } from "tar";
import { expect, test } from "vitest";
import { scratch } from "../scratch.ts";
import { file, folder, load, refusal } from "./load.ts";

const table = "x,y\n1,a\n2,b\n3,a\n4,b\n";
const zip = (files) =>
  Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)]))));

function tar(...entries) {
  const blocks = entries.flatMap(({ text = "", ...fields }) => {
    const header = new Header({ type: "File", size: text.length, ...fields });
    header.encode();
    return [header.block, Buffer.from(text.padEnd(Math.ceil(text.length / 512) * 512, "\0"))];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

const filesIn = (root) =>
  readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => !entry.isDirectory());

test("an archive, or a folder that holds one, gives what its files would", async () => {
  const { hash } = await load({ data: file("t.csv", table), target: "y" });
  const packed = tar(
    { path: "./set/t.csv", text: table },
    { path: "set/link.csv", type: "SymbolicLink", linkpath: "../../t.csv" },
  );
  const zipped = zip({ "set/t.csv": table, "__MACOSX/set/._t.csv": "junk" });
  for (const data of [
    file("t.tar.gz", packed),
    file("t.ZIP", zipped),
    folder({ "t.tgz": packed }),
    folder({ "t.zip": zipped, "t.csv": table }),
  ]) {
    expect((await load({ data, target: "y" })).hash).toBe(hash);
  }
});

function understated() {
  const bytes = zip({ "t.csv": table.repeat(1000) });
  bytes.writeUInt32LE(10, bytes.indexOf("PK\x01\x02") + 24);
  return bytes;
}

function damaged() {
  const bytes = Buffer.from(zipSync({ "t.csv": strToU8(table) }, { level: 0 }));
  bytes.write("9", bytes.indexOf("3,a"));
  return bytes;
}

test.each([
  ["damaged.zip", damaged(), "checksum"],
  ["up.tar.gz", tar({ path: "../../up.csv", text: table }), "leads out of its folder"],
  ["up.zip", zip({ "../../up.csv": table }), "up.zip"],
  ["large.tar.gz", tar({ path: "t.csv", size: 4e9 }), "unpacks to more than 100 MB"],
  ["understated.zip", understated(), "understated.zip"],
  ["cut.tar.gz", tar({ path: "t.csv", text: table.repeat(999) }).subarray(0, -40), "cut.tar.gz"],
  ["text.tar.gz", table, "text.tar.gz"],
])("%s is refused, and leaves nothing behind", async (name, content, cause) => {
  const root = scratch();
  expect(await refusal(load({ data: file(name, content), target: "y", cache: join(root, "cache") }))).toContain(cause);
  expect(filesIn(root)).toEqual([]);
});

test("a link in a folder cannot lead out of it", async () => {
  const data = scratch();
  symlinkSync(file("private.csv", table), join(data, "t.csv"));
  expect(await refusal(load({ data, target: "y" }))).toContain("does not lead to a file in its folder");
});

test("an archive of archives is named as one", async () => {
  const data = file("all.zip", zipSync({ "t.zip": zip({ "t.csv": table }) }));
  expect(await refusal(load({ data, target: "y" }))).toContain("only further archives");
});
