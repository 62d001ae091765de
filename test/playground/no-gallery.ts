/** Stands in for the gallery, in tests of `isoshade verify` that are about something else. */
export const PICTURES = {};
