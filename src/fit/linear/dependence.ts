// Says, in words, why the data cannot decide between the terms.
import { column, norm, solveUpper } from "../../numeric/matrix";
import type { Path, Warning } from "../result";
import type { Sample } from "../solution";
import type { FitSpec } from "../spec";

import { listNames } from "../../notation";
import { findPath, type FoundPath } from "./path";
import { omit, plainTriangle, type Reduced, type Solved, type Task } from "./task";
import type { Design } from "./terms";

/** Inputs that follow one path to a few decimals make the basis at least this ill-conditioned. */
const SUSPECT_CONDITION = 100;
const NEARLY = 3e-3;

/** `offered` holds every term that was on offer, and `isCut` says that the solution left out some for want of data. */
export function explainDependence(
  offered: Reduced,
  solved: Solved,
  isCut: boolean,
  spec: FitSpec,
  task: Task,
): { warning: Warning; path?: Path } | undefined {
  const { design, factor } = offered;
  const { sample } = task;
  const size = design.terms.length;
  const rank = factor.kept.length;
  const hasSeveral = sample.x.length > 1;
  if (rank === size && !isCut && !(hasSeveral && factor.condition > SUSPECT_CONDITION)) return undefined;

  const pointCount = countDistinct(sample.x, Math.max(size, 7));
  const found = hasSeveral ? findPath(solved, pointCount, task) : undefined;
  if (rank === size && !isCut && !found) return nearDependence(offered, solved, sample);

  const isByDegree = design.degree !== undefined && !hasSeveral;
  const used = design.listed.filter((j) => solved.estimates.some(({ name }) => name === `c${design.terms[j].place}`));
  const leftOut = design.listed.filter((j) => !used.includes(j)).map((j) => unquoted(design.terms[j].text));
  const shown = !isCut
    ? "The fit shown is just one of them."
    : isByDegree
      ? `The fit shown has degree ${used.length - 1}, the lowest that does as well.`
      : `The fit shown leaves out ${listNames(leftOut)}.`;
  const endless = `only ${rank} of the ${size} terms are independent, and endless sets of coefficients fit equally well. ${shown}`;

  function describe(): string {
    if (found) {
      const isExact = rank < size && found.followers.every((follower) => follower.isExact);
      return alongPath(
        found,
        sample,
        isExact ? endless : `quite different coefficients fit about equally well. ${shown}`,
      );
    }
    if (pointCount < size) {
      const subject = design.degree === undefined ? `${size} terms have` : `Degree ${design.degree} has`;
      const points = hasSeveral ? "points" : `values of \`${sample.inputs[0].name}\``;
      return `${subject} endless solutions through only ${pointCount} distinct ${points}; a unique one takes ${size}. ${shown}`;
    }
    if (rank < size && !isByDegree) return `${relationOf(offered, sample)}, so ${endless}`;
    const outcome = isCut ? ` The fit shown leaves out ${listNames(leftOut)}.` : "";
    return `On points spread like these, doubles cannot tell the highest terms from the lower ones.${outcome}`;
  }

  const independent = isCut ? used : design.listed.filter((j) => factor.kept.includes(j));
  const isSelected = spec.terms && spec.terms.length < size;
  const remedy = independent.length < size && !isSelected && remedyOf(design, independent, isByDegree, spec);
  return { warning: { code: "underdetermined", message: describe(), ...(remedy && { remedy }) }, path: found?.path };
}

/** Messages put a whole term in backticks, so the names in it go without. */
const unquoted = (text: string): string => text.replaceAll("`", "");

function alongPath({ path, followers }: FoundPath, { inputs }: Sample, consequence: string): string {
  const { min, max } = inputs[path.driver];
  const reach = Math.max(-min, max);
  const relations = followers.map(({ input, fit, isExact }) => {
    const parts = fit.estimates.map(({ value, term = "" }, power) => ({
      value,
      text: term,
      size: Math.abs(value) * reach ** power,
    }));
    const { name, min, max } = inputs[input];
    return `\`${name} = ${sumText(parts, isExact ? 1e-10 : 1e-4 * Math.min(1, (max - min) / Math.max(-min, max)))}\``;
  });
  const shape = followers.every(({ fit }) => fit.rank <= 2) ? "line" : "curve";
  return (
    `The points all lie on the ${shape} ${relations.join(", ")}, where ${consequence} The fit says nothing away from ` +
    `that ${shape}. No penalty can recover the true terms from such data; points off the ${shape} can.`
  );
}

