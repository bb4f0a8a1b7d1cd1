import { type DuckDBConnection, DuckDBInstance } from "@duckdb/node-api";

export const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** DuckDB takes every path for a pattern. */
export const unglobbed = (path: string): string => path.replace(/[*?[]/g, "[$&]");

export async function withDuckDB<Result>(use: (connection: DuckDBConnection) => Promise<Result>): Promise<Result> {
  const instance = await DuckDBInstance.create(":memory:", {
    autoinstall_known_extensions: "false",
    autoload_known_extensions: "false",
    temp_directory: "",
    // Its time grows with the square of the number of columns.
    disabled_optimizers: "statistics_propagation",
  });
  const connection = await instance.connect();
  try {
    return await use(connection);
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}
