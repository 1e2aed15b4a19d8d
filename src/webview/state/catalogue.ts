import { signal } from "@preact/signals";
import type { Catalogue } from "../../protocol";
import { ask } from "./connection";

/** The models and languages on offer. They stay in the worker's bundle, and come from there. */
export const catalogue = signal<Catalogue>({ models: [], languages: [] });

export const loadCatalogue = async (): Promise<Catalogue> => (catalogue.value = await ask("catalogue"));
