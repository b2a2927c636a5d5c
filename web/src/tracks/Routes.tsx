import { useMemo } from "preact/hooks";
import { useLoad } from "../lib/async";
import { formatCount, plural } from "../lib/format";
import { integerParameter, setQuery, useQuery } from "../lib/router";
import { useDark } from "../lib/theme";
import type { Values } from "../settings/choices";
import { Facts } from "../ui/Facts";
import { Card } from "./Card";
import { describeRoute, looseGroup, routeGroups, spotGroups, withTrips } from "./routeScene";
import { Spells } from "./Spells";
import { TrackFrame, type TrackProps } from "./TrackFrame";
import { boxOf, TrackMap } from "./TrackMap";
import { figure, table } from "./tables";
import { formatDuration, formatLength } from "./words";

/** More lines than these are slow to draw, and say no more. */
const MOST = { routes: 500, trips: 1500, spots: 60 };
const NO_ROUTE = -1;

function Layer({ name, on, usual, title }: { name: string; on: boolean; usual: boolean; title: string }) {
  const toggle = () => setQuery({ [name]: on !== usual ? null : on ? "off" : "on" });
  return (
    <label class="checkbox floating streets-switch">
      <input type="checkbox" checked={on} onChange={toggle} />
      {title}
    </label>
  );
}

async function loadRoute(jobId: string, cluster: number | undefined, trip: number | undefined) {
  if (cluster === undefined) return undefined;
  const [routes, trips, chosen] = await Promise.all([
    table(jobId, "routes", { cluster }),
    table(jobId, "trips", { cluster }, { limit: MOST.trips }),
    trip === undefined ? undefined : table(jobId, "trips", { cluster, trip }),
  ]);
  return routes.items[0] && { route: routes.items[0], trips: trips.items, chosen: chosen?.items[0] };
}

export function Routes(props: TrackProps) {
  const { job, frame, marks } = props;
  const { summary } = frame;
  const query = useQuery();
  const dark = useDark();
  const [showsLoose, showsEnds] = [query.get("loose") !== "off", query.get("ends") === "on"];
  const trip = integerParameter(query, "trip");
  const directed = (job.request.space as Values).directed !== false;
  const selected = summary.clusters.find(({ key }) => key === marks.selected);

  const all = useLoad(
    () =>
      Promise.all([
        table(job.id, "routes", {}, { limit: MOST.routes }),
        table(job.id, "trips", { cluster: NO_ROUTE }, { limit: MOST.trips }),
        table(job.id, "ends", {}, { limit: MOST.spots }),
      ]),
    [job.id],
  );
  const [routes, loose, ends] = all.data ?? [];
  const opened = useLoad(() => loadRoute(job.id, selected?.id, trip), [selected?.id, trip]);
  const open = opened.data?.route.cluster === selected?.id ? opened.data : undefined;

  const { groups, fit } = useMemo(() => {
    const others = (routes?.items ?? []).filter(({ cluster }) => cluster !== open?.route.cluster);
    const rows = [...others, ...(open ? [open.route] : [])].sort((a, b) => a.cluster - b.cluster);
    const lines = routeGroups(frame, rows, directed, selected).map((group) =>
      open && group.cluster === selected ? withTrips(frame, group, open.trips, open.chosen, dark) : group,
    );
    const grey = looseGroup(frame, showsLoose ? (loose?.items ?? []) : []);
    const spots = spotGroups(frame, showsEnds ? (ends?.items ?? []) : [], dark);
    const fit = boxOf(routeGroups(frame, routes?.items ?? [], directed));
    return { groups: [...spots, ...lines, grey], fit };
  }, [frame, all.data, open, showsLoose, showsEnds, dark]);

  const cuts = [
    routes && routes.total > MOST.routes && `the ${MOST.routes} busiest routes`,
    showsLoose && loose && loose.total > MOST.trips && `${formatCount(MOST.trips)} of the other trips`,
    showsEnds && ends && ends.total > MOST.spots && `the ${MOST.spots} busiest starts and ends`,
  ].filter(Boolean);
  const { quick_min: quick = null, slow_min: slow = null, people = 1 } = open?.route ?? {};
  const spread = new Set([quick, slow].map(formatDuration));

  return (
    <TrackFrame
      {...props}
      error={props.error ?? all.error ?? opened.error}
      clusters={summary.clusters.map((each) => ({ ...each, size: figure(each, "trips") ?? 0 }))}
      listing={{ title: "Routes by trips", describe: describeRoute }}
    >
      <TrackMap {...props} loading={all.loading || opened.loading} groups={groups} fit={fit}>
        {loose && loose.total > 0 && (
          <Layer name="loose" on={showsLoose} usual title={`${plural(loose.total, "trip")} on no route`} />
        )}
        {ends && ends.total > 0 && <Layer name="ends" on={showsEnds} usual={false} title="Starts and ends" />}
        {cuts.length > 0 && <span class="hint thinned">Drawn: {cuts.join(", ")}.</span>}
      </TrackMap>
      {selected && (
        <div class="track-drawer route-drawer">
          <Card noun="route" cluster={selected} around={boxOf(groups.filter((g) => g.cluster === selected))}>
            <Facts
              facts={[
                ["Trips", formatCount(figure(selected, "trips") ?? 0)],
                ["Typical duration", formatDuration(figure(selected, "duration_min")) || "No times"],
                ["8 in 10 take", spread.size > 1 ? [...spread].join(" to ") : null],
                ["Length", formatLength(figure(selected, "length_m"))],
                ["People or vehicles", people > 1 ? formatCount(people) : null],
                ["Direction", directed ? "One way" : "Either way"],
              ]}
            />
            <Spells
              jobId={job.id}
              name="trips"
              title="Trips"
              where={{ cluster: selected.id }}
              named={Boolean(open?.trips.some(({ person }) => person))}
              isChosen={(row) => row.trip === trip}
              onChoose={(row) => setQuery({ trip: row.trip === trip ? null : row.trip })}
            />
          </Card>
        </div>
      )}
    </TrackFrame>
  );
}
