import { encode } from "fast-png";
import {
  compile,
  type DataTexture,
  type GLSLOptions,
  type PictureLike,
  type TargetName,
  targetInfo,
  toGLSL,
} from "isoshade";
import { dataAdvice } from "../../src/cli/data-advice.js";

/** What a host needs to draw a picture. */
export interface Export {
  readonly fragment: string;
  /** Empty where the host has its own, or where `fragment` holds both stages. */
  readonly vertex: string;
  /** The PNG that holds its tables, if they are long. */
  readonly data?: Uint8Array;
  /** What the file leaves for the user to do or to know, in words; empty if there is nothing. */
  readonly advice: string;
}

/** A file may have a place for a key and still lack one of its values, as Godot's lacks the blend mode screen. */
function accepts(target: TargetName, key: string, value: unknown): boolean {
  try {
    return Boolean(toGLSL(0, { target, state: { [key]: value } }));
  } catch {
    return false;
  }
}

const listed = (parts: readonly [string, unknown][]): string =>
  parts.map(([key, value]) => `${key} ${JSON.stringify(value)}`).join(", ");

/** Writes a picture for a target, with as much of its state as the target's file can hold. */
export function exportFor(picture: PictureLike, options: GLSLOptions & { readonly target: TargetName }): Export {
  const [{ target }, state] = [options, options.state ?? {}];
  // Unity holds every part, so this finds a mistake in those that are about to be left out.
  toGLSL(0, { target: "unity", state });
  const keys: readonly string[] = targetInfo(target).stateKeys;
  const parts = Object.entries(state).filter(([, value]) => value !== undefined);
  const forHost = parts.filter(([key]) => !keys.includes(key));
  const held = parts.filter(([key, value]) => keys.includes(key) && accepts(target, key, value));
  const lacking = parts.filter((part) => !forHost.includes(part) && !held.includes(part));
  // These modes use both of the host's blend factors, so the shader has to apply alpha.
  const needsAlpha = forHost.some(([key, value]) => key === "blend" && ["multiply", "screen"].includes(value));
  // A node's colour is always straight, and three.js applies alpha after it.
  const isPremultiplied = needsAlpha && target !== "tsl";
  const advice = [
    lacking.length > 0 && `Left out, since ${target} does not have it: ${listed(lacking)}.`,
    forHost.length > 0 && `Set in the host, since this file cannot hold it: ${listed(forHost)}.`,
    isPremultiplied && "Its colour is premultiplied.",
    needsAlpha && !isPremultiplied && "Set the material's premultipliedAlpha too.",
  ];
  const alpha = isPremultiplied ? "premultiplied" : undefined;
  const textures: DataTexture[] = [];
  const onData = (data: DataTexture): unknown => textures.push(data);
  const fragment = toGLSL(picture, { ...options, alpha, state: Object.fromEntries(held), onData });
  const [data] = textures;
  if (data) advice.push(`Download gives a PNG of its data too. ${dataAdvice(data.name, target)}`);
  return {
    fragment,
    data: data && encode(data.image),
    vertex: compile(0, { target }).vertex,
    advice: advice.filter(Boolean).join(" "),
  };
}
