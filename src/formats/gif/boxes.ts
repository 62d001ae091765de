/** Some colours, and the plane that best parts them. */
interface ColourBox {
  readonly colours: Int32Array;
  /** Their mean, or the one that has most of their pixels, such as a thin line's. */
  readonly colour: number;
  /** The squared error that a cut saves. It is 0 for one colour. */
  readonly gain: number;
  /** The cut is between `level` and the next, in the channel at `shift`. */
  readonly shift: number;
  readonly level: number;
}

/** For each channel and each of its levels: the pixels there, and the sums of their three channels. */
function momentsOf(colours: Int32Array, counts: Uint32Array): Float64Array {
  const moments = new Float64Array(3 * 256 * 4);
  for (const colour of colours) {
    const count = counts[colour];
    for (let channel = 0; channel < 3; channel++) {
      const at = (channel * 256 + ((colour >> (8 * channel)) & 255)) * 4;
      moments[at] += count;
      moments[at + 1] += count * (colour & 255);
      moments[at + 2] += count * ((colour >> 8) & 255);
      moments[at + 3] += count * (colour >> 16);
    }
  }
  return moments;
}

function boxOf(colours: Int32Array, counts: Uint32Array): ColourBox {
  const moments = momentsOf(colours, counts);
  const all = [0, 0, 0, 0];
  for (let at = 0; at < 256 * 4; at++) all[at % 4] += moments[at];
  let cut = { gain: 0, shift: 0, level: 0 };
  for (let channel = 0; channel < 3; channel++) {
    const low = [0, 0, 0, 0];
    for (let level = 0; level < 255; level++) {
      for (let part = 0; part < 4; part++) low[part] += moments[(channel * 256 + level) * 4 + part];
      const high = all[0] - low[0];
      if (low[0] === 0 || high === 0) continue;
      let apart = 0;
      for (let part = 1; part < 4; part++) apart += (low[part] / low[0] - (all[part] - low[part]) / high) ** 2;
      const gain = (apart * low[0] * high) / all[0];
      if (gain > cut.gain) cut = { gain, shift: 8 * channel, level };
    }
  }
  const [red, green, blue] = all.slice(1).map((sum) => Math.round(sum / all[0]));
  const colour = colours.find((each) => 2 * counts[each] > all[0]) ?? red | (green << 8) | (blue << 16);
  return { ...cut, colours, colour };
}

/** Moves the colours below a box's cut to its front, and gives the two parts. */
function halvesOf({ colours, shift, level }: ColourBox): Int32Array[] {
  let low = 0;
  for (let at = 0; at < colours.length; at++) {
    const colour = colours[at];
    if (((colour >> shift) & 255) > level) continue;
    colours[at] = colours[low];
    colours[low++] = colour;
  }
  return [colours.subarray(0, low), colours.subarray(low)];
}

/**
 * At most `size` colours to stand for many, which it reorders. Each cut is the one that most lowers the variance, weighted
 * by `counts`, as in Xiaolin Wu's quantiser. Libraries first round to 5 or 6 bits, which would put bands in a gradient.
 */
export function splitBoxes(colours: Int32Array, counts: Uint32Array, size: number): number[] {
  const boxes = [boxOf(colours, counts)];
  while (boxes.length < size) {
    const best = boxes.reduce((held, box) => (box.gain > held.gain ? box : held));
    if (best.gain === 0) break;
    boxes.splice(boxes.indexOf(best), 1, ...halvesOf(best).map((half) => boxOf(half, counts)));
  }
  return boxes.map(({ colour }) => colour);
}
