import { says } from './clauses'
import type { IntentStep, Token } from './types'

/** What a step comes to once its amounts and assets are known, where that is not what its verb said. */
export function refined(step: IntentStep, tokens: Token[]): IntentStep[] {
  const { operation, pay, get, parties } = step
  const [paid, got] = [pay[0]?.name, get[0]?.name]
  const amount = pay[0]?.quantity?.value?.digits
  if (operation === 'approve' && amount === 0n) return [{ ...step, operation: 'revoke' }]
  if (operation === 'revoke' && amount && says(tokens, /^(lower|reduce|decrease|cut)$/))
    return [{ ...step, operation: 'approve' }]
  // The coin and its wrapped form match each other, so only the operation can tell the two directions apart.
  if (operation === 'swap' && paid?.assets.includes('native') && got?.label === `W${paid.label}`)
    return [{ ...step, operation: 'wrap' }]
  if (operation === 'swap' && got?.assets.includes('native') && paid?.label === `W${got.label}`)
    return [{ ...step, operation: 'unwrap' }]
  return operation === 'send' && parties.length > 1 && says(tokens, /^each$/)
    ? parties.map((party) => ({ ...step, parties: [party] }))
    : [step]
}
