// A payment and a signature through each of the usual libraries.
import { connect, createConfig, sendTransaction, signMessage } from '@wagmi/core'
import { BrowserProvider } from 'ethers'
import { createWalletClient, custom } from 'viem'
import { mainnet } from 'viem/chains'
import { ether, FRIEND, USER } from '../support/addresses'

const payment = { to: FRIEND, value: ether(0.01) }
const viem = createWalletClient({ account: USER, chain: mainnet, transport: custom(window.ethereum) })
const signer = () => new BrowserProvider(window.ethereum).getSigner()
const wagmi = createConfig({ chains: [mainnet], transports: { 1: custom(window.ethereum) }, storage: null })

/** wagmi finds the wallet by its EIP-6963 announcement. */
async function connected() {
  if (wagmi.state.status !== 'connected') await connect(wagmi, { connector: wagmi.connectors[0] })
  return wagmi
}

window.clients = {
  viem: {
    pay: () => viem.sendTransaction(payment),
    sign: () => viem.signMessage({ message: 'hello' }).catch((error) => error.name),
  },
  ethers: {
    pay: async () => (await (await signer()).sendTransaction(payment)).hash,
    sign: async () => (await signer()).signMessage('hello').catch((error) => error.code),
  },
  wagmi: {
    pay: async () => sendTransaction(await connected(), payment),
    sign: async () => signMessage(await connected(), { message: 'hello' }).catch((error) => error.name),
  },
}
