import { Body } from "../ir/body.js";
import {
  define,
  type Float,
  float,
  fn,
  minus,
  type Point,
  slopes,
  Template,
  type Vec2,
  type Vec3,
  type Vec4,
  vec2,
  vec3,
  vec4,
  wrap,
} from "../language/index.js";
import { FAR } from "../library/sdf/edges.js";
import { distanceOf, evaluator, headingOf } from "../library/sdf/expand.js";
import {
  type Coat,
  childrenOf,
  type Minimum,
  makeTree,
  nodesOf,
  type Rule,
  rebuilt,
  type ShapeTree,
} from "../library/sdf/tree.js";
import { toPoint } from "../library/sdf3/points.js";

// Finds the paint at a point. A join mixes that of its parts in the shares that they have in its distance.

/**
 * A distance, and the paint there. The colour's alpha says how much of that there is, and the rest is multiplied by it. The
 * `lead` is how far it is from being another part's.
 */
type Painted = Readonly<Record<"nearest" | "lead", Float> & { colour: Vec4; finish: Vec3 }>;

const bare = (nearest: Float): Painted => ({ nearest, lead: float(FAR), colour: vec4(0), finish: vec3(0) });

/** The top one's distance and paint, with the other's paint where it has none. */
function over(top: Painted, below: Coat): Painted {
  const through = minus(1, top.colour.a).named("unpainted");
  return {
    ...top,
    colour: top.colour.add(below.colour.mul(through)).named("paint"),
    finish: top.finish.add(below.finish.mul(through)).named("finish"),
  };
}

function premultiplied({ colour, finish }: Coat): Coat {
  const { rgb, a } = colour.clamp(0, 1);
  return { colour: vec4(rgb.mul(a), a), finish: finish.mul(a) };
}

/** How much of a join's distance comes from the second part. */
function shareIn(join: Minimum, a: Float, b: Float): Float {
  // On variables, the derivative has only the join to go through, and not all that lies below it.
  const template = new Template("vec2", (both: Vec2) => slopes(join(both.x, both.y), both).abs().named("weights"));
  return template.at(vec2(a, b), ({ x, y }) => ({ share: y.div(x.add(y).max(1e-9)) })).share;
}

function joined(a: Painted, b: Painted, join: Minimum, isSharp: boolean): Painted {
  const nearest = join(a.nearest, b.nearest).named("nearest");
  if (isSharp) {
    const isFirst = nearest.abs().equal(a.nearest.abs()).named("keepsFirst");
    return {
      nearest,
      lead: isFirst.select(a.lead, b.lead).min(a.nearest.abs().sub(b.nearest.abs()).abs()).named("lead"),
      colour: isFirst.select(a.colour, b.colour).named("paint"),
      finish: isFirst.select(a.finish, b.finish).named("finish"),
    };
  }
  const share = shareIn(join, a.nearest, b.nearest).named("share");
  return {
    nearest,
    lead: a.lead.min(b.lead),
    colour: a.colour.mix(b.colour, share).named("paint"),
    finish: a.finish.mix(b.finish, share).named("finish"),
  };
}

function ruleOf({ logic, distance, gather, coat, isSoft, isWarped, keepsLines }: ShapeTree): Rule<Painted> {
  const isSharp = !isSoft && !isWarped;
  function combine(parts: readonly Painted[], p: Point, values: never): Painted {
    const own = (...distances: Float[]): Float => distance.combine(distances, p, values);
    if (gather) return gather(p, bare(float(FAR)), paintOf, (a, b, min) => joined(a, b, min, isSharp));
    if (logic === "choice") {
      const choose = <K extends keyof Painted>(key: K) => own(...parts.map((part) => part[key] as Float)) as Painted[K];
      return { nearest: choose("nearest"), lead: choose("lead"), colour: choose("colour"), finish: choose("finish") };
    }
    if (parts.length === 0) return bare(own());
    const [first, second] = parts;
    if (!second) {
      // A step that only places its part changes every length as it does the distance.
      const lead = keepsLines ? own(first.lead) : first.lead;
      return { ...(coat ? over(first, premultiplied(coat(p))) : first), nearest: own(first.nearest), lead };
    }
    // A face that is cut by something with no paint takes the paint of what it was cut from.
    if (logic === "difference") return joined(first, over(second, first), own, isSharp);
    if (logic === "intersection") return joined(over(first, second), over(second, first), own, isSharp);
    return parts.reduce((a, b) => joined(a, b, own, isSharp));
  }
  return { move: distance.move, combine };
}

const paintOf: (tree: ShapeTree, p: Point) => Painted = /* @__PURE__ */ evaluator<Painted>({
  ruleOf,
  outline: (tree, { type }, build) => define<[Point], Painted>(headingOf(tree, "Paint"), [{ name: "p", type }], build),
});

/** The same solid, in which each largest part with no paint is a primitive, whose distance is the one that is marched. */
function simplified(tree: ShapeTree): ShapeTree {
  const painted = new Set<ShapeTree>();
  for (const node of nodesOf(tree))
    if (node.coat || childrenOf(node).some((part) => painted.has(part))) painted.add(node);
  return rebuilt(tree, (node) =>
    painted.has(node)
      ? undefined
      : makeTree({
          form: "primitive",
          word: "plain",
          parts: [],
          reach: node.reach,
          distance: { combine: (_, p) => distanceOf(node, p) },
        }),
  );
}

/** The paint all over a solid. */
export interface Paintwork {
  /** The `lead` is how far the point is from where another part takes over. */
  at(p: Vec3): Coat & { readonly lead: Float };
  /** Some of it is a function of the point, and so may have edges of its own. */
  readonly isPatterned: boolean;
}

const variesWithPoint = (coatAt: (p: never) => Coat): boolean => {
  const body = new Body();
  return coatAt(wrap(body.variable("vec3", { name: "p" }))).colour.node.scopes.includes(body);
};

/** A solid's paint, over a base coat. */
export function paintworkOf(tree: ShapeTree, baseAt: (p: Vec3) => Coat): Paintwork {
  const coats = [baseAt, ...new Set(nodesOf(tree).flatMap(({ coat }) => coat ?? []))];
  function coated(p: Vec3) {
    const { colour, finish, lead } = over(paintOf(simplified(tree), toPoint(p)), premultiplied(baseAt(p)));
    const alpha = colour.a.max(1e-9).named("alpha");
    return { colour: vec4(colour.rgb.div(alpha), colour.a), finish: finish.div(alpha), lead };
  }
  // With no paint but the base, there is nothing to call.
  return {
    at: coats.length === 1 ? (p) => ({ ...baseAt(p), lead: float(FAR) }) : fn("paintAt", ["vec3 p"], coated),
    isPatterned: coats.some(variesWithPoint),
  };
}
