// What the scripts that run in every page may use of the engine. They must stay small.
export { bareMethod, methodKind } from '../request/methods'
