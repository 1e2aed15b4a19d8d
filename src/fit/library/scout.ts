import { compile } from "../../formula/compile";
import { findModel } from "../../models/library";
import type { Landmarks, Model, Values } from "../../models/model";
import { Refusal } from "../../refusal";
import type { Rows } from "../../solvers/linear/basis";
import type { Sample, Solution } from "../solution";
import { landmarksOf } from "./landmarks";
import { converted, settingOf, type Conversion, type Setting } from "./setting";
import { byName, solveModel } from "./solve";

/** Makes guesses and quick fits on a few rows, and keeps what models have in common. */
export class Scout {
  private readonly landmarks = new Map<string, Landmarks>();
  private readonly fits = new Map<string, Solution | undefined>();

  /** `few` is in order of x, and stands for `all`. */
  constructor(
    private readonly few: Sample,
    private readonly all: Sample,
  ) {}

  guesses(setting: Setting): Values[] {
    const { guess, extends: simpler } = setting.model;
    const guesses = [
      ...(guess?.(this.landmarksFor(setting)) ?? []),
      ...(simpler ? this.buildOn(simpler, setting) : []),
    ];
    return guesses.filter((values) => Object.values(values).every(Number.isFinite));
  }

  /** Undefined where the model cannot be fitted at all. */
  quickFit(setting: Setting): Solution | undefined {
    const { id } = setting.model;
    if (!this.fits.has(id)) {
      const fit = (): Solution => solveModel(setting, this.few, { guesses: this.guesses(setting), effort: "quick" });
      this.fits.set(id, unlessRefused(fit));
    }
    return this.fits.get(id);
  }

  private buildOn({ id, guess }: NonNullable<Model["extends"]>, { x }: Setting): Values[] {
    const curve = this.quickFit(settingOf(findModel(id)!, this.all, {}))?.curve;
    if (!curve) return [];
    const residuals = compile(curve.expr)(this.few.x, curve.values).map((fitted, i) => this.few.y[i] - fitted);
    return guess(byName(curve.names, curve.values), landmarksOf({ x: [convert(this.few.x[0], x)], y: residuals }));
  }

  private landmarksFor({ x, y }: Setting): Landmarks {
    const key = [x.factor, x.offset, y.factor, y.offset].join();
    if (!this.landmarks.has(key)) {
      const own = (rows: Rows): Rows => ({ x: [convert(rows.x[0], x)], y: convert(rows.y, y) });
      this.landmarks.set(
        key,
        landmarksOf(own(this.few), () => own(this.all)),
      );
    }
    return this.landmarks.get(key)!;
  }
}

function convert(values: Float64Array, by: Conversion): Float64Array {
  return by.factor === 1 && by.offset === 0 ? values : values.map((value) => converted(value, by));
}

export function unlessRefused<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
