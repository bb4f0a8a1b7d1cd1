import { UserError } from "../../../schema/errors.ts";
import { extensionOf, fileName } from "./bytes.ts";
import type { DataFile } from "./list.ts";

/** Formats that people keep data in and that are not read, by the kind of data. */
const UNREAD = [
  {
    kind: "arrays",
    extensions: "npy pt pth pkl pickle h5 hdf5 mat safetensors",
    cure: "save the arrays with np.savez(path, x=…, y=…)",
  },
  { kind: "tables", extensions: "xls ods feather arrow dta sav rds", cure: "save it as CSV, Parquet or .xlsx" },
  { kind: "images", extensions: "bmp heic heif ppm pgm dcm", cure: "convert such files to PNG" },
  { kind: "point clouds", extensions: "ply obj stl pcd las laz", cure: "export such files as .xyz or .off" },
  { kind: "archives", extensions: "7z rar bz2 xz zst", cure: "unpack it first" },
];

const stemOf = ({ path }: DataFile): string => path.replace(/\.\w+$/, "");

/** Refuses a file in one of those formats, of one kind or any, unless it has a namesake among those that are `read`. */
export function checkUnread(files: DataFile[], kind?: string, read: DataFile[] = []): void {
  const stems = new Set(read.map(stemOf));
  for (const { extensions, cure } of UNREAD.filter((each) => kind === undefined || each.kind === kind)) {
    const known = extensions.split(" ");
    const unread = files.find((file) => known.includes(extensionOf(file.path)) && !stems.has(stemOf(file)));
    if (unread) throw new UserError(`${fileName(unread.path)} is in a format that is not read; ${cure}.`);
  }
}
