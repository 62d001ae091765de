import type { Precision } from "../../dsl/passes/lower.js";
import { checkChoice } from "../../dsl/validate/check.js";
import { cocosCreator } from "./cocos-creator.js";
import { cocos2dx } from "./cocos2dx.js";
import { functionTarget } from "./function.js";
import { glsl410 } from "./glsl410.js";
import { godot } from "./godot.js";
import { p5 } from "./p5.js";
import { pixi } from "./pixi.js";
import { shadertoy } from "./shadertoy.js";
import type { RenderState } from "./state.js";
import { type Target, usualPrecision } from "./target.js";
import { three } from "./three.js";
import { unity } from "./unity.js";
import { webgl1, webgl2 } from "./webgl.js";

const HOSTS = {
  webgl2,
  webgl1,
  shadertoy,
  three,
  pixi,
  p5,
  glsl410,
  cocos2dx,
  "cocos-creator": cocosCreator,
  godot,
  unity,
};

/** A host that `toGLSL` and `compile` write for. */
export type TargetName = keyof typeof HOSTS | "function";

/** The name of every target. */
export const TARGETS: readonly TargetName[] = [...(Object.keys(HOSTS) as TargetName[]), "function"];

export const targetNamed = (name: TargetName, prefix = "picture", version: 100 | 300 = 300): Target =>
  name === "function" ? functionTarget(prefix, version) : HOSTS[name];

/** What a tool needs to know of a target. */
export interface TargetInfo {
  /** The usual extension of its file, with no dot. */
  readonly extension: string;
  /** Whether it can have `precision: "exact"`. */
  readonly canBeExact: boolean;
  /** Its precision by default. */
  readonly precision: Precision;
  /** The parts of the render state that its file can hold. */
  readonly stateKeys: readonly (keyof RenderState)[];
}

/** Describes a target, as for a menu or a file's name. */
export function targetInfo(name: TargetName): TargetInfo {
  const target = targetNamed(checkChoice("targetInfo: the target", name, TARGETS));
  const { extension = "frag", dialect, carries = [] } = target;
  return { extension, canBeExact: dialect.hasIntegers, precision: usualPrecision(target), stateKeys: [...carries] };
}
