// WebGPU's flags. A browser has them as globals, but a device from Node's Dawn comes with none.

export const BUFFER = { mapRead: 1, copyTo: 8, uniform: 64 } as const;

export const TEXTURE = { copyFrom: 1, copyTo: 2, binding: 4, attachment: 16 } as const;

export const [MAP_READ, FRAGMENT_STAGE] = [1, 2];
