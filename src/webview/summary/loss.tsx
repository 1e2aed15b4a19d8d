import { Chart, LineElement, PointElement, Tooltip, type ChartDataset, type ChartOptions } from "chart.js";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { LossHistory } from "../../fit/result";
import { formatNumber } from "../format";
import { axisOptions } from "../plot/axes";
import { palette, type Palette } from "../plot/palette";
import { rangeAround, type SceneAxis } from "../plot/scene";
import { adopt, fit } from "../state/store";
import { playhead } from "../state/view";
import { Playback } from "./playback";

Chart.register(LineElement, PointElement, Tooltip);

const NOUNS: Record<LossHistory["by"], string> = {
  iteration: "iteration",
  degree: "degree",
  strength: "penalty",
  terms: "number of terms",
  candidate: "candidate",
};

/** A log axis where the values span decades, unless one is zero: chart.js would drop it. */
function axisFor(values: number[], mayBeLog: boolean): SceneAxis {
  const [min, max] = [Math.min(...values), Math.max(...values)];
  const isLog = mayBeLog && min > 0 && max / min > 10;
  return { title: "", isLog, range: rangeAround({ min, max, minPositive: min }, isLog, 0.08) };
}

function datasets({ steps, by }: LossHistory, marked: number, colors: Palette): ChartDataset<"line">[] {
  const kinds = [
    ["training", colors.points],
    ["validation", colors.curve],
  ] as const;
  return kinds
    .filter(([kind]) => steps.some((step) => step[kind] !== undefined))
    .map(([kind, color]) => ({
      label: kind,
      data: steps.map((step) => ({ x: step.at, y: step[kind] ?? NaN })),
      borderColor: color,
      backgroundColor: color,
      hoverBorderColor: color,
      hoverBackgroundColor: color,
      borderWidth: 1.5,
      borderJoinStyle: "round",
      borderDash: kind === "validation" ? [4, 2] : [],
      showLine: by !== "candidate",
      pointRadius: steps.map((_, index) => (index === marked ? 4.5 : steps.length <= 32 ? 1.5 : 0)),
    }));
}

function chartOptions({ steps, by }: LossHistory, colors: Palette): ChartOptions<"line"> {
  const losses = steps.flatMap(({ training, validation }) => [training, validation ?? training]);
  const x = axisOptions(
    axisFor(
      steps.map(({ at }) => at),
      by === "strength",
    ),
    colors,
  );
  if (by === "candidate") {
    x.afterBuildTicks = (scale) => (scale.ticks = steps.map(({ at, label }) => ({ value: at, label })));
  } else if (by !== "strength") {
    x.beforeTickToLabelConversion = (scale) =>
      (scale.ticks = scale.ticks.filter(({ value }) => Number.isInteger(value)));
  }
  return {
    animation: false,
    maintainAspectRatio: false,
    interaction: { mode: "index", intersect: false },
    scales: { x, y: axisOptions(axisFor(losses, true), colors) },
    onHover: (_, [point], chart) => (chart.canvas.style.cursor = point && steps[point.index].spec ? "pointer" : ""),
    onClick(_, [point]) {
      const step = point && steps[point.index];
      if (step?.spec) adopt(step.spec);
      else if (step?.values) playhead.value = point.index;
    },
    plugins: {
      tooltip: {
        displayColors: false,
        callbacks: {
          title: ([{ dataIndex }]) => steps[dataIndex].label ?? `${NOUNS[by]} ${formatNumber(steps[dataIndex].at, 7)}`,
          label: ({ dataset, parsed }) => `${dataset.label} ${formatNumber(parsed.y ?? undefined, 4)}`,
          footer: ([{ dataIndex }]) => (steps[dataIndex].spec ? "Click to use" : ""),
        },
      },
    },
  };
}

function describe({ steps, by, chosen }: LossHistory): string {
  const [first, taken] = [steps[0], steps[chosen]].map(
    ({ at, label, training }) => `${formatNumber(training, 3)} at ${label ?? `${NOUNS[by]} ${formatNumber(at)}`}`,
  );
  return `Loss by ${NOUNS[by]}: it starts at ${first}, and the fit has ${taken}.`;
}

export function Loss(): VNode {
  const { loss } = fit.value!;
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart<"line"> | undefined>(undefined);

  useLayoutEffect(() => {
    chart.current = new Chart(canvas.current!, {
      type: "line",
      data: { datasets: [] },
      options: chartOptions(loss, palette.value),
    });
    return () => chart.current?.destroy();
  }, []);
  useLayoutEffect(() => {
    chart.current!.data.datasets = datasets(loss, playhead.value ?? loss.chosen, palette.value);
    chart.current!.options = chartOptions(loss, palette.value);
    chart.current!.update();
  }, [loss, palette.value, playhead.value]);

  return (
    <section class="loss" aria-label="Loss">
      <div class="row heading">
        <span title="Loss is SSE/(2n)">Loss by {NOUNS[loss.by]}</span>
        <span class="spacer" />
        {loss.steps.some(({ validation }) => validation !== undefined) && (
          <>
            <span class="key training">training</span>
            <span class="key validation">validation</span>
          </>
        )}
      </div>
      <div class="plot">
        <canvas ref={canvas} role="img" aria-label={describe(loss)} />
      </div>
      {canPlay(loss) && <Playback steps={loss.steps} />}
    </section>
  );
}

export const canPlay = ({ steps }: LossHistory): boolean => steps.length > 1 && steps[0].values !== undefined;
