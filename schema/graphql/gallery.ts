import { strongest } from "../../server/math/interactions.ts";
import { MAX_PLAYERS } from "../../server/math/masks.ts";
import { shapleyValues } from "../../server/math/shapley.ts";
import { TABLES, type TableName } from "../tables/index.ts";
import { checkRange } from "./arguments.ts";
import { builder } from "./builder.ts";
import { epochOf } from "./context.ts";
import { loadLists, pack } from "./lists.ts";
import { gameKey } from "./load.ts";
import { RunType, SampleType } from "./types.ts";

interface Excerpt {
  epoch: number;
  baseline: number;
  output: number;
  shapley: number[];
  outputs: string;
  strongest: string;
}

const ExcerptType = builder.objectRef<Excerpt>("Excerpt").implement({
  description: "As much of a game as a page needs, whatever its size. Lists are base64 of little-endian float32.",
  fields: (t) => ({
    epoch: t.exposeInt("epoch", { description: "The checkpoint." }),
    baseline: t.exposeFloat("baseline", { description: "The output with no player." }),
    output: t.exposeFloat("output", { description: "The output with every player." }),
    shapley: t.exposeFloatList("shapley", { description: "The exact Shapley values, by player." }),
    outputs: t.exposeString("outputs", {
      description: "The output for each mask of the first `players` players, with all later players present.",
    }),
    strongest: t.exposeString("strongest", {
      description: "The mask, negated for an OR, and the utility of each of the `top` strongest interactions.",
    }),
  }),
});

builder.objectField(SampleType, "excerpts", (t) =>
  t.field({
    type: [ExcerptType],
    description: "Its games in a compact form, for clients that fetch many.",
    args: {
      epochs: t.arg.intList({ required: true, description: "The checkpoints." }),
      players: t.arg.int({ required: true, description: "The most players that `outputs` masks." }),
      top: t.arg.int({ required: true, description: "The most interactions in `strongest`." }),
    },
    resolve: (sample, { epochs, players, top }, context) => {
      checkRange("players", players, 0, MAX_PLAYERS);
      checkRange("top", top, 0, 2 ** 21);
      const excerpt = async (epoch: number): Promise<Excerpt> => {
        const key = gameKey(sample, epoch);
        const [outputs, and, or] = await loadLists(context, key, ["outputs", "and_utilities", "or_utilities"]);
        const utilities = { and, or };
        const pairs: number[] = [];
        for (const { kind, mask, utility } of strongest(utilities, top)) {
          pairs.push(kind === "AND" ? mask : -mask, utility);
        }
        return {
          epoch,
          baseline: outputs[0],
          output: outputs[outputs.length - 1],
          shapley: [...shapleyValues(utilities)],
          outputs: pack(outputs.subarray(-(2 ** players))),
          strongest: pack(pairs),
        };
      };
      return Promise.all(epochs.map((epoch) => epochOf(context, sample.run_id, epoch)).map(excerpt));
    },
  }),
);

const MAX_CHUNK_BYTES = 2 ** 22;

const FileType = builder.objectRef<{ table: TableName; blob: Blob }>("TableFile").implement({
  description: "The Parquet file of one of a run's tables.",
  fields: (t) => ({
    table: t.exposeString("table", { description: "The table." }),
    bytes: t.float({ description: "The file's size.", resolve: ({ blob }) => blob.size }),
    chunk: t.string({
      description: `Base64 of the next ${MAX_CHUNK_BYTES} bytes, or of as many as are left.`,
      args: { offset: t.arg.float({ required: true, defaultValue: 0, description: "The first byte, from 0." }) },
      resolve: async ({ blob }, { offset }, { budget }) => {
        checkRange("offset", offset, 0, Number.MAX_SAFE_INTEGER);
        const chunk = blob.slice(Math.floor(offset), Math.floor(offset) + MAX_CHUNK_BYTES);
        budget.spend(chunk.size / 4);
        return Buffer.from(await chunk.arrayBuffer()).toString("base64");
      },
    }),
  }),
});

builder.objectField(RunType, "files", (t) =>
  t.field({
    type: [FileType],
    description: "Its tables as the store holds them.",
    args: { table: t.arg.string({ description: "Only this table's." }) },
    resolve: ({ run_id }, args, { store }) => {
      const tables = (Object.keys(TABLES) as TableName[]).filter((table) => table === (args.table ?? table));
      return Promise.all(tables.map(async (table) => ({ table, blob: await store.file(run_id, table) })));
    },
  }),
);
