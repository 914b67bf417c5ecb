/** Each request of a soak differs in its text or its value. */
export const keyOf = ({ params: [first] }) => first.value ?? first

/** Holds what the sites, the wallets and the history each saw against what the user chose. */
export async function auditSoak(browser, sites, { requests, approves, strayWindows }) {
  const { rows, unsaved } = await browser.call('history', { limit: Number.MAX_SAFE_INTEGER })
  const kept = []
  for (const { id } of rows) {
    const receipt = await browser.call('receipt', id)
    const { verified } = await browser.call('verify', receipt)
    kept.push({ id, key: keyOf(receipt.request), chainId: receipt.request.chainId, choice: receipt.choice, verified })
  }
  const reached = sites.flatMap(({ wallet }) => wallet.received.map(keyOf))
  const approved = kept.filter(({ id }) => approves.get(id)).map(({ key }) => key)
  const live = requests.filter(({ answer }) => !answer?.pageGone)
  const receiptsOf = ({ key }) => kept.filter((receipt) => receipt.key === key)
  const isRejected = ({ answer }) => answer?.error?.code === 4001
  const countOf = (items, isBroken) => items.filter(isBroken).length
  return {
    done: {
      requests: requests.length,
      'from tabs that stayed open': live.length,
      'reached the wallet': reached.length,
      'chains with receipts': new Set(kept.map(({ chainId }) => chainId)).size,
      receipts: kept.length,
    },
    broken: {
      unanswered: countOf(live, ({ answer }) => !answer),
      'answered otherwise than the wallet did': countOf(
        live,
        (made) => isRejected(made) === reached.includes(made.key),
      ),
      'reached the wallet without approval': countOf(reached, (key) => !approved.includes(key)),
      'reached the wallet twice': reached.length - new Set(reached).size,
      'without exactly one receipt': countOf(live, (made) => receiptsOf(made).length !== 1),
      'shown, but with no receipt': countOf([...approves.keys()], (id) => !kept.some((receipt) => receipt.id === id)),
      'receipt with another choice than the site got': countOf(live, (made) =>
        receiptsOf(made).some(({ choice }) => choice !== (isRejected(made) ? 'rejected' : 'continued')),
      ),
      'receipt for another chain': countOf(requests, (made) =>
        receiptsOf(made).some(({ chainId }) => chainId !== made.chainId),
      ),
      'receipt that does not verify': countOf(kept, ({ verified }) => !verified),
      'receipt not on the disk': unsaved,
      'window left open with nothing to review': strayWindows,
    },
  }
}
