import type { Problem, Run } from "../runs.ts";
import { ascending, where } from "../selection.ts";
import { pageArgs, pageOf, slice } from "./arguments.ts";
import { builder } from "./builder.ts";
import { allRuns, runsOf } from "./context.ts";
import { load } from "./load.ts";
import { rowType } from "./row-type.ts";
import { RunType, SampleType } from "./types.ts";

const CheckpointType = rowType("Checkpoint", "checkpoints", ["run_id"]);

const ProblemType = builder.objectRef<Problem>("Problem").implement({
  description: "A run that is in the store and cannot be read. Every other field leaves it out.",
  fields: (t) => ({
    runId: t.exposeID("runId", { description: "The run." }),
    message: t.exposeString("message", { description: "What is wrong with it." }),
  }),
});

builder.objectFields(RunType, (t) => ({
  id: t.exposeID("run_id", { description: "A hash of all that decides the run's tables." }),
  settings: t.field({ type: "JSON", description: "The resolved options.", resolve: (run) => JSON.parse(run.settings) }),
  epochs: t.exposeIntList("epochs", { description: "The checkpoints at which it has results." }),
  heatmapEpochs: t.intList({
    description: "The checkpoints at which it has heatmaps.",
    resolve: (run) => run.heatmapEpochs ?? [],
  }),
  parent: t.field({
    type: RunType,
    nullable: true,
    description: "The run that this one was derived from, while it is in the store.",
    resolve: ({ parent_run_id }, _, context) => allRuns(context).find(({ run_id }) => run_id === parent_run_id),
  }),
  children: t.field({
    type: [RunType],
    description: "The runs derived from this one.",
    resolve: ({ run_id }, _, context) => allRuns(context).filter(({ parent_run_id }) => parent_run_id === run_id),
  }),
  checkpoints: t.field({
    type: [CheckpointType],
    description: "The training curves.",
    resolve: ({ run_id }, _, context) => load(context, "checkpoints", { run_id }, { orderBy: ascending("epoch") }),
  }),
  samples: t.field({
    type: [SampleType],
    description: "The traced samples, by id.",
    args: {
      ids: t.arg.intList({ description: "Only these." }),
      label: t.arg.string({ description: "Only this class." }),
      split: t.arg.string({ description: "Only train, or only test." }),
      ...pageArgs(t.arg),
    },
    resolve: ({ run_id }, args, context) =>
      load(
        context,
        "samples",
        { run_id },
        {
          where: [
            ...where.in("sample_id", args.ids),
            ...where.is("label", args.label),
            ...where.is("split", args.split),
          ],
          orderBy: ascending("sample_id"),
          ...pageOf(args),
        },
      ),
  }),
  sample: t.field({
    type: SampleType,
    nullable: true,
    description: "One traced sample. For any other, use `explain`.",
    args: { id: t.arg.int({ required: true, description: "Its row in the data." }) },
    resolve: async ({ run_id }, { id }, context) => (await load(context, "samples", { run_id, sample_id: id }))[0],
  }),
}));

builder.queryFields((t) => ({
  runs: t.field({
    type: [RunType],
    description: "The runs, oldest first.",
    args: {
      ids: t.arg.idList({ description: "Only these." }),
      model: t.arg.string({ description: "Only of this model." }),
      dataset: t.arg.string({ description: "Only on this data set." }),
      name: t.arg.string({ description: "Only with this name." }),
      kind: t.arg.string({ description: "Only of this kind: trace, explain, solve or detect." }),
      ...pageArgs(t.arg),
    },
    resolve: (_, args, context) => {
      const fits = (run: Run): boolean =>
        (["model", "dataset", "name", "kind"] as const).every(
          (field) => args[field] == null || args[field] === run[field],
        );
      return slice(runsOf(context, args.ids).filter(fits), args);
    },
  }),
  run: t.field({
    type: RunType,
    nullable: true,
    description: "One run.",
    args: {
      id: t.arg.id({
        required: true,
        description: "Its id, the start of that, or its name, as wherever a run is asked for.",
      }),
    },
    resolve: (_, { id }, { store }) => store.run(id),
  }),
  problems: t.field({
    type: [ProblemType],
    description: "The runs that are damaged, or written by a newer Interplay.",
    resolve: (_, __, { store }) => store.problems(),
  }),
}));
