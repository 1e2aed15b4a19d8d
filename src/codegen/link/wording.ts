// What the editor and the command line both say about links.
import { decimal } from "../../formula/print";
import type { Link } from "./format";

const short = (value: number): string => decimal(Number(value.toPrecision(4)));

export const staleMessage = (name: string, { data }: Link): string =>
  `The data in ${data} have changed since ${name} was fitted.`;

export const refittedMessage = (name: string, link: Link, rmse: number, addedAs?: string): string =>
  (addedAs ? `Added the refit as ${addedAs}. ${name} is unchanged, and no longer linked.` : `Refitted ${name}.`) +
  ` The RMSE was ${short(link.rmse)} and is now ${short(rmse)}.`;

export const missingMessage = ({ data }: Link): string =>
  `There is no data file at ${data}. If it has moved, correct "data" in the link comment.`;

export const outsideMessage = ({ data }: Link): string =>
  `The link points to ${data}, which is outside the workspace, so it was not read.`;
