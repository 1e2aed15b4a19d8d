export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** How long to repeat a job, in ms. Both sides of a comparison follow this plan. */
export const plan = { warmUp: 500, atLeast: 700, runs: 5, atMost: 5000 };

/** For an editor to finish its own work. */
export const SETTLE_MS = 4000;

function cpuNow() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The median time of a job once it is warm, and its result. */
export function time(job, { cpu }) {
  const now = cpu ? cpuNow : () => performance.now();
  let result;
  const repeat = (isEnough) => {
    const times = [];
    const begun = now();
    do {
      const start = now();
      result = job();
      times.push(now() - start);
    } while (!isEnough(now() - begun, times.length));
    return times;
  };
  repeat((spent) => spent >= plan.warmUp);
  const times = repeat((spent, runs) => spent >= (runs >= plan.runs ? plan.atLeast : plan.atMost));
  return { ms: median(times), result };
}
