import { parseHTML } from "linkedom";
import { PNG } from "pngjs";
import type { Frame, Pixels } from "../charts/frame.ts";

const { document } = parseHTML("<!doctype html><html></html>");

/** Those of a desktop's columns. The browser redraws a chart at the width that it really has. */
export const WIDTHS = { wide: 1120, half: 536 };

export function png({ width, height, data }: Pixels): Buffer {
  const image = { width, height, data: Buffer.from(data.buffer) } as PNG;
  return PNG.sync.write(image, { filterType: 0, deflateLevel: 6, deflateStrategy: 0 });
}

function picture(pixels: Pixels): HTMLElement {
  const image = document.createElement("img");
  image.setAttribute("alt", "");
  image.setAttribute("src", `data:image/png;base64,${png(pixels).toString("base64")}`);
  return image;
}

export function buildFrame(label: string, width: number): Frame {
  return { document, width, label, live: false, picture };
}
