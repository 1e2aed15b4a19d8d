import { fitLinear } from "./linear/route";
import { fitFormula } from "./nonlinear/route";
import { reweighted } from "./reweight";
import type { Route } from "./solution";
import type { FitSpec } from "./spec";

function routeFor(spec: FitSpec): Route {
  if (spec.formula !== undefined) return fitFormula;
  return fitLinear;
}

/** Solves any spec, by the route that suits its model. */
export const solve: Route = reweighted((sample, spec, monitor) => routeFor(spec)(sample, spec, monitor));
