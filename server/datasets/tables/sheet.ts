import type { Column } from "./column.ts";
import type { DecimalMark } from "./numbers.ts";

export interface Wanted {
  index: number;
  /** As text even where it holds numbers, which keeps leading zeros and long identifiers. */
  verbatim: boolean;
}

/** A table that has been opened: enough to check the user's column names before the long read. */
export interface Sheet {
  names: string[];
  /** Whether the names are the file's own. */
  named: boolean;
  /** Whether a column that it lacks is all zeros. */
  sparse?: boolean;
  mark?: DecimalMark;
  read(columns: Wanted[]): Promise<Column[]>;
}
