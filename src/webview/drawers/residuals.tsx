import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { formatNumber } from "../format";
import { drivingInput, paintLine } from "../plot/curves";
import { pointGestures } from "../plot/gestures";
import { Plot } from "../plot/plot";
import { scatterScene } from "../plot/scatter-scene";
import { widen } from "../plot/scene";
import { useAnswer } from "../state/answer";
import { ask } from "../state/connection";
import { fit, result } from "../state/store";
import { view } from "../state/view";

export function Residuals(): VNode {
  const isAgainstX = result.value!.projection === "data";
  const { x, logX } = isAgainstX ? view.value : {};
  const { value: scatter } = useAnswer(() => ask("scatter", "residual", { x, logX }), [x, logX]);
  const scene = useMemo(() => {
    const { output, statistics } = fit.value!;
    const across = isAgainstX ? drivingInput(fit.value!) : { ...output, name: `predicted ${output.name}` };
    return (
      scatter &&
      scatterScene({
        scatter: { ...scatter, y: widen(scatter.y, [-scatter.y.min, -scatter.y.max]) },
        x: across,
        y: { ...output, kind: "number", name: "residual" },
        viewport: { x, logX },
        summary: `Residuals against ${across.name}. The largest is ${formatNumber(statistics.largestResidual, 3)}.`,
        over: (context, frame, palette) => paintLine(context, frame, () => 0, { color: palette.curve, width: 1 }),
      })
    );
  }, [scatter, x, logX]);
  return scene ? <Plot name="residuals" scene={scene} gestures={pointGestures} /> : <div class="plot residuals" />;
}
