/** Joins words into one name, as in `camelCase("turned", "star")`. */
export const camelCase = (first: string, second: string): string =>
  first && second ? first + second[0].toUpperCase() + second.slice(1) : first + second;
