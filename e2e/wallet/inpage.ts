import ObjectMultiplex from '@metamask/object-multiplex'
import { WindowPostMessageStream } from '@metamask/post-message-stream'
import { initializeProvider } from '@metamask/providers/initializeInpageProvider'

const channel = new WindowPostMessageStream({ name: 'metamask-inpage', target: 'metamask-contentscript' })
const streams = new ObjectMultiplex()
streams.pipe(channel).pipe(streams)

initializeProvider({
  connectionStream: streams.createStream('metamask-provider'),
  shouldSendMetadata: false,
  providerInfo: {
    uuid: '6f1d2c3e-8a4b-4c5d-9e6f-7a8b9c0d1e2f',
    name: 'Test Wallet',
    rdns: 'test.wallet',
    icon: 'data:image/svg+xml,%3Csvg xmlns="http://www.w3.org/2000/svg"/%3E',
  },
})
