import { effect, signal, type ReadonlySignal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { result } from "./store";

/**
 * The worker's answer to a question that depends on signals. One question is in flight at a time and only the latest
 * waits, so a drag never builds a queue. An answer about an older result is withdrawn.
 */
export function liveAnswer<T>(prepare: () => (() => Promise<T>) | undefined): ReadonlySignal<T | undefined> {
  const answer = signal<T>();
  let next: (() => Promise<T>) | undefined;
  let isAsking = false;
  let era = 0;

  async function drain(): Promise<void> {
    isAsking = true;
    while (next) {
      const [question, askedIn] = [next, era];
      next = undefined;
      const value = await question().catch(() => undefined);
      if (askedIn === era) answer.value = value;
    }
    isAsking = false;
  }

  let answeredFor = result.peek();
  effect(() => {
    next = result.value && prepare();
    if (!next || result.value !== answeredFor) {
      era++;
      answer.value = undefined;
    }
    answeredFor = result.value;
    if (!isAsking) void drain();
  });
  return answer;
}

/** Asks again whenever the result or an input changes. */
export function useAnswer<T>(question: () => Promise<T> | undefined, inputs: unknown[]): { value?: T; error?: string } {
  const [answer, setAnswer] = useState<{ value?: T; error?: string }>({});
  useEffect(() => {
    let isCurrent = true;
    Promise.resolve(question())
      .then(
        (value) => ({ value }),
        (error: Error) => ({ error: error.message }),
      )
      .then((next) => isCurrent && setAnswer(next));
    return () => void (isCurrent = false);
  }, [result.value, ...inputs]);
  return answer;
}
