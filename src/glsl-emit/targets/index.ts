import type { Precision } from "../../dsl/passes/lower.js";
import { checkChoice } from "../../dsl/validate/check.js";
import { cocosCreator } from "./cocos-creator.js";
import { cocos2dx } from "./cocos2dx.js";
import { functionTarget } from "./function.js";
import { glsl410 } from "./glsl410.js";
import { godot } from "./godot.js";
import { p5 } from "./p5.js";
import { pixi } from "./pixi.js";
import { pixiWgsl } from "./pixi-wgsl.js";
import { shadertoy } from "./shadertoy.js";
import type { RenderState } from "./state.js";
import { type Target, usualPrecision } from "./target.js";
import { three } from "./three.js";
import { tsl } from "./tsl.js";
import { unity } from "./unity.js";
import { webgl1, webgl2 } from "./webgl.js";
import { wgsl } from "./wgsl.js";

/** What some targets are made for. */
export interface Variant {
  readonly prefix?: string;
  readonly version?: 100 | 300;
  readonly group?: number;
}

const HOSTS = {
  webgl2: () => webgl2,
  webgl1: () => webgl1,
  shadertoy: () => shadertoy,
  three: () => three,
  pixi: () => pixi,
  p5: () => p5,
  glsl410: () => glsl410,
  cocos2dx: () => cocos2dx,
  "cocos-creator": () => cocosCreator,
  godot: () => godot,
  unity: () => unity,
  function: ({ prefix = "picture", version = 300 }: Variant) => functionTarget(prefix, version),
  wgsl: ({ group }: Variant) => wgsl(group),
  tsl: ({ prefix = "picture" }: Variant) => tsl(prefix),
  "pixi-wgsl": () => pixiWgsl,
};

/** A host that `toGLSL`, `toWGSL` and `compile` write for. */
export type TargetName = keyof typeof HOSTS;

/** The name of every target. */
export const TARGETS: readonly TargetName[] = /* @__PURE__ */ Object.keys(HOSTS) as TargetName[];

export const targetNamed = (name: TargetName, variant: Variant = {}): Target => HOSTS[name](variant);

/** What a tool needs to know of a target. */
export interface TargetInfo {
  /** The usual extension of its file, with no dot. */
  readonly extension: string;
  /** Whether it is written in WGSL, for WebGPU. */
  readonly isWGSL: boolean;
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
  return {
    extension,
    isWGSL: extension === "wgsl",
    canBeExact: dialect.hasIntegers,
    precision: usualPrecision(target),
    stateKeys: [...carries],
  };
}