/** A term that follows from the others to a few decimals, so that the scatter of y leaves its coefficient open. */
function nearDependence(
  offered: Reduced,
  { sse, rank }: Solved,
  { y, output }: Sample,
): { warning: Warning } | undefined {
  const { triangle } = offered.factor;
  const scatter = Math.sqrt(sse / (y.length - rank));
  const dependent = offered.design.terms.findIndex((_, j) => {
    const own = Math.abs(triangle[j][j]);
    const isFollowedByY = Math.abs(triangle[j].at(-1)!) > 5 * scatter;
    return !isFollowedByY && own < NEARLY * norm(column(triangle, j)) && scatter / own > (output.max - output.min) / 10;
  });
  if (dependent < 0) return undefined;
  const message =
    `${identityOf(offered, dependent, NEARLY)} nearly holds on every row, so quite different coefficients fit about ` +
    "equally well, and the fit says nothing of points where it does not hold. Add such points, or drop a term.";
  return { warning: { code: "poorly-determined", message } };
}

/** Why the first dependent term is so. */
function relationOf(offered: Reduced, { x, inputs }: Sample): string {
  const {
    design: { terms },
    factor,
  } = offered;
  const dependent = terms.findIndex((_, j) => factor.kept[j] !== j);
  const { powers = [] } = terms[dependent];
  const scarce = powers.findIndex((power, input) => power > 1 && countDistinct([x[input]], power + 1) <= power);
  if (scarce >= 0)
    return `\`${inputs[scarce].name}\` takes only ${countDistinct([x[scarce]], powers[scarce])} distinct values`;

  return `${identityOf(offered, dependent, 1e-8)} on every row, to rounding`;
}

/** A term as a sum of those before it. */
function identityOf({ design: { terms }, basis, factor }: Reduced, dependent: number, precision: number): string {
  const upper = plainTriangle(basis, factor.triangle);
  const parts = solveUpper(upper, column(upper, dependent).slice(0, dependent)).map((value, j) => ({
    value,
    text: terms[j].text,
    size: Math.abs(value) * norm(column(upper, j)),
  }));
  return `\`${unquoted(terms[dependent].text)} = ${sumText(parts, precision)}\``;
}

/** A sum to a relative precision, without the parts that are too small to show in it. */
function sumText(parts: { value: number; text: string; size: number }[], precision: number): string {
  const largest = Math.max(...parts.map(({ size }) => size));
  const digits = Math.min(15, Math.round(-Math.log10(precision)));
  const written = parts
    .filter(({ size }) => size > precision * largest)
    .map(({ value, text }) => {
      const factor = Number(value.toPrecision(digits));
      return text === "1"
        ? `${factor}`
        : Math.abs(factor) === 1
          ? `${factor < 0 ? "-" : ""}${text}`
          : `${factor}*${text}`;
    });
  return unquoted(written.join(" + ").replaceAll("+ -", "- ")) || "0";
}

function remedyOf({ terms }: Design, columns: number[], isByDegree: boolean, spec: FitSpec): Warning["remedy"] {
  const degree = columns.length - 1;
  if (isByDegree && !spec.terms) return { label: `Use degree ${degree}`, spec: { ...spec, model: `poly${degree}` } };
  return {
    label: "Keep the independent terms",
    spec: { ...omit(spec, "model"), terms: columns.map((j) => terms[j].text) },
  };
}

/** How many distinct points there are, counting no further than `limit`. */
function countDistinct(x: Float64Array[], limit: number): number {
  const seen: number[] = [];
  for (let row = 0; row < x[0].length && seen.length < limit; row++) {
    if (!seen.some((other) => x.every((values) => values[row] === values[other]))) seen.push(row);
  }
  return seen.length;
}
