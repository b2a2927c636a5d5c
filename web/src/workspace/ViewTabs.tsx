import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { setQuery } from "../lib/router";

/** One thing that the stage can show. Its `name` goes in the URL. */
export interface View {
  name: string;
  title: string;
  content: ComponentChildren;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function ViewTabs({ views, current }: { views: View[]; current: View }) {
  const ref = useRef<HTMLDivElement>(null);
  const at = views.indexOf(current);
  const show = (view?: View) => view && setQuery({ view: view === views[0] ? null : view.name });

  useLayoutEffect(() => {
    const tab = ref.current?.children[at] as HTMLElement | undefined;
    if (ref.current?.contains(document.activeElement)) tab?.focus();
    tab?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [at]);

  function onKeyDown({ key }: KeyboardEvent) {
    const step = STEPS[key];
    if (step) show(views.at((at + step) % views.length));
  }

  return (
    <div ref={ref} class="view-tabs" role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
      {views.map((view) => (
        <button
          key={view.name}
          type="button"
          role="tab"
          aria-selected={view === current}
          tabIndex={view === current ? 0 : -1}
          onClick={() => show(view)}
        >
          {view.title}
        </button>
      ))}
    </div>
  );
}
