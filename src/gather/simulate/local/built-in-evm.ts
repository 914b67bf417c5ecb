// What needs @ethereumjs, which is large. It is loaded when first used.
export { runLocally } from './run-locally'
export { Sandbox } from './sandbox'
