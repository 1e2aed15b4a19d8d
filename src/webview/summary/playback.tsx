import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { LossStep } from "../../fit/result";
import { IconButton } from "../controls/fields";
import { playhead } from "../state/view";

/** A run takes about this long to play, within the limits of one frame's time. */
const PLAY_MS = 6000;
const [SHORTEST_FRAME_MS, LONGEST_FRAME_MS] = [40, 500];

export function Playback({ steps }: { steps: LossStep[] }): VNode {
  const [isPlaying, setPlaying] = useState(false);
  const last = steps.length - 1;
  const step = playhead.value ?? last;
  const goTo = (next: number): void => void (playhead.value = next < last ? Math.max(0, next) : undefined);
  const seek = (next: number): void => {
    setPlaying(false);
    goTo(next);
  };

  useEffect(() => {
    if (!isPlaying) return undefined;
    if (playhead.value === undefined) return setPlaying(false);
    const delay = Math.max(SHORTEST_FRAME_MS, Math.min(LONGEST_FRAME_MS, PLAY_MS / last));
    const timer = setTimeout(() => goTo(step + Math.max(1, Math.round((last * delay) / PLAY_MS))), delay);
    return () => clearTimeout(timer);
  }, [isPlaying, playhead.value]);

  function playOrPause(): void {
    if (!isPlaying && step === last) goTo(0);
    setPlaying(!isPlaying);
  }

  return (
    <div class="row tight playback">
      <IconButton
        icon={isPlaying ? "debug-pause" : "play"}
        title={isPlaying ? "Pause" : "Play the iterations"}
        onClick={playOrPause}
      />
      <IconButton icon="chevron-left" title="Step back" onClick={() => seek(step - 1)} />
      <input
        type="range"
        aria-label="Iteration"
        aria-valuetext={String(steps[step].at)}
        max={last}
        value={step}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <IconButton icon="chevron-right" title="Step forward" onClick={() => seek(step + 1)} />
      <output class="muted" aria-live="off">
        {steps[step].at.toLocaleString("en")}
      </output>
    </div>
  );
}
