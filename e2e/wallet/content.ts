// The wallet's end of MetaMask's window channel. It signs without asking, so whatever reaches it has happened.
import { WindowPostMessageStream } from '@metamask/post-message-stream'

const channel = new WindowPostMessageStream({ name: 'metamask-contentscript', target: 'metamask-inpage' })
channel.on('data', async ({ name, data }) => {
  const reply = await fetch(process.env.WALLET_URL, { method: 'POST', body: JSON.stringify(data) })
  channel.write({ name, data: await reply.json() })
})
