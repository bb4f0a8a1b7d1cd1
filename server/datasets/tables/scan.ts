import type { DuckDBDataChunk } from "@duckdb/node-api";
import duckdb from "@duckdb/node-bindings";
import { hasInfinity, withRoom } from "../values.ts";
import type { Column } from "./column.ts";
import { unglobbed, withDuckDB } from "./duckdb.ts";
import { HashCodes } from "./hash-codes.ts";
import { checkCells } from "./limits.ts";

/** A column to fetch, as SQL. Where `number` gives an infinity, it is fetched again as `text`. */
export interface Field {
  name: string;
  text: string;
  number?: string;
}

export interface Origin {
  /** A table function, whose parameter `$1` is the path. */
  from: string;
  path: string;
  /** About how many cells it gives. */
  cells: number;
}

/** DuckDB streams a result on one core, and the others spin. But a result that it makes whole is held twice for a moment. */
const MAX_WHOLE_CELLS = 100e6;

interface Collector {
  select: string[];
  reserve(rows: number): void;
  /** Takes the rows from `start` on out of a chunk, in which its own vectors begin at `first`. */
  add(chunk: DuckDBDataChunk, first: number, start: number): void;
  finish(rows: number): Column | undefined;
}

/** The memory of a vector of 8-byte values that has no nulls. */
function memoryOf({ chunk, rowCount }: DuckDBDataChunk, vector: number): Uint8Array {
  return duckdb.vector_get_data(duckdb.data_chunk_get_vector(chunk, vector), 8 * rowCount);
}

function numberCollector(name: string, sql: string): Collector {
  let values = new Float64Array();
  return {
    select: [`coalesce(${sql}, 'nan'::DOUBLE)`],
    reserve(rows): void {
      values = withRoom(values, rows);
    },
    add(chunk, first, start): void {
      const { buffer, byteOffset, length } = memoryOf(chunk, first);
      values.set(new Float64Array(buffer, byteOffset, length / 8), start);
    },
    finish(rows): Column | undefined {
      const read = values.subarray(0, rows);
      return hasInfinity(read) ? undefined : { kind: "number", name, values: read };
    },
  };
}

/**
 * Making a string costs far more than reading a number, so a level is known again by its hash. DuckDB's hash of a text
 * keeps only 8 bits of all its eighth bytes together, so that "stationA sensorB" has twins. A shifted copy parts them.
 */
function textCollector(name: string, sql: string): Collector {
  let values = new Int32Array();
  const levels: string[] = [];
  const known = new HashCodes();
  return {
    select: [sql, `hash(${sql}, '1234' || ${sql})`],
    reserve(rows): void {
      values = withRoom(values, rows);
    },
    add(chunk, first, start): void {
      const { buffer, byteOffset, length } = memoryOf(chunk, first + 1);
      const halves = new Int32Array(buffer, byteOffset, length / 4);
      for (let row = 0; row < length / 8; row++) {
        let code = known.get(halves[2 * row], halves[2 * row + 1]);
        if (code === undefined) {
          const text = chunk.getColumnVector(first).getItem(row) as string | null;
          code = text === null ? -1 : levels.push(text) - 1;
          known.add(halves[2 * row], halves[2 * row + 1], code);
        }
        values[start + row] = code;
      }
    },
    finish: (rows) => ({ kind: "text", name, levels, values: values.subarray(0, rows) }),
  };
}

export async function scan(origin: Origin, fields: Field[]): Promise<Column[]> {
  const collectors = fields.map(({ name, text, number }) =>
    number ? numberCollector(name, number) : textCollector(name, text),
  );
  let rows = 0;
  await withDuckDB(async (connection) => {
    const query = `SELECT ${collectors.flatMap(({ select }) => select)} FROM ${origin.from}`;
    const result = await connection[origin.cells <= MAX_WHOLE_CELLS ? "run" : "stream"](query, [
      unglobbed(origin.path),
    ]);
    const total = "rowCount" in result ? Number(result.rowCount) : 0;
    for await (const chunk of result) {
      checkCells(rows + chunk.rowCount, fields.length);
      let first = 0;
      for (const { select, reserve, add } of collectors) {
        reserve(Math.max(total, rows + chunk.rowCount));
        add(chunk, first, rows);
        first += select.length;
      }
      rows += chunk.rowCount;
    }
    result.closeSync();
  });
  const columns = collectors.map(({ finish }) => finish(rows));
  const failed = fields.filter((_, index) => !columns[index]).map(({ name, text }) => ({ name, text }));
  const again = failed.length > 0 ? await scan(origin, failed) : [];
  return columns.map((column) => column ?? (again.shift() as Column));
}
