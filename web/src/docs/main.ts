import type { SwaggerUIBundle as Bundle } from "swagger-ui-dist";
import "swagger-ui-dist/swagger-ui.css";
import bundleUrl from "swagger-ui-dist/swagger-ui-bundle.js?url";

declare const SwaggerUIBundle: typeof Bundle;

// The bundle is already minified. Copying it, instead of importing it, keeps the build quick.
const script = document.createElement("script");
script.src = bundleUrl;
script.onload = () => SwaggerUIBundle({ url: "/api/v1/openapi.json", dom_id: "#docs", validatorUrl: null });
document.head.append(script);
