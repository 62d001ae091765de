type View = "plain" | "field" | "distance";

/** The ways to look at a sketch, each of which is a picture of its own. With no field, all are plain. */
export type Look = View | `${View} moved`;

/** What the float of a field is called. That of a float picture may be a mask or a height as well as a distance. */
export type Field = "distance" | "value";

/** Panning, zooming, orbiting and slicing are params, so they never recompile. No sketch is likely to use these names. */
export const [ZOOM, CENTRE] = ["the view's zoom", "the view's centre"];
export const [TURN, ADVANCE] = ["the view's turn", "the view's advance"];
