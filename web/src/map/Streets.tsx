import { geography } from "../api";
import { useLoad } from "../lib/async";
import { createPreference, useStore } from "../lib/store";

/** Consent is given to one host. If the server is set to another, the user is asked again. */
const answer = createPreference<string>("streets");
const DECLINED = "no";

export function useStreets() {
  const basemap = useLoad(geography.basemap, []).data;
  const given = useStore(answer);
  const host = basemap?.streets_host;
  const answered = given === DECLINED || given === host;
  const on = basemap !== undefined && (answered ? given === host : basemap.streets_on);
  return {
    host,
    styleUrl: on ? basemap.streets_style_url : undefined,
    undecided: Boolean(host) && !answered && !on,
    set: (wanted: boolean) => answer.set(wanted && host ? host : DECLINED),
  };
}

export function StreetsSwitch() {
  const { host, styleUrl, undecided, set } = useStreets();
  if (!host || undecided) return null;
  return (
    <label
      class="checkbox floating"
      title={`Streets come from ${host}, which learns the area that you view.`}
    >
      <input
        type="checkbox"
        checked={Boolean(styleUrl)}
        onChange={(event) => set(event.currentTarget.checked)}
      />
      Streets
    </label>
  );
}

export function StreetsOffer() {
  const { host, undecided, set } = useStreets();
  if (!undecided) return null;
  return (
    <div class="streets-offer floating">
      <p>
        Streets come from {host}, which then learns the area that you view.{" "}
        <span class="wide-only">Your data stay here.</span>
      </p>
      <button type="button" class="button primary" onClick={() => set(true)}>
        Show streets
      </button>
      <button type="button" class="button quiet" onClick={() => set(false)}>
        No thanks
      </button>
    </div>
  );
}
