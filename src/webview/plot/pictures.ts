// The main plot as a file.
import { applyPalette, GIFEncoder, quantize } from "gifenc";
import type { LossStep } from "../../fit/result";
import { formatNumber } from "../format";
import { result, series } from "../state/store";
import { sceneAt } from "./main-scene";
import { MARKERS, paintText } from "./marks";
import { PRINT_PALETTE, seriesColor } from "./palette";
import { steps, type Scene } from "./scene";
import { Stage } from "./stage";

/** 2400 × 1600 pixels: 20 cm wide at 300 dpi. */
const PNG = { width: 600, height: 400, pixelRatio: 4 };
const GIF = { width: 600, height: 400, pixelRatio: 1, frames: 60, delayMs: 80, lastDelayMs: 2000 };

function render(scene: Scene, { width, height, pixelRatio }: typeof PNG): ImageData {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true })!;
  const stage = new Stage(canvas, pixelRatio);
  stage.show(scene, PRINT_PALETTE);
  const image = context.getImageData(0, 0, canvas.width, canvas.height);
  stage.destroy();
  return image;
}

/** Adds lines of text to the right of the plot, where they cover no data. */
function withLegend(scene: Scene, lines: { text: string; color: string }[]): Scene {
  if (lines.length === 0) return scene;
  const own = scene.margin ?? 8;
  return {
    ...scene,
    margin: own + 110,
    paint(context, frame, palette) {
      scene.paint(context, frame, palette);
      const { right, top } = frame.area;
      lines.forEach(({ text, color }, i) => paintText(context, text, [right + own, top + 8 + 16 * i], color, "left"));
    },
  };
}

export async function pngOfPlot(): Promise<Uint8Array> {
  const legend = result.value!.series.flatMap(({ fit: { label } }, i) =>
    label === undefined
      ? []
      : { text: `${MARKERS[i % MARKERS.length]} ${label}`, color: seriesColor(PRINT_PALETTE, i) },
  );
  const image = render(withLegend(sceneAt(undefined)!, legend), PNG);
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")!.putImageData(image, 0, 0);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

export async function gifOfPlayback(): Promise<Uint8Array> {
  const history = series.value!.fit.loss.steps;
  const last = history.length - 1;
  const legend = ({ at, training }: LossStep): { text: string; color: string }[] =>
    [`iteration ${at}`, `loss ${formatNumber(training, 4)}`].map((text) => ({ text, color: PRINT_PALETTE.text }));
  // The scenes are made first, so that a refit during the encoding cannot change them.
  const scenes = steps(0, last, Math.min(last, GIF.frames))
    .map(Math.round)
    .map((step) => withLegend(sceneAt(step)!, legend(history[step])));

  const encoder = GIFEncoder();
  for (const scene of scenes) {
    const { data, width, height } = render(scene, GIF);
    const palette = quantize(data, 128);
    const delay = scene === scenes.at(-1) ? GIF.lastDelayMs : GIF.delayMs;
    encoder.writeFrame(applyPalette(data, palette), width, height, { palette, delay });
    await new Promise((resume) => setTimeout(resume));
  }
  encoder.finish();
  return encoder.bytes();
}
