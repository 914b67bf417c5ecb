declare const PLAINSIGN_ENGINE: string | undefined

/** A hash of the judging code and its tables, which the build puts in. Sources that are run unbuilt have none. */
export const ENGINE_ID = typeof PLAINSIGN_ENGINE === 'string' ? PLAINSIGN_ENGINE : undefined
