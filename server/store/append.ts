import {
  type DuckDBConnection,
  DuckDBDataChunk,
  DuckDBTimestampTZValue,
  type DuckDBValue,
  listValue,
} from "@duckdb/node-api";
import duckdb from "@duckdb/node-bindings";
import type { Column, Columns, Numbers, ScalarType } from "../../schema/tables/columns.ts";

/** The most rows that one of DuckDB's chunks holds. */
const CHUNK_ROWS = 2048;

const ARRAYS: { [Type in ScalarType]?: Float64ArrayConstructor | Float32ArrayConstructor | Int32ArrayConstructor } = {
  DOUBLE: Float64Array,
  FLOAT: Float32Array,
  INTEGER: Int32Array,
};

function toValue(column: Column, value: unknown): DuckDBValue {
  if (value === null || value === undefined) return null;
  if (column.list) return listValue(value as DuckDBValue[]);
  if (column.type === "TIMESTAMPTZ") return new DuckDBTimestampTZValue(BigInt(Date.parse(value as string)) * 1000n);
  return value as DuckDBValue;
}

/** DuckDB's client sets a list item by item, and a game has thousands. Here they are copied as memory. */
function setNumberLists(vector: duckdb.Vector, lists: Numbers[], Items: (typeof ARRAYS)[ScalarType] & {}): void {
  const items = new Items(lists.reduce((count, list) => count + list.length, 0));
  // Each list's offset and length, as 64-bit integers.
  const spans = new Uint32Array(4 * lists.length);
  let offset = 0;
  for (const [row, list] of lists.entries()) {
    items.set(list, offset);
    spans[4 * row] = offset;
    spans[4 * row + 2] = list.length;
    offset += list.length;
  }
  duckdb.list_vector_reserve(vector, items.length);
  duckdb.list_vector_set_size(vector, items.length);
  duckdb.copy_data_to_vector(duckdb.list_vector_get_child(vector), 0, items.buffer, 0, items.byteLength);
  duckdb.copy_data_to_vector(vector, 0, spans.buffer, 0, spans.byteLength);
}

function setColumn(chunk: DuckDBDataChunk, index: number, column: Column, values: unknown[]): void {
  const Items = column.list && !column.nullable && ARRAYS[column.type];
  if (Items) setNumberLists(duckdb.data_chunk_get_vector(chunk.chunk, index), values as Numbers[], Items);
  else
    chunk.setColumnValues(
      index,
      values.map((value) => toValue(column, value)),
    );
}

/** Appends rows by whole chunks, which is several times as fast as value by value. */
export async function append(
  connection: DuckDBConnection,
  table: string,
  columns: Columns,
  rows: object[],
): Promise<void> {
  const appender = await connection.createAppender(table);
  const entries = Object.entries(columns);
  const types = entries.map((_, index) => appender.columnType(index));
  for (let start = 0; start < rows.length; start += CHUNK_ROWS) {
    const some = rows.slice(start, start + CHUNK_ROWS) as Record<string, unknown>[];
    const chunk = DuckDBDataChunk.create(types, some.length);
    for (const [index, [name, column]] of entries.entries())
      setColumn(
        chunk,
        index,
        column,
        some.map((row) => row[name]),
      );
    appender.appendDataChunk(chunk);
  }
  appender.closeSync();
}
