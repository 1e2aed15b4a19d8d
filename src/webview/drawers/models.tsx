import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Candidate } from "../../fit/result";
import { Link } from "../controls/fields";
import { formatNumber } from "../format";
import { lineOf, paintLine } from "../plot/curves";
import { palette } from "../plot/palette";
import { rangeAround, scaleOf } from "../plot/scene";
import { switchModel, takeCandidate } from "../state/models";
import { fit, ranking, result } from "../state/store";
import { view } from "../state/view";

const [WIDTH, HEIGHT] = [112, 48];
const PREVIEW_POINTS = 300;
const SHOWN = 16;

function Preview({ curve }: Candidate): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { logX, logY } = view.value;
  useLayoutEffect(() => {
    const { x, y, series } = result.value!.scatter;
    const context = canvas.current!.getContext("2d")!;
    const frame = {
      area: { left: 0, top: 0, right: WIDTH, bottom: HEIGHT, width: WIDTH, height: HEIGHT },
      x: scaleOf({ title: "", range: rangeAround(x, logX), isLog: logX }, 0, WIDTH),
      y: scaleOf({ title: "", range: rangeAround(y, logY, 0.1), isLog: logY }, HEIGHT, 0),
    };
    context.reset();
    context.scale(2, 2);
    context.fillStyle = palette.value.points;
    const { used } = series[0];
    for (let i = 0; i < used.x.length; i += Math.ceil(used.x.length / PREVIEW_POINTS)) {
      context.fillRect(frame.x.pixel(used.x[i]) - 1, frame.y.pixel(used.y[i]) - 1, 2, 2);
    }
    paintLine(context, frame, lineOf(curve), { color: palette.value.curve, width: 1.5 });
  }, [curve, palette.value, logX, logY]);
  return <canvas ref={canvas} width={2 * WIDTH} height={2 * HEIGHT} aria-hidden="true" />;
}

export function Models(): VNode {
  if (!ranking.value) {
    return (
      <p class="muted">
        <Link onClick={() => switchModel({ model: "auto" })}>Run Auto</Link> to rank the models that suit one input.
      </p>
    );
  }
  return (
    <ol class="ranking">
      {ranking.value.slice(0, SHOWN).map((candidate) => {
        const { model, deficit, setAside, curve } = candidate;
        return (
          <li key={model.id}>
            <button
              class="tool"
              aria-pressed={model.id === fit.value!.model.id}
              title={setAside}
              onClick={() => takeCandidate(candidate)}
            >
              <Preview {...candidate} />
              <span>{model.title}</span>
              <span class="muted">
                {setAside ? "set aside" : deficit === 0 ? "best" : `ΔBIC ${formatNumber(deficit, 2)}`} ·{" "}
                {curve.names.length} par.
              </span>
            </button>
          </li>
        );
      })}
    </ol>
  );
}
