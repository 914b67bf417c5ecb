// Plasmo's bundler breaks viem and zod in a worker, so esbuild bundles `worker.ts` first. See scripts/build-extension.ts.
import '../.generated/worker.js'
