import { UserError } from "../../../schema/errors.ts";
import type { Reporter } from "../../../schema/progress.ts";
import { readyContent } from "../arrays/ready.ts";
import { shapeFor } from "../arrays/shapes.ts";
import type { ModelInput } from "../dataset.ts";
import type { Recipe } from "../named.ts";
import type { Content } from "../prepared.ts";
import type { Reading, Rows, Source } from "../source.ts";
import { fitSentences } from "../text/encoder.ts";
import { splitWords } from "../text/split-words.ts";
import { concatenate, transposeRows } from "../values.ts";
import { quote } from "../wording.ts";
import { asText, type Column, mapLevels } from "./column.ts";
import { fitTable } from "./fit.ts";
import { noteLeaks } from "./leaks.ts";
import { type Roles, rolesOf } from "./roles.ts";
import { screenColumns } from "./screen.ts";

export interface Table {
  columns: Column[];
  testFrom?: number;
  roles?: Roles;
}

function textsOf(column: Column): string[] {
  const { levels, values } = asText(column);
  return Array.from(values, (code) => levels[code] ?? "");
}

function sentences(column: Column, { ids, train }: Rows, reporter: Reporter): Content {
  reporter.note(`Column ${quote(column.name)}: sentences.`);
  const texts = textsOf(column);
  return fitSentences([...ids], (id) => splitWords(texts[id]), train, reporter);
}

/** For a model trained elsewhere, the columns are its input as they stand. */
function readyTable(columns: Column[], inputs: ModelInput[], rows: Rows): Content {
  const odd = columns.find(({ kind }) => kind !== "number");
  if (odd || inputs.length > 1) {
    const cause = odd ? `Column ${quote(odd.name)} holds no numbers` : "The model has several inputs";
    throw new UserError(`${cause}; save the model's ready inputs in an .npz file.`);
  }
  const shape = shapeFor(inputs[0], [columns.length], "the table");
  const values = transposeRows(
    concatenate(columns.map((column) => column.values)),
    columns.length,
    columns[0].values.length,
  );
  const array = { shape: [values.length / columns.length, ...shape], values, integer: false };
  return readyContent(inputs, [array], { featureNames: columns.map(({ name }) => name) }, rows, "the table");
}

/** Sorts a table's columns into the target, the key and the model's inputs. */
export function tableSource(table: Table, reading: Reading, recipe: Recipe): Source {
  const roles =
    table.roles ??
    rolesOf(
      table.columns.map(({ name }) => name),
      reading.options,
      recipe,
    );
  const columns = table.columns
    .filter(({ name }) => !roles.excluded.has(name))
    .map((column) => (roles.categorical.has(column.name) ? asText(column) : column));
  const target = columns.find(({ name }) => name === roles.target) as Column;
  const id = columns.find(({ name }) => name === roles.id);
  const others = columns.filter((column) => column !== target && column !== id);
  const { labelSuffix } = recipe;
  const labels =
    labelSuffix && target.kind === "text" ? mapLevels(target, (label) => label.replace(labelSuffix, "")) : target;

  return {
    labels,
    keys: id && textsOf(id),
    testFrom: table.testFrom,
    async prepare(rows): Promise<Content> {
      const { inputs, reporter } = reading;
      if (inputs) return readyTable(others, inputs, rows);
      if (roles.text !== undefined) return sentences(others[0], rows, reporter);
      const { features, prose, notes } = screenColumns(others, roles, rows);
      if (features.length === 0 && prose.length === 1) return sentences(prose[0], rows, reporter);
      for (const note of notes) reporter.note(note);
      if (features.length === 0) {
        throw new UserError(
          "No column is left for the model to read; name one with --keep, or with --text if it holds sentences.",
        );
      }
      const content = fitTable(features, rows, reading);
      noteLeaks(content, rows, reporter);
      return content;
    },
  };
}
