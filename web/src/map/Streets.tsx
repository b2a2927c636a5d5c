import { geography } from "../api";
import { useLoad } from "../lib/async";
import { createPreference, useStore } from "../lib/store";
import { IconButton } from "../ui/Icon";
import "./streets.css";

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

/** An offer until the user has answered it, and a plain switch after that. */
export function Streets() {
  const { host, styleUrl, undecided, set } = useStreets();
  if (!host) return null;
  const warning = `${host} then learns the area you view.`;
  if (!undecided) {
    return (
      <label class="checkbox floating streets-switch" title={warning}>
        <input
          type="checkbox"
          checked={Boolean(styleUrl)}
          onChange={(event) => set(event.currentTarget.checked)}
        />
        Streets
      </label>
    );
  }
  return (
    <div class="row floating streets-offer">
      <button type="button" class="button primary" onClick={() => set(true)}>
        Show streets
      </button>
      <p class="hint">{warning}</p>
      <IconButton icon="close" label="Stay offline" onClick={() => set(false)} />
    </div>
  );
}
