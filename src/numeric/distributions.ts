import quantile from "@stdlib/stats-base-dists-t-quantile";

let last = { probability: NaN, degreesOfFreedom: NaN, value: NaN };

/** Student's t. It costs more than a small fit and is asked for again and again, so the last answer is kept. */
export function tQuantile(probability: number, degreesOfFreedom: number): number {
  if (probability !== last.probability || degreesOfFreedom !== last.degreesOfFreedom) {
    last = { probability, degreesOfFreedom, value: quantile(probability, degreesOfFreedom) };
  }
  return last.value;
}
