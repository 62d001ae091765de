import type { LanguageFn } from "highlight.js";

/** The WGSL that exports use. highlight.js has no grammar for it. */
export const wgsl: LanguageFn = ({ C_LINE_COMMENT_MODE }) => ({
  name: "WGSL",
  keywords: {
    keyword: "break const continue discard else fn for if let loop private return struct uniform var while",
    literal: "true false",
    built_in: `abs acos acosh all any asin asinh atan atan2 atanh bitcast ceil clamp cos cosh cross degrees determinant
      distance dot exp exp2 faceForward floor fract inverseSqrt length log log2 max min mix normalize pow radians reflect
      refract round select sign sin sinh smoothstep sqrt step tan tanh textureDimensions textureLoad transpose trunc`.split(
      /\s+/,
    ),
  },
  contains: [
    C_LINE_COMMENT_MODE,
    { scope: "meta", match: /@\w+/ },
    { scope: "type", match: /\b(?:bool|[fiu]32|vec[234][fiu]?|mat[234]x[234]f?|array|sampler|texture_2d)\b/ },
    { scope: "number", match: /\b(?:0x[\da-f]+|\d+\.?\d*(?:e[+-]?\d+)?)[fiu]?\b/ },
  ],
});
