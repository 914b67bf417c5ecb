import type { Address } from '../../core/hex'
import type { Simulation } from '../../evidence/execution'
import type { StorageWrites, Trial } from '../../evidence/trials'
import type { Simulator } from '../simulate/simulator'
import { trialOf } from './trial'

// What does a call write down about the strangers that it names?

/** The run also gives the call trees and control slots that the node's own simulation may lack. */
export function tryStorage(
  simulator: Simulator,
  simulation: Simulation,
  watch: Address[],
): Promise<Trial<StorageWrites>> {
  return trialOf(async (budget) => {
    budget.take('localSimulations')
    const { outcomes, storage } = await simulator.runLocally(simulation.outcomes, watch)
    if (simulation.route === 'eth_simulateV1') simulation.outcomes = outcomes
    return storage as StorageWrites
  })
}
