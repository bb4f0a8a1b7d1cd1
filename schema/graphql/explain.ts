import type { ArgumentRef } from "@pothos/core";
import { z } from "zod";
import { UserError } from "../errors.ts";
import { runName, wholeNumber } from "../options/fields.ts";
import { backend } from "../options/model.ts";
import { parseOptions } from "../options/parse.ts";
import { gameOptions } from "../options/trace.ts";
import type { ExplainRequest } from "../tasks.ts";
import { type Arg, withoutNulls } from "./arguments.ts";
import { builder, type SchemaTypes } from "./builder.ts";
import { type Context, runOf } from "./context.ts";
import { RunType, SampleType } from "./types.ts";

const InputType = builder.inputType("ExplainInput", {
  description: "An input that was not in the data. Give the one field that suits the run.",
  fields: (t) => ({
    columns: t.field({ type: "JSON", description: "A table's row: raw values by column name." }),
    text: t.string({ description: "A sentence." }),
    image: t.string({ description: "Base64 of a PNG, JPEG or WebP file." }),
    points: t.field({ type: "JSON", description: "A cloud: a list of [x, y, z]." }),
    arrays: t.field({ type: "JSON", description: "A model's ready inputs, by input name." }),
  }),
});

const flatNumbers = z.preprocess((value) => (Array.isArray(value) ? value.flat(8) : value), z.array(z.number()));

const explainOptions = z.strictObject({
  ...gameOptions.shape,
  run: z.string(),
  row: wholeNumber(0, 2 ** 31 - 1).optional(),
  input: z
    .strictObject({
      columns: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()])),
      text: z.string(),
      image: z.string(),
      points: z.array(z.array(z.number()).length(3)),
      arrays: z.record(z.string(), flatNumbers),
    })
    .partial()
    .optional(),
  epochs: z.array(z.number()).min(1).optional(),
  backend,
});

function explainArgs(arg: Arg): Record<string, ArgumentRef<SchemaTypes, unknown>> {
  return {
    run: arg.id({ required: true, description: "The run whose checkpoints and settings are used." }),
    row: arg.int({ description: "A row of its data, from 0." }),
    input: arg({ type: InputType, description: "In place of `row`, an input of your own." }),
    layer: arg.string({ description: "Another cut." }),
    class: arg.string({ description: "Another class. For an input of your own, the default is the predicted one." }),
    components: arg.int({ description: "Another number of players." }),
    epochs: arg.intList({ description: "Only these checkpoints. Components are fitted to all of them regardless." }),
    backend: arg.string({ description: backend.description }),
  };
}

function requestOf(context: Context, { input, ...args }: Record<string, unknown>): ExplainRequest {
  const given = withoutNulls({ ...args, input: input && withoutNulls(input) });
  const request = parseOptions(explainOptions, given, (field) => `\`${field}\``);
  if ((request.row === undefined) === (request.input === undefined))
    throw new UserError("Give one of `row` and `input`.");
  context.budget.countExplanation();
  return { ...request, run: runOf(context, request.run).run_id };
}

builder.queryField("explain", (t) =>
  t.field({
    type: SampleType,
    description: "Traces one sample now, from a run's checkpoints. Only what the query selects is computed.",
    args: explainArgs(t.arg),
    resolve: async (_, args, context) => {
      const compute = await context.compute("start");
      const request = requestOf(context, args);
      const { run, sample } = await compute.explain("openExplanation", { request }, context.signal);
      context.runs.set(run.run_id, { ...run, request });
      return { ...sample, run_id: run.run_id };
    },
  }),
);

builder.mutationField("saveExplanation", (t) =>
  t.field({
    type: RunType,
    description: "Stores all of an answer of `explain` as a run that points to its parent.",
    args: { ...explainArgs(t.arg), name: t.arg.string({ description: runName.description }) },
    resolve: async (_, { name, ...args }, context) => {
      const compute = await context.compute("start");
      const input = {
        request: requestOf(context, args),
        ...parseOptions(z.object({ name: runName }), withoutNulls({ name })),
      };
      return runOf(context, (await compute.explain("saveExplanation", input, context.signal)).runId);
    },
  }),
);
