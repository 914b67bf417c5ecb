import type { EVM } from '@ethereumjs/evm'

// The library does not export these types.
export type Handler = NonNullable<EVM['_opcodeMap'][number]>['opHandler']
export type RunState = Parameters<Handler>[0]
