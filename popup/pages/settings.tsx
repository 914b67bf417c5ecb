import { formatUnits } from 'viem'
import type { Settings } from '../../background/settings'
import { chainById, hostOfUrl, readTypedAddress } from '../../src/entries/pages'
import { Status, Toggle } from '../parts'
import { call } from '../worker'
import { Form, Removable, type Row } from './forms'
import { Section } from './page'
import { addContact, addNode, editLimits, modelToTry, readChain, setModel, trustSpender } from './settings-edits'
import { ServiceSwitches } from './switches'
import { useSave, useSettings } from './use-settings'

function Behaviour({ settings }: { settings: Settings }) {
  const save = useSave((change: Partial<Settings>, now) => ({ ...change, limits: { ...now.limits, ...change.limits } }))
  const { limits } = settings
  return (
    <Section title="Reviews">
      <div>
        <Toggle
          label="Strict mode"
          hint="A critical failure cannot be overridden, nor the intent changed after one."
          checked={settings.strict}
          onChange={(strict) => save.mutate({ strict })}
        />
        <Toggle
          label="Reject critical failures automatically"
          hint="The page shows a notice of why."
          checked={settings.rejectCritical}
          onChange={(rejectCritical) => save.mutate({ rejectCritical })}
        />
        <Toggle
          label="Quiet mode"
          hint="A clear request goes on to your wallet with a small notice, and a receipt."
          checked={settings.quiet}
          onChange={(quiet) => save.mutate({ quiet })}
        />
        <Toggle
          label="Warn of every unlimited approval"
          checked={Boolean(limits.noUnlimitedApprovals)}
          onChange={(on) => save.mutate({ limits: { noUnlimitedApprovals: on } })}
        />
        <Status of={save} />
      </div>
      <Form
        action="Save limits"
        fields={[
          [
            'slippage',
            'Most slippage, in %',
            limits.slippageBps === undefined ? '' : formatUnits(BigInt(limits.slippageBps), 2),
          ],
          ['fee', 'Most network fee, in the chain’s coin', limits.fee && formatUnits(BigInt(limits.fee), 18)],
        ]}
        change={editLimits}
      />
    </Section>
  )
}

function People({ settings: { contacts, trustedSpenders, paused } }: { settings: Settings }) {
  const code = (address: string) => <span className="muted block font-mono text-xs">{address}</span>
  const others = (now: Settings, address: string) => now.contacts.filter((contact) => contact.address !== address)
  return (
    <>
      <Section title="Contacts">
        <p className="muted">
          Name them in what you type. People you have paid are added too, only so that look-alike addresses stand out.
        </p>
        <Removable
          rows={contacts.map(({ name, address }) => [
            address,
            <>
              <span className="font-medium">{name}</span> {code(address)}
            </>,
            (now) => ({ contacts: others(now, address) }),
          ])}
        />
        <Form
          action="Add contact"
          fields={[
            ['name', 'Name'],
            ['address', 'Address'],
          ]}
          change={addContact}
        />
      </Section>
      <Section title="Trusted spenders">
        <p className="muted">
          These contracts may be given an unlimited approval with no warning, unless you have asked to be warned of
          every one.
        </p>
        <Removable
          rows={trustedSpenders.map((address) => [
            address,
            code(address),
            (now) => ({ trustedSpenders: now.trustedSpenders.filter((other) => other !== address) }),
          ])}
        />
        <Form
          action="Trust"
          fields={[['address', 'Contract address']]}
          change={trustSpender}
          trial={async ({ address = '' }) => ({
            bareOn: (await call('chainsWithoutCode', readTypedAddress(address))).join(' or '),
          })}
        />
      </Section>
      {paused.length > 0 && (
        <Section title="Paused sites">
          <Removable
            rows={paused.map((site) => [
              site,
              site,
              (now) => ({ paused: now.paused.filter((other) => other !== site) }),
            ])}
          />
        </Section>
      )}
    </>
  )
}

function Connections({ settings }: { settings: Settings }) {
  const { rpc, model, etherscanKey } = settings
  const own = typeof model === 'object' ? model : undefined
  const chooseBrowserModel = useSave(
    (_: object) => ({ model: 'browser', said: 'The model answers. Saved.' }),
    () => call('testModel', 'browser').then(() => ({})),
  )
  const rpcRows = Object.entries(rpc).map(
    ([id, url]): Row => [
      chainById(Number(id)).name,
      `${chainById(Number(id)).name}: ${hostOfUrl(url)}`,
      ({ rpc: { [Number(id)]: _, ...rest } }) => ({ rpc: rest }),
    ],
  )
  return (
    <>
      <Section title="Your own nodes">
        <p className="muted">A chain with an RPC here never uses a public node.</p>
        <Removable rows={rpcRows} />
        <Form
          action="Test and add"
          fields={[
            ['chain', 'Chain id', '1'],
            ['url', 'RPC URL'],
          ]}
          change={addNode}
          trial={({ chain, url = '' }) => call('testRpc', readChain(chain), url)}
        />
      </Section>
      <Section title="Model (optional)">
        <p className="muted">
          It sees what you type and the request’s amounts and names. It can reword and object, but never clear a
          request.
        </p>
        <Removable rows={model ? [['the model', own?.name ?? 'The browser’s model', () => ({ model: null })]] : []} />
        <Form
          action="Test and save"
          fields={[
            ['baseURL', 'Base URL', own?.baseURL],
            ['name', 'Model name', own?.name],
            ['apiKey', 'API key', own?.apiKey, 'password'],
          ]}
          change={setModel}
          trial={(values) => call('testModel', modelToTry(values, model)).then(() => values)}
        />
        <button type="button" className="link py-1" onClick={() => chooseBrowserModel.mutate({})}>
          Use the browser’s own model
        </button>
        <Status of={chooseBrowserModel} />
      </Section>
      <Section title="Look-ups">
        <ServiceSwitches settings={settings} />
        <Form
          action="Save key"
          fields={[['key', 'Etherscan key (it sees the addresses of unknown contracts)', etherscanKey, 'password']]}
          change={({ key }) => ({ etherscanKey: key, said: key ? 'Saved the key.' : 'Saved: no key.' })}
        />
      </Section>
    </>
  )
}

export function SettingsPage() {
  const settings = useSettings()
  return (
    settings && (
      <>
        <Behaviour settings={settings} />
        <People settings={settings} />
        <Connections settings={settings} />
      </>
    )
  )
}
