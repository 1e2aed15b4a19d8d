import { Chart, LinearScale, LineController, LogarithmicScale, type Plugin } from "chart.js";
import { axisOptions } from "./axes";
import type { Palette } from "./palette";
import { scaleOf, type Frame, type Scene, type SceneAxis } from "./scene";

Chart.register(LinearScale, LogarithmicScale, LineController);

const UNIT_AXIS: SceneAxis = { title: "", range: [0, 1] };

/**
 * A canvas that shows scenes. chart.js lays out the axes and follows the canvas's size. The scene paints its own marks,
 * because chart.js is slow on many points and drops those that a log axis cannot hold.
 */
export class Stage {
  frame?: Frame;
  private shown?: { scene: Scene; palette: Palette };
  private readonly chart: Chart;

  /** With a pixel ratio, the canvas keeps its own size. */
  constructor(canvas: HTMLCanvasElement, pixelRatio?: number) {
    const painter: Plugin = { id: "scene", beforeDraw: () => this.clear(), afterDraw: () => this.paint() };
    this.chart = new Chart(canvas, {
      type: "line",
      data: { datasets: [] },
      options: {
        animation: false,
        events: [],
        responsive: pixelRatio === undefined,
        maintainAspectRatio: false,
        devicePixelRatio: pixelRatio,
      },
      plugins: [painter],
    });
  }

  show(scene: Scene, palette: Palette): void {
    this.shown = { scene, palette };
    const { axes, margin = 8 } = scene;
    const hidden = { type: "linear", display: false } as const;
    this.chart.options.layout = { padding: { top: 4, right: margin } };
    this.chart.options.scales = axes
      ? { x: axisOptions(axes.x, palette, axes.y), y: axisOptions(axes.y, palette, axes.x) }
      : { x: hidden, y: hidden };
    this.chart.update();
  }

  destroy(): void {
    this.chart.destroy();
  }

  private clear(): void {
    if (!this.shown) return;
    const { ctx, width, height } = this.chart;
    ctx.fillStyle = this.shown.palette.background;
    ctx.fillRect(0, 0, width, height);
  }

  private paint(): void {
    if (!this.shown) return;
    const { scene, palette } = this.shown;
    const { ctx, chartArea: area } = this.chart;
    const { x, y } = scene.axes ?? { x: UNIT_AXIS, y: UNIT_AXIS };
    this.frame = { area, x: scaleOf(x, area.left, area.right), y: scaleOf(y, area.bottom, area.top) };
    ctx.save();
    ctx.font = `11px ${palette.font}`;
    scene.paint(ctx, this.frame, palette);
    ctx.restore();
  }
}
