import { calldata, USDC, V2_ROUTER, WETH } from '../support/addresses'
import { SCENES } from './scenes'

const wallet = (method, ...params) => window.ethereum.request({ method, params })

/** The least ETH to accept: the pool's quote less 0.3%. */
async function quote(amount) {
  const amounts = await wallet(
    'eth_call',
    { to: V2_ROUTER, data: calldata('getAmountsOut(uint256,address[])', amount, [USDC, WETH]) },
    'latest',
  )
  return (BigInt(`0x${amounts.slice(-64)}`) * 997n) / 1000n
}

for (const { id, title, text, button, request } of SCENES) {
  const card = document.querySelector('template').content.firstElementChild.cloneNode(true)
  const [heading, description, trigger, result] = card.children
  ;[card.id, heading.textContent, description.textContent, trigger.textContent] = [id, title, text, button]
  trigger.onclick = async () => {
    result.textContent = 'Waiting for you…'
    try {
      const soon = BigInt((await wallet('eth_getBlockByNumber', 'pending', false)).timestamp) + 1200n
      const reply = await window.ethereum.request(await request({ quote, soon, safe: document.body.dataset.safe }))
      result.textContent = `Done: ${reply.id ?? reply}`
    } catch ({ code, message }) {
      result.textContent = `Error ${code}: ${message}`
    }
  }
  document.querySelector('main').append(card)
}
