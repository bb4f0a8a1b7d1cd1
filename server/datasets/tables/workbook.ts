import { UserError } from "../../../schema/errors.ts";
import { unknownName } from "../../../schema/suggest.ts";
import { fileName, readingAs } from "../files/bytes.ts";
import { visitZip } from "../files/zip.ts";
import type { Reading } from "../source.ts";
import { list } from "../wording.ts";
import { openGrid } from "./grid.ts";
import type { Sheet } from "./sheet.ts";

const MAX_WORKBOOK_BYTES = 500e6;

export async function openWorkbook(path: string, expected: string[], reading: Reading): Promise<Sheet> {
  const { default: readWorkbook } = await import("read-excel-file/node");
  const sheets = await readingAs(path, "a workbook", async () => {
    let unpacked = 0;
    await visitZip(path, async ({ size, open }) => {
      unpacked += size;
      if (unpacked > MAX_WORKBOOK_BYTES)
        throw new UserError(`${fileName(path)} unpacks to more than 500 MB; save it as CSV.`);
      // Reading an entry through proves that it is no longer than it says.
      for await (const _ of open());
    });
    return readWorkbook(path);
  });
  const wanted = reading.options.sheet;
  const isTable = (rows: unknown[][]): boolean =>
    rows.filter((row) => row.filter((cell) => cell !== null).length > 1).length > 2;
  const found = sheets.filter(({ sheet, data }) => (wanted === undefined ? isTable(data) : sheet === wanted));
  const namesOf = (some: typeof sheets): string[] => some.map(({ sheet }) => sheet);
  if (wanted !== undefined && found.length === 0) throw unknownName("sheet", wanted, namesOf(sheets));
  if (found.length > 1)
    throw new UserError(`${fileName(path)} has the tables ${list(namesOf(found))}; choose one with --sheet.`);
  return openGrid(path, (found[0] ?? sheets[0]).data, expected, reading);
}
