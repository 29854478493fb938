/** What the server and a page say to each other. docs/serve.md and docs/web.md give all the fields. */

export type Triple = [number, number, number];

export interface Request {
  type: string;
  [field: string]: unknown;
}

export interface Message extends Request {
  id?: string | number;
}

/** Leads from some columns of a row to one property of some nodes. */
export interface Track {
  property: "translation" | "rotation" | "scale" | "weights";
  nodes: number[];
  columns: number[];
}

export interface Model {
  type: "model";
  glb: string;
  rest: number[];
  tracks: Track[];
  walls: { node: number; plane: [number, number, number, number] }[];
  lamps: { position: Triple; reach: number; light: Triple }[];
  has_set: boolean;
  backdrop?: [string, string];
  background?: string;
  card?: { title: string; text: string };
}

export type LightName = "sky" | "bounce" | "key" | "to_key" | "fill" | "to_fill" | "rim" | "to_rim";

export interface Shot {
  eye: Triple;
  target: Triple;
  field_of_view: number;
  set: Partial<Record<LightName, Triple>> & { to_key: Triple };
  people: Record<LightName, Triple>;
}

/** One frame. It has a `shot` only where that has changed. */
export interface View {
  type: "view";
  frame: number;
  time: number;
  row: string;
  captions: string[];
  titles?: string[];
  shot?: Shot;
  sound?: string;
}

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

const stepsInAUnit = 8192;

/** Adds a packed row's differences to the rest row. */
export function unpackRow(packed: string, rest: readonly number[]): Float32Array {
  const bytes = bytesOf(packed);
  const row = Float32Array.from(rest);
  let at = 0;
  const varint = (): number => {
    let value = 0;
    for (let scale = 1; at < bytes.length; scale *= 128) {
      const byte = bytes[at++] ?? 0;
      value += (byte & 127) * scale;
      if (byte < 128) break;
    }
    return value;
  };
  for (let column = 0; at < bytes.length; ) {
    const code = varint();
    if (code === 0) {
      column += varint();
    } else {
      row[column] = (rest[column] ?? 0) + (code % 2 === 0 ? code / 2 : -(code + 1) / 2) / stepsInAUnit;
      column++;
    }
  }
  return row;
}
