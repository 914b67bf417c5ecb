import { LIMITS } from '../../../core/limits'

const LONGEST_TURN_MS = 50

const pastLimit = (milliseconds: number) => new Error(`it ran past the limit of ${milliseconds / 1000} seconds`)

/** The time that one run of the built-in EVM may take. The EVM shares its thread with every other review. */
export class TimeBudget {
  private readonly start: number
  private turnStart: number
  /** Milliseconds spent waiting for the node, which do not count as the EVM's own time. */
  private waited = 0

  constructor(private readonly now: () => number) {
    this.start = this.turnStart = now()
  }

  /** Throws once the time is used up. Returns a pause to wait for, if other work is due its turn. */
  spend(): Promise<void> | undefined {
    const now = this.now()
    if (now - this.start - this.waited > LIMITS.localEvmMilliseconds) throw pastLimit(LIMITS.localEvmMilliseconds)
    if (now - this.turnStart < LONGEST_TURN_MS) return undefined
    return new Promise((resume) => setTimeout(resume)).then(() => {
      this.turnStart = this.now()
    })
  }

  async waitFor<T>(read: Promise<T>): Promise<T> {
    const before = this.now()
    const value = await read
    const after = this.now()
    this.waited += after - before
    this.turnStart += after - before
    if (after - this.start > LIMITS.localEvmWithReadsMilliseconds) throw pastLimit(LIMITS.localEvmWithReadsMilliseconds)
    return value
  }
}
