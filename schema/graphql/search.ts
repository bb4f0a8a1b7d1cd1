import type { ObjectRef } from "@pothos/core";
import { type GraphQLResolveInfo, Kind } from "graphql";
import { type Aggregation, ascending, type Group, type Order } from "../selection.ts";
import { type Columns, double, integer, optional } from "../tables/columns.ts";
import type { RelationName, Row } from "../tables/index.ts";
import { pageArgs, pageOf } from "./arguments.ts";
import { builder, type SchemaTypes } from "./builder.ts";
import { runsOf } from "./context.ts";
import { filtersOf, fitsRun, type RunFilter, reachableColumns } from "./filters.ts";
import { aggregate, select } from "./load.ts";
import { camelCase, columnFields, typeOf } from "./row-type.ts";

export interface Search<Name extends RelationName> {
  from: Name;
  type: ObjectRef<SchemaTypes, Row<Name>>;
  /** The column that is aggregated, and whose magnitude is a row's strength. */
  measure: keyof Row<Name> & string;
  /** Columns that tell any two rows apart, so that pages never overlap. */
  identity: (keyof Row<Name> & string)[];
}

type Matches = Pick<Aggregation, "runs" | "where" | "only">;
type Where = RunFilter & Record<string, unknown>;

function measuresOf(measure: string): Columns {
  return {
    count: double("How many rows the group has."),
    sum: optional(double(`The sum of \`${measure}\`.`)),
    mean: optional(double("Its mean over those rows.")),
    spread: optional(double("Its standard deviation.")),
    min: optional(double("Its least value.")),
    max: optional(double("Its greatest value.")),
    mean_strength: optional(double("The mean of its magnitude.")),
  };
}

/** A fragment is taken to select everything. */
function maySelect({ fieldNodes }: GraphQLResolveInfo, field: string): boolean {
  const selections = fieldNodes.flatMap(({ selectionSet }) => selectionSet?.selections ?? []);
  return selections.some((each) => each.kind !== Kind.FIELD || each.name.value === field);
}

/** Adds the query, named after a table, that filters, sorts, pages and aggregates its rows across runs. */
export function addSearch<Name extends RelationName>({ from, type, measure, identity }: Search<Name>): void {
  const columns = reachableColumns(from);
  const filters = filtersOf(from, measure);
  const byEpoch = columns.epoch && !columns.epoch.nullable;

  const FilterType = builder.inputRef<Where>(`${type.name}Filter`).implement({
    description: `Which ${from} to take. All that is given must hold.`,
    fields: (t) => ({
      runs: t.idList({ description: "Only of these runs." }),
      models: t.stringList({ description: "Only of these models." }),
      datasets: t.stringList({ description: "Only on these data sets." }),
      ...(byEpoch && { lastEpoch: t.boolean({ description: "Only at each run's last checkpoint." }) }),
      ...Object.fromEntries(
        Object.entries(filters).map(([name, filter]) => [
          name,
          t.field({ type: typeOf(filter), description: filter.description }),
        ]),
      ),
    }),
  });

  const FieldType = builder.enumType(`${type.name}Field`, {
    description: `What ${from} can be sorted and grouped by.`,
    values: {
      ...Object.fromEntries(
        Object.entries(columns).map(([value, { description }]) => [value.toUpperCase(), { value, description }]),
      ),
      STRENGTH: { value: "magnitude", description: `The magnitude of \`${measure}\`. Groups are its powers of ten.` },
    } as Record<string, { value: string }>,
  });

  const OrderType = builder.inputType(`${type.name}Order`, {
    description: "One key of a sort.",
    fields: (t) => ({
      by: t.field({ type: FieldType, required: true, description: "What to sort by." }),
      descending: t.boolean({ description: "Whether the greatest comes first." }),
    }),
  });

  const keys = { ...columns, magnitude: integer("The power of ten of the strength.") };
  const GroupType = builder.objectRef<Group>(`${type.name}Group`).implement({
    description: `The ${from} that agree in the fields of \`by\`. The other fields are null.`,
    fields: (t) =>
      columnFields(t, {
        ...Object.fromEntries(Object.entries(keys).map(([name, key]) => [name, optional(key)])),
        ...measuresOf(measure),
      }),
  });

  const orderOf = ({ by, descending }: { by: string; descending?: boolean | null }): Order => ({
    ...(by === "magnitude" ? { column: measure, absolute: true } : { column: by }),
    descending: Boolean(descending),
  });

  const SearchType = builder.objectRef<Matches>(`${type.name}Search`).implement({
    description: `The ${from} that pass a filter.`,
    fields: (t) => ({
      count: t.float({
        description: "How many there are.",
        resolve: async (matches, _, context) =>
          (await aggregate(context, { ...matches, from, measure, by: [], statistics: [] }))[0].count,
      }),
      rows: t.field({
        type: [type],
        description: "A page of them.",
        args: {
          orderBy: t.arg({ type: [OrderType], description: "By default, strongest first." }),
          ...pageArgs(t.arg),
        },
        resolve: (matches, args, context) => {
          const orderBy = [
            ...(args.orderBy ?? [{ by: "magnitude", descending: true }]).map(orderOf),
            ...ascending(...identity),
          ];
          return select(context, { ...matches, from, orderBy, ...pageOf(args) }) as never;
        },
      }),
      groups: t.field({
        type: [GroupType],
        description: "Their aggregates.",
        args: {
          by: t.arg({
            type: [FieldType],
            required: true,
            defaultValue: [],
            description: "By default, all are one group.",
          }),
        },
        resolve: (matches, { by }, context, info) => {
          const statistics = Object.keys(measuresOf(measure)).filter((name) => maySelect(info, camelCase(name)));
          return aggregate(context, { ...matches, from, measure, statistics, by: [...new Set(by)] });
        },
      }),
    }),
  });

  builder.queryField(from, (t) =>
    t.field({
      type: SearchType,
      description: `The rows of \`${from}\` across runs: filtered, then sorted and paged, or aggregated.`,
      args: { where: t.arg({ type: FilterType, description: "By default, all." }) },
      resolve: (_, args, context) => {
        const given: Where = args.where ?? {};
        const runs = runsOf(context, given.runs).filter((run) => fitsRun(given, run));
        return {
          runs: runs.map(({ run_id }) => run_id),
          where: Object.entries(filters).flatMap(([name, filter]) => filter.conditions(given[name] as never)),
          only: given.lastEpoch
            ? runs.map(({ run_id, epochs }) => ({ run_id, epoch: epochs.at(-1) ?? -1 }))
            : undefined,
        };
      },
    }),
  );
}
