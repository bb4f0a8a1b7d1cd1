import type { DataOptions } from "../../../schema/options/data.ts";
import { DAY } from "./column.ts";

export type DateOrder = NonNullable<DataOptions["dates"]>;

const MONTHS = "january february march april may june july august september october november december".split(" ");
const TIME = /(?:^|,? |T)(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:Z|UTC|([-+])(\d\d):?(\d\d)?)?$/i;
const YEAR_FIRST = /^(?<year>(19|20)\d\d)[-/](?<month>\d\d)$/;
const YEAR_LAST = /^(?<month>\d\d|[a-z]+)[-/ ](?<year>(19|20)\d\d)$/i;

function monthOf(text: string): number {
  if (/^\d\d?$/.test(text)) return Number(text);
  return text.length < 3 ? 0 : MONTHS.findIndex((month) => month.startsWith(text.toLowerCase())) + 1;
}

/** The year, month and day as they are written. A month stands for its first day. */
function fieldsOf(date: string, order: DateOrder): string[] {
  const month = YEAR_FIRST.exec(date) ?? YEAR_LAST.exec(date);
  if (month?.groups) return [month.groups.year, month.groups.month, "1"];
  const fields = date.split(/[-/., ]+/);
  if (fields.length !== 3) return [];
  const [first, second, third] = fields;
  if (/^\d{4}$/.test(first)) return fields;
  // With dots, two digits of a year would make a date of every version number.
  if (!(date.includes(".") ? /^\d{4}$/ : /^(\d\d){1,2}$/).test(third)) return [];
  const year = third.length === 4 ? third : `${Number(third) < 69 ? 20 : 19}${third}`;
  const dayFirst = /^\D/.test(second) || (/^\d/.test(first) && (order === "day-first" || date.includes(".")));
  return dayFirst ? [year, second, first] : [year, first, second];
}

/** Days since 1970, in UTC unless the text names another offset. NaN for anything but a date. */
export function parseDate(text: string, order: DateOrder): number {
  if (text.length > 48) return Number.NaN;
  const time = TIME.exec(text);
  const [year, month = "", day] = fieldsOf(text.slice(0, time?.index), order);
  const date = new Date(Date.UTC(Number(year), monthOf(month) - 1, Number(day)));
  if (date.getUTCMonth() !== monthOf(month) - 1) return Number.NaN;
  if (!time) return date.getTime() / DAY;
  const [, hour, minute, second = 0, half, sign, zoneHour = 0, zoneMinute = 0] = time;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const offset = (sign === "-" ? -1 : 1) * (60 * Number(zoneHour) + Number(zoneMinute));
  return (date.getTime() + Math.round(1000 * (60 * (60 * hours + Number(minute) - offset) + Number(second)))) / DAY;
}

export const isDate = (text: string): boolean =>
  !Number.isNaN(parseDate(text, "day-first")) || !Number.isNaN(parseDate(text, "month-first"));
