// What the columns of each kind of experiment tend to be called.

/** Each pattern is matched against the words of a column's name. Without one for y, any y will do. */
export interface Naming {
  x: RegExp;
  y?: RegExp;
}

const time = /^(t|time|hours?|minutes?|seconds?|days?)$/i;
const concentration = /^(conc|concentration|substrate)$/i;

export const drugLevels: Naming = { x: time, y: /^(conc|concentration|cp|plasma)$/i };
export const decayCounts: Naming = { x: time, y: /^(rate|counts|activity|cp[sm])$/i };
export const enzymeRates: Naming = { x: concentration, y: /^(rate|velocity|v|activity)$/i };
export const doses: Naming = { x: /^(dose|conc|concentration)$/i };
