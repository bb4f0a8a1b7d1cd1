import { UserError } from "../../../schema/errors.ts";
import { decoderFor, extensionOf, fileName, readHead } from "../files/bytes.ts";
import type { Reading } from "../source.ts";
import { openDelimited } from "./delimited.ts";
import { openDocument } from "./document.ts";
import { plainCopy } from "./plain-copy.ts";
import type { Sheet } from "./sheet.ts";
import { isSparse, openSparse } from "./sparse.ts";
import { openParquet, openRecords } from "./typed.ts";
import { openWorkbook } from "./workbook.ts";

const HEAD_BYTES = 2 ** 20;
/** A list of objects, or an object on each line. */
const RECORDS = /^\s*(\[\s*\{|\{.*\}\s*\n\s*\{)/;

/** Opens a table of any format. `expected` holds names of columns that it should have. */
export async function openSheet(given: string, expected: string[], reading: Reading): Promise<Sheet> {
  const extension = extensionOf(given);
  if (extension === "xlsx" || extension === "xlsm") return openWorkbook(given, expected, reading);
  if (extension === "parquet" || (await readHead(given, 4)).toString("latin1", 0, 4) === "PAR1")
    return openParquet(given);

  const { encoding } = reading.options;
  const path = encoding === "utf-8" ? given : await plainCopy(given, encoding, reading.cache);
  const bytes = await readHead(path, HEAD_BYTES);
  const head = decoderFor(path, "utf-8")(bytes);
  if (head.trim() === "") throw new UserError(`${fileName(path)} is empty.`);
  if (["json", "jsonl", "ndjson"].includes(extension))
    return RECORDS.test(head) ? openRecords(path) : openDocument(path, expected, reading);
  const lines = head.split(/\r\n|\n|\r/);
  if (bytes.length >= HEAD_BYTES && lines.length > 1) lines.pop();
  return lines.slice(0, 20).some(isSparse) ? openSparse(path) : openDelimited(path, lines, expected, reading);
}
