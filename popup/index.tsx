// esbuild bundles `app.tsx` first. See scripts/build-extension.ts.
import './style.css'
import '../.generated/app.js'
