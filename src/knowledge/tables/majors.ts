import { MAJOR_TOKENS } from '../major-tokens'

export const majorLines = (chainId: number): string[] => MAJOR_TOKENS[chainId]?.trim().split('\n') ?? []
