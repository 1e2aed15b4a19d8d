import { signal } from "@preact/signals";

export interface Palette {
  background: string;
  text: string;
  muted: string;
  grid: string;
  points: string;
  curve: string;
  pinned: string;
  /** For several curves, each with a marker shape of its own too. */
  series: string[];
  font: string;
}

// Okabe and Ito's colours, which colour-blind people can tell apart.
const ON_LIGHT = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333"];
const ON_DARK = ["#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#f0e442", "#d55e00", "#dddddd"];

export const PRINT_PALETTE: Palette = {
  background: "#ffffff",
  text: "#111111",
  muted: "#555555",
  grid: "#e4e4e4",
  points: ON_LIGHT[0],
  curve: ON_LIGHT[1],
  pinned: ON_LIGHT[2],
  series: ON_LIGHT,
  font: "sans-serif",
};

function readTheme(): Palette {
  const style = getComputedStyle(document.body);
  const theme = (name: string): string => style.getPropertyValue(`--vscode-${name}`).trim();
  const isLight = document.body.dataset.vscodeThemeKind?.endsWith("light");
  const series = isLight ? ON_LIGHT : ON_DARK;
  return {
    background: theme("editor-background"),
    text: theme("foreground"),
    muted: theme("descriptionForeground"),
    grid: "#80808026",
    points: theme("charts-blue"),
    // Themes make this colour translucent, or leave it out.
    curve: `rgb(from ${theme("charts-orange") || series[1]} r g b / 1)`,
    pinned: theme("charts-purple"),
    series,
    font: theme("font-family"),
  };
}

export const palette = signal(readTheme());

// VS Code switches theme by rewriting the root element's style.
new MutationObserver(() => (palette.value = readTheme())).observe(document.documentElement, {
  attributeFilter: ["style"],
});

export const seriesColor = ({ series }: Palette, index: number): string => series[index % series.length];
