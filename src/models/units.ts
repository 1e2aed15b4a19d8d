/** A value in this unit is `value * factor + offset` in its quantity's first unit. */
export interface Unit {
  symbol: string;
  factor: number;
  offset: number;
  /** How a column's name or unit spells it, as one word. */
  spelling: RegExp;
}

export interface Quantity {
  name: string;
  /** Words by which a column's name gives the quantity away. */
  spelling: RegExp;
  units: Unit[];
  /** The likeliest unit of a column that names none. */
  likelyUnit(min: number, max: number): string;
}

const unit = (symbol: string, spelling: RegExp, factor: number, offset = 0): Unit => ({
  symbol,
  spelling,
  factor,
  offset,
});

const celsius = /^(°c|c|degc|celsius|centigrade)$/i;
const kelvin = /^(°?k|degk|kelvins?)$/i;
const fahrenheit = /^(°f|f|degf|fahrenheit)$/i;

export const temperature: Quantity = {
  name: "temperature",
  spelling: /^(T|[Tt]emp.*|TEMP.*|°[CF]|[Cc]elsius|[Kk]elvins?|[Ff]ahrenheit)$/,
  units: [unit("K", kelvin, 1), unit("°C", celsius, 1, 273.15), unit("°F", fahrenheit, 5 / 9, (459.67 * 5) / 9)],
  likelyUnit: (min) => (min < 170 ? "°C" : "K"),
};

/** Antoine's constants are tabulated for degrees Celsius. */
export const celsiusTemperature: Quantity = {
  ...temperature,
  units: [unit("°C", celsius, 1), unit("K", kelvin, 1, -273.15), unit("°F", fahrenheit, 5 / 9, (-32 * 5) / 9)],
};

export const resistance: Quantity = {
  name: "resistance",
  spelling: /^(r|rt|res|resist.*|ntc|thermistor|[km]?(ohms?|ω))$/i,
  units: [
    unit("Ω", /^(ohms?|ω)$/i, 1),
    unit("kΩ", /^k(ilo?)?(ohms?|ω)?$/i, 1e3),
    unit("MΩ", /^M(ega?)?([Oo]hms?|Ω)$/, 1e6),
  ],
  likelyUnit: (min, max) => (Math.sqrt(min * max) < 300 ? "kΩ" : "Ω"),
};

export const wavelength: Quantity = {
  name: "wavelength",
  spelling: /^(wavelength|lambda|λ|wl)$/i,
  units: [
    unit("µm", /^([uμ]m|microns?)$/i, 1),
    unit("nm", /^nm$/i, 1e-3),
    unit("Å", /^(å|angstroms?)$/i, 1e-4),
    unit("m", /^m$/, 1e6),
  ],
  likelyUnit: (min) => (min < 1e-3 ? "m" : min < 100 ? "µm" : min < 2000 ? "nm" : "Å"),
};
