// Apart from saved.ts, so that waking the extension builds no schema.
export const SAVED_FIT_SUFFIX = ".curvefit.json";
