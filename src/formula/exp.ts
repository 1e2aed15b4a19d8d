// eˣ to within two units in the last place. Math.exp calls out of compiled code, and takes most of a kernel's time.

const STEPS = 256;
/** log(2)/256, split so that its first part times a whole number of steps is exact. */
const STEP_HIGH = 0.6931471803691238 / STEPS;
const STEP_LOW = 1.9082149292705877e-10 / STEPS;
const STEPS_PER_UNIT = STEPS / Math.LN2;
const LOWEST_POWER = -1020;

const fractions = new Float64Array(STEPS).map((_, step) => 2 ** (step / STEPS));
const powers = new Float64Array(2041);
for (let i = 0, power = 2 ** LOWEST_POWER; i < powers.length; i++, power *= 2) powers[i] = power;

/** eˣ = 2^(k/256)·eʳ, where r is so small that five terms of its series give every digit. */
export function exp(x: number): number {
  if (!(x > -700 && x < 700)) return x < -746 ? 0 : Math.exp(x);
  const k = Math.floor(x * STEPS_PER_UNIT + 0.5);
  const r = x - k * STEP_HIGH - k * STEP_LOW;
  const fraction = fractions[k & (STEPS - 1)];
  const series = r + r * r * (1 / 2 + r * (1 / 6 + r * (1 / 24)));
  return (fraction + fraction * series) * powers[(k >> 8) - LOWEST_POWER];
}
