import { type Lipschitz, MOST_TRUSTED } from "../../dsl/ir/parts.js";
import { SUM_LIMIT } from "../../dsl/semantics/finite.js";
import { type Arithmetic, type Interval, interval } from "../../dsl/semantics/intervals.js";

/** A distance is true to this share of itself, beside its own `error`. */
const RELATIVE_ERROR = 1e-3;

/** More error: as a share of its arguments' sizes, and for each sector as a share of the way from the origin. */
const [SIZE_ERROR, SECTOR_ERROR] = [4e-6, 1e-4];

/** Bounds a true distance over a box, from its value at the centre. They hold only if `isTrusted`. */
export function aroundCentre<V>(
  math: Arithmetic<V>,
  box: readonly Interval<V>[],
  { error, horizon, size, sectors }: Omit<Lipschitz, "sectors"> & { readonly size: V; readonly sectors: V },
  distanceAt: (centre: V[]) => V,
): { bounds: Interval<V>; isTrusted: V } {
  const scaled = (value: V, factor: number): V => math.op("mul", value, math.constant(factor));
  const centre = box.map(({ low, high }) => scaled(math.op("add", low, high), 0.5));
  const [across, up] = box.map(({ low, high }, axis) =>
    math.op("max", math.op("sub", high, centre[axis]), math.op("sub", centre[axis], low)),
  );
  const radius = math.op("root", math.op("add", math.op("mul", across, across), math.op("mul", up, up)));
  const value = distanceAt(centre);
  const furthest = math.op("add", math.op("add", math.op("abs", centre[0]), math.op("abs", centre[1])), radius);
  const reach = [
    scaled(math.op("add", math.op("abs", value), radius), RELATIVE_ERROR),
    scaled(size, SIZE_ERROR),
    scaled(math.op("mul", sectors, furthest), SECTOR_ERROR),
    math.constant(2 * error),
  ].reduce((sum, term) => math.op("add", sum, term), radius);

  /** The greatest that a distance can be, if it is `middle` at the centre. */
  function greatest(middle: V): V {
    if (horizon === undefined) return math.op("add", middle, reach);
    const most = math.op("add", math.op("max", middle, math.constant(-horizon)), reach);
    return math.op("select", math.op("lessThan", most, math.constant(horizon)), most, math.constant(SUM_LIMIT));
  }

  return {
    bounds: interval(math, math.op("neg", greatest(math.op("neg", value))), greatest(value)),
    isTrusted: math.op("lessThan", math.op("max", furthest, size), math.constant(MOST_TRUSTED)),
  };
}
