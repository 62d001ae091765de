/** Channels in 0..1 as a CSS hex colour. */
export const hexOf = (rgb: readonly number[]): string =>
  `#${rgb
    .map((channel) =>
      Math.round(channel * 255)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;
