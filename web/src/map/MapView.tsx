import { useEffect } from "preact/hooks";
import { ClusterLayer, type SurfaceProps } from "../picture/ClusterLayer";
import { ZoomButtons } from "../picture/ZoomButtons";
import { Alert } from "../ui/Status";
import { keepClear } from "./offline";
import { useMap } from "./useMap";

export function MapView({ content, ...camera }: SurfaceProps & { onUnavailable(): void }) {
  const { ref, map, projections, problem, zoomBy } = useMap({ ...camera, bounds: content.scene.view.bounds });
  useEffect(() => map && keepClear(map, content.scene), [map, content.scene]);

  return (
    <>
      <ClusterLayer {...content} projections={projections}>
        <div ref={ref} class="basemap" />
      </ClusterLayer>
      <ZoomButtons onZoom={zoomBy} onFit={() => camera.onMove(null)} />
      <Alert message={problem} />
    </>
  );
}
