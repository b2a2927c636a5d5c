import type { ComponentChildren } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Job } from "../api/types";
import { useSize } from "../lib/size";
import type { Marks } from "../result/marks";
import { type Box, contains, type Projection } from "./geometry";
import { inSight } from "./labels";
import { SceneCanvas } from "./SceneCanvas";
import { type Group, type Hit, hitTest, type Scene } from "./scene";
import { Tooltip } from "./Tooltip";

/** A mark on the picture, in the units of the data. */
export interface Pin {
  position: [number, number];
  class: string;
  text?: string;
}

export interface Content {
  pins?: Pin[];
  job: Job;
  scene: Scene;
  marks: Marks;
}

/** What the map and the plot both take. */
export interface SurfaceProps {
  content: Content;
  /** The part to show, or null for all of the data. */
  box: Box | null;
  onMove(box: Box | null): void;
}

interface Props extends Content {
  /** One for each copy in sight: a map repeats the world. */
  projections: Projection[];
  /** What lies beneath, and takes drags and the wheel. */
  children: ComponentChildren;
}

const CLICK_SLACK_PX = 5;

/**
 * Draws the clusters over a map or a plot's grid, and answers the pointer. Marked clusters have
 * a canvas of their own above the faded rest, so that hovering redraws one cluster and not all.
 */
export function ClusterLayer({ job, scene, marks, pins = [], projections, children }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  const size = useSize(ref);
  const pressed = useRef<PointerEvent>(null);
  const [tip, setTip] = useState<{ hit: Hit; x: number; y: number; projections: Projection[] } | null>(null);
  const { hovered, selected } = marks;
  const marked = useMemo(() => {
    const isMarked = ({ cluster }: Group) => cluster && (cluster.key === hovered || cluster.key === selected);
    return scene.groups.some(isMarked) ? scene.groups.filter((each) => each.unfading || isMarked(each)) : [];
  }, [scene, hovered, selected]);

  const isOnControl = (event: Event) => (event.target as Element).closest("a, button, details") !== null;

  function probe(event: PointerEvent) {
    const { left = 0, top = 0 } = ref.current?.getBoundingClientRect() ?? {};
    const [x, y] = [event.clientX - left, event.clientY - top];
    const hit = hitTest(scene, projections, x, y);
    return hit && { hit, x, y, projections };
  }

  function point(event?: PointerEvent) {
    const found = event && event.buttons === 0 && !isOnControl(event) ? probe(event) : null;
    setTip(found);
    marks.hover(found?.hit.cluster?.key ?? null);
  }

  function release(event: PointerEvent) {
    const start = pressed.current;
    if (!start || start.pointerId !== event.pointerId || event.button !== 0 || isOnControl(event)) return;
    if (Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > CLICK_SLACK_PX) return;
    marks.select(probe(event)?.hit.cluster?.key ?? null);
  }

  // Sweeping the pointer across the picture should not make it blink, so only the list and a selection fade it.
  const faded = marked.length > 0 && (selected !== null || !tip);
  const shared = { scene, size, projections };
  return (
    <div
      ref={ref}
      class={tip ? "cluster-layer pointing" : "cluster-layer"}
      onPointerMove={point}
      onPointerLeave={() => point()}
      onPointerDown={(event) => {
        pressed.current = event;
      }}
      onPointerUp={release}
    >
      {children}
      <SceneCanvas class={faded ? "scene faded" : "scene"} groups={scene.groups} marked={false} {...shared} />
      <SceneCanvas class="scene" groups={marked} marked {...shared} />
      {projections.flatMap(({ x, y }) =>
        pins
          .map(({ position, ...pin }) => ({ ...pin, left: x(position[0]), top: y(position[1]) }))
          .filter(({ left, top }) => contains(inSight(size), left, top))
          .map(({ left, top, text, class: kind }, index) => (
            <span
              key={`${x(0)} ${index}`}
              class={`pin ${kind}`}
              style={{ left: `${left}px`, top: `${top}px` }}
            >
              {text}
            </span>
          )),
      )}
      {tip?.projections === projections && (
        <Tooltip job={job} hit={tip.hit} x={tip.x} y={tip.y} within={size} />
      )}
    </div>
  );
}
