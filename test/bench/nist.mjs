// Reads a file of NIST's Statistical Reference Datasets for linear or nonlinear regression.

const fields = (line) => line.trim().split(/\s+/);

/** A nonlinear model, in the file's Fortran-like notation, as a formula. */
function formulaIn(text) {
  const [, formula] = /^\s+((?:y|log\[y\])\s+=[^]*?)\+\s+e\s*$/m.exec(text.slice(text.indexOf("Model:")));
  return formula.replaceAll("[", "(").replaceAll("]", ")").replaceAll("arctan", "atan").replace(/\s+/g, " ");
}

/** A linear model is a polynomial in one input or a plane in several. B0 is its constant, if it has one. */
function linearModel(inputs, parameters) {
  if (parameters[0].name !== "B0") return { terms: inputs };
  return inputs.length > 1 ? { terms: ["1", ...inputs] } : { model: `poly${parameters.length - 1}` };
}

export function readNist(text) {
  const lines = text.split(/\r?\n/);
  const [first, last] = /Data\s+\(lines (\d+) to\s+(\d+)\)/.exec(text).slice(1).map(Number);
  const rows = lines.slice(first - 1, last).map(fields);
  const inputs = rows[0].length === 2 ? ["x"] : rows[0].slice(1).map((_, index) => `x${index + 1}`);

  // "b1 = start start value error" in a nonlinear file, "B1 value error" in a linear one.
  const parameters = lines
    .filter((line) => /^\s+(b\d+ =|B\d+ )\s*[-\d]/.test(line))
    .map((line) => {
      const [name, ...rest] = fields(line.replace("=", ""));
      const numbers = rest.map(Number);
      return { name, starts: numbers.slice(0, -2), value: numbers.at(-2), standardError: numbers.at(-1) };
    });

  const model = parameters[0].starts.length > 0 ? { formula: formulaIn(text) } : linearModel(inputs, parameters);
  return { csv: [["y", ...inputs], ...rows].join("\n"), spec: { x: inputs, y: ["y"], ...model }, parameters };
}
