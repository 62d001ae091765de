/** The longest and fastest animations that are written. Anything past one is refused before work starts. */
export const FILE_LIMITS = {
  /** The frames that may be asked for by number. */
  frames: 1_000_000,
  /** The frames of a loop whose length nobody gave. Cycles that line up late would otherwise fill a disk. */
  loopFrames: 10_000,
  /** A GIF's frames in a second. Browsers show a frame of under 2 hundredths of a second for 10. */
  gifRate: 50,
  /** The seconds of one frame. A GIF counts hundredths in 16 bits. */
  frameSeconds: 655,
} as const;
