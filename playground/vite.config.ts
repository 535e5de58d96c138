import { defineConfig } from "vite";

export default defineConfig({
  // The page works from any folder of any server.
  base: "./",
  // Its security policy allows no data: addresses. Most of its one large script is three.js.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
  worker: { format: "es" },
  preview: { host: "127.0.0.1" },
});
