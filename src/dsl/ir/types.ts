import { indices } from "../../collections.js";

/** The types with two to four components. */
export type VectorType = "vec2" | "vec3" | "vec4";
/** The square matrices. */
export type MatrixType = "mat2" | "mat3";
/** The types that componentwise math accepts. */
export type NumericType = "float" | VectorType;
/** Every type that an expression can have. */
export type Type = NumericType | "bool" | MatrixType;

/** What one component is. A `word` is the 24-bit state of the hash, and never reaches a user. */
export type Scalar = "float" | "bool" | "word";
export type NodeType = Type | Scalar;

/** The layout of a type. Its components, or lanes, are counted column by column. */
export interface TypeDescriptor {
  readonly scalar: Scalar;
  readonly rows: number;
  readonly columns: number;
}

export const TYPES: Readonly<Record<NodeType, TypeDescriptor>> = {
  float: { scalar: "float", rows: 1, columns: 1 },
  vec2: { scalar: "float", rows: 2, columns: 1 },
  vec3: { scalar: "float", rows: 3, columns: 1 },
  vec4: { scalar: "float", rows: 4, columns: 1 },
  mat2: { scalar: "float", rows: 2, columns: 2 },
  mat3: { scalar: "float", rows: 3, columns: 3 },
  bool: { scalar: "bool", rows: 1, columns: 1 },
  word: { scalar: "word", rows: 1, columns: 1 },
};

export const laneCount = (type: NodeType): number => TYPES[type].rows * TYPES[type].columns;

export const isMatrix = (type: NodeType): boolean => TYPES[type].columns > 1;

export const isNumeric = (type: NodeType): type is NumericType => TYPES[type].scalar === "float" && !isMatrix(type);

export const isVector = (type: NodeType): boolean => isNumeric(type) && TYPES[type].rows > 1;

const BY_ROWS = ["float", "vec2", "vec3", "vec4"] as const;

export const numericType = (rows: number): NumericType => BY_ROWS[rows - 1];

export const matrixType = (rows: number): MatrixType | undefined => (["mat2", "mat3"] as const)[rows - 2];

/** The lanes of each column. A vector has one column. */
export function columnLanes(type: NodeType): number[][] {
  const { rows, columns } = TYPES[type];
  return indices(columns).map((column) => indices(rows).map((row) => column * rows + row));
}
