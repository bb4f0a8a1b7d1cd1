import { isGzipped, readingAs } from "../files/bytes.ts";
import { unglobbed, withDuckDB } from "./duckdb.ts";
import { cellsInText, checkCells } from "./limits.ts";
import { uniqueNames } from "./names.ts";
import { scan } from "./scan.ts";
import type { Sheet } from "./sheet.ts";

const NUMERIC = /^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\(.*\))$/;

async function openTyped(path: string, format: "Parquet" | "JSON", from: string): Promise<Sheet> {
  const [described, rows] = await readingAs(path, format, () =>
    withDuckDB(async (connection) => {
      const ask = async (query: string): Promise<unknown[][]> =>
        (await connection.runAndReadAll(query, [unglobbed(path)])).getRows();
      // Only Parquet knows its length unread.
      return [
        await ask(`DESCRIBE FROM ${from}`),
        format === "Parquet" ? Number(await ask(`SELECT count(*) FROM ${from}`)) : 0,
      ] as const;
    }),
  );
  const names = uniqueNames(described.map(([name]) => String(name)));
  return {
    names,
    named: true,
    read(columns): ReturnType<Sheet["read"]> {
      const fields = columns.map(({ index, verbatim }) => {
        const type = String(described[index][1]);
        const cell = `#${index + 1}`;
        const text = type === "JSON" ? `(${cell} ->> '$')` : `${cell}::VARCHAR`;
        return { name: names[index], text, number: NUMERIC.test(type) && !verbatim ? `${cell}::DOUBLE` : undefined };
      });
      checkCells(rows, fields.length);
      const cells = rows ? rows * fields.length : cellsInText(path);
      return readingAs(path, format, () => scan({ from, path, cells }, fields));
    },
  };
}

export function openParquet(path: string): Promise<Sheet> {
  return openTyped(path, "Parquet", "read_parquet($1, hive_partitioning = false)");
}

/** An array of records, or one record a line. Dates stay text, as DuckDB would guess their order. */
export function openRecords(path: string): Promise<Sheet> {
  const settings = `sample_size = -1, records = true, map_inference_threshold = -1, field_appearance_threshold = 0,
    dateformat = 'ISO', timestampformat = 'ISO', hive_partitioning = false`;
  return openTyped(path, "JSON", `read_json($1, compression = '${isGzipped(path) ? "gzip" : "none"}', ${settings})`);
}
