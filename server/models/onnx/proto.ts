import protobuf from "protobufjs";

/** The fields of onnx.proto that are read or rewritten here. The others pass through as unknown fields. */
const SCHEMA = `syntax = "proto2";
message Model {
  optional int64 irVersion = 1; optional Graph graph = 7; repeated Opset opsetImport = 8; repeated bytes functions = 25;
}
message Opset { optional string domain = 1; optional int64 version = 2; }
message Graph {
  repeated Node node = 1; optional string name = 2; repeated Tensor initializer = 5; repeated Value input = 11;
  repeated Value output = 12; repeated Value valueInfo = 13;
}
message Node {
  repeated string input = 1; repeated string output = 2; optional string name = 3; optional string opType = 4;
  repeated Attribute attribute = 5; optional string domain = 7; optional string overload = 8; repeated Entry metadata = 9;
}
message Attribute {
  optional string name = 1; optional float f = 2; optional int64 i = 3; optional bytes s = 4; optional Tensor t = 5;
  optional Graph g = 6; repeated int64 ints = 8; optional int32 type = 20;
}
message Tensor {
  repeated int64 dims = 1; optional int32 dataType = 2; repeated int64 int64Data = 7 [packed = true];
  optional string name = 8; optional bytes rawData = 9; repeated Entry externalData = 13;
  optional int32 dataLocation = 14;
}
message Entry { optional string key = 1; optional string value = 2; }
message Value { optional string name = 1; optional Type type = 2; }
message Type { optional TensorType tensor = 1; }
message TensorType { optional int32 elemType = 1; optional Shape shape = 2; }
message Shape { repeated Dimension dim = 1; }
message Dimension { optional int64 value = 1; optional string param = 2; }`;

/** Decoded as an object, which `Number` reads. */
type Int64 = number | protobuf.Long;

export interface OnnxModel {
  irVersion: Int64;
  graph: Graph;
  opsetImport: { domain: string; version: Int64 }[];
  functions: Uint8Array[];
}

export interface Graph {
  name: string;
  node: Node[];
  initializer: Tensor[];
  input: Value[];
  output: Value[];
  valueInfo?: Value[];
}

export interface Node {
  opType: string;
  /** An operand that is left out has an empty name. */
  input: string[];
  output: string[];
  attribute: Attribute[];
  name?: string;
  domain?: string;
  metadata?: Entry[];
}

export interface Attribute {
  name: string;
  type: number;
  f?: number;
  i?: Int64;
  s?: Uint8Array;
  ints?: Int64[];
  t?: Tensor | null;
  g?: Graph | null;
}

export interface Tensor {
  name: string;
  dims: Int64[];
  dataType: number;
  int64Data?: Int64[];
  rawData?: Uint8Array;
  externalData?: Entry[];
  dataLocation?: number;
}

export interface Value {
  name: string;
  type?: { tensor?: { elemType: number; shape?: { dim: { value?: Int64; param?: string }[] } } };
}

interface Entry {
  key: string;
  value: string;
}

/** Element types, by the names that onnxruntime gives them. */
export const TYPES = {
  float32: 1,
  uint8: 2,
  int8: 3,
  uint16: 4,
  int16: 5,
  int32: 6,
  int64: 7,
  bool: 9,
  float16: 10,
  float64: 11,
  bfloat16: 16,
} as const;

const modelType = protobuf.parse(SCHEMA).root.lookupType("Model");

export function decodeModel(bytes: Uint8Array): OnnxModel {
  const reader = protobuf.Reader.create(bytes);
  reader.discardUnknown = false;
  return modelType.decode(reader) as unknown as OnnxModel;
}

export function encodeModel(model: OnnxModel): Uint8Array {
  return modelType.encode(model).finish();
}

/** A model of a graph that was written here. */
export function encodeGraph(graph: Graph): Uint8Array {
  return encodeModel({ irVersion: 8, opsetImport: [{ domain: "", version: 17 }], functions: [], graph });
}
