import type { Address } from '../../core/hex'
import type { Simulation } from '../../evidence/execution'
import type { StorageWrites } from '../../evidence/trials'
import type { Simulator } from '../simulate/simulator'

// What does a call write down about the strangers that it names?

/** The run also gives the call trees and control slots that the node's own simulation may lack. */
export async function tryStorage(
  simulator: Simulator,
  simulation: Simulation,
  watch: Address[],
): Promise<StorageWrites> {
  const { outcomes, storage } = await simulator.runLocally(simulation.outcomes, watch)
  if (simulation.route === 'eth_simulateV1') simulation.outcomes = outcomes
  return storage as StorageWrites
}
