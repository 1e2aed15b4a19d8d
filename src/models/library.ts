import { calibration } from "./calibration";
import { general } from "./general";
import { growth } from "./growth";
import { kinetics } from "./kinetics";
import type { Model } from "./model";
import { gaussian, lorentzian, peakModel, peaks } from "./peaks";
import { fourierModel, signals } from "./signals";
import { software } from "./software";

/** The models on offer, field by field. Of each family it lists the first few. */
export const library: Model[] = [...general, ...kinetics, ...growth, ...peaks, ...signals, ...calibration, ...software];

/** Models whose id ends in a count of peaks or harmonics. */
export const families: Record<string, (count: number) => Model> = {
  gaussian: (count) => peakModel(gaussian, count),
  lorentzian: (count) => peakModel(lorentzian, count),
  fourier: fourierModel,
};

export const LARGEST_COUNT = 20;

export function findModel(id: string): Model | undefined {
  const listed = library.find((model) => model.id === id);
  if (listed) return listed;
  const [, family = "", count] = /^([a-z]+)([1-9]\d*)$/.exec(id) ?? [];
  return Object.hasOwn(families, family) && Number(count) <= LARGEST_COUNT
    ? families[family](Number(count))
    : undefined;
}
