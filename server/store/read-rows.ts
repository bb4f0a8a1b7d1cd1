import {
  DuckDBDoubleVector,
  DuckDBListVector,
  type DuckDBResult,
  type DuckDBVector,
  JSDuckDBValueConverter,
} from "@duckdb/node-api";

/** DuckDB's own conversion boxes every number of a list twice, which takes longer than the query that finds a game. */
function doublesAt(lists: DuckDBListVector, row: number): Float64Array {
  const [items, first] = [lists.childVector, lists.getEntryOffset(row)];
  const doubles = new Float64Array(lists.getEntryLength(row));
  for (let at = 0; at < doubles.length; at++) doubles[at] = items.getItem(first + at) as number;
  return doubles;
}

function valueAt(column: DuckDBVector, row: number): unknown {
  return column instanceof DuckDBListVector && column.childVector instanceof DuckDBDoubleVector
    ? doublesAt(column, row)
    : JSDuckDBValueConverter(column.getItem(row), column.type, JSDuckDBValueConverter);
}

/** A result's rows as objects. Lists of doubles, which the store never leaves null, are typed arrays. */
export async function readRows(result: DuckDBResult): Promise<object[]> {
  const names = result.columnNames();
  return (await result.fetchAllChunks()).flatMap((chunk) =>
    Array.from({ length: chunk.rowCount }, (_, row) => {
      const values: Record<string, unknown> = {};
      for (const [at, name] of names.entries()) values[name] = valueAt(chunk.getColumnVector(at), row);
      return values;
    }),
  );
}
