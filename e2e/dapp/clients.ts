// A payment and a signature through each of the usual libraries.
import { BrowserProvider } from 'ethers'
import { createWalletClient, custom } from 'viem'
import { mainnet } from 'viem/chains'
import { ether, FRIEND, USER } from '../support/addresses'

const payment = { to: FRIEND, value: ether(0.01) }
const viem = createWalletClient({ account: USER, chain: mainnet, transport: custom(window.ethereum) })
const signer = () => new BrowserProvider(window.ethereum).getSigner()

window.clients = {
  viem: {
    pay: () => viem.sendTransaction(payment),
    sign: () => viem.signMessage({ message: 'hello' }).catch((error) => error.name),
  },
  ethers: {
    pay: async () => (await (await signer()).sendTransaction(payment)).hash,
    sign: async () => (await signer()).signMessage('hello').catch((error) => error.code),
  },
}
