// The engine as the extension's worker uses it, for tests and benchmarks.
import { systemHost } from '../../src/core/host'
import { gather } from '../../src/gather/gather'
import { subjectOf } from '../../src/gather/subject'
import { DEFAULT_POLICY } from '../../src/policy'
import { Review } from '../../src/review'
import { memoryStore } from '../../src/services/http'
import { allSwitches, createServices } from '../../src/services/services'

/** Services with nothing cached and every switch off, unless `config` says otherwise. */
export const freshServices = (config) =>
  createServices({ host: systemHost, store: memoryStore(), switches: allSwitches(false), ...config })

/** A review that stays open, as in the window. `sent` is what went to the wallet before it. */
export function openReview(services, request, sent = []) {
  const subject = subjectOf(request)
  return new Review({ gather: () => gather(subject, services, DEFAULT_POLICY, sent), services, policy: DEFAULT_POLICY })
}
