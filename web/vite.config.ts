import { defineConfig } from "vite";

export default defineConfig({
  build: {
    outDir: "../api/parvi_api/static",
    emptyOutDir: true,
    // The content security policy refuses fonts in data: URLs.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    // MapLibre is one large chunk, fetched only when a map is shown.
    chunkSizeWarningLimit: 1500,
    license: { fileName: "assets/licenses.txt" },
    rolldownOptions: { input: ["index.html", "docs.html"] },
  },
  worker: { format: "es" },
});
