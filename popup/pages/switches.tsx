import type { Settings } from '../../background/settings'
import type { Switches } from '../../src/entries/pages'
import { Status, Toggle } from '../parts'
import { useSave } from './use-settings'

const SERVICES: Record<keyof Switches, [label: string, receives: string]> = {
  defaultRpcs: [
    'Public nodes, for chains with no RPC of yours',
    'They see your address and the request, as your wallet’s node does.',
  ],
  lists: [
    'Phishing, scam and sanctions lists (GitHub)',
    'Downloaded whole and searched here. Nothing about you is sent.',
  ],
  prices: ['Prices (DefiLlama)', 'It sees the addresses of the tokens in a request.'],
  sourcify: ['Contract source code (Sourcify)', 'It sees the addresses of unknown contracts.'],
  signatures: ['Function names (Sourcify)', 'It sees the hashes of unknown functions and events.'],
  descriptors: ['Publishers’ descriptions (GitHub)', 'It sees which app’s description is fetched.'],
}

/** Each service that is contacted, with what it sees and its switch. */
export function ServiceSwitches({ settings: { switches } }: { settings: Settings }) {
  const save = useSave((change: Partial<Switches>, now) => ({ switches: { ...now.switches, ...change } }))
  return (
    <div>
      {Object.entries(SERVICES).map(([name, [label, hint]]) => (
        <Toggle
          key={name}
          label={label}
          hint={hint}
          checked={switches[name as keyof Switches]}
          onChange={(on) => save.mutate({ [name]: on })}
        />
      ))}
      <Status of={save} />
    </div>
  )
}
