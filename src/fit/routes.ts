import { fitAuto } from "./auto/route";
import { fitLibraryModel } from "./library/route";
import { fitLinear } from "./linear/route";
import { fitFormula } from "./nonlinear/route";
import { reweighted } from "./reweight";
import type { Route } from "./solution";
import { isAuto, isLinear, type FitSpec } from "./spec";

function routeFor(spec: FitSpec): Route {
  if (spec.formula !== undefined) return fitFormula;
  if (isLinear(spec)) return fitLinear;
  return isAuto(spec) ? fitAuto : fitLibraryModel;
}

/** Solves any spec, by the route that suits its model. */
export const solve: Route = reweighted((sample, spec, monitor) => routeFor(spec)(sample, spec, monitor));
