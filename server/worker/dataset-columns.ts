import type { Row } from "../../schema/tables/index.ts";
import { trivialMetric } from "../analysis/trace/predictions.ts";
import type { Dataset } from "../datasets/dataset.ts";

/** What a run's row says of its data. */
export function datasetColumns(
  dataset: Dataset,
): Pick<Row<"runs">, "dataset" | "modality" | "task" | "classes" | "trivial_metric"> {
  const { name, modality, task } = dataset;
  return {
    dataset: name,
    modality,
    task: task.kind,
    classes: task.kind === "classification" ? task.classes : [],
    trivial_metric: trivialMetric(dataset),
  };
}
