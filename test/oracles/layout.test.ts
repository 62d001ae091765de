import { anchor, evaluate, param, px, render, sdf, sprite, uv, viewSize } from "isoshade";
import { text } from "isoshade/text";
import { expect, it } from "vitest";
import { differingPixels, pixelAt } from "../support/compare.js";

/** Checks that a white picture covers just this rectangle, counted from the top left, with no partial pixel. */
function expectRectangle(picture, frame, [left, top, wide, tall]) {
  const { data, width } = render(picture.over("black"), frame);
  const { x = 0, y = 0 } = frame.region ?? {};
  const isInside = (column, row) => column >= left && column < left + wide && row >= top && row < top + tall;
  const wrong = data.filter(
    (byte, at) => at % 4 === 0 && byte !== 255 * isInside(x + ((at / 4) % width), y + Math.floor(at / 4 / width)),
  );
  expect(wrong.length).toBe(0);
}

const button = (place) =>
  sdf
    .box(px([120, 40]))
    .translate(anchor(place, [76, 36]))
    .fill("white");

it.each([
  [144, 144],
  [201, 77],
  [139, 171],
])("boxes lie on whole pixels at %i×%i", (width, height) => {
  const frame = { width, height };
  expectRectangle(button("top left"), frame, [16, 16, 120, 40]);
  expectRectangle(button("bottom right"), frame, [width - 136, height - 56, 120, 40]);
  expectRectangle(sdf.box(viewSize([3, 7])).fill("white"), frame, [3, 7, width - 6, height - 14]);
});

it.each([
  [3841, 2161],
  [8191, 301],
])("and in the corner of an image of %i×%i", (width, height) => {
  expectRectangle(
    button("top left"),
    { width, height, region: { x: 0, y: 0, width: 150, height: 70 } },
    [16, 16, 120, 40],
  );
});

it("a sprite has pixels and corners of its own", () => {
  const panel = sprite(button("top right"), { size: px([151, 70]), centre: anchor("bottom left", [85.5, 40]) });
  expectRectangle(panel, { width: 211, height: 97 }, [10 + 151 - 136, 97 - 75 + 16, 120, 40]);
});

// In an image of 200 by 100, as pixels from the bottom left.
it.each([
  ["centre", [100, 50], [100, 50], [103, 57]],
  ["center", [100, 50], [100, 50], [103, 57]],
  ["top", [100, 100], [100, 95], [103, 93]],
  ["bottom", [100, 0], [100, 5], [103, 7]],
  ["left", [0, 50], [5, 50], [3, 57]],
  ["right", [200, 50], [195, 50], [197, 57]],
  ["top left", [0, 100], [5, 95], [3, 93]],
  ["top-right", [200, 100], [195, 95], [197, 93]],
  ["bottom-left", [0, 0], [5, 5], [3, 7]],
  ["bottom right", [200, 0], [195, 5], [197, 7]],
])("%s is where it should be, with no inset, one number and a pair", (place, ...expected) => {
  const found = [undefined, param("inset", 5), [3, 7]].map((inset) =>
    evaluate(anchor(place, inset), { width: 200, height: 100 }),
  );
  expect(found).toEqual(expected.map(([x, y]) => [expect.closeTo(x / 50 - 2, 6), expect.closeTo(y / 50 - 1, 6)]));
});

it("lengths follow the shorter side, and a margin leaves no less than nothing", () => {
  const frame = { width: 64, height: 256 };
  expect([px(8), px([-16, 4]), viewSize(), viewSize(48)].map((value) => evaluate(value, frame))).toEqual([
    0.25,
    [-0.5, 0.125],
    [2, 8],
    [0, 5],
  ]);
});

it("text, strokes and round corners look the same in any image", () => {
  const place = anchor("top left", [24, 16]);
  const label = text("Go", { size: px(16) })
    .translate(place)
    .fill("white");
  const picture = label
    .over(
      sdf
        .box(px([40, 24]), px(6))
        .translate(place)
        .stroke("white", px(2)),
    )
    .over("black");
  const region = { x: 0, y: 0, width: 48, height: 32 };
  const [small, large] = [
    [48, 32],
    [1001, 733],
  ].map(([width, height]) => render(picture, { width, height, region }));
  // Pixels with a corner in them are counted on a lattice, whose shift follows the pixel.
  expect(differingPixels(small.data, large.data, 32)).toBe(0);
  expect([2, 3, 4, 5].map((row) => pixelAt(large, 24, row)[0])).toEqual([0, 255, 255, 0]);
});

it.each([
  [() => px("16px"), /px: the length must be a number of pixels, or \[x, y\], but got "16px"/],
  [() => px(1, 2), /px got 1 argument too many/],
  [() => anchor("middle"), /the place must be one of "centre", "top", .* but got "middle"/],
  [() => anchor(uv), /the place must be one of/],
  [() => viewSize([1, 2, 3, 4]), /the margin must be a number of pixels, or \[x, y\]/],
])("%s says what is wrong", (mistake, message) => {
  expect(mistake).toThrow(message);
});
