import type { Handle } from "../ir/node.js";
import type { MatrixType, NumericType, Type } from "../ir/types.js";

/** A number or a float expression. */
export type FloatLike = number | Handle<"float">;
/** A boolean or a bool expression. */
export type BoolLike = boolean | Handle<"bool">;

/** An array whose length the compiler does not know, such as `const centre = [0.5, 0.5]`. It is checked at run time. */
export type Unsized = readonly FloatLike[] & { readonly 0?: never };

/** A vec2 expression, or an array of two floats. */
export type Vec2Like = Handle<"vec2"> | readonly [FloatLike, FloatLike] | Unsized;
/** A vec3 expression, an array of three floats, or an opaque CSS colour. */
export type Vec3Like = Handle<"vec3"> | readonly [FloatLike, FloatLike, FloatLike] | Unsized | string;
/** A vec4 expression, an array of four floats, or a CSS colour. */
export type Vec4Like = Handle<"vec4"> | readonly [FloatLike, FloatLike, FloatLike, FloatLike] | Unsized | string;

/** Whatever may be passed where a `T` is wanted. */
export type Like<T extends Type> =
  | Handle<T>
  | { float: FloatLike; bool: BoolLike; vec2: Vec2Like; vec3: Vec3Like; vec4: Vec4Like; mat2: never; mat3: never }[T];

/** A float or a vector, as an expression or a literal. */
export type Numeric = Handle<NumericType> | FloatLike | Vec2Like | Vec3Like | Vec4Like;
/** A value of any type, as an expression or a literal. */
export type Value = Numeric | boolean | Handle;
/** A CSS colour, a float (grey), a vec3 (opaque) or a vec4 (straight alpha). */
export type ColourLike = FloatLike | Vec3Like | Vec4Like;
/** A colour, or a picture that may drop pixels. */
export type PictureLike = ColourLike | { readonly flattened: Handle<"vec4"> };

/** The GLSL type of a value. */
export type TypeOf<V> =
  V extends Handle<infer T>
    ? T
    : V extends number
      ? "float"
      : V extends boolean
        ? "bool"
        : V extends string
          ? "vec4"
          : V extends { readonly length: infer N extends 2 | 3 | 4 }
            ? `vec${N}`
            : "vec2" | "vec3" | "vec4";

/** What componentwise math may pair with a `T`: the same type or a float, and any vector with a float. */
export type Operand<T extends Type> = FloatLike | Like<T> | (T extends "float" ? Numeric : never);

/** The type of componentwise math on a `T` and a `V`. */
export type Wider<T extends Type, V> = V extends FloatLike ? T : T extends "float" ? TypeOf<V> : T;

/** What a `T` may be multiplied by. */
export type Factor<T extends Type> =
  | Operand<T>
  | {
      float: Handle<MatrixType>;
      vec2: Handle<"mat2">;
      vec3: Handle<"mat3">;
      mat2: Vec2Like;
      mat3: Vec3Like;
      vec4: never;
      bool: never;
    }[T];

/** The type of a `T` times a `V`. */
export type Product<T extends Type, V> = V extends FloatLike
  ? T
  : T extends "float"
    ? TypeOf<V>
    : T extends MatrixType
      ? V extends Handle<T>
        ? T
        : ColumnOf<T>
      : T;

type ColumnOf<T> = T extends "mat2" ? "vec2" : "vec3";

/** The matrix whose columns are of type `T`. */
export type MatrixOf<T> = T extends "vec2" ? "mat2" : "mat3";

/** The type of a choice between some values. Floats spread over vectors, and a CSS colour follows a vec3. */
export type Widest<V> =
  "vec4" extends TypeOf<Exclude<V, string>>
    ? "vec4"
    : "vec3" extends TypeOf<V>
      ? "vec3"
      : [TypeOf<V>] extends ["float"]
        ? "float"
        : Exclude<TypeOf<V>, "float">;
